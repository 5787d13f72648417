//! What the filters are composed of: a partition of the users, a similarity within a part, and a predictor.

mod group;
#[cfg(feature = "study")]
mod kmeans;
mod kmeans_plus;
mod levels;
mod means;
#[cfg(feature = "study")]
mod partition;
mod predictor;
mod similarity;

use std::sync::Arc;

pub use group::Group;
pub(crate) use kmeans_plus::Bearing;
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
    kmeans_plus::add,
    predictor::{Advice, weighted},
};

use crate::ratings::{Matrix, Rated};

/// One user's ratings, in order of item. Cheap to share between a filter and its copies.
pub type Ratings = Arc<[Rated]>;

/// Magnitudes under this count as zero.
pub(crate) const TINY: f64 = 1e-12;

/// Every user's ratings.
pub fn rows_of(matrix: &Matrix) -> Vec<Ratings> {
    map(matrix.user_count(), 256, |user| matrix.row(user as u32).iter().collect())
}

/// The ratings of each of `users`.
pub fn select<'a>(rows: &'a [Ratings], users: &[u32]) -> Vec<&'a [Rated]> {
    users.iter().map(|&user| &*rows[user as usize]).collect()
}

/// The mean and the population standard deviation of some ratings; zeros for none.
pub fn mean_and_deviation(ratings: &[Rated]) -> (f64, f64) {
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

/// The product of a sparse vector and a dense one.
pub(crate) fn dot(sparse: &[Rated], dense: &[f64]) -> f64 {
    let term = |cell: &Rated| cell.value * dense[cell.item as usize];
    // Four sums, so that each addition need not wait for the one before.
    let (fours, rest) = sparse.as_chunks::<4>();
    let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + term(&four[lane])));
    sums.iter().sum::<f64>() + rest.iter().map(term).sum::<f64>()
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

/// All of `rows`, borrowed.
#[cfg(feature = "study")]
pub fn borrowed<R: AsRef<[Rated]>>(rows: &[R]) -> Vec<&[Rated]> {
    rows.iter().map(AsRef::as_ref).collect()
}

/// For each of `width` items, its ratings, with the user in place of the item.
#[cfg(feature = "study")]
pub fn transposed<R: AsRef<[Rated]>>(rows: &[R], width: usize) -> Vec<Vec<Rated>> {
    let mut columns = vec![Vec::new(); width];
    for (user, row) in (0..).zip(rows) {
        row.as_ref().iter().for_each(|rated| columns[rated.item as usize].push(Rated { item: user, ..*rated }));
    }
    columns
}

/// A sparse vector scaled to length one, unless it has none.
#[cfg(feature = "study")]
pub fn normalised(vector: &[Rated]) -> Vec<Rated> {
    let length = vector.iter().map(|cell| cell.value.powi(2)).sum::<f64>().sqrt();
    vector.iter().map(|cell| Rated { value: ratio(cell.value, length), ..*cell }).collect()
}

/// Random numbers that depend on `seed` and `ratings` alone, so that a query repeats its answer.
#[cfg(feature = "study")]
pub(crate) fn random_for(seed: u64, ratings: &[Rated]) -> rand_pcg::Pcg64 {
    let mix =
        |state: u64, rated: &Rated| (state ^ u64::from(rated.item)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17);
    rand::SeedableRng::seed_from_u64(ratings.iter().fold(seed, mix))
}
