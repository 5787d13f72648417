//! Sparse vectors, as cells in order of index. Ratings are such vectors.

use super::{ratio, sum_over};
use crate::ratings::Rated;

/// The product of a sparse vector and a dense one.
pub(crate) fn dot(sparse: &[Rated], dense: &[f64]) -> f64 {
    sum_over(sparse, sparse, |cell, _| cell.value * dense[cell.item as usize])
}

/// Adds `times` a sparse vector to a dense one.
pub(crate) fn add(dense: &mut [f64], sparse: &[Rated], times: f64) {
    for cell in sparse {
        dense[cell.item as usize] += times * cell.value;
    }
}

/// All of `rows`, borrowed.
pub(crate) fn borrowed<R: AsRef<[Rated]>>(rows: &[R]) -> Vec<&[Rated]> {
    rows.iter().map(AsRef::as_ref).collect()
}

/// For each of `width` items, its ratings, with the user in place of the item.
pub(crate) fn transposed<R: AsRef<[Rated]>>(rows: &[R], width: usize) -> Vec<Vec<Rated>> {
    let mut columns = vec![Vec::new(); width];
    for (user, row) in (0..).zip(rows) {
        row.as_ref().iter().for_each(|rated| columns[rated.item as usize].push(Rated { item: user, ..*rated }));
    }
    columns
}

/// A sparse vector scaled to length one, unless it has none.
pub(crate) fn normalised(vector: &[Rated]) -> Vec<Rated> {
    let length = vector.iter().map(|cell| cell.value.powi(2)).sum::<f64>().sqrt();
    vector.iter().map(|cell| Rated { value: ratio(cell.value, length), ..*cell }).collect()
}

/// Random numbers that depend on `seed` and `ratings` alone, so that a query repeats its answer.
pub(crate) fn random_for(seed: u64, ratings: &[Rated]) -> rand_pcg::Pcg64 {
    let mix =
        |state: u64, rated: &Rated| (state ^ u64::from(rated.item)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17);
    rand::SeedableRng::seed_from_u64(ratings.iter().fold(seed, mix))
}
