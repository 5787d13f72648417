//! What is known before taste comes in: the unit of rating, and each item's and each user's offset.

use crate::Dataset;
use crate::ratings::{Row, moments};

/// Imaginary average ratings that hold back the offset of an item with few real ones.
pub const ITEM_PRIOR: f32 = 3.5;
pub const USER_PRIOR: f32 = 5.0;
/// The standard deviation that all data is brought to: about that of film ratings in stars.
const SPREAD: f64 = 1.1;
const ROUNDS: usize = 3;

pub struct Baseline {
    mean: f64,
    unit: f64,
    /// Each level of the matrix in the model's units, where 0 is the mean rating.
    pub values: Vec<f32>,
    pub items: Vec<f32>,
    pub users: Vec<f32>,
}

impl Baseline {
    pub fn fit(data: &Dataset) -> Self {
        let matrix = data.matrix();
        let (mean, deviation) = moments(matrix.rows(), matrix.values());
        // Data in which every rating is the same says nothing of its unit, but its scale may.
        let by_scale = data.scale().map(|scale| (scale.max - scale.min) / 4.0).filter(|&unit| unit > 0.0);
        let unit = if matrix.values().len() > 1 { deviation / SPREAD } else { by_scale.unwrap_or(1.0) };
        let values: Vec<f32> = matrix.values().iter().map(|value| ((value - mean) / unit) as f32).collect();

        let (mut items, mut users) = (vec![0.0_f32; matrix.item_count()], vec![0.0; matrix.user_count()]);
        for _ in 0..ROUNDS {
            let mut sums = vec![0.0; items.len()];
            for (row, offset) in matrix.rows().zip(&mut users) {
                *offset = settle(row, &values, &items, &mut sums);
            }
            items = sums.iter().zip(matrix.raters()).map(|(sum, &raters)| sum / (raters as f32 + ITEM_PRIOR)).collect();
        }
        Self { mean, unit, values, items, users }
    }

    /// A rating in the model's units.
    pub fn standardize(&self, rating: f64) -> f32 {
        // Far more than any real scale spans; it keeps every later square finite.
        const FARTHEST: f64 = 1e4;
        ((rating - self.mean) / self.unit).clamp(-FARTHEST, FARTHEST) as f32
    }

    /// A value of the model's as a rating.
    pub fn rating(&self, value: f32) -> f64 {
        self.mean + self.distance(value)
    }

    /// A difference of the model's values as a difference of ratings.
    pub fn distance(&self, difference: f32) -> f64 {
        self.unit * f64::from(difference)
    }
}

/// One user's offset, given the items'. Adds what it leaves of each rating to `sums`.
#[inline(never)]
fn settle(row: Row, values: &[f32], items: &[f32], sums: &mut [f32]) -> f32 {
    let sum: f32 = row.cells().map(|(item, level)| values[level] - items[item]).sum();
    let offset = sum / (row.len() as f32 + USER_PRIOR);
    row.cells().for_each(|(item, level)| sums[item] += values[level] - offset);
    offset
}
