//! User and item biases, by alternating regularised means.
//!
//! ```text
//! z_ui = 1.1 · (r_ui − mean) / deviation
//! b_u  = Σ_i (z_ui − b_i) / (n_u + bias_prior)
//! b_i  = (Σ_u (z_ui − b_u) + k_i · m_i) / (n_i + k_i)
//! ```
//!
//! With an expected rating, `m_i` is that and `k_i` is `expectation_prior`. Otherwise they are 0 and `bias_prior`, and
//! the item's bias is then blended with those that it borrows.

use super::borrowing::Borrowing;
use crate::Dataset;
use crate::linalg::each;
use crate::model::Params;
use crate::ratings::{Cell, GRADES, moments};

/// The standard deviation that all data is brought to: about that of film ratings in stars.
const SPREAD: f64 = 1.1;

pub struct Biases {
    mean: f64,
    unit: f64,
    /// `z` for each grade of the matrix.
    pub values: [f32; GRADES],
    /// `z` for the lowest rating of the scale; `None` where there is no other.
    pub lowest: Option<f32>,
    pub items: Vec<f32>,
    /// `n_i + k_i`.
    pub evidence: Vec<f32>,
    pub users: Vec<f32>,
    /// About the variance of the users' true biases.
    pub user_variance: f32,
}

impl Biases {
    #[inline(never)]
    pub fn fit(data: &Dataset, borrowing: &Borrowing, params: &Params) -> Self {
        let matrix = data.matrix();
        let (mean, deviation) = moments(matrix.rows(), matrix.values());
        let scale = data.scale().filter(|scale| scale.min < scale.max);
        // Data in which every rating is the same says nothing of its unit, but its scale may.
        let by_scale = scale.map_or(1.0, |scale| (scale.max - scale.min) / 4.0);
        let unit = if matrix.values().len() > 1 { deviation / SPREAD } else { by_scale };
        let standardize = |rating: f64| standardize(rating, mean, unit);
        let mut values = [0.0; GRADES];
        values.iter_mut().zip(matrix.grade_values()).for_each(|(own, value)| *own = standardize(value));

        let mut sums = vec![0.0; matrix.item_count()];
        let user_sums: Vec<f32> = matrix.rows().map(|row| tally(row.graded, &values, &mut sums)).collect();
        let mut evidence: Vec<f32> = matrix.raters().iter().map(|&raters| raters as f32 + params.bias_prior).collect();
        let means = |sums: &[f32]| -> Vec<f32> { sums.iter().zip(&evidence).map(|(sum, count)| sum / count).collect() };
        // Items, users and items again. Further rounds change no prediction that matters.
        let rough = means(&sums);
        let user_bias =
            |(row, sum): (crate::ratings::Row, f32)| settle(row.graded, sum, params.bias_prior, &rough, &mut sums);
        let users: Vec<f32> = matrix.rows().zip(user_sums).map(user_bias).collect();
        let own = means(&sums);

        let mut items = own.clone();
        for &item in borrowing.borrowers() {
            items[item as usize] = borrowing.blend(item, &own);
        }
        for (at, item) in data.catalog().items().iter().enumerate().filter(|_| scale.is_some()) {
            if let Some(expected) = item.expected_rating {
                evidence[at] = matrix.raters()[at] as f32 + params.expectation_prior;
                items[at] = (sums[at] + params.expectation_prior * standardize(expected.into())) / evidence[at];
            }
        }
        // A bias times the plain mean that it was shrunk from: what the shrinking takes off, the noise puts back.
        let squares =
            matrix.rows().zip(&users).map(|(row, bias)| bias * bias * (1.0 + params.bias_prior / row.len() as f32));
        let user_variance = squares.sum::<f32>() / users.len() as f32;
        let lowest = scale.map(|scale| standardize(scale.min));
        Self { mean, unit, values, lowest, items, evidence, users, user_variance }
    }

    /// A rating as `z`.
    pub fn standardize(&self, rating: f64) -> f32 {
        standardize(rating, self.mean, self.unit)
    }

    /// A value of `z` as a rating.
    pub fn rating(&self, value: f32) -> f64 {
        self.mean + self.distance(value)
    }

    /// A difference in `z` as a difference of ratings.
    pub fn distance(&self, difference: f32) -> f64 {
        self.unit * f64::from(difference)
    }
}

fn standardize(rating: f64, mean: f64, unit: f64) -> f32 {
    // Far more than any real scale spans; it keeps every later square finite.
    const FARTHEST: f64 = 1e4;
    ((rating - mean) / unit).clamp(-FARTHEST, FARTHEST) as f32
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

/// The bias of a user whose ratings add up to `sum`, given the items'. Takes it out of their items' sums.
#[inline(never)]
fn settle(row: &[Cell], mut sum: f32, prior: f32, items: &[f32], item_sums: &mut [f32]) -> f32 {
    each(row, |cell| sum -= items[cell.item()]);
    let bias = sum / (row.len() as f32 + prior);
    each(row, |cell| item_sums[cell.item()] -= bias);
    bias
}
