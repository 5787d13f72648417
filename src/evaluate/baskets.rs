//! The rest of an order from a few of its items: packed files beside what a shop's own server could do with every order.

use super::Study;
use super::report::{Column, Report, Section};
use crate::classic::parts::map;
use crate::linalg::Square;
use crate::publish::{GIVEN, HeldOut, PackOptions, pack, tuned};
use crate::ratings::Line;
use crate::{Dataset, Result};

/// The peers weigh an order by 2^(−age / this).
const HALF_LIFE: f32 = 60.0 * 86_400.0;
/// They model only the most bought items, in a dense matrix.
const ITEMS: usize = 4096;
const EASE_LAMBDA: f32 = 300.0;

impl Study<'_> {
    /// Trains on everything before `from`, in seconds since 1970, and tests on the next two weeks' orders. Without
    /// `from`, the test is the data's last two weeks.
    pub fn baskets(&self, from: Option<u32>) -> Result<Report> {
        let test = HeldOut::of(self.data, from, self.seed)?;
        let columns = GIVEN.map(|given| Column::new(format!("{given} given"), 3));
        let when = test.from.and_then(|from| chrono::DateTime::from_timestamp(from.into(), 0));
        let when = when.map_or("drawn at random".into(), |from| format!("from {} on", from.date_naive()));
        let note = format!("nDCG@10 for the rest of {} orders, {when}.", test.orders);
        let mut section =
            Section::new("The rest of an order", &note, [Column::new("Lists", 0)].into_iter().chain(columns));
        let mut add =
            |name: &str, scores: &[Option<f64>]| section.add(super::report::Cell::text(name), scores.iter().copied());

        add("Best sellers", &GIVEN.map(|given| test.ndcg_of_best_sellers(given)));
        let gram = gram(&test.train);
        let sales: Vec<f32> = (0..gram.len()).map(|item| gram[item][item]).collect();
        let summed = |row: &(dyn Fn(usize, usize) -> f32 + Sync)| {
            GIVEN.map(|given| test.ndcg_of_scores(given, |known| with_best_sellers(known, &sales, row)))
        };
        add("Pair counts", &summed(&|item, other| gram[item][other] / sales[item]));
        add("Pair counts, as cosines", &summed(&|item, other| gram[item][other] / (sales[item] * sales[other]).sqrt()));
        (self.progress)(0.1);
        let inverse = inverse(&gram);
        add("EASE", &summed(&|item, other| -inverse[item][other] / inverse[other][other]));
        (self.progress)(0.5);

        let train = tuned(test.train.clone(), &|_, _| ())?;
        for (name, exact) in [("RecTree", false), ("RecTree, exact", true)] {
            let file = pack(&train, &PackOptions { unscored: true, ..PackOptions::new(exact) }, &|_, _| ())?.bytes;
            add(name, &test.ndcg_of_file(&file, &GIVEN)?);
        }
        Ok(self.report("Baskets", vec![section]))
    }
}

/// The sum of the `known` items' rows of weights. Best sellers settle ties, and answer where nothing is known.
fn with_best_sellers(known: &[u32], sales: &[f32], weight: &dyn Fn(usize, usize) -> f32) -> Vec<f32> {
    let known = || known.iter().map(|&item| item as usize).filter(|&item| item < sales.len());
    (0..sales.len())
        .map(|other| known().map(|item| weight(item, other)).sum::<f32>().max(0.0) + 1e-9 * sales[other])
        .collect()
}

/// `XᵀX` for the orders, each weighed by its age.
fn gram(train: &Dataset) -> Vec<Vec<f32>> {
    let items = train.matrix().raters().partition_point(|&raters| raters > 0).min(ITEMS);
    let baskets = || train.orders().into_iter().flat_map(|orders| orders.baskets());
    let time = |basket: &[Line]| basket.iter().map(|line| line.time).max().unwrap_or(0);
    let (now, mut gram) = (baskets().map(time).max().unwrap_or(0), vec![vec![0.0; items]; items]);
    for basket in baskets() {
        let weight = (-((now - time(basket)) as f32) / HALF_LIFE).exp2().max(1e-9);
        let modelled = || basket.iter().map(|line| line.item as usize).filter(|&item| item < items);
        modelled().for_each(|item| modelled().for_each(|other| gram[item][other] += weight));
    }
    gram
}

/// `(G + λI)⁻¹`.
fn inverse(gram: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut square = Square::zeros(gram.len());
    for (row, values) in gram.iter().enumerate() {
        (row..gram.len()).for_each(|column| square[[row, column]] = values[column]);
    }
    let inverse = square.invert(EASE_LAMBDA);
    map(gram.len(), 16, |item| inverse.solve_numbers(&Vec::from_iter((0..gram.len()).map(|at| f32::from(at == item)))))
}
