use super::group::Summary;
use super::{Group, Levels, mean_and_deviation, ratio, scatter};
use crate::ratings::Rated;

/// How alike two histories are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Pearson's correlation over the items that both rated (thesis 3.2.3).
    Pearson,
    /// Correlation+ (3.4.2.4): over the items that either rated, with gaps filled. It can leave -1 to 1.
    CorrelationPlus,
    /// Correlation+ as its prose reads: over the items that both rated, with means and deviations of whole histories.
    SharedCorrelation,
    /// Pearson's correlation of the filled vectors over all items, which is how the thesis's Table 8 was made.
    FilledPearson,
    /// Ringo's correlation about the middle of the scale (2.2.2).
    Constrained,
    /// Ringo's mean squared difference, as a weight that falls to zero at a threshold (2.2.2).
    MeanSquaredDifference,
    /// The cosine of the two histories, with zeros in the gaps (3.2.3).
    Cosine,
    /// The likelihood that one history is the other plus Gaussian noise (2.2.3).
    Personality,
}

/// A [`Measure`] with its constants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Similarity {
    /// The formula.
    pub measure: Measure,
    /// The data's scale.
    pub levels: Levels,
    /// As a share of the scale's range: the root mean squared difference at which a weight reaches zero.
    pub threshold: f64,
    /// As a share of the scale's range: the standard deviation of a personality's noise.
    pub noise: f64,
}

impl Similarity {
    /// `measure` with the usual constants.
    pub fn new(measure: Measure, levels: Levels) -> Self {
        Self { measure, levels, threshold: 0.4, noise: 0.5 }
    }

    /// Each member's weight as an advisor to someone with `ratings`. If that is the member in slot `own`, their own
    /// weight is zero. Anyone else is taken to have joined, so their ratings count in the means that fill gaps.
    pub fn weights(&self, group: &Group, ratings: &[Rated], own: Option<usize>) -> Vec<f64> {
        let mut weights = match self.measure {
            Measure::Pearson => pearson(group, ratings),
            Measure::CorrelationPlus => correlation_plus(group, ratings, own.is_none()),
            Measure::SharedCorrelation => shared_correlation(group, ratings),
            Measure::FilledPearson => filled_pearson(group, ratings, own.is_none()),
            Measure::Constrained => constrained(group, ratings, self.levels.at(0.5)),
            Measure::MeanSquaredDifference => difference(group, ratings, self.threshold * self.levels.range()),
            Measure::Cosine => cosine(group, ratings),
            Measure::Personality => self.personality(group, ratings, own),
        };
        if let Some(slot) = own {
            weights[slot] = 0.0;
        }
        weights
    }

    fn personality(&self, group: &Group, ratings: &[Rated], own: Option<usize>) -> Vec<f64> {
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

fn pearson(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let sums = group.over_shared(ratings, |Rated { value: a, .. }| move |_, u| [1.0, a, a * a, u, u * u, a * u]);
    sums.iter().map(|&sums| if sums[0] < 2.0 { 0.0 } else { correlation(sums) }).collect()
}

fn correlation([count, a, aa, u, uu, au]: [f64; 6]) -> f64 {
    ratio(au - a * u / count, (scatter(count, a, aa) * scatter(count, u, uu)).sqrt())
}

/// The mean that fills gaps at a rated item: as the group has it, if it does, and with the asker's rating counted.
fn filling(group: &Group, mine: Rated, is_joining: bool) -> (Option<f64>, f64) {
    let Some(place) = group.fill.place(mine.item) else { return (None, mine.value) };
    let (before, total) = (group.fill.values()[place], group.fill.totals()[place]);
    (Some(before), if is_joining { (total.sum + mine.value) / f64::from(total.count + 1) } else { before })
}

/// The sum over the union is each side's sum against the bare means, put right on the shared items alone.
fn correlation_plus(group: &Group, ratings: &[Rated], is_joining: bool) -> Vec<f64> {
    let (average, deviation) = mean_and_deviation(ratings);
    let (averages, mut lean) = (&group.averages[..], 0.0);
    let sums = group.over_shared(ratings, |mine| {
        let (before, mean) = filling(group, mine, is_joining);
        let (centred, offset) = (mine.value - average, mine.value - before.unwrap_or(mean));
        lean += centred * mean;
        move |slot, theirs| [1.0, offset * (theirs - averages[slot]) - centred * (mean - averages[slot])]
    });
    let weight = |(&[shared, correction], other): (&[f64; 2], &Summary)| {
        let union = ratings.len() as f64 + other.count - shared;
        ratio(lean + other.lean + correction, union * deviation * other.deviation)
    };
    sums.iter().zip(&group.summaries).map(weight).collect()
}

fn shared_correlation(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let (average, deviation) = mean_and_deviation(ratings);
    let sums = group.over_shared(ratings, |mine| {
        move |slot, theirs| [1.0, (mine.value - average) * (theirs - group.averages[slot])]
    });
    let pairs = sums.iter().zip(&group.summaries);
    pairs.map(|(&[shared, product], other)| ratio(product, shared * deviation * other.deviation)).collect()
}

fn filled_pearson(group: &Group, ratings: &[Rated], is_joining: bool) -> Vec<f64> {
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

fn constrained(group: &Group, ratings: &[Rated], middle: f64) -> Vec<f64> {
    let sums = group.over_shared(ratings, |mine| {
        let a = mine.value - middle;
        move |_, theirs| [a * (theirs - middle), a * a, (theirs - middle).powi(2)]
    });
    sums.iter().map(|&[au, aa, uu]| ratio(au, (aa * uu).sqrt())).collect()
}

fn difference(group: &Group, ratings: &[Rated], threshold: f64) -> Vec<f64> {
    let limit = if threshold > 0.0 { threshold * threshold } else { 1.0 };
    let sums = group.over_shared(ratings, |mine| move |_, theirs| [limit, (mine.value - theirs).powi(2)]);
    sums.iter().map(|&[limits, squares]| ratio(limits - squares, limits).max(0.0)).collect()
}

fn cosine(group: &Group, ratings: &[Rated]) -> Vec<f64> {
    let length = ratings.iter().map(|rated| rated.value.powi(2)).sum::<f64>().sqrt();
    let sums = group.over_shared(ratings, |mine| move |_, theirs| [mine.value * theirs]);
    let lengths = group.summaries.iter().zip(&group.averages);
    let lengths = lengths.map(|(other, average)| (other.count * (other.deviation.powi(2) + average.powi(2))).sqrt());
    sums.iter().zip(lengths).map(|(&[product], theirs)| ratio(product, length * theirs)).collect()
}
