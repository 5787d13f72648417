//! Several algorithms on the same splits.

use super::report::{Cell, Chart, Column, Report, Section};
use super::{Contender, Metric, Protocol, Scores, Split, Study, trial};
use crate::Result;

impl Study<'_> {
    pub(super) fn seeds(&self) -> impl Iterator<Item = u64> + use<> {
        let first = self.seed;
        (0..self.runs as u64).map(move |run| first.wrapping_add(run))
    }

    /// For each protocol, each contender's scores over all its splits and runs.
    pub fn score(&self, protocols: &[Protocol], contenders: &[Contender]) -> Result<Vec<Vec<Scores>>> {
        let counts = protocols.iter().map(|protocol| protocol.count(self.data)).collect::<Result<Vec<_>>>()?;
        let (total, mut done) = (counts.iter().sum::<usize>() * self.runs * contenders.len(), 0);
        let mut step = || {
            done += 1;
            (self.progress)(f64::from(done) / total as f64);
        };
        let score = |(protocol, count): (&Protocol, usize)| {
            let splits =
                self.seeds().flat_map(|seed| (0..count).map(move |index| protocol.split(self.data, seed, index)));
            self.score_splits(splits, contenders, &mut step)
        };
        protocols.iter().zip(counts).map(score).collect()
    }

    fn score_splits(
        &self,
        splits: impl Iterator<Item = Result<Split>>,
        contenders: &[Contender],
        step: &mut impl FnMut(),
    ) -> Result<Vec<Scores>> {
        contenders.iter().try_for_each(|contender| contender.check(self.data))?;
        let mut runs = vec![Vec::new(); contenders.len()];
        for split in splits {
            let split = split?;
            for (contender, runs) in contenders.iter().zip(&mut runs) {
                runs.push(trial(&split, contender, &self.rules)?);
                step();
            }
        }
        Ok(runs.iter().map(|runs| Scores::over(runs)).collect())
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
        let (total, mut done) = (splits.len() * self.runs * contenders.len(), 0);
        let mut step = || {
            done += 1;
            (self.progress)(f64::from(done) / total as f64);
        };
        let scores =
            self.score_splits(self.seeds().flat_map(|_| splits.iter().cloned().map(Ok)), contenders, &mut step)?;
        let title =
            if splits.len() == 1 { "The given test set".into() } else { format!("{} given test sets", splits.len()) };
        Ok(self.report("Algorithms compared", vec![table(&title, contenders, &scores, metrics, true)]))
    }
}

/// What several protocols of one kind differ in, and each one's amount of it.
pub(super) fn axis(protocols: &[Protocol]) -> Option<(&'static str, Vec<f64>)> {
    let sizes = |protocol: &Protocol| match *protocol {
        Protocol::Given { users, ratings } => [users, ratings],
        Protocol::Interactive(users) | Protocol::Batch(users) | Protocol::Joining(users) => [users, 0],
        Protocol::Visitors(given) => [0, given],
        Protocol::Folds(_) => [0, 0],
    };
    let differs = |at: usize| protocols.iter().any(|protocol| sizes(protocol)[at] != sizes(&protocols[0])[at]);
    let at = usize::from(differs(1));
    let is_curve = differs(0) != differs(1) && !protocols.contains(&Protocol::Visitors(0));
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

/// A row for each contender, and a column for each of `metrics` that was taken.
pub(super) fn table(
    title: &str,
    contenders: &[Contender],
    scores: &[Scores],
    metrics: &[Metric],
    has_charts: bool,
) -> Section {
    let mut metrics = metrics.to_vec();
    metrics.retain(|&metric| scores.iter().any(|scores| scores.get(metric).is_some()));
    let columns = [Column::new("Algorithm", 0)].into_iter().chain(metrics.iter().map(|metric| metric.column()));
    let mut section = Section::new(title, "", columns);
    for (contender, scores) in contenders.iter().zip(scores) {
        section.add(Cell::text(contender), metrics.iter().map(|&metric| scores.get(metric)));
    }
    let charted = [Metric::Rmse, Metric::Coverage, Metric::Ndcg, Metric::BatchTime, Metric::VisitorTime];
    let columns = (1..).zip(&metrics).filter(|(_, metric)| has_charts && charted.contains(metric));
    section.charts = columns.map(|(column, _)| Chart::Bars { column }).collect();
    section
}
