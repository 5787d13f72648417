//! The thesis's five claims (1.6), each as a test of what was measured.

use super::Findings;
use super::plan::Plan;
use crate::DEFAULT_ALGORITHM;
use crate::evaluate::report::{Cell, Column, Section};
use crate::evaluate::{Contender, Fit, Metric, Protocol};

/// The highest powers of the number of users that still count as linear and as constant.
const LINEAR: f64 = 1.25;
const CONSTANT: f64 = 0.25;

pub(super) fn claims(plan: &Plan<impl Fn(usize) -> usize>, found: &Findings) -> Section {
    let (corrcf, popavg) = (Contender::named("corrcf"), Contender::named("popavg"));
    let grows = |contender: &Contender, protocol, metric, most: f64| {
        let value = |protocol| found.get(protocol, contender, metric);
        let points: Option<Vec<_>> =
            (0..).zip(plan.growing(protocol)).map(|(at, protocol)| Some((2_f64.powi(at), value(protocol)?))).collect();
        let power = Fit::exponent(&points?)?;
        Some((power <= most, format!("power {power:.2}")))
    };
    let beats = |contender: &Contender, ratings, metric, rivals: &[&Contender]| {
        let value = |contender| found.get(plan.largest(ratings), contender, metric);
        let (own, others) = (value(contender)?, rivals.iter().map(|rival| value(rival)).collect::<Option<Vec<f64>>>()?);
        let holds = others.iter().all(|&other| if metric == Metric::Coverage { own > other } else { own < other });
        let others: Vec<_> = others.iter().map(|other| format!("{other:.4}")).collect();
        Some((holds, format!("{own:.4} against {}", others.join(" and "))))
    };
    type Test<'a> = &'a dyn Fn(&Contender) -> Option<(bool, String)>;
    let tests: [(&str, String, Test); 5] = [
        ("1. Built in linear time", format!("Time grows with users to a power of {LINEAR} at most"), &|tree| {
            grows(tree, Protocol::Batch, Metric::FitTime, LINEAR)
        }),
        ("2. Queried in constant time", format!("A new user's time grows to a power of {CONSTANT} at most"), &|tree| {
            grows(tree, Protocol::Joining, Metric::VisitorTime, CONSTANT)
        }),
        ("3. More accurate than CorrCF", "Lower MAE at 80 ratings a user".into(), &|tree| {
            beats(tree, 80, Metric::Mae, &[&corrcf])
        }),
        ("4. More coverage than CorrCF", "Higher coverage at 80 ratings a user".into(), &|tree| {
            beats(tree, 80, Metric::Coverage, &[&corrcf])
        }),
        ("5. No sparsity problem", "Lower MAE than CorrCF and PopAvg at 20 ratings a user".into(), &|tree| {
            beats(tree, 20, Metric::Mae, &[&corrcf, &popavg])
        }),
    ];
    let trees = [plan.tree(300), Contender::named(DEFAULT_ALGORITHM)];
    let labels = ["Claim".into(), "Test".into(), trees[0].to_string(), trees[1].to_string()];
    let note = "Growth is measured on whole histories; error and coverage on the thesis's largest set.";
    let mut section = Section::new("The thesis's five claims", note, labels.map(|label| Column::new(label, 0)));
    for (claim, test, run) in tests {
        let verdict = |tree| match run(tree) {
            Some((holds, figures)) => format!("{}: {figures}", if holds { "Holds" } else { "Fails" }),
            None => "Not measured".into(),
        };
        section.rows.push([claim.into(), test, verdict(&trees[0]), verdict(&trees[1])].map(Cell::Text).to_vec());
    }
    section
}
