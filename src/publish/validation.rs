//! Scoring the default model's parameters on users who are held out of the data.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::entries_of;
use crate::classic::parts::map;
use crate::model::Model;
use crate::ratings::{History, Rated};
use crate::scorer::Scorer;
use crate::{Dataset, Params, Result};

/// A short history has this many ratings at most, and a long one four fifths of all.
const SHORT_HISTORY: usize = 10;
/// Where enough users have this many ratings, only they are held out. Otherwise anyone with two is.
const TELLING_HISTORY: usize = 15;
/// At most one in so many of them is held out at a time.
const FOLDS: usize = 5;
/// Past this many ratings, the users to train on are sampled.
const TRAINING_RATINGS: usize = 1_250_000;
/// How far up the scale a withheld rating must be to count as a hit.
const HIT: f64 = 0.75;
/// Lists are scored to this depth, which ranks parameters as ten does, with less noise.
const DEPTH: usize = 20;

/// Held-out users, and the data without them.
pub struct Validation {
    folds: Vec<Fold>,
}

struct Fold {
    train: Arc<Dataset>,
    /// Each user with a short history, and then with a long one.
    cases: Vec<[Case; 2]>,
}

struct Case {
    history: History,
    withheld: Vec<Rated>,
    hits: Vec<u32>,
}

/// How some parameters did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// For each held-out user, the nDCG@20 given a short history, and given a long one; `None` with no withheld like.
    pub ndcg: Vec<[Option<f32>; 2]>,
}

impl Scores {
    /// The mean nDCG for short histories, and for long ones.
    pub fn means(&self) -> [f64; 2] {
        [0, 1].map(|length| {
            let scored = || self.ndcg.iter().filter_map(|user| user[length]);
            scored().map(f64::from).sum::<f64>() / scored().count().max(1) as f64
        })
    }
}

impl Validation {
    /// About `users` held-out users, or as many as `data` has.
    pub fn of(data: &Dataset, users: usize, seed: u64) -> Result<Self> {
        let (matrix, mut random) = (data.matrix(), Pcg64::seed_from_u64(seed));
        let with_at_least = |length: usize| matrix.rows().take_while(|row| row.len() >= length).count();
        let least = if with_at_least(TELLING_HISTORY) >= users / 2 { TELLING_HISTORY } else { 2 };
        let mut eligible: Vec<u32> = (0..with_at_least(least) as u32).collect();
        eligible.shuffle(&mut random);
        let per_fold = eligible.len().div_ceil(FOLDS).clamp(1, users.max(1));
        let stride = matrix.rating_count().div_ceil(TRAINING_RATINGS);
        let mut fold = |held_out: &[u32]| {
            let mut is_held_out = vec![false; matrix.user_count()];
            held_out.iter().for_each(|&user| is_held_out[user as usize] = true);
            let rest = (0..matrix.user_count() as u32).step_by(stride).filter(|&user| !is_held_out[user as usize]);
            let entries = rest.flat_map(|user| entries_of(user, matrix.row(user))).collect();
            let (train, _) = Dataset::new(data.about.clone(), data.scale(), data.catalog().clone(), entries)?;
            let mut places = vec![0; matrix.item_count()];
            data.catalog()
                .by_id()
                .iter()
                .zip(train.catalog().by_id())
                .for_each(|(&old, &new)| places[old as usize] = new);
            let cases = |&user: &u32| {
                let mut ratings: Vec<Rated> =
                    matrix.row(user).iter().map(|rated| Rated { item: places[rated.item as usize], ..rated }).collect();
                ratings.shuffle(&mut random);
                let long = ratings.len() * 4 / 5;
                [SHORT_HISTORY.min(ratings.len() * 2 / 3), long].map(|given| Case::new(&train, &ratings, given))
            };
            Ok(Fold { cases: held_out.iter().map(cases).collect(), train: Arc::new(train) })
        };
        Ok(Self {
            folds: eligible.chunks(per_fold).take(users.div_ceil(per_fold)).map(&mut fold).collect::<Result<_>>()?,
        })
    }

    /// The number of held-out users.
    pub fn users(&self) -> usize {
        self.folds.iter().map(|fold| fold.cases.len()).sum()
    }

    fn each<T: Send>(&self, params: Params, score: impl Fn(&Model, &Case) -> T + Sync) -> Vec<[T; 2]> {
        let of_fold = |Fold { train, cases }: &Fold| {
            let model = Model::fit(Arc::clone(train), params);
            map(cases.len(), 16, |at| cases[at].each_ref().map(|case| score(&model, case)))
        };
        self.folds.iter().flat_map(of_fold).collect()
    }

    /// The quality of the lists that `params` give.
    pub fn score(&self, params: Params) -> Scores {
        Scores { ndcg: self.each(params, |model, case| case.ndcg(model)) }
    }

    /// The RMSE of the ratings that `params` predict, for short histories and for long ones. `None` for positive-only data.
    pub fn rmse(&self, params: Params) -> Option<[f64; 2]> {
        let scale = self.folds.first()?.train.scale()?;
        let errors = self.each(params, |model, Case { history, withheld, .. }| {
            // Enough of a long history to judge by, so that no one user outweighs the rest.
            let withheld = &withheld[..withheld.len().min(40)];
            let predictions = model.predict(history, &withheld.iter().map(|rated| rated.item).collect::<Vec<_>>());
            let square = |(prediction, rated): (f64, &Rated)| (scale.clamp(prediction) - rated.value).powi(2);
            (predictions.into_iter().flatten().zip(withheld).map(square).sum::<f64>(), withheld.len() as f64)
        });
        let total = |length: usize, of: fn((f64, f64)) -> f64| errors.iter().map(|user| of(user[length])).sum::<f64>();
        Some([0, 1].map(|length| (total(length, |(squares, _)| squares) / total(length, |(_, count)| count)).sqrt()))
    }
}

impl Case {
    fn new(train: &Dataset, ratings: &[Rated], given: usize) -> Self {
        let (known, withheld) = ratings.split_at(given);
        let is_hit =
            |rated: &&Rated| train.scale().is_none_or(|scale| rated.value >= scale.min + HIT * (scale.max - scale.min));
        let hits = withheld.iter().filter(is_hit).map(|rated| rated.item).collect();
        Self { history: History::new(known.iter().copied()), withheld: withheld.to_vec(), hits }
    }

    fn ndcg(&self, model: &Model) -> Option<f32> {
        let discount = |place: usize| (place as f32 + 2.0).log2().recip();
        let ideal: f32 = (!self.hits.is_empty()).then(|| (0..self.hits.len().min(DEPTH)).map(discount).sum())?;
        let mut open = vec![true; model.data.matrix().item_count()];
        self.history.ratings().iter().for_each(|rated| open[rated.item as usize] = false);
        let list = model.rank(&self.history, &crate::order::first_open(&open, usize::MAX), DEPTH);
        Some(
            list.iter()
                .enumerate()
                .filter(|(_, place)| self.hits.contains(&place.item))
                .map(|(at, _)| discount(at))
                .sum::<f32>()
                / ideal,
        )
    }
}
