use std::collections::BTreeSet;
use std::time::Instant;

use rayon::prelude::*;

use super::metric::LIST_LENGTH;
use super::{Case, Contender, Metric, Rules, Scores, Split, ndcg};
use crate::ratings::History;
use crate::scorer::Scorer;
use crate::{Dataset, Result, classic};

/// Fits `contender` to the split's training data, and judges its predictions and lists.
pub fn trial(split: &Split, contender: &Contender, rules: &Rules) -> Result<Scores> {
    let (scorer, fit_time) = timed(|| contender.fit(&split.train));
    let scorer = &*scorer?;
    let predicts = classic::find(&contender.name).map_or(true, |algorithm| algorithm.predicts);
    let mut scores = match split.train.scale() {
        Some(_) if predicts => predictions(split, scorer, rules, fit_time),
        _ => Scores::default(),
    };
    scores.set(Metric::FitTime, fit_time * 1e3);
    lists(split, scorer, rules, &mut scores);
    Ok(scores)
}

/// What `work` gives, and the seconds that it takes.
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn predictions(split: &Split, scorer: &dyn Scorer, rules: &Rules, fit_time: f64) -> Scores {
    let (cases, matrix) = (&split.cases, split.train.matrix());
    let answer =
        |case: &Case| scorer.predict(&case.history, &Vec::from_iter(case.withheld.iter().map(|rated| rated.item)));
    // Members are a batch job. Visitors come one at a time.
    let is_batch = cases.iter().any(|case| case.history.member().is_some());
    let (answers, metric, time): (Vec<_>, _, _) = if is_batch {
        let (answers, time) = timed(|| cases.par_iter().with_max_len(16).map(answer).collect());
        (answers, Metric::BatchTime, (fit_time + time) * 1e3)
    } else {
        let (answers, mut times): (_, Vec<f64>) = cases.iter().map(|case| timed(|| answer(case))).unzip();
        // One interruption by another process outweighs hundreds of answers.
        times.sort_by(f64::total_cmp);
        times.truncate(cases.len() - cases.len() / 50);
        (answers, Metric::VisitorTime, times.iter().sum::<f64>() * 1e6 / times.len() as f64)
    };
    let scale = split.train.scale().filter(|_| rules.clamps);
    let held =
        answers.into_iter().flatten().map(|answer| answer.map(|raw| scale.map_or(raw, |scale| scale.clamp(raw))));
    let requests: Vec<_> = held.zip(cases.iter().flat_map(|case| &case.withheld).map(|rated| rated.value)).collect();
    let mean = matrix.entries().map(|entry| entry.value).sum::<f64>() / matrix.rating_count() as f64;
    let mut scores = Scores::of_predictions(&requests, mean, rules);
    scores.set(metric, time);
    scores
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

fn lists(split: &Split, scorer: &dyn Scorer, rules: &Rules, scores: &mut Scores) {
    let judge = |case: &Case| {
        let candidates = candidates(&split.train, &case.history);
        let (ranked, time) = timed(|| scorer.rank(&case.history, &candidates, LIST_LENGTH));
        let list: Vec<u32> = ranked.iter().map(|ranked| ranked.item).collect();
        let liked = case.withheld.iter().filter(|rated| rated.value >= rules.liked).map(|rated| rated.item);
        (ndcg(&list, &liked.collect::<Vec<_>>()), time, list)
    };
    let judged: Vec<_> = sample(split, rules, rules.lists).into_par_iter().with_max_len(16).map(judge).collect();
    if !judged.is_empty() {
        let (count, offered) = (judged.len() as f64, BTreeSet::from_iter(judged.iter().flat_map(|one| &one.2)));
        scores.set(Metric::Ndcg, judged.iter().map(|one| one.0).sum::<f64>() / count);
        scores.set(Metric::ListTime, judged.iter().map(|one| one.1).sum::<f64>() * 1e3 / count);
        scores.set(Metric::Catalogue, offered.len() as f64 / split.train.catalog().items().len() as f64);
    }
}
