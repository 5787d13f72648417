use super::group::Summary;
#[cfg(feature = "study")]
use super::measures;
use super::{Group, Levels, mean_and_deviation, ratio};
use crate::ratings::Rated;

/// How alike two histories are. All but the thesis's own need the `study` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// Pearson's correlation over the items that both rated (thesis 3.2.3).
    #[cfg(feature = "study")]
    Pearson,
    /// Correlation+ (3.4.2.4): over the items that either rated, with gaps filled. It can leave -1 to 1.
    CorrelationPlus,
    /// Correlation+ as its prose reads: over the items that both rated, with means and deviations of whole histories.
    #[cfg(feature = "study")]
    SharedCorrelation,
    /// Pearson's correlation of the filled vectors over all items, which is how the thesis's Table 8 was made.
    #[cfg(feature = "study")]
    FilledPearson,
    /// Ringo's correlation about the middle of the scale (2.2.2).
    #[cfg(feature = "study")]
    Constrained,
    /// Ringo's mean squared difference, as a weight that falls to zero at a threshold (2.2.2).
    #[cfg(feature = "study")]
    MeanSquaredDifference,
    /// The cosine of the two histories, with zeros in the gaps (3.2.3).
    #[cfg(feature = "study")]
    Cosine,
    /// The likelihood that one history is the other plus Gaussian noise (2.2.3).
    #[cfg(feature = "study")]
    Personality,
}

/// A [`Measure`] with its constants.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
            Measure::CorrelationPlus => correlation_plus(group, ratings, own.is_none()),
            #[cfg(feature = "study")]
            Measure::Pearson => measures::pearson(group, ratings),
            #[cfg(feature = "study")]
            Measure::SharedCorrelation => measures::shared_correlation(group, ratings),
            #[cfg(feature = "study")]
            Measure::FilledPearson => measures::filled_pearson(group, ratings, own.is_none()),
            #[cfg(feature = "study")]
            Measure::Constrained => measures::constrained(group, ratings, self.levels.at(0.5)),
            #[cfg(feature = "study")]
            Measure::MeanSquaredDifference => {
                measures::difference(group, ratings, self.threshold * self.levels.range())
            }
            #[cfg(feature = "study")]
            Measure::Cosine => measures::cosine(group, ratings),
            #[cfg(feature = "study")]
            Measure::Personality => self.personality(group, ratings, own),
        };
        if let Some(slot) = own {
            weights[slot] = 0.0;
        }
        weights
    }
}

/// The mean that fills gaps at a rated item: as the group has it, if it does, and with the asker's rating counted.
pub(super) fn filling(group: &Group, mine: Rated, is_joining: bool) -> (Option<f64>, f64) {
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
