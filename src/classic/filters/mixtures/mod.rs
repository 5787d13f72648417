//! Filters that explain ratings by hidden classes.

mod bayes;
mod gibbs;
mod soft;

use super::{ITEM_CLUSTERS, SEED, USER_CLUSTERS};
use crate::classic::Algorithm;
use crate::classic::parts::Levels;
use crate::classic::settings::PASSES;

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "naive-bayes",
        "A naive Bayes mixture of kinds of user, fitted by EM (2.2.6)",
        &[&[USER_CLUSTERS, PASSES, SEED]],
        bayes::fit,
    ),
    Algorithm::new(
        "gibbs-clusters",
        "Clusters of users and of items, drawn by Gibbs sampling (2.2.5)",
        &[&[USER_CLUSTERS, ITEM_CLUSTERS, PASSES.or("40"), SEED]],
        gibbs::fit,
    ),
    Algorithm::new(
        "soft-co-clusters",
        "Users and items that belong partly to each cluster, fitted by EM (lecture, 4)",
        &[&[USER_CLUSTERS.or("4"), ITEM_CLUSTERS.or("4"), PASSES.or("30"), SEED]],
        soft::fit,
    ),
];

/// `amounts`, scaled to add up to one.
fn shares(mut amounts: Vec<f64>) -> Vec<f64> {
    let total: f64 = amounts.iter().sum();
    amounts.iter_mut().for_each(|amount| *amount /= total);
    amounts
}

/// The probability of each class, from the logarithms of its `prior` and of each piece of `evidence`.
fn posterior<'a>(prior: &[f64], evidence: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
    let mut logs = prior.to_vec();
    evidence.for_each(|piece| accumulate(&mut logs, piece, 1.0));
    let highest = logs.iter().copied().fold(f64::MIN, f64::max);
    shares(logs.iter().map(|log| (log - highest).exp()).collect())
}

fn accumulate(sums: &mut [f64], terms: &[f64], times: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += times * term);
}

/// How each class of user rates one item, or one cluster of items.
struct Habits {
    /// By level, then class: the logarithm of the chance of that rating.
    logs: Vec<f64>,
    /// By class: the expected rating.
    expected: Vec<f64>,
}

impl Habits {
    /// From weights by level, then class, which need not add up to one.
    fn new(mut weights: Vec<f64>, levels: Levels) -> Self {
        let classes = weights.len() / levels.count();
        let (mut totals, mut expected) = (vec![0.0; classes], vec![0.0; classes]);
        weights.chunks(classes).for_each(|by_class| accumulate(&mut totals, by_class, 1.0));
        for (at, weight) in weights.iter_mut().enumerate() {
            let chance = *weight / totals[at % classes];
            expected[at % classes] += chance * levels.rating(at / classes);
            *weight = chance.ln();
        }
        Self { logs: weights, expected }
    }

    fn evidence(&self, level: usize) -> &[f64] {
        &self.logs[level * self.expected.len()..][..self.expected.len()]
    }
}
