//! Judging lists against withheld likes.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Case, Metric, Rules, Scores, Split};
use crate::Dataset;
use crate::ratings::History;

/// The length of the lists that are judged, unless [`Rules::k`] says otherwise.
pub(super) const LIST_LENGTH: usize = 10;

/// Each metric of the first `k` of one list.
fn quality(list: &[u32], liked: &[u32], k: usize) -> [(Metric, f64); 4] {
    let discount = |place: usize| 1.0 / (place as f64 + 2.0).log2();
    let hits: Vec<usize> = (0..list.len().min(k)).filter(|&place| liked.contains(&list[place])).collect();
    let ideal: f64 = (0..liked.len().min(k)).map(discount).sum();
    [
        (Metric::Ndcg, hits.iter().fold(0.0, |sum, &place| sum + discount(place)) / ideal),
        (Metric::ListRecall, hits.len() as f64 / liked.len() as f64),
        (Metric::Mrr, hits.first().map_or(0.0, |&place| 1.0 / (place as f64 + 1.0))),
        (Metric::HitRate, f64::from(!hits.is_empty())),
    ]
}

/// The items that may be offered to someone with this history.
pub(super) fn candidates(data: &Dataset, history: &History) -> Vec<u32> {
    let mut is_open: Vec<bool> = data.catalog().items().iter().map(|item| item.available).collect();
    history.ratings().iter().for_each(|rated| is_open[rated.item as usize] = false);
    (0..).zip(is_open).filter(|(_, is_open)| *is_open).map(|(item, _)| item).collect()
}

/// At most `most` of the cases that have a withheld like, spread evenly.
pub(super) fn sample<'a>(split: &'a Split, rules: &Rules, most: usize) -> Vec<&'a Case> {
    let all: Vec<_> =
        split.cases.iter().filter(|case| case.withheld.iter().any(|rated| rated.value >= rules.liked)).collect();
    let count = most.min(all.len());
    (0..count).map(|at| all[(2 * at + 1) * all.len() / (2 * count)]).collect()
}

/// Adds the metrics of the lists that `make` gives, each with the seconds that it took, or NaN if that is not known.
pub(super) fn judge_lists(
    split: &Split,
    rules: &Rules,
    scores: &mut Scores,
    make: impl Fn(&Case) -> (Vec<u32>, f64) + Sync,
) {
    let judge = |case: &Case| {
        let (list, time) = make(case);
        let liked = case.withheld.iter().filter(|rated| rated.value >= rules.liked).map(|rated| rated.item);
        (quality(&list, &liked.collect::<Vec<_>>(), rules.k), time, list)
    };
    let judged: Vec<_> = sample(split, rules, rules.lists).into_par_iter().with_max_len(16).map(judge).collect();
    let Some((first, ..)) = judged.first() else { return };
    let (count, items) = (judged.len() as f64, split.train.catalog().items().len());
    for (at, &(metric, _)) in first.iter().enumerate() {
        scores.set(metric, judged.iter().map(|one| one.0[at].1).sum::<f64>() / count);
    }
    scores.set(Metric::ListTime, judged.iter().map(|one| one.1).sum::<f64>() * 1e3 / count);
    let offered: BTreeSet<u32> = judged.iter().flat_map(|one| one.2.iter().copied().take(rules.k)).collect();
    scores.set(Metric::Catalogue, offered.range(..items as u32).count() as f64 / items as f64);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_metrics_of_a_list_are_as_worked() {
        let values = |k| quality(&[7, 1, 8, 2], &[1, 2, 3], k).map(|(_, value)| (value * 1e4).round() / 1e4);
        assert_eq!(values(1), [0.0; 4]);
        assert_eq!(values(2), [0.3869, 0.3333, 0.5, 1.0]);
        assert_eq!(values(9), [0.4982, 0.6667, 0.5, 1.0]);
    }
}
