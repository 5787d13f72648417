//! The thesis's own experiments (chapter 4), run again.

mod advisors;
mod claims;
mod plan;

use std::collections::BTreeMap;

use plan::{Figure, Plan};

use super::compare::{curves, table};
use super::report::{Cell, Chart, Column, Report, Section};
use super::{Contender, Fit, Metric, Protocol, Rules, Scores, Study, thesis_sizes, trial};
use crate::Result;
use crate::classic::parts::Levels;
use crate::classic::rectree::{Config, Kind, RecTree};

/// The splits of whole histories are slow, and serve for times alone.
const MOST_LARGE_RUNS: usize = 3;
/// The ratings a user at which the readings are compared.
const READINGS_AT: [usize; 2] = [80, 20];

/// For each protocol, the contenders that run on it, and whether their advisors' similarity is wanted.
type Trials = BTreeMap<Protocol, BTreeMap<Contender, bool>>;

struct Findings(BTreeMap<Protocol, BTreeMap<Contender, Scores>>);

impl Findings {
    fn get(&self, protocol: Protocol, contender: &Contender, metric: Metric) -> Option<f64> {
        self.0[&protocol][contender].get(metric)
    }
}

impl Study<'_> {
    /// The thesis's claims, its Tables 5 and 12, its Figures 4, 7 and 16 to 32, and other readings of its algorithm.
    /// On data with fewer than 1,400 long histories, every size is scaled down in proportion.
    pub fn thesis(&self) -> Result<Report> {
        let plan = Plan { size: thesis_sizes(self.data)?, users: self.data.matrix().user_count() };
        let (figures, readings, mut trials) = (plan.figures(), plan.readings(), Trials::new());
        let mut want = |protocols: &[Protocol], contenders: &[Contender], is_similarity: bool| {
            for (&protocol, contender) in
                protocols.iter().flat_map(|one| contenders.iter().map(move |other| (one, other)))
            {
                *trials.entry(protocol).or_default().entry(contender.clone()).or_default() |= is_similarity;
            }
        };
        figures
            .iter()
            .for_each(|figure| want(&figure.protocols, &figure.contenders, figure.metric >= Metric::BestSimilarity));
        want(&READINGS_AT.map(|ratings| plan.largest(ratings)), &readings, false);
        let found = self.run(trials)?;

        let mut drawn: Vec<Section> = figures.iter().map(|figure| draw(figure, &found)).collect();
        let growth = growth(&figures, &drawn);
        drawn.insert(1, self.distribution());
        let read = READINGS_AT.map(|ratings| {
            let protocol = plan.largest(ratings);
            let scores: Vec<_> = readings.iter().map(|reading| found.0[&protocol][reading].clone()).collect();
            let metrics =
                [Metric::Mae, Metric::Rmse, Metric::FilledRmse, Metric::Coverage, Metric::Reversals, Metric::Roc];
            table(&format!("Other readings: {protocol}"), &readings, &scores, &metrics, false)
        });
        let sections =
            [claims::claims(&plan, &found)].into_iter().chain(drawn).chain([growth, self.shapes(&plan)?]).chain(read);
        Ok(self.report("The RecTree thesis's experiments", sections.collect()))
    }

    fn run(&self, trials: Trials) -> Result<Findings> {
        let rules = Rules { lists: 0, ..self.rules };
        let is_large = |protocol: &Protocol| matches!(protocol, Protocol::Batch(_) | Protocol::Joining(_));
        let runs = |protocol: &Protocol| if is_large(protocol) { self.runs.min(MOST_LARGE_RUNS) } else { self.runs };
        let total: usize = trials.iter().map(|(protocol, contenders)| runs(protocol) * contenders.len()).sum();
        let (mut found, mut done) = (BTreeMap::new(), 0);
        for (protocol, contenders) in trials {
            let mut results = vec![Vec::new(); contenders.len()];
            for seed in self.seeds().take(runs(&protocol)) {
                let split = protocol.split(self.data, seed, 0)?;
                for ((contender, &is_similarity), results) in contenders.iter().zip(&mut results) {
                    let mut scores = trial(&split, contender, &rules)?;
                    if is_similarity {
                        advisors::measure(&split.train, contender, &mut scores);
                    }
                    results.push(scores);
                    done += 1;
                    (self.progress)(f64::from(done) / total as f64);
                }
            }
            found.insert(protocol, contenders.into_keys().zip(results.iter().map(|runs| Scores::over(runs))).collect());
        }
        Ok(Findings(found))
    }

    /// How the thesis's tree grows, in counts that a busy machine cannot move.
    fn shapes(&self, plan: &Plan<impl Fn(usize) -> usize>) -> Result<Section> {
        let columns = [
            ("Users", 0),
            ("Splits", 0),
            ("Greatest depth", 0),
            ("Mean depth", 1),
            ("Even depth", 0),
            ("In outliers", 3),
        ];
        let mut section = Section::new(
            "Whole histories: the shape of the thesis's tree",
            "A build costs its ratings times their mean depth, and a query its depth. Even cuts would give the even depth.",
            columns.map(|(label, decimals)| Column::new(label, decimals)),
        );
        let config = Config { beta: (plan.size)(300), outlier_size: (plan.size)(20), ..Config::new(self.data.scale()) };
        for protocol in plan.growing(Protocol::Batch) {
            let train = protocol.split(self.data, self.seed, 0)?.train;
            let (tree, users) = (RecTree::new(train.matrix(), config), train.matrix().user_count());
            let homes = (0..users as u32).filter_map(|user| tree.home(user));
            let depths = homes.clone().map(|home| tree.tree().ancestry(home).count() as f64 - 1.0);
            let figures = [
                tree.tree().splits() as f64,
                depths.clone().fold(0.0, f64::max),
                depths.sum::<f64>() / users as f64,
                (users as f64 / config.beta as f64).log2().max(0.0).ceil(),
                homes.filter(|&home| tree.kind(home) == Kind::Outlier).count() as f64 / users as f64,
            ];
            section.add(users as f64, figures.map(Some));
        }
        Ok(section)
    }

    fn distribution(&self) -> Section {
        let (levels, matrix) = (Levels::of(self.data.scale()), self.data.matrix());
        let mut counts = vec![0.0; levels.count()];
        matrix.entries().for_each(|entry| counts[levels.nearest(entry.value)] += 1.0);
        let columns = [Column::new("Rating", 1), Column::new("Share of all ratings", 3)];
        let mut section = Section::new("Figure 7. The distribution of ratings", "Over the whole data.", columns);
        for (level, count) in counts.into_iter().enumerate().rev() {
            section.add(levels.rating(level), [Some(count / matrix.rating_count() as f64)]);
        }
        section.charts.push(Chart::Bars { column: 1 });
        section
    }
}

fn draw(figure: &Figure, found: &Findings) -> Section {
    let Figure { title, note, protocols, contenders, metric } = figure;
    if let [protocol] = protocols[..] {
        let scores: Vec<_> = contenders.iter().map(|contender| found.0[&protocol][contender].clone()).collect();
        return Section {
            note: (*note).into(),
            ..table(title, contenders, &scores, &[*metric, Metric::Coverage], false)
        };
    }
    let value = |protocol: usize, contender: usize| found.get(protocols[protocol], &contenders[contender], *metric);
    let mut section = curves(title, note, protocols, contenders, *metric, value);
    // The thesis fits a parabola to CorrCF's batch time, and a line to the others'.
    let fit = |(column, contender): (usize, &Contender)| {
        Some((column, Fit::of(&section.points(column), if contender.name == "corrcf" { 2 } else { 1 })?))
    };
    let fitted = (1..).zip(contenders).filter_map(fit).collect();
    if title.starts_with("Table") {
        section.charts.clear();
    } else if let (Metric::BatchTime, [Chart::Lines { fits, is_log: false, .. }]) = (metric, &mut section.charts[..]) {
        *fits = fitted;
    }
    section
}

/// The fitted growth of every time that is drawn.
fn growth(figures: &[Figure], drawn: &[Section]) -> Section {
    let mut section = Section::new(
        "Fitted growth of the times",
        "The power is the slope on logarithmic axes: 0 is constant, 1 linear and 2 quadratic.",
        [("Curve", 0), ("Algorithm", 0), ("Power", 2), ("Linear R²", 3), ("Quadratic R²", 3)]
            .map(|(label, decimals)| Column::new(label, decimals)),
    );
    for (figure, curves) in
        figures.iter().zip(drawn).filter(|(figure, curves)| figure.metric.is_time() && !curves.charts.is_empty())
    {
        for (column, contender) in (1..).zip(&figure.contenders) {
            let points = curves.points(column);
            let [linear, quadratic] = [1, 2].map(|degree| Fit::of(&points, degree).map(|fit| fit.r2));
            let numbers = [Fit::exponent(&points), linear, quadratic].map(Cell::Number);
            section.rows.push([Cell::text(figure.title), Cell::text(contender)].into_iter().chain(numbers).collect());
        }
    }
    section
}
