//! What is known before taste comes in: the unit of rating, and each item's and each user's offset.

use crate::Dataset;
use crate::linalg::each;
use crate::ratings::{Cell, GRADES, moments};

/// Imaginary average ratings that hold back the offset of an item with few real ones.
pub const ITEM_PRIOR: f32 = 3.5;
pub const USER_PRIOR: f32 = 3.0;
/// The standard deviation that all data is brought to: about that of film ratings in stars.
const SPREAD: f64 = 1.1;

pub struct Baseline {
    mean: f64,
    unit: f64,
    /// Each grade of the matrix in the model's units, where 0 is the mean rating.
    pub values: [f32; GRADES],
    pub items: Vec<f32>,
    pub users: Vec<f32>,
    /// About the variance of the users' true offsets.
    pub generosity_variance: f32,
}

impl Baseline {
    #[inline(never)]
    pub fn fit(data: &Dataset) -> Self {
        let matrix = data.matrix();
        let (mean, deviation) = moments(matrix.rows(), matrix.values());
        // Data in which every rating is the same says nothing of its unit, but its scale may.
        let by_scale = data.scale().map(|scale| (scale.max - scale.min) / 4.0).filter(|&unit| unit > 0.0);
        let unit = if matrix.values().len() > 1 { deviation / SPREAD } else { by_scale.unwrap_or(1.0) };
        let mut values = [0.0; GRADES];
        values.iter_mut().zip(matrix.grade_values()).for_each(|(own, value)| *own = ((value - mean) / unit) as f32);

        let mut item_sums = vec![0.0; matrix.item_count()];
        let user_sums: Vec<f32> = matrix.rows().map(|row| tally(row.graded, &values, &mut item_sums)).collect();
        let offsets = |sums: &[f32]| -> Vec<f32> {
            sums.iter().zip(matrix.raters()).map(|(sum, &raters)| sum / (raters as f32 + ITEM_PRIOR)).collect()
        };
        // Items, users and items again. Further rounds change no prediction that matters.
        let rough = offsets(&item_sums);
        let users: Vec<f32> =
            matrix.rows().zip(user_sums).map(|(row, sum)| settle(row.graded, sum, &rough, &mut item_sums)).collect();
        let items = offsets(&item_sums);
        // An offset times the plain mean that it was shrunk from: what the shrinking takes off, the noise puts back.
        let squares =
            matrix.rows().zip(&users).map(|(row, offset)| offset * offset * (1.0 + USER_PRIOR / row.len() as f32));
        let generosity_variance = squares.sum::<f32>() / users.len() as f32;
        Self { mean, unit, values, items, users, generosity_variance }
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

/// The sum of one user's ratings. Adds each to its item's sum too.
#[inline(never)]
fn tally(row: &[Cell], values: &[f32; GRADES], item_sums: &mut [f32]) -> f32 {
    let mut sum = 0.0;
    each(row, |cell| {
        item_sums[cell.item()] += values[cell.grade()];
        sum += values[cell.grade()];
    });
    sum
}

/// The offset of a user whose ratings add up to `sum`, given the items'. Takes it out of their items' sums.
#[inline(never)]
fn settle(row: &[Cell], mut sum: f32, items: &[f32], item_sums: &mut [f32]) -> f32 {
    each(row, |cell| sum -= items[cell.item()]);
    let offset = sum / (row.len() as f32 + USER_PRIOR);
    each(row, |cell| item_sums[cell.item()] -= offset);
    offset
}
