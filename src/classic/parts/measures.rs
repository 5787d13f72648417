//! The similarities other than correlation+.

use super::group::Summary;
use super::similarity::filling;
use super::{Group, Similarity, mean_and_deviation, ratio, scatter};
use crate::ratings::Rated;

impl Similarity {
    pub(super) fn personality(&self, group: &Group, ratings: &[Rated], own: Option<usize>) -> Vec<f64> {
        let (levels, count) = (self.levels, self.levels.count());
        let exponent = |seen: usize, truth: usize| {
            -0.5 * (seen.abs_diff(truth) as f64 / (count - 1).max(1) as f64 / self.noise).powi(2)
        };
        // Each likelihood is taken over the uniform one, so that an item the advisor has not rated adds nothing.
        let log_norms: Vec<f64> = (0..count)
            .map(|truth| ((0..count).map(|seen| exponent(seen, truth).exp()).sum::<f64>() / count as f64).ln())
            .collect();
        let mut logs = group.over_shared(ratings, |mine| {
            let seen = levels.nearest(mine.value);
            let by_truth: Vec<f64> = (0..count).map(|truth| exponent(seen, truth) - log_norms[truth]).collect();
            move |_, theirs| [by_truth[levels.nearest(theirs)]]
        });
        if let Some(slot) = own {
            logs[slot] = [f64::MIN];
        }
        let highest = logs.iter().fold(f64::MIN, |highest, [log]| highest.max(*log));
        // The floor keeps an unlikely advisor from rounding to no advisor.
        logs.iter().map(|[log]| (log - highest).max(-600.0).exp()).collect()
    }
}

pub(super) fn pearson(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let sums = group.over_shared(ratings, |Rated { value: a, .. }| move |_, u| [1.0, a, a * a, u, u * u, a * u]);
    sums.iter().map(|&sums| if sums[0] < 2.0 { 0.0 } else { correlation(sums) }).collect()
}

fn correlation([count, a, aa, u, uu, au]: [f64; 6]) -> f64 {
    ratio(au - a * u / count, (scatter(count, a, aa) * scatter(count, u, uu)).sqrt())
}

pub(super) fn shared_correlation(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let (average, deviation) = mean_and_deviation(ratings);
    let sums = group.over_shared(ratings, |mine| {
        move |slot, theirs| [1.0, (mine.value - average) * (theirs - group.averages[slot])]
    });
    let pairs = sums.iter().zip(&group.summaries);
    pairs.map(|(&[shared, product], other)| ratio(product, shared * deviation * other.deviation)).collect()
}

pub(super) fn filled_pearson(group: &Group, ratings: &[Rated], is_joining: bool) -> Vec<f64> {
    // The sums of the asker's filled vector `a` and of the means `d`, which each member's offsets then move.
    let [mut count, mut d, mut dd] = group.fill.moments();
    let (mut a, mut aa, mut ad) = (d, dd, dd);
    let sums = group.over_shared(ratings, |mine| {
        let (before, mean) = filling(group, mine, is_joining);
        count += f64::from(before.is_none());
        let (old, value) = (before.unwrap_or(0.0), mine.value);
        (d, dd) = (d + mean - old, dd + mean * mean - old * old);
        (a, aa, ad) = (a + value - old, aa + value * value - old * old, ad + value * mean - old * old);
        move |_, theirs| [old - mean, old * old - mean * mean, value * (theirs - mean) - old * (theirs - old)]
    });
    let weight = |(&[u, uu, au], other): (&[f64; 3], &Summary)| {
        let [sum, product, squares] = other.offsets;
        correlation([count, a, aa, d + sum + u, dd + 2.0 * product + squares + uu, ad + product + au])
    };
    sums.iter().zip(&group.summaries).map(weight).collect()
}

pub(super) fn constrained(group: &Group, ratings: &[Rated], middle: f64) -> Vec<f64> {
    let sums = group.over_shared(ratings, |mine| {
        let a = mine.value - middle;
        move |_, theirs| [a * (theirs - middle), a * a, (theirs - middle).powi(2)]
    });
    sums.iter().map(|&[au, aa, uu]| ratio(au, (aa * uu).sqrt())).collect()
}

pub(super) fn difference(group: &Group, ratings: &[Rated], threshold: f64) -> Vec<f64> {
    let limit = if threshold > 0.0 { threshold * threshold } else { 1.0 };
    let sums = group.over_shared(ratings, |mine| move |_, theirs| [limit, (mine.value - theirs).powi(2)]);
    sums.iter().map(|&[limits, squares]| ratio(limits - squares, limits).max(0.0)).collect()
}

pub(super) fn cosine(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let length = ratings.iter().map(|rated| rated.value.powi(2)).sum::<f64>().sqrt();
    let sums = group.over_shared(ratings, |mine| move |_, theirs| [mine.value * theirs]);
    let lengths = group.summaries.iter().zip(&group.averages);
    let lengths = lengths.map(|(other, average)| (other.count * (other.deviation.powi(2) + average.powi(2))).sqrt());
    sums.iter().zip(lengths).map(|(&[product], theirs)| ratio(product, length * theirs)).collect()
}
