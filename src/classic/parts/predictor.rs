use super::{Group, Levels, mean_and_deviation};
use crate::ratings::Rated;

/// How advisors' ratings become one. All but the thesis's own need the `study` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formula {
    /// The asker's mean plus the advisors' weighted deviations from their own (thesis 3.2.4).
    Deviation,
    /// Ringo's weighted average (2.2.2), over positive weights.
    #[cfg(feature = "study")]
    Average,
    /// The lecture's simple sum: the plain average of the advisors with positive weights.
    #[cfg(feature = "study")]
    Plain,
    /// The rating with the most weight behind it (2.2.3), over positive weights.
    #[cfg(feature = "study")]
    Likeliest,
}

/// Whose advice counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advisors {
    /// Everyone with a weight, negative ones too.
    All,
    /// Those with a positive weight.
    Positive,
    /// Those whose weight is within 0.1 of zero, as in the thesis's Table 5.
    Weak,
}

/// Turns weights into a rating.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Predictor {
    /// The formula.
    pub formula: Formula,
    /// Whose advice counts.
    pub advisors: Advisors,
    /// How many of an item's raters advise, from the highest weight down. Zero takes them all.
    #[cfg(feature = "study")]
    pub neighbours: usize,
    /// The data's scale.
    pub levels: Levels,
}

/// One advisor's say about one item.
#[derive(Clone, Copy)]
pub(crate) struct Advice {
    pub weight: f64,
    pub rating: f64,
    /// The advisor's mean rating.
    pub average: f64,
}

impl Predictor {
    /// The thesis's predictor: deviations, from everyone.
    pub fn new(levels: Levels) -> Self {
        Self {
            formula: Formula::Deviation,
            advisors: Advisors::All,
            #[cfg(feature = "study")]
            neighbours: 0,
            levels,
        }
    }

    /// What the members of `group`, with these `weights`, expect someone with `ratings` to give each of `items`.
    /// Someone without ratings gets no answer.
    pub fn predict(&self, group: &Group, mut weights: Vec<f64>, ratings: &[Rated], items: &[u32]) -> Vec<Option<f64>> {
        if ratings.is_empty() {
            return vec![None; items.len()];
        }
        weights.iter_mut().for_each(|weight| *weight = self.admit(*weight));
        let (average, _) = mean_and_deviation(ratings);
        let advice = |(slot, rating)| Advice { weight: weights[slot], rating, average: group.averages[slot] };
        items.iter().map(|&item| self.combine(average, group.raters(item).map(advice))).collect()
    }

    /// `weight`, or zero if such an advisor does not count.
    pub(crate) fn admit(&self, weight: f64) -> f64 {
        let weight = if self.advisors == Advisors::Weak && weight.abs() >= 0.1 { 0.0 } else { weight };
        let takes_negative = self.formula == Formula::Deviation && self.advisors != Advisors::Positive;
        if takes_negative { weight } else { weight.max(0.0) }
    }

    /// One rating from admitted advice, for an asker whose mean is `average`.
    pub(crate) fn combine(&self, average: f64, advice: impl ExactSizeIterator<Item = Advice>) -> Option<f64> {
        #[cfg(feature = "study")]
        if (1..advice.len()).contains(&self.neighbours) {
            return self.apply(average, weightiest(advice, self.neighbours));
        }
        self.apply(average, advice)
    }

    fn apply(&self, average: f64, advice: impl Iterator<Item = Advice>) -> Option<f64> {
        match self.formula {
            Formula::Deviation => Some(average + weighted(advice.map(|one| (one.weight, one.rating - one.average)))?),
            #[cfg(feature = "study")]
            Formula::Average => weighted(advice.map(|one| (one.weight, one.rating))),
            #[cfg(feature = "study")]
            Formula::Plain => weighted(advice.map(|one| (f64::from(one.weight > 0.0), one.rating))),
            #[cfg(feature = "study")]
            Formula::Likeliest => {
                let mut votes = [0.0; Levels::MOST];
                advice.for_each(|one| votes[self.levels.nearest(one.rating)] += one.weight);
                let total: f64 = votes.iter().sum();
                (total > 0.0).then(|| self.levels.rating(super::first_highest(votes.map(|vote| vote / total))))
            }
        }
    }
}

/// The `count` with the highest weights, none of them zero. A tie goes to the first.
#[cfg(feature = "study")]
fn weightiest(advice: impl Iterator<Item = Advice>, count: usize) -> impl Iterator<Item = Advice> {
    // Keeps the best, and gives the weight that a later one must pass. Most are then turned away by one comparison.
    let thin = |heard: &mut Vec<(usize, Advice)>| {
        heard.select_nth_unstable_by(count - 1, |a, b| b.1.weight.total_cmp(&a.1.weight).then(a.0.cmp(&b.0)));
        heard.truncate(count);
        heard[count - 1].1.weight
    };
    let (mut heard, mut floor) = (Vec::with_capacity(3 * count), f64::NEG_INFINITY);
    for (at, one) in advice.enumerate() {
        if one.weight > floor && one.weight != 0.0 {
            heard.push((at, one));
            if heard.len() == 3 * count {
                floor = thin(&mut heard);
            }
        }
    }
    if heard.len() > count {
        thin(&mut heard);
    }
    heard.into_iter().map(|(_, one)| one)
}

/// The weighted sum of (weight, value) pairs over their absolute weights, if there is any weight.
pub(crate) fn weighted(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (sum, total) =
        pairs.fold((0.0, 0.0), |(sum, total), (weight, value)| (sum + weight * value, total + weight.abs()));
    (total > 0.0).then(|| sum / total)
}
