//! Diversity re-ranking: no series, person or rare tag fills a run of ten places. What would is put off to the next.

use crate::model::fit::features::{Features, Field};

const RUN: usize = 10;
const PARTS_IN_A_RUN: usize = 3;
const KIN_IN_A_RUN: usize = 4;
/// A tag that so few items have names a studio or a franchise, more than a taste.
const RARE_TAG: u32 = 40;

/// The places so far of the current run.
pub(super) struct Run<'a> {
    features: &'a Features,
    items: Vec<u32>,
    /// The features that have had their share of it.
    full: Vec<u32>,
}

impl<'a> Run<'a> {
    pub fn new(features: &'a Features) -> Self {
        Self { features, items: Vec::new(), full: Vec::new() }
    }

    pub fn is_crowded_by(&self, item: u32) -> bool {
        self.full.iter().any(|&id| self.features.has(item, id))
    }

    pub fn add(&mut self, item: u32) {
        self.items.push(item);
        for id in self.features.of_item(item).iter().map(|feature| feature.id) {
            let limit = match self.features.field(id) {
                Field::Series => PARTS_IN_A_RUN,
                Field::Creator | Field::Cast => KIN_IN_A_RUN,
                Field::Tag if self.features.counts[id as usize] <= RARE_TAG => KIN_IN_A_RUN,
                _ => continue,
            };
            if self.items.iter().filter(|&&other| self.features.has(other, id)).count() == limit {
                self.full.push(id);
            }
        }
        if self.items.len() == RUN {
            *self = Self::new(self.features);
        }
    }
}
