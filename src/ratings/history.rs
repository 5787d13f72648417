use serde::{Deserialize, Serialize};

use crate::order::order_by;

/// One rating as callers give it: by the item's id, on the data's scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Rating {
    /// The data's own id for the item, or its IMDb id (`tt0133093`).
    pub item: String,
    /// On the data's scale. Required, unless the data is positive-only.
    #[serde(default)]
    pub rating: Option<f64>,
    /// How much it steers the default algorithm's lists: above 0, and at most 1, which is the default. A mere view may
    /// be 0.3 beside a purchase. Predicted ratings take no notice of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}

impl Rating {
    /// A rating of `item`.
    pub fn new(item: impl Into<String>, rating: f64) -> Self {
        Self { item: item.into(), rating: Some(rating), weight: None }
    }

    /// A like of `item`, for positive-only data.
    pub fn like(item: impl Into<String>) -> Self {
        Self { item: item.into(), rating: None, weight: None }
    }
}

/// One rating as the algorithms see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    /// The item's index in the catalogue and the matrix.
    pub item: u32,
    /// The rating, on the data's scale.
    pub value: f64,
}

/// Everything that a query says about a person: their ratings, each item once, in order of item.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    ratings: Vec<Rated>,
    /// One for each rating, or none if all are 1.
    weights: Vec<f32>,
    member: Option<u32>,
}

impl History {
    /// The history of someone who is not in the data. Of a repeated item, the last rating counts.
    pub fn new(ratings: impl IntoIterator<Item = Rated>) -> Self {
        let mut given: Vec<Rated> = ratings.into_iter().collect();
        given.reverse();
        let mut ratings: Vec<Rated> =
            order_by(given.iter().map(|rated| rated.item)).iter().map(|&at| given[at as usize]).collect();
        ratings.dedup_by_key(|rated| rated.item);
        Self { ratings, ..Self::default() }
    }

    pub(super) fn of_member(user: u32, ratings: Vec<Rated>) -> Self {
        Self { ratings, weights: Vec::new(), member: Some(user) }
    }

    /// The ratings, in order of item.
    pub fn ratings(&self) -> &[Rated] {
        &self.ratings
    }

    /// Gives the rating of `item` a [`weight`](Rating::weight).
    pub(crate) fn weigh(&mut self, item: u32, weight: f32) {
        if let Ok(at) = self.ratings.binary_search_by_key(&item, |rated| rated.item) {
            self.weights.resize(self.ratings.len(), 1.0);
            self.weights[at] = weight;
        }
    }

    /// Each rating's weight, or none if all are 1.
    pub(crate) fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The row of the matrix that this history is, if any. A member never advises themself.
    pub fn member(&self) -> Option<u32> {
        self.member
    }

    /// The rating of `item`, if it has one.
    pub fn rating_of(&self, item: u32) -> Option<f64> {
        self.ratings.binary_search_by_key(&item, |rated| rated.item).ok().map(|at| self.ratings[at].value)
    }
}
