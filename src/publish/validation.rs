//! Scoring the default model's parameters on users who are held out of the data.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::entries_of;
use crate::catalog::Catalog;
use crate::classic::parts::map;
use crate::model::{Model, Query};
use crate::rank::{Outlook, list};
use crate::ratings::{History, Rated};
#[cfg(feature = "study")]
use crate::scorer::Scorer;
use crate::{Dataset, Params, Result};

/// A short history has this many ratings at most, and a long one four fifths of all.
const SHORT_HISTORY: usize = 10;
/// Where enough users have this many ratings, only they are held out. Otherwise anyone with two is.
const TELLING_HISTORY: usize = 15;
const ENOUGH_USERS: usize = 400;
/// At most one in so many of them is held out at a time.
const FOLDS: usize = 5;
/// Past this many ratings, the users to train on are sampled.
const TRAINING_RATINGS: usize = 1_250_000;
/// How far up the scale a withheld rating must be to count as a hit.
const HIT: f64 = 0.75;
/// Lists are scored to this depth, which ranks parameters as ten does, with less noise.
const DEPTH: usize = 20;
/// The most withheld ratings of one user that are predicted, so that no one outweighs the rest.
#[cfg(feature = "study")]
const PREDICTED: usize = 40;
/// A long history has at most this many ratings, since the longest would take most of the time.
const LONG_HISTORY: usize = 200;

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
    #[cfg(feature = "study")]
    withheld: Vec<Rated>,
    hits: Vec<u32>,
}

/// Some parameters' lists for the held-out users, which are judged only as far as they are asked for.
pub struct Attempt<'a> {
    validation: &'a Validation,
    /// What is being tried.
    pub params: Params,
    /// The model of the fold that was last worked on, with that fold's place.
    model: Option<(usize, Model)>,
    ndcg: Vec<[f32; 2]>,
}

/// How much better one attempt did than another, as a part of the other's nDCG.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    /// The mean over the users, and over both lengths of history.
    pub mean: f32,
    /// Its standard error.
    pub error: f32,
}

impl<'a> Attempt<'a> {
    /// Nothing is fitted yet.
    pub fn new(validation: &'a Validation, params: Params) -> Self {
        Self { validation, params, model: None, ndcg: Vec::new() }
    }

    /// For each of the first `users`, the nDCG given a short history and given a long one.
    pub fn ndcg(&mut self, users: usize) -> &[[f32; 2]] {
        let mut first = 0;
        for (place, Fold { train, cases }) in self.validation.folds.iter().enumerate() {
            let wanted = self.ndcg.len().saturating_sub(first)..cases.len().min(users.saturating_sub(first));
            first += cases.len();
            if !wanted.is_empty() {
                self.model.take_if(|(own, _)| *own != place);
                let (_, model) = self.model.get_or_insert_with(|| (place, Model::fit(Arc::clone(train), self.params)));
                let (cases, model) = (&cases[wanted], &*model);
                self.ndcg.extend(map(cases.len(), 8, |at| cases[at].each_ref().map(|case| case.ndcg(model))));
            }
        }
        &self.ndcg[..users.min(first)]
    }

    /// Its gain over `base` for the first `users`, who are compared each with themself.
    pub fn gain(&mut self, base: &mut Self, users: usize) -> Gain {
        let (own, base) = (self.ndcg(users), base.ndcg(users));
        let count = own.len().max(1) as f32;
        let means = [0, 1].map(|length| base.iter().map(|user| user[length]).sum::<f32>() / count + 1e-9);
        let of_user =
            |(own, base): (&[f32; 2], &[f32; 2])| ((own[0] - base[0]) / means[0] + (own[1] - base[1]) / means[1]) / 2.0;
        let gains = || own.iter().zip(base).map(of_user);
        let mean = gains().sum::<f32>() / count;
        Gain { mean, error: gains().map(|gain| (gain - mean).powi(2)).sum::<f32>().sqrt() / count }
    }
}

impl Validation {
    /// About `users` held-out users, or as many as `data` has.
    pub fn of(data: &Dataset, users: usize, seed: u64) -> Result<Self> {
        let (matrix, mut random) = (data.matrix(), Pcg64::seed_from_u64(seed));
        let with_at_least = |length: usize| matrix.rows().take_while(|row| row.len() >= length).count();
        let least = if with_at_least(TELLING_HISTORY) >= users.min(ENOUGH_USERS) { TELLING_HISTORY } else { 2 };
        let mut eligible: Vec<u32> = (0..with_at_least(least) as u32).collect();
        eligible.shuffle(&mut random);
        let per_fold = eligible.len().div_ceil(FOLDS).clamp(1, users.max(1));
        let stride = matrix.rating_count().div_ceil(TRAINING_RATINGS);
        let mut fold = |held_out: &[u32]| {
            let mut is_held_out = vec![false; matrix.user_count()];
            held_out.iter().for_each(|&user| is_held_out[user as usize] = true);
            let rest = (0..matrix.user_count() as u32).step_by(stride).filter(|&user| !is_held_out[user as usize]);
            let entries = rest.flat_map(|user| entries_of(user, matrix.row(user))).collect();
            let (mut train, _) = Dataset::new(data.about.clone(), data.scale(), data.catalog().clone(), entries)?;
            // The held-out users are of the data's public, so what another is expected to watch would only mislead.
            train.edit_items(|_, item| item.expected_popularity = None);
            // What goes together was learnt from them too.
            train.forget_together();
            let places = Catalog::renumbering(data.catalog().by_id(), train.catalog().by_id());
            let cases = |&user: &u32| {
                let mut ratings: Vec<Rated> =
                    matrix.row(user).iter().map(|rated| Rated { item: places[rated.item as usize], ..rated }).collect();
                ratings.shuffle(&mut random);
                let long = LONG_HISTORY.min(ratings.len() * 4 / 5);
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

    /// The RMSE of the ratings that `params` predict, as the mean for short and long histories. `None` for
    /// positive-only data.
    #[cfg(feature = "study")]
    pub fn rmse(&self, params: Params) -> Option<f64> {
        let (scale, mut totals) = (self.folds.first()?.train.scale()?, [[0.0; 2]; 2]);
        for Fold { train, cases } in &self.folds {
            let model = Model::fit(Arc::clone(train), params);
            let errors = |Case { history, withheld, .. }: &Case| {
                let withheld = &withheld[..withheld.len().min(PREDICTED)];
                let items: Vec<u32> = withheld.iter().map(|rated| rated.item).collect();
                let square = |(prediction, rated): (f64, &Rated)| (scale.clamp(prediction) - rated.value).powi(2);
                let predictions = model.predict(history, &items).into_iter().flatten();
                [predictions.zip(withheld).map(square).sum(), withheld.len() as f64]
            };
            for user in map(cases.len(), 8, |at| cases[at].each_ref().map(errors)) {
                totals.as_flattened_mut().iter_mut().zip(user.as_flattened()).for_each(|(total, own)| *total += own);
            }
        }
        Some(totals.iter().map(|[squares, count]| (squares / count).sqrt()).sum::<f64>() / 2.0)
    }
}

impl Case {
    fn new(train: &Dataset, ratings: &[Rated], given: usize) -> Self {
        let (known, withheld) = ratings.split_at(given);
        let is_hit =
            |rated: &&Rated| train.scale().is_none_or(|scale| rated.value >= scale.min + HIT * (scale.max - scale.min));
        let hits = withheld.iter().filter(is_hit).map(|rated| rated.item).collect();
        Self {
            history: History::new(known.iter().copied()),
            #[cfg(feature = "study")]
            withheld: withheld.to_vec(),
            hits,
        }
    }

    /// Zero if there is no hit to be had.
    fn ndcg(&self, model: &Model) -> f32 {
        if self.hits.is_empty() {
            return 0.0;
        }
        let mut open = vec![true; model.data.matrix().item_count()];
        self.history.ratings().iter().for_each(|rated| open[rated.item as usize] = false);
        let list = list(&[Outlook::new(&Query::new(model, &self.history))], &open, 0.0, DEPTH);
        let discount = |place: usize| (place as f32 + 2.0).log2().recip();
        let hits = (0..list.len()).filter(|&at| self.hits.contains(&list[at].place()));
        hits.map(discount).sum::<f32>() / (0..self.hits.len().min(DEPTH)).map(discount).sum::<f32>()
    }
}
