//! Lists in another order than the usual: like some items, or by predicted rating.
//!
//! ```text
//! score_i = likeness_i ^ LIKENESS_POWER · interest_i ^ INTEREST_POWER · sigmoid(like_slope · (ẑ_i − like_midpoint))
//! ```

use serde::{Deserialize, Serialize};

use super::calibration::Quotas;
use super::selection::Selection;
use super::{Outlook, candidates};
use crate::linalg::{Scored, descending, highest, lazily_rescored, multiply, raise};
use crate::model::{Model, similar};
use crate::tree::ROOT;

/// Likeness leads, and the visitor's taste orders the items that are about as alike.
const LIKENESS_POWER: f32 = 4.0;
const INTEREST_POWER: f32 = 0.2;

/// The order of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sort {
    /// What is most likely to be both chosen and liked, with variety.
    #[default]
    Best,
    /// The highest predicted rating first. For several people, that is the lowest of their predictions.
    Predicted,
}

/// For each `open` item, the mean of its similarities to the `examples`, each as a share of the highest.
pub fn likeness(model: &Model, examples: &[u32], open: &[bool]) -> Vec<f32> {
    let (panel, mut means) = (model.panel_of(ROOT), vec![0.0; open.len()]);
    for &example in examples {
        let mut own =
            similar::similarities(model.ingredients(&panel), model.data.catalog().popularity(), example, open);
        if model.data.scale().is_none() {
            similar::favour_substitutes(&mut own, model.data.catalog().items(), example, open);
        }
        let scale = own.iter().copied().fold(f32::MIN_POSITIVE, f32::max) * examples.len() as f32;
        means.iter_mut().zip(own).for_each(|(mean, similarity)| *mean += similarity.max(0.0) / scale);
    }
    means
}

/// The `count` of the `open` items that are most like the `examples` and suit everyone in `party`.
pub fn like(party: &[Outlook], examples: &[u32], open: &[bool], discovery: f32, count: usize) -> Vec<Scored> {
    let model = party[0].query.model;
    let Model { features, params, .. } = model;
    let (mut scores, mut interests) = (likeness(model, examples, open), candidates::interests(party, open, 0.0));
    let is_alike: Vec<bool> = scores.iter().map(|&likeness| likeness > 0.0).collect();
    raise(&mut scores, LIKENESS_POWER);
    raise(&mut interests, INTEREST_POWER);
    multiply(&mut scores, &interests);
    candidates::tilt(party, &mut scores, discovery);
    scores.iter_mut().zip(is_alike).for_each(|(score, is_alike)| *score *= f32::from(is_alike));
    let liking = |item: u32, at: usize| super::liking(&party[at], item, discovery);
    let in_order = |scores| lazily_rescored(descending(scores), party.len(), &liking);
    // The visitor has said what they want, so their usual genres are owed no places.
    let quotas = Quotas::of(features, &[], params);
    Selection::new(features, quotas, open.len(), in_order(scores), |_| in_order(Vec::new())).take(count).collect()
}

/// The lowest `ẑ` that anyone in `party` has for `item`. `None` for positive-only data.
pub fn least_value(party: &[Outlook], item: u32) -> Option<f32> {
    party.iter().filter_map(|outlook| Some(outlook.regression()?.value(item))).reduce(f32::min)
}

/// The `count` of the `items` with the highest `predictions`, which are one for each. Those without one are left out.
pub fn by_prediction(items: &[u32], predictions: &[Option<f32>], count: usize) -> Vec<u32> {
    let floor = predictions.iter().flatten().copied().fold(0.0, f32::min) - 1.0;
    let heights = predictions.iter().map(|prediction| prediction.map_or(0.0, |value| value - floor)).collect();
    highest(heights).take(count).map(|at| items[at as usize]).collect()
}
