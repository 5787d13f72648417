use std::time::Instant;

use rayon::prelude::*;

use super::contender::Outside;
use super::lists::{candidates, judge_lists};
use super::{Case, Contender, Metric, Rules, Scores, Split};
use crate::scorer::Scorer;
use crate::{Result, classic};

/// Fits `contender` to the split's training data, and judges its predictions and lists.
pub fn trial(split: &Split, contender: &Contender, rules: &Rules) -> Result<Scores> {
    if let Some(Outside::Answers(answer)) = &contender.outside {
        return Ok(answer(split)?.judge(split, rules));
    }
    // Tuning is part of packing, and so not of the fit's time. It changes only lists.
    let contender = &if rules.lists > 0 { contender.tuned(&split.train)? } else { contender.clone() };
    let (scorer, fit_time) = timed(|| contender.fit(&split.train));
    let scorer = &*scorer?;
    let predicts = contender.outside.is_some() || classic::find(&contender.name).map_or(true, |found| found.predicts);
    let mut scores = match split.train.scale() {
        Some(_) if predicts => predictions(split, scorer, rules, fit_time),
        _ => Scores::default(),
    };
    scores.set(Metric::FitTime, fit_time * 1e3);
    judge_lists(split, rules, &mut scores, |case| {
        let candidates = candidates(&split.train, &case.history);
        let (ranked, time) = timed(|| scorer.rank(&case.history, &candidates, rules.k));
        (ranked.iter().map(|ranked| ranked.item).collect(), time)
    });
    Ok(scores)
}

/// What `work` gives, and the seconds that it takes.
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn predictions(split: &Split, scorer: &dyn Scorer, rules: &Rules, fit_time: f64) -> Scores {
    let cases = &split.cases;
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
    let mut scores = judge_predictions(split, answers.into_iter().flatten(), rules);
    scores.set(metric, time);
    scores
}

/// The metrics of an answer to each withheld rating, in the order of the cases.
pub(super) fn judge_predictions(split: &Split, answers: impl Iterator<Item = Option<f64>>, rules: &Rules) -> Scores {
    let (matrix, scale) = (split.train.matrix(), split.train.scale().filter(|_| rules.clamps));
    let held = answers.map(|answer| answer.map(|raw| scale.map_or(raw, |scale| scale.clamp(raw))));
    let truths = split.cases.iter().flat_map(|case| &case.withheld).map(|rated| rated.value);
    let mean = matrix.entries().map(|entry| entry.value).sum::<f64>() / matrix.rating_count() as f64;
    Scores::of_predictions(&held.zip(truths).collect::<Vec<_>>(), mean, rules)
}
