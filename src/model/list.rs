//! Ranking: interest times liking, for one visitor or several.

use super::Model;
use super::interest::Interest;
use super::rating::Liking;
use super::series::series;
use super::visitor::Visitor;
use crate::linalg::{Scored, descending, lazily_rescored};
use crate::linalg::{multiply, raise};

/// How steeply the chance of liking an item rises with its expected rating, and where it is one half.
const LIKE_SLOPE: f32 = 1.8;
const EVEN_CHANCE: f32 = -0.4;
/// An item of no interest is ranked by its fame, times this.
const FAME_FLOOR: f32 = 1e-6;
/// At full discovery, interest fades past this part of the top item's raters, and liking takes this much more.
const GEM_FAME: f32 = 0.04;
const GEM_BAR: f32 = 1.0;
/// Each run of this many places holds at most this many parts of one series.
const RUN: usize = 10;
const PARTS_IN_A_RUN: usize = 3;

/// What the model makes of one visitor.
pub struct Outlook<'a> {
    pub visitor: &'a Visitor,
    pub interest: Interest<'a>,
    pub liking: Liking<'a>,
}

impl<'a> Outlook<'a> {
    pub fn new(model: &'a Model, visitor: &'a Visitor) -> Self {
        Self { visitor, interest: Interest::fit(model, visitor), liking: Liking::fit(model, visitor) }
    }
}

/// The best `count` of the `open` items for everyone in `party`. A longer list starts with a shorter one.
pub fn list(model: &Model, party: &[Outlook], open: &[bool], discovery: f32, count: usize) -> Vec<Scored> {
    let least = |of: &dyn Fn(&Outlook) -> f32| party.iter().map(of).fold(f32::INFINITY, f32::min);
    let in_series = |item: u32| least(&|outlook| outlook.interest.series_factor(item));
    let even = EVEN_CHANCE + GEM_BAR * discovery.max(0.0);
    let liking = |item: u32| match model.data.scale() {
        Some(_) => 1.0 / (1.0 + (-LIKE_SLOPE * (least(&|outlook| outlook.liking.value(item)) - even)).exp()),
        None => 1.0,
    };
    // Liking is dear, so it is found only for the items whose interest could still win.
    let by_interest = lazily_rescored(descending(interests(model, party, open, discovery)), in_series);
    varied(model, lazily_rescored(by_interest, liking), count)
}

/// The geometric mean of the party's interest in each item, tilted by `discovery`. Above zero just where it is `open`.
fn interests(model: &Model, party: &[Outlook], open: &[bool], discovery: f32) -> Vec<f32> {
    let matrix = model.data.matrix();
    let (raters, per_user) = (matrix.raters(), 1.0 / matrix.user_count() as f32);
    let fame = |&raters: &u32| known(raters) * per_user;
    let of = |outlook: &Outlook| {
        // All that is known of a stranger is that they are likelier to know what is famous.
        let is_stranger = outlook.visitor.items.is_empty();
        let mut interests =
            if is_stranger { raters.iter().map(fame).collect() } else { outlook.interest.of_each(open) };
        hold_up(&mut interests, raters, FAME_FLOOR * per_user);
        if party.len() > 1 {
            raise(&mut interests, 1.0 / party.len() as f32);
        }
        interests
    };
    let mut means = of(&party[0]);
    party[1..].iter().for_each(|outlook| multiply(&mut means, &of(outlook)));
    if discovery < 0.0 {
        let mut tilts: Vec<f32> = raters.iter().map(fame).collect();
        raise(&mut tilts, -discovery);
        multiply(&mut means, &tilts);
    } else if discovery > 0.0 {
        // A ceiling, where a plain power of fame would bring up items that one neighbour happens to have rated.
        let ceiling = fame(&raters[0]) * GEM_FAME.powf(discovery);
        let cube = |value: f32| value * value * value;
        means.iter_mut().zip(raters).for_each(|(mean, raters)| *mean /= 1.0 + discovery * cube(fame(raters) / ceiling));
    }
    means.iter_mut().zip(open).for_each(|(mean, &open)| *mean *= f32::from(open));
    means
}

/// An item's raters, never zero. Converting from a signed number is the quicker.
#[inline(always)]
fn known(raters: u32) -> f32 {
    raters as i32 as f32 + 0.5
}

/// Holds each interest up to `floor` for each of its item's raters.
#[inline(never)]
fn hold_up(interests: &mut [f32], raters: &[u32], floor: f32) {
    for (interest, &raters) in interests.iter_mut().zip(raters) {
        let floor = floor * known(raters);
        *interest = if floor < *interest { *interest } else { floor };
    }
}

/// The first `count` of `in_order`, with the parts of a series that would crowd a run put off to the next.
fn varied(model: &Model, mut in_order: impl Iterator<Item = Scored>, count: usize) -> Vec<Scored> {
    // Past this, the candidates are mostly one series, and putting more off would only cost time.
    const MAX_PUT_OFF: usize = 100;
    let (mut list, mut run, mut put_off) = (Vec::<Scored>::new(), Vec::new(), Vec::<(Scored, u32)>::new());
    while list.len() < count {
        let has_room = |series: &u32| run.iter().filter(|&other| other == series).count() < PARTS_IN_A_RUN;
        let mut place = put_off.iter().position(|(_, series)| has_room(series));
        while place.is_none()
            && put_off.len() < MAX_PUT_OFF
            && let Some(next) = in_order.next()
        {
            let series = series(model, next.place());
            place = has_room(&series).then_some(put_off.len());
            put_off.push((next, series));
        }
        if put_off.is_empty() {
            break;
        }
        let (next, series) = put_off.remove(place.unwrap_or(0));
        // An item that was put off takes the score of its new place, so that scores never rise down a list.
        list.push(Scored::new(list.last().map_or(next.score(), |last| last.score().min(next.score())), next.place()));
        run.push(series);
        if run.len() == RUN {
            run.clear();
        }
    }
    list
}
