//! Alternating least squares. With one side's factors y fixed, each row x of the other side solves
//!
//! ```text
//! (G + w·Σ yᵢ·yᵢᵀ + λI)·x = Σ tᵢ·yᵢ
//! ```
//!
//! The sums are over the row's cells, whose values are t. G is Σ y·yᵀ over all rows where empty cells count, else zero.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{FACTORS, LAMBDA};
use crate::classic::filters::SEED;
use crate::classic::parts::{map, transposed};
use crate::classic::settings::{PASSES, Settings};
use crate::linalg::{add_scaled, conjugate_gradients, dot};
use crate::ratings::Rated;

/// How much of its error a row keeps. While fitting, each pass starts from the last, so a rough answer is enough.
const FITTING_TOLERANCE: f32 = 0.1;
const QUERY_TOLERANCE: f32 = 1e-4;
/// A smaller squared length would underflow in the solver.
const NEGLIGIBLE: f32 = 1e-20;

#[derive(Clone, Copy)]
pub(super) enum Feedback {
    /// Empty cells are unknown: w is 1, and λ is multiplied by the row's number of cells.
    Explicit,
    /// Empty cells are zeros of weight 1, and the others ones of this weight, which is also their t: w is that less 1.
    Implicit { confidence: f32 },
}

/// One side's factors, and what solving for the other side needs.
pub(super) struct Factors {
    rows: Vec<Vec<f32>>,
    /// G; empty where it is zero.
    gram: Vec<Vec<f32>>,
    size: usize,
    lambda: f32,
    feedback: Feedback,
}

impl Factors {
    /// The factors of `items` items, from each user's cells.
    pub fn fit(users: &[Vec<Rated>], items: usize, feedback: Feedback, settings: &Settings) -> Self {
        let (size, lambda, columns) = (settings.get(FACTORS), settings.number(LAMBDA) as f32, transposed(users, items));
        let mut random = Pcg64::seed_from_u64(settings.get(SEED) as u64);
        let spread = (3.0 / size as f32).sqrt();
        let start = (0..items).map(|_| (0..size).map(|_| random.random_range(-spread..spread)).collect());
        let side = |rows: Vec<Vec<f32>>| Self { gram: gram(&rows, size, feedback), rows, size, lambda, feedback };
        let (mut of_users, mut of_items) = (side(vec![vec![0.0; size]; users.len()]), side(start.collect()));
        for _ in 0..settings.get(PASSES) {
            of_users = side(of_items.improved(&of_users.rows, users));
            of_items = side(of_users.improved(&of_items.rows, &columns));
        }
        of_items
    }

    /// For someone with these cells, what each item scores.
    pub fn scorer(&self, cells: &[Rated]) -> impl Fn(usize) -> f64 + use<'_> {
        let own = self.solve(cells, vec![0.0; self.size], QUERY_TOLERANCE);
        move |item| dot(&own, &self.rows[item]).into()
    }

    fn improved(&self, others: &[Vec<f32>], cells: &[Vec<Rated>]) -> Vec<Vec<f32>> {
        map(others.len(), 64, |row| self.solve(&cells[row], others[row].clone(), FITTING_TOLERANCE))
    }

    fn solve(&self, cells: &[Rated], mut start: Vec<f32>, tolerance: f32) -> Vec<f32> {
        let (weight, ridge) = match self.feedback {
            Feedback::Explicit => (1.0, self.lambda * cells.len() as f32),
            Feedback::Implicit { confidence } => (confidence - 1.0, self.lambda),
        };
        let factors = || cells.iter().map(|cell| &self.rows[cell.item as usize]);
        let multiply = |x: &[f32]| {
            let mut image: Vec<f32> = x.iter().map(|x| ridge * x).collect();
            image.iter_mut().zip(&self.gram).for_each(|(sum, row)| *sum += dot(row, x));
            factors().for_each(|y| add_scaled(&mut image, weight * dot(y, x), y));
            image
        };
        let mut residual = vec![0.0; self.size];
        factors().zip(cells).for_each(|(y, cell)| add_scaled(&mut residual, cell.value as f32, y));
        if dot(&residual, &residual) < NEGLIGIBLE {
            return vec![0.0; self.size];
        }
        add_scaled(&mut residual, -1.0, &multiply(&start));
        if dot(&residual, &residual) >= NEGLIGIBLE {
            add_scaled(&mut start, 1.0, &conjugate_gradients(&residual, tolerance, <[f32]>::to_vec, multiply));
        }
        start
    }
}

fn gram(rows: &[Vec<f32>], size: usize, feedback: Feedback) -> Vec<Vec<f32>> {
    let count = if matches!(feedback, Feedback::Explicit) { 0 } else { size };
    map(count, 8, |factor| {
        let mut sum = vec![0.0; size];
        rows.iter().for_each(|row| add_scaled(&mut sum, row[factor], row));
        sum
    })
}
