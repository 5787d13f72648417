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
}

impl Rating {
    /// A rating of `item`.
    pub fn new(item: impl Into<String>, rating: f64) -> Self {
        Self { item: item.into(), rating: Some(rating) }
    }

    /// A like of `item`, for positive-only data.
    pub fn like(item: impl Into<String>) -> Self {
        Self { item: item.into(), rating: None }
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
        Self { ratings, member: None }
    }

    pub(super) fn of_member(user: u32, ratings: Vec<Rated>) -> Self {
        Self { ratings, member: Some(user) }
    }

    /// The ratings, in order of item.
    pub fn ratings(&self) -> &[Rated] {
        &self.ratings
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
