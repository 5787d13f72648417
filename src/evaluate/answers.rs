//! Judging predictions and lists that another program made.

use std::collections::{HashMap, HashSet};

use super::lists::judge_lists;
use super::trial::judge_predictions;
use super::{Case, Rules, Scores, Split};

/// What was answered for one split. People go by [`Case::user`], and items by their places in the training data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answers {
    /// A rating for each person and item. A withheld rating without one counts as unanswered.
    Predictions(HashMap<(u32, u32), f64>),
    /// Each person's list, best first. Repeats and items in their history are passed over, a number past the
    /// catalogue is a miss, and someone without a list scores zero.
    Lists(HashMap<u32, Vec<u32>>),
}

impl Answers {
    /// Every metric that these answers have.
    pub fn judge(&self, split: &Split, rules: &Rules) -> Scores {
        match self {
            Self::Predictions(given) => {
                let pairs =
                    split.cases.iter().flat_map(|case| case.withheld.iter().map(|rated| (case.user, rated.item)));
                judge_predictions(split, pairs.map(|pair| given.get(&pair).copied()), rules)
            }
            Self::Lists(given) => {
                let list = |case: &Case| {
                    let mut seen = HashSet::new();
                    let is_new = |&item: &u32| case.history.rating_of(item).is_none() && seen.insert(item);
                    (given.get(&case.user).into_iter().flatten().copied().filter(is_new).collect(), f64::NAN)
                };
                let mut scores = Scores::default();
                judge_lists(split, rules, &mut scores, list);
                scores
            }
        }
    }
}
