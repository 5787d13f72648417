//! Diversity re-ranking: no series, person or rare tag fills a run of ten places. What would is put off to the next.

use crate::linalg::Scored;
use crate::model::fit::features::{Features, Field};

const RUN: usize = 10;
const PARTS_IN_A_RUN: usize = 3;
const KIN_IN_A_RUN: usize = 4;
/// A tag that so few items have names a studio or a franchise, more than a taste.
const RARE_TAG: u32 = 40;
/// Past this many, the candidates are mostly of one kind, and putting more off would only cost time.
pub(super) const PATIENCE: usize = 100;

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

    /// One if `item` would crowd the run, else zero.
    pub fn crowding(&self, item: u32) -> usize {
        self.full.iter().any(|&id| self.features.has(item, id)).into()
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

/// Candidates from the best down, of which the first may be passed over.
pub(super) struct Queue<I> {
    seen: Vec<Scored>,
    rest: I,
}

impl<I: Iterator<Item = Scored>> Queue<I> {
    pub fn of(rest: I) -> Self {
        Self { seen: Vec::new(), rest }
    }

    /// Among the first `patience`, the first with the fewest `faults`. An item for which those are `None` leaves the queue.
    pub fn best(&mut self, patience: usize, faults: &dyn Fn(u32) -> Option<usize>) -> Option<Scored> {
        let (mut best, mut at) = (None::<(usize, Scored)>, 0);
        while at < patience && best.is_none_or(|(fewest, _)| fewest > 0) {
            if at == self.seen.len() {
                let Some(next) = self.rest.next() else { break };
                self.seen.push(next);
            }
            match faults(self.seen[at].place()) {
                None => _ = self.seen.remove(at),
                Some(faults) => {
                    best = best.filter(|&(fewest, _)| fewest <= faults).or(Some((faults, self.seen[at])));
                    at += 1;
                }
            }
        }
        best.map(|(_, scored)| scored)
    }
}
