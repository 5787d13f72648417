//! Lists: candidates by interest, rescored by content and by the chance of liking, then calibrated and varied.
//!
//! ```text
//! score_i = interest_i · lift_i · sigmoid(like_slope · (ẑ_i − like_midpoint))
//! ```
//!
//! For several people it is the geometric mean of their interests and lifts, and the least of their ratings.

mod calibration;
mod candidates;
pub mod chain;
pub mod conditions;
pub mod request;
mod scorer;
mod selection;
pub mod shelves;
pub mod steering;
mod variety;

use std::cell::OnceCell;

use self::calibration::Quotas;
use self::selection::Selection;
use crate::linalg::{Scored, descending, lazily_rescored, top};
use crate::model::explain::Attribution;
use crate::model::score::content::Content;
use crate::model::score::interest::Interest;
use crate::model::score::rating::Regression;
use crate::model::{Model, Query};

/// Content rescores the candidates this many at a time.
const BATCH: usize = 192;
/// The top pick is the first of this many that is predicted at the visitor's own mean or above, if any is.
const CONTENDERS: usize = 10;
/// At full discovery, it takes this much higher a rating to be liked.
const GEM_BAR: f32 = 1.0;

/// What the model makes of one visitor.
pub struct Outlook<'a> {
    pub query: &'a Query<'a>,
    interest: Interest<'a>,
    /// Positive-only data never needs it.
    regression: OnceCell<Regression<'a>>,
}

impl<'a> Outlook<'a> {
    pub fn new(query: &'a Query<'a>) -> Self {
        Self { query, interest: query.interest(), regression: OnceCell::new() }
    }

    /// `None` for positive-only data.
    pub fn regression(&self) -> Option<&Regression<'a>> {
        self.query.model.data.scale().map(|_| self.regression.get_or_init(|| self.query.regression()))
    }

    /// Whether the rating predicted for `item` is too low for it to be called recommended.
    pub fn is_low(&self, item: u32) -> bool {
        self.regression().is_some_and(|regression| self.query.is_low(regression.value(item)))
    }

    /// For each of `items`, each rating's share of its interest, in a unit of the item's own.
    pub fn shares(&self, items: &[u32]) -> Vec<Vec<f32>> {
        let (model, (rated, votes)) = (self.query.model, self.query.voted());
        let mut shares: Vec<Vec<f32>> = self.attribution().shares(items).collect();
        if let Some(together) = model.together() {
            shares
                .iter_mut()
                .zip(items)
                .for_each(|(own, &item)| together.add_shares(own, item, rated, votes, &model.params));
        }
        shares
    }

    fn attribution(&self) -> Attribution<'_> {
        let (Query { model, panel, votes, .. }, interest) = (self.query, &self.interest);
        Attribution {
            interactions: &model.interactions,
            factors: &model.factors,
            borrowing: &model.borrowing,
            panel,
            votes,
            interest,
        }
    }
}

/// The best `count` of the `open` items for everyone in `party`. A longer list starts with a shorter one.
pub fn list(party: &[Outlook], open: &[bool], discovery: f32, count: usize) -> Vec<Scored> {
    let votes: Vec<_> = party.iter().map(|outlook| outlook.query.voted()).collect();
    let mut list =
        ranked(party, candidates::interests(party, open, discovery), &votes, discovery, count.max(CONTENDERS));
    let is_above_usual = |scored: &Scored| {
        party.iter().all(|own| own.regression().is_none_or(|of| of.value(scored.place()) >= own.query.mean_value))
    };
    if let Some(at) = list.iter().take(CONTENDERS).position(is_above_usual) {
        list[..=at].rotate_right(1);
    }
    list.into_iter().take(count).scan(f32::MAX, falling).collect()
}

/// The best `count` by these `interests`, following the features of each list of items and its `votes`.
fn ranked(
    party: &[Outlook],
    interests: Vec<f32>,
    votes: &[(&[u32], &[f32])],
    discovery: f32,
    count: usize,
) -> Vec<Scored> {
    let Model { features, params, .. } = party[0].query.model;
    let first = top(&interests, BATCH);
    let contents: Vec<Content> =
        votes.iter().map(|(items, votes)| Content::fit(features, items, votes, &first, params)).collect();
    let lift =
        |item: u32| (contents.iter().map(|content| content.log_lift(item)).sum::<f32>() / votes.len() as f32).exp();
    let liking = |item: u32, at: usize| liking(&party[at], item, discovery);
    // A rating is dear, so it is found only for the items that could still win.
    let in_order = |first, interests| lazily_rescored(lifted(first, interests, &lift), party.len(), &liking);
    let quotas = Quotas::of(features, votes, params);
    let with_feature = |id: u32| {
        let interests = features.masked(id, &interests);
        in_order(top(&interests, BATCH), interests)
    };
    Selection::new(features, quotas, interests.len(), in_order(first, interests.clone()), with_feature)
        .take(count)
        .scan(f32::MAX, falling)
        .collect()
}

/// An item out of its turn takes the score of its place, so that scores never rise down a list.
fn falling(lowest: &mut f32, next: Scored) -> Option<Scored> {
    *lowest = lowest.min(next.score());
    Some(Scored::new(*lowest, next.place()))
}

/// The chance that someone would like `item`.
fn liking(outlook: &Outlook, item: u32, discovery: f32) -> f32 {
    let params = &outlook.query.model.params;
    let midpoint = params.like_midpoint + GEM_BAR * discovery.max(0.0);
    outlook.regression().map_or(1.0, |of| 1.0 / (1.0 + (-params.like_slope * (of.value(item) - midpoint)).exp()))
}

/// The `interests` times their `lift`, from the highest down within each batch. `first` is the first batch.
fn lifted(first: Vec<Scored>, mut interests: Vec<f32>, lift: impl Fn(u32) -> f32) -> impl Iterator<Item = Scored> {
    first.iter().for_each(|taken| interests[taken.place() as usize] = 0.0);
    let mut rest = descending(interests);
    let later = std::iter::from_fn(move || {
        Some(rest.by_ref().take(BATCH).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
    });
    std::iter::once(first).chain(later).flat_map(move |batch| {
        let rescored = |scored: Scored| Scored::new(scored.score() * lift(scored.place()), scored.place());
        let mut batch: std::collections::BinaryHeap<Scored> = batch.into_iter().map(rescored).collect();
        std::iter::from_fn(move || batch.pop())
    })
}
