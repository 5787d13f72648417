//! Several algorithms on the same splits.

use std::cell;

use rayon::prelude::*;

use super::report::{Cell, Chart, Column, Report, Section};
use super::{Contender, Metric, Protocol, Scores, Split, Study, trial};
use crate::Result;

impl Study<'_> {
    pub(super) fn seeds(&self) -> impl Iterator<Item = u64> + use<> {
        let first = self.seed;
        (0..self.runs as u64).map(move |run| first.wrapping_add(run))
    }

    /// Every split of the study, numbered: by protocol, then by run, then by fold.
    pub fn splits(&self, protocols: &[Protocol]) -> Result<impl Iterator<Item = Result<Split>>> {
        let mut plan = Vec::new();
        for &protocol in protocols {
            let count = protocol.count(self.data)?;
            plan.extend(self.seeds().flat_map(|seed| (0..count).map(move |index| (protocol, seed, index))));
        }
        let data = self.data;
        Ok((1..)
            .zip(plan)
            .map(move |(number, (protocol, seed, index))| Ok(Split { number, ..protocol.split(data, seed, index)? })))
    }

    /// For each protocol, each contender's scores over all its splits and runs.
    pub fn score(&self, protocols: &[Protocol], contenders: &[Contender]) -> Result<Vec<Vec<Scores>>> {
        let counts = protocols.iter().map(|protocol| protocol.count(self.data)).collect::<Result<Vec<_>>>()?;
        let (mut splits, advance) = (self.splits(protocols)?, self.meter(counts.iter().sum()));
        let score =
            |count: usize| self.score_splits(splits.by_ref().take(count * self.runs), count, contenders, &advance);
        counts.into_iter().map(score).collect()
    }

    /// Tells the progress that a share of one split is done, where each run has `splits`.
    fn meter(&self, splits: usize) -> impl Fn(f64) {
        let done = cell::Cell::new(0.0);
        move |share| {
            done.set(done.get() + share);
            (self.progress)(done.get() / (splits * self.runs) as f64);
        }
    }

    fn score_splits(
        &self,
        splits: impl Iterator<Item = Result<Split>>,
        splits_per_run: usize,
        contenders: &[Contender],
        advance: &dyn Fn(f64),
    ) -> Result<Vec<Scores>> {
        contenders.iter().try_for_each(|contender| contender.check(self.data))?;
        let entries =
            |contender: &Contender| Ok(contender.alternatives()?.into_iter().map(|one| (one, Vec::new())).collect());
        let mut field: Vec<Vec<(Contender, Vec<Scores>)>> = contenders.iter().map(entries).collect::<Result<_>>()?;
        let (total, rules) = (field.iter().map(Vec::len).sum::<usize>(), &self.rules);
        for split in splits {
            let split = &split?;
            for alternatives in &mut field {
                if let [(only, results)] = &mut alternatives[..] {
                    results.push(trial(split, only, rules)?);
                    advance(1.0 / total as f64);
                    continue;
                }
                // One to a core, which also bounds the memory.
                for batch in alternatives.chunks_mut(rayon::current_num_threads()) {
                    batch.par_iter_mut().try_for_each(|(one, results)| {
                        trial(split, one, rules).map(|scores| results.push(scores.untimed()))
                    })?;
                    advance(batch.len() as f64 / total as f64);
                }
            }
        }
        Ok(field.iter().map(|alternatives| best(alternatives, splits_per_run)).collect())
    }

    /// A table of `metrics` for each protocol. Where the protocols differ in one size, curves over it come first.
    pub fn compare(&self, protocols: &[Protocol], contenders: &[Contender], metrics: &[Metric]) -> Result<Report> {
        let (scores, mut sections) = (self.score(protocols, contenders)?, Vec::new());
        if axis(protocols).is_some() {
            for metric in [Metric::Mae, Metric::Coverage, Metric::Ndcg, Metric::BatchTime, Metric::VisitorTime] {
                let value = |protocol: usize, contender: usize| scores[protocol][contender].get(metric);
                let is_taken = scores.iter().flatten().any(|scores| scores.get(metric).is_some());
                if is_taken && metrics.contains(&metric) {
                    sections.push(curves(&metric.column().label, "", protocols, contenders, metric, value));
                }
            }
        }
        let has_charts = sections.is_empty();
        for (protocol, scores) in protocols.iter().zip(&scores) {
            sections.push(table(&protocol.to_string(), contenders, scores, metrics, has_charts));
        }
        Ok(self.report("Algorithms compared", sections))
    }

    /// A table of `metrics` over splits that were made elsewhere, as by [`Split::of_pair`].
    pub fn compare_on(&self, splits: &[Split], contenders: &[Contender], metrics: &[Metric]) -> Result<Report> {
        let title =
            if splits.len() == 1 { "The given test set".into() } else { format!("{} given test sets", splits.len()) };
        self.compare_titled(&title, splits, contenders, metrics)
    }

    /// The same under a title of your own. Every run has the same splits, so there is no spread.
    pub fn compare_titled(
        &self,
        title: &str,
        splits: &[Split],
        contenders: &[Contender],
        metrics: &[Metric],
    ) -> Result<Report> {
        let numbered = || (1..).zip(splits).map(|(number, split)| Ok(Split { number, ..split.clone() }));
        let all = self.seeds().flat_map(|_| numbered());
        let scores = self.score_splits(all, usize::MAX, contenders, &self.meter(splits.len()))?;
        Ok(self.report("Algorithms compared", vec![table(title, contenders, &scores, metrics, true)]))
    }
}

/// The scores of the alternative with the highest nDCG, or without lists the lowest error. A tie goes to the first.
fn best(alternatives: &[(Contender, Vec<Scores>)], splits_per_run: usize) -> Scores {
    let loss =
        |scores: &Scores| scores.get(Metric::Ndcg).map(|gain| -gain).or(scores.get(Metric::FilledRmse)).unwrap_or(0.0);
    let scored = alternatives.iter().map(|(one, results)| (one, Scores::over_runs(results, splits_per_run)));
    let (one, mut scores) = scored.min_by(|a, b| loss(&a.1).total_cmp(&loss(&b.1))).expect("there is at least one");
    scores.winner = (alternatives.len() > 1).then(|| format!("{one} (best of {})", alternatives.len()));
    scores
}

/// What several protocols of one kind differ in, and each one's amount of it.
pub(super) fn axis(protocols: &[Protocol]) -> Option<(&'static str, Vec<f64>)> {
    let sizes = |protocol: &Protocol| match *protocol {
        Protocol::Given { users, ratings } => [users, ratings],
        Protocol::Interactive(users) | Protocol::Batch(users) | Protocol::Joining(users) => [users, 0],
        Protocol::Visitors(given) | Protocol::VisitorsFrom { given, .. } => [0, given],
        Protocol::Folds(_) => [0, 0],
    };
    let differs = |at: usize| protocols.iter().any(|protocol| sizes(protocol)[at] != sizes(&protocols[0])[at]);
    let at = usize::from(differs(1));
    let is_curve = differs(0) != differs(1) && protocols.iter().all(|protocol| sizes(protocol)[at] > 0);
    is_curve.then(|| {
        (["Users", "Ratings a user"][at], protocols.iter().map(|protocol| sizes(protocol)[at] as f64).collect())
    })
}

/// One metric over protocols that differ in one size. `value` takes a place in `protocols` and one in `contenders`.
pub(super) fn curves(
    title: &str,
    note: &str,
    protocols: &[Protocol],
    contenders: &[Contender],
    metric: Metric,
    value: impl Fn(usize, usize) -> Option<f64>,
) -> Section {
    let ((across, sizes), Column { label, decimals, .. }) = (axis(protocols).unwrap_or_default(), metric.column());
    let series = contenders.iter().map(|contender| Column::new(contender, decimals));
    let mut section = Section::new(title, note, [Column::new(across, 0)].into_iter().chain(series));
    for (protocol, size) in sizes.into_iter().enumerate() {
        section.add(size, (0..contenders.len()).map(|contender| value(protocol, contender)));
    }
    // A time that is hundreds of times another would flatten it.
    let times = || (1..=contenders.len()).filter_map(|column| Some(section.points(column).last()?.1));
    let is_log = metric.is_time() && times().fold(0.0, f64::max) > 30.0 * times().fold(f64::MAX, f64::min);
    section.charts.push(Chart::Lines { label, is_log, fits: Vec::new() });
    section
}

/// A row for each contender, and a column for each of `metrics` that was taken, with its spread if it has one. Beside
/// a baseline at its best setting, nDCG is also given as a multiple of that one's.
pub(super) fn table(
    title: &str,
    contenders: &[Contender],
    scores: &[Scores],
    metrics: &[Metric],
    has_charts: bool,
) -> Section {
    let charted = [Metric::Rmse, Metric::Coverage, Metric::Ndcg, Metric::BatchTime, Metric::VisitorTime];
    let baseline = scores.iter().rfind(|scores| scores.winner.is_some()).and_then(|best| best.get(Metric::Ndcg));
    let mut section = Section::new(title, "", [Column::new("Algorithm", 0)]);
    for (contender, scores) in contenders.iter().zip(scores) {
        section.add(scores.winner.as_ref().map_or_else(|| Cell::text(contender), Cell::text), []);
    }
    let mut add = |column: Column, is_charted: bool, value: &dyn Fn(&Scores) -> Option<f64>| {
        if scores.iter().any(|scores| value(scores).is_some()) {
            section.charts.extend(is_charted.then_some(Chart::Bars { column: section.columns.len() }));
            section.rows.iter_mut().zip(scores).for_each(|(row, scores)| row.push(Cell::Number(value(scores))));
            section.columns.push(column);
        }
    };
    for &metric in metrics {
        let column = metric.column();
        let beside = |ending: &str, label: &str| Column {
            key: format!("{}-{ending}", column.key),
            label: label.into(),
            ..column
        };
        add(column.clone(), has_charts && charted.contains(&metric), &|scores| scores.get(metric));
        add(beside("sd", "±"), false, &|scores| scores.spread(metric));
        if let Some(baseline) = baseline.filter(|&gain| metric == Metric::Ndcg && gain > 0.0) {
            add(beside("ratio", "Over the best"), false, &|scores| Some(scores.get(metric)? / baseline));
        }
    }
    section
}
