//! Biased matrix factorisation, with damping d and a penalty that grows with each row's n ratings (ALS-WR):
//!
//! ```text
//! bᵢ = Σ (r − μ) / (nᵢ + d)        bᵤ = Σ (r − μ − bᵢ) / (nᵤ + d)
//! minimise  Σ (r − μ − bᵢ − bᵤ − xᵤ·yᵢ)² + λ·(Σ nᵤ·|xᵤ|² + Σ nᵢ·|yᵢ|²)
//! ```

use super::DAMPING;
use super::als::{Factors, Feedback};
use crate::Dataset;
use crate::classic::filters::predicts;
use crate::classic::parts::{Levels, ratio};
use crate::classic::settings::Settings;
use crate::ratings::Rated;
use crate::scorer::Scorer;

struct Biases {
    /// For each item, μ + bᵢ.
    of_items: Vec<f64>,
    damping: f64,
    /// A quarter of the scale, which makes λ mean on every scale what it does from 1 to 5.
    unit: f64,
}

impl Biases {
    fn fit(data: &Dataset, damping: f64) -> Self {
        let matrix = data.matrix();
        let mean = matrix.entries().map(|entry| entry.value).sum::<f64>() / matrix.rating_count() as f64;
        let mut sums = vec![0.0; matrix.item_count()];
        matrix.entries().for_each(|entry| sums[entry.item as usize] += entry.value - mean);
        let biased = |(&sum, &raters): (&f64, &u32)| mean + ratio(sum, f64::from(raters) + damping);
        let unit = Levels::of(data.scale()).range() / 4.0;
        Self { of_items: sums.iter().zip(matrix.raters()).map(biased).collect(), damping, unit }
    }

    /// Someone's bias, and what it and the items' leave of their ratings.
    fn residuals(&self, ratings: impl Iterator<Item = Rated>) -> (f64, Vec<Rated>) {
        let mut cells: Vec<Rated> =
            ratings.map(|rated| Rated { value: rated.value - self.of_items[rated.item as usize], ..rated }).collect();
        let bias = ratio(cells.iter().map(|cell| cell.value).sum(), cells.len() as f64 + self.damping);
        cells.iter_mut().for_each(|cell| cell.value = ratio(cell.value - bias, self.unit));
        (bias, cells)
    }
}

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let biases = Biases::fit(data, settings.number(DAMPING));
    let users: Vec<Vec<Rated>> = data.matrix().rows().map(|row| biases.residuals(row.iter()).1).collect();
    let factors = Factors::fit(&users, data.matrix().item_count(), Feedback::Explicit, settings);
    predicts(move |history, items| {
        let (bias, cells) = biases.residuals(history.ratings().iter().copied());
        let score = factors.scorer(&cells);
        items
            .iter()
            .map(|&item| Some(biases.of_items[item as usize] + bias + biases.unit * score(item as usize)))
            .collect()
    })
}
