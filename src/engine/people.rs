//! From an item that the visitor loved to another, through people who worked together.

use serde::Serialize;

use super::{Engine, Listing};
use crate::rank::chain::chain;
use crate::ratings::History;

/// An item is loved if its rating is this far up the scale, and not below the visitor's own mean.
const LOVED: f64 = 0.7;

/// One step of a chain of people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Referral {
    /// The item that it starts from.
    pub from: Listing,
    /// Who has a credit in that item and in the next step's, or after the last step in the item that was asked about.
    pub person: String,
}

impl Engine {
    /// The shortest chain of one or two people from an item that the visitor loved to `id`. Empty if there is none.
    pub fn chain(&self, history: &History, id: &str) -> Vec<Referral> {
        let (items, ratings) = (self.data.catalog().items(), history.ratings());
        let Some(target) = self.data.catalog().find(id) else { return Vec::new() };
        let height = |value: f64| self.data.scale().map_or(1.0, |scale| (value - scale.min) / (scale.max - scale.min));
        let mean = ratings.iter().map(|rated| height(rated.value)).sum::<f64>() / ratings.len() as f64;
        let mut merit = vec![0.0; items.len()];
        // Rounding can put the mean of equal ratings a little above them.
        for rated in ratings.iter().filter(|rated| height(rated.value) >= LOVED.max(mean - 1e-9)) {
            merit[rated.item as usize] = height(rated.value) as f32;
        }
        let referral =
            |(item, person): (u32, &str)| Referral { from: Listing::of(&self.data, item), person: person.into() };
        chain(items, &merit, target).into_iter().map(referral).collect()
    }
}
