//! The first score of every item: the party's interest, tilted by `discovery`.

use super::Outlook;
use crate::linalg::{multiply, raise};

/// An item of no interest is ranked by the share of users who rated it, times this.
const POPULARITY_FLOOR: f32 = 1e-6;
/// At full discovery, interest fades past this part of the most popular item's raters.
const GEM_POPULARITY: f32 = 0.04;
/// It also fades below this many raters, since a gem needs evidence.
const GEM_EVIDENCE: f32 = 7.0;

/// Above zero just where it is `open`.
pub(super) fn interests(party: &[Outlook], open: &[bool], discovery: f32) -> Vec<f32> {
    let model = party[0].query.model;
    let floor = POPULARITY_FLOOR / model.data.matrix().user_count() as f32;
    let of = |outlook: &Outlook| {
        let mut interests = outlook.query.interests(&outlook.interest, open);
        hold_up(&mut interests, model.data.catalog().popularity(), floor);
        if party.len() > 1 {
            raise(&mut interests, 1.0 / party.len() as f32);
        }
        interests
    };
    let mut means = of(&party[0]);
    party[1..].iter().for_each(|outlook| multiply(&mut means, &of(outlook)));
    tilt(party, &mut means, discovery);
    means.iter_mut().zip(open).for_each(|(mean, &open)| *mean *= f32::from(open));
    means
}

pub(super) fn tilt(party: &[Outlook], scores: &mut [f32], discovery: f32) {
    if discovery != 0.0 {
        let present_share = party.iter().map(|outlook| outlook.query.present_share).sum::<f32>() / party.len() as f32;
        multiply(scores, &tilts(party[0].query.model.popularity.mixed(present_share), discovery));
    }
}

fn tilts(mut popularity: Vec<f32>, discovery: f32) -> Vec<f32> {
    if discovery < 0.0 {
        raise(&mut popularity, -discovery);
    } else {
        // A ceiling, where a plain power would bring up items that one neighbour happens to have rated.
        let ceiling = popularity.iter().copied().fold(0.0, f32::max) * GEM_POPULARITY.powf(discovery);
        let cube = |value: f32| value * value * value;
        let floor = GEM_EVIDENCE.min(ceiling / 2.0);
        let doubt = |raters: f32| cube(raters / ceiling) + cube(floor / raters).powi(2);
        popularity.iter_mut().for_each(|raters| *raters = 1.0 / (1.0 + discovery * doubt(*raters)));
    }
    popularity
}

/// Holds each interest up to `floor` for each of its item's raters.
#[inline(never)]
fn hold_up(interests: &mut [f32], popularity: &[f32], floor: f32) {
    for (interest, raters) in interests.iter_mut().zip(popularity) {
        let floor = floor * (raters + 0.5);
        *interest = if floor < *interest { *interest } else { floor };
    }
}
