//! What the filters are composed of: a partition of the users, a similarity within a part, and a predictor.

mod bearing;
mod group;
#[cfg(feature = "study")]
mod kmeans;
mod kmeans_plus;
mod levels;
mod means;
#[cfg(feature = "study")]
mod measures;
#[cfg(feature = "study")]
mod partition;
mod predictor;
mod similarity;
#[cfg(feature = "study")]
mod sparse;

use std::sync::Arc;

pub(crate) use bearing::{Bearing, Centre};
pub use group::Group;
pub use kmeans_plus::{FirstSeed, KMeansPlus};
pub use levels::Levels;
pub use means::Means;
pub use predictor::{Advisors, Formula, Predictor};
pub use similarity::{Measure, Similarity};
#[cfg(feature = "study")]
pub use {
    kmeans::{Clustering, KMeans},
    partition::{Method, Partition},
};
#[cfg(feature = "study")]
pub(crate) use {
    predictor::{Advice, weighted},
    sparse::{add, borrowed, dot, normalised, random_for, transposed},
};

use crate::ratings::{Matrix, Rated};

/// One user's ratings, in order of item. Cheap to share between a filter and its copies.
pub(crate) type Ratings = Arc<[Rated]>;

/// Magnitudes under this count as zero.
pub(crate) const TINY: f64 = 1e-12;

/// Every user's ratings.
pub(crate) fn rows_of(matrix: &Matrix) -> Vec<Ratings> {
    map(matrix.user_count(), 256, |user| matrix.row(user as u32).iter().collect())
}

/// The ratings of each of `users`.
pub(crate) fn select<'a>(rows: &'a [Ratings], users: &[u32]) -> Vec<&'a [Rated]> {
    users.iter().map(|&user| &*rows[user as usize]).collect()
}

/// The mean and the population standard deviation of some ratings; zeros for none.
pub(crate) fn mean_and_deviation(ratings: &[Rated]) -> (f64, f64) {
    let count = ratings.len().max(1) as f64;
    let (sum, squares) =
        ratings.iter().fold((0.0, 0.0), |(sum, squares), rated| (sum + rated.value, squares + rated.value.powi(2)));
    (sum / count, (scatter(count, sum, squares) / count).sqrt())
}

/// The summed squared distance of some values from their mean. What rounding leaves of a constant counts as zero.
pub(crate) fn scatter(count: f64, sum: f64, squares: f64) -> f64 {
    let scatter = squares - sum * sum / count;
    if scatter > TINY * squares { scatter } else { 0.0 }
}

/// `top / bottom`, or zero where that is undefined or all but zero.
pub(crate) fn ratio(top: f64, bottom: f64) -> f64 {
    if bottom > 0.0 && top.abs() >= TINY * bottom { top / bottom } else { 0.0 }
}

/// The sum of `term` over two slices of one length, in four parts so that no addition waits for the one before.
#[inline]
pub(crate) fn sum_over<T: Copy>(first: &[T], second: &[T], term: impl Fn(T, T) -> f64) -> f64 {
    let ((fours, rest), (other_fours, other_rest)) = (first.as_chunks::<4>(), second.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in fours.iter().zip(other_fours) {
        (0..4).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    sums.iter().sum::<f64>() + rest.iter().zip(other_rest).map(|(&a, &b)| term(a, b)).sum::<f64>()
}

/// The product of two dense vectors. One copy serves all callers, which keeps the wasm small.
#[inline(never)]
pub(crate) fn inner(first: &[f64], second: &[f64]) -> f64 {
    sum_over(first, second, |a, b| a * b)
}

/// The place of the highest score. A tie goes to the first.
pub(crate) fn first_highest(scores: impl IntoIterator<Item = f64>) -> usize {
    let mut best = (0, f64::NEG_INFINITY);
    for (place, score) in scores.into_iter().enumerate() {
        if score - TINY * score.abs().max(1.0) > best.1 {
            best = (place, score);
        }
    }
    best.0
}

/// `work` for each of `0..count`: on every core where there are threads, at least `batch` to a thread.
#[cfg_attr(not(feature = "study"), expect(unused_variables))]
pub(crate) fn map<T: Send>(count: usize, batch: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "study")]
    if count >= 2 * batch {
        use rayon::prelude::*;
        return (0..count).into_par_iter().with_min_len(batch).map(work).collect();
    }
    (0..count).map(work).collect()
}
