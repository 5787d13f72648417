use std::collections::BTreeMap;
use std::str::FromStr;

use super::lists::LIST_LENGTH;
use super::report::Column;
use crate::classic::parts::{Levels, scatter};
use crate::ratings::Scale;
use crate::{Error, ErrorCode, Result};

/// Something that is measured. Errors are over the answered requests alone, so read them beside the coverage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Metric {
    /// The mean absolute error.
    Mae,
    /// The mean squared error.
    Mse,
    /// Its root.
    Rmse,
    /// The RMSE over all requests, with the training mean for each that went unanswered.
    FilledRmse,
    /// Pearson's correlation of predictions with ratings.
    Correlation,
    /// The share of requests that were answered.
    Coverage,
    /// The share of answers that were wrong by [`Rules::reversal`] or more.
    Reversals,
    /// The share of predicted likes that were likes.
    Precision,
    /// The share of likes that were predicted as likes.
    Recall,
    /// The harmonic mean of precision and recall.
    F,
    /// The chance that a like is predicted above another rating; a tie counts half.
    Roc,
    /// nDCG of the top [`Rules::k`], out of the whole catalogue, against the withheld likes.
    Ndcg,
    /// The share of someone's withheld likes that are in that list.
    ListRecall,
    /// The mean reciprocal rank of the first withheld like in it; zero where there is none.
    Mrr,
    /// The share of lists that hold a withheld like.
    HitRate,
    /// The share of the catalogue that is in anyone's list.
    Catalogue,
    /// The time to fit, in milliseconds.
    FitTime,
    /// The time to fit and then answer every member's requests, on every core, in milliseconds.
    BatchTime,
    /// The mean time to answer one new visitor's requests, less the slowest fiftieth, in microseconds.
    VisitorTime,
    /// The mean time to make one list, in milliseconds.
    ListTime,
    /// Over users, the mean of their highest Pearson correlation with an advisor. Only the thesis's study takes it.
    BestSimilarity,
    /// Over users, the mean of their advisors' Pearson correlations. Only the thesis's study takes it.
    MeanSimilarity,
}

/// Each metric's name, heading and decimals. A report fills in k.
const NAMES: [(Metric, &str, &str, usize); 22] = [
    (Metric::Mae, "mae", "MAE", 4),
    (Metric::Mse, "mse", "MSE", 4),
    (Metric::Rmse, "rmse", "RMSE", 4),
    (Metric::FilledRmse, "filled-rmse", "RMSE, filled", 4),
    (Metric::Correlation, "correlation", "Correlation", 3),
    (Metric::Coverage, "coverage", "Coverage", 4),
    (Metric::Reversals, "reversals", "Reversals", 4),
    (Metric::Precision, "precision", "Precision", 3),
    (Metric::Recall, "recall", "Recall", 3),
    (Metric::F, "f", "F", 3),
    (Metric::Roc, "roc", "ROC area", 3),
    (Metric::Ndcg, "ndcg", "nDCG@k", 3),
    (Metric::ListRecall, "list-recall", "Recall@k", 3),
    (Metric::Mrr, "mrr", "MRR@k", 3),
    (Metric::HitRate, "hit-rate", "Hit rate@k", 3),
    (Metric::Catalogue, "catalogue", "Catalogue", 3),
    (Metric::FitTime, "fit-ms", "Fit (ms)", 1),
    (Metric::BatchTime, "batch-ms", "Batch (ms)", 1),
    (Metric::VisitorTime, "visitor-us", "Visitor (µs)", 1),
    (Metric::ListTime, "list-ms", "List (ms)", 2),
    (Metric::BestSimilarity, "best-similarity", "Highest correlation", 4),
    (Metric::MeanSimilarity, "mean-similarity", "Mean correlation", 4),
];

impl Metric {
    /// Every metric that a [`trial`](super::trial) takes.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|names| names.0).filter(|metric| *metric <= Self::ListTime)
    }

    pub(super) fn column(self) -> Column {
        let (_, key, label, decimals) = NAMES[self as usize];
        Column { key: key.into(), label: label.into(), decimals }
    }

    /// Whether lists must be made to take it.
    pub fn needs_lists(self) -> bool {
        (Self::Ndcg..=Self::Catalogue).contains(&self) || self == Self::ListTime
    }

    pub(super) fn is_time(self) -> bool {
        (Self::FitTime..=Self::ListTime).contains(&self)
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all().find(|metric| metric.column().key.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(|metric| metric.column().key).collect();
            ErrorCode::BadOption.because(format!("the metrics are {}", known.join(", ")))
        })
    }
}

/// How answers are judged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The lowest rating that is a like.
    pub liked: f64,
    /// The smallest error that is a reversal.
    pub reversal: f64,
    /// Whether predictions are held to the scale first. The thesis does not do that.
    pub clamps: bool,
    /// The most people in each split who get a list, chosen evenly.
    pub lists: usize,
    /// The length of each list.
    pub k: usize,
}

impl Rules {
    /// A like and a reversal at three quarters of `scale`, which from 1 to 5 makes them 4 and 3.
    pub fn new(scale: Option<Scale>) -> Self {
        let levels = Levels::of(scale);
        Self { liked: levels.at(0.75), reversal: 0.75 * levels.range(), clamps: true, lists: 1000, k: LIST_LENGTH }
    }
}

/// The metrics that could be taken. One whose denominator was empty has no value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    values: BTreeMap<Metric, f64>,
    spreads: BTreeMap<Metric, f64>,
    /// Of a contender with alternative settings, the one that these scores belong to.
    pub(super) winner: Option<String>,
}

impl Scores {
    /// The value of `metric`.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.values.get(&metric).copied()
    }

    /// The sample standard deviation of `metric` between runs. A time has none, nor does a single run.
    pub fn spread(&self, metric: Metric) -> Option<f64> {
        self.spreads.get(&metric).copied()
    }

    pub(super) fn set(&mut self, metric: Metric, value: f64) {
        self.values.extend(value.is_finite().then_some((metric, value)));
    }

    /// The metrics of some predictions, each paired with the true rating. `fallback` is the training mean.
    pub fn of_predictions(requests: &[(Option<f64>, f64)], fallback: f64, rules: &Rules) -> Self {
        let answers: Vec<(f64, f64)> = requests.iter().filter_map(|&(guess, truth)| Some((guess?, truth))).collect();
        let count = answers.len() as f64;
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| answers.iter().map(|&(guess, truth)| term(guess, truth)).sum::<f64>();
        let (squares, likes) =
            (sum(&|guess, truth| (guess - truth).powi(2)), |value: f64| f64::from(value >= rules.liked));
        let (guesses, truths) = (sum(&|guess, _| guess), sum(&|_, truth| truth));
        let scatters = scatter(count, guesses, sum(&|x, _| x * x)) * scatter(count, truths, sum(&|_, y| y * y));
        let hits = sum(&|guess, truth| likes(guess) * likes(truth));
        let (precision, recall) = (hits / sum(&|guess, _| likes(guess)), hits / sum(&|_, truth| likes(truth)));
        let filled: f64 = requests.iter().map(|&(guess, truth)| (guess.unwrap_or(fallback) - truth).powi(2)).sum();
        let mut scores = Self::default();
        for (metric, value) in [
            (Metric::Mae, sum(&|guess, truth| (guess - truth).abs()) / count),
            (Metric::Mse, squares / count),
            (Metric::Rmse, (squares / count).sqrt()),
            (Metric::FilledRmse, (filled / requests.len() as f64).sqrt()),
            (Metric::Correlation, (sum(&|guess, truth| guess * truth) - guesses * truths / count) / scatters.sqrt()),
            (Metric::Coverage, count / requests.len() as f64),
            (Metric::Reversals, sum(&|guess, truth| f64::from((guess - truth).abs() >= rules.reversal)) / count),
            (Metric::Precision, precision),
            (Metric::Recall, recall),
            (Metric::F, 2.0 * precision * recall / (precision + recall)),
            (Metric::Roc, roc_area(answers.iter().map(|&(guess, truth)| (guess, truth >= rules.liked)).collect())),
        ] {
            scores.set(metric, value);
        }
        scores
    }

    /// The mean of each metric over `runs`; of a time the median, which a busy machine moves less.
    pub fn over(runs: &[Self]) -> Self {
        let mut scores = Self::default();
        for (metric, ..) in NAMES {
            let mut values: Vec<f64> = runs.iter().filter_map(|run| run.get(metric)).collect();
            values.sort_by(f64::total_cmp);
            let (mean, median) =
                (values.iter().sum::<f64>() / values.len() as f64, values.get(values.len().saturating_sub(1) / 2));
            scores.set(metric, *median.filter(|_| metric.is_time()).unwrap_or(&mean));
        }
        scores
    }

    /// [`Self::over`] the splits of each run and then over the runs, with the spread between those.
    pub(super) fn over_runs(splits: &[Self], splits_per_run: usize) -> Self {
        let runs: Vec<Self> = splits.chunks(splits_per_run).map(Self::over).collect();
        let mut scores = Self::over(&runs);
        for (&metric, &mean) in scores.values.iter().filter(|(metric, _)| !metric.is_time()) {
            let squares: Vec<f64> = runs.iter().filter_map(|run| Some((run.get(metric)? - mean).powi(2))).collect();
            if squares.len() > 1 {
                scores.spreads.insert(metric, (squares.iter().sum::<f64>() / (squares.len() - 1) as f64).sqrt());
            }
        }
        scores
    }

    /// The same without times, for a trial that shared the cores with others.
    pub(super) fn untimed(mut self) -> Self {
        self.values.retain(|metric, _| !metric.is_time());
        self
    }
}

fn roc_area(mut answers: Vec<(f64, bool)>) -> f64 {
    answers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut wins, mut likes, mut others) = (0.0, 0.0, 0.0);
    for tied in answers.chunk_by(|a, b| a.0 == b.0) {
        let liked = tied.iter().filter(|answer| answer.1).count() as f64;
        let rest = tied.len() as f64 - liked;
        wins += liked * (others + rest / 2.0);
        (likes, others) = (likes + liked, others + rest);
    }
    wins / (likes * others)
}
