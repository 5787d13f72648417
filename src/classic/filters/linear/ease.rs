//! EASE, for the binary matrix X of likes and a visitor's likes q:
//!
//! ```text
//! P = (XᵀX + λI)⁻¹        score(j) = −(P·q)ⱼ / Pⱼⱼ
//! ```
//!
//! With fewer users than items, the Woodbury identity gives the same scores from a smaller inverse:
//!
//! ```text
//! K = (XXᵀ + λI)⁻¹        score(j) = xⱼᵀ·K·X·q / (1 − xⱼᵀ·K·xⱼ)
//! ```

use super::{LAMBDA, MOST_ITEMS};
use crate::Dataset;
use crate::classic::filters::{Taste, ranks};
use crate::classic::parts::{map, transposed};
use crate::classic::settings::Settings;
use crate::linalg::{Inverse, Square, dot};
use crate::ratings::Rated;
use crate::scorer::Scorer;

/// From the likes among the modelled items, a score for each of those.
type Model = Box<dyn Fn(&[Rated]) -> Vec<f32> + Send + Sync>;

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (taste, lambda, most) = (Taste::new(settings, data), settings.number(LAMBDA) as f32, settings.get(MOST_ITEMS));
    let mut rows = taste.lists(data);
    rows.retain(|row| !row.is_empty());
    let rated = data.matrix().raters().partition_point(|&raters| raters > 0);
    let is_dual = rows.len() < rated && rows.len() <= most;
    let modelled = if is_dual { rated } else { rated.min(most) };
    let model = if is_dual { dual(&rows, modelled, lambda) } else { primal(&rows, modelled, lambda) };
    let items = data.matrix().item_count();
    ranks(move |history| {
        let likes = taste.liked(history.ratings().iter().copied());
        let mut scores: Vec<f64> = model(head(&likes, modelled)).into_iter().map(f64::from).collect();
        scores.resize(items, f64::NAN);
        scores
    })
}

fn primal(rows: &[Vec<Rated>], items: usize, lambda: f32) -> Model {
    let inverse = inverse_gram(rows, items, lambda);
    let diagonal = inverse.diagonal();
    Box::new(move |likes| {
        let product = inverse.solve_numbers(&counts(places(likes), items));
        product.iter().zip(&diagonal).map(|(product, diagonal)| -product / diagonal).collect()
    })
}

fn dual(rows: &[Vec<Rated>], items: usize, lambda: f32) -> Model {
    let (users, columns) = (rows.len(), transposed(rows, items));
    let inverse = inverse_gram(&columns, users, lambda);
    let kernel = map(users, 16, |user| inverse.solve_numbers(&counts([user].into_iter(), users)));
    let sum_at = |column: &[Rated], values: &[f32]| places(column).map(|user| values[user]).sum::<f32>();
    let divisors = map(items, 64, |item| {
        1.0 - places(&columns[item]).map(|user| sum_at(&columns[item], &kernel[user])).sum::<f32>()
    });
    Box::new(move |likes| {
        let overlaps = counts(places(likes).flat_map(|item| places(&columns[item])), users);
        let weights: Vec<f32> = kernel.iter().map(|row| dot(row, &overlaps)).collect();
        columns.iter().zip(&divisors).map(|(column, divisor)| sum_at(column, &weights) / divisor).collect()
    })
}

/// (Σ v·vᵀ + λI)⁻¹, over the first `size` places of binary `vectors`.
fn inverse_gram(vectors: &[Vec<Rated>], size: usize, lambda: f32) -> Inverse {
    let mut gram = Square::zeros(size);
    for vector in vectors.iter().map(|vector| head(vector, size)) {
        for (at, row) in places(vector).enumerate() {
            places(&vector[at..]).for_each(|column| gram[[row, column]] += 1.0);
        }
    }
    gram.invert(lambda)
}

fn head(vector: &[Rated], size: usize) -> &[Rated] {
    &vector[..vector.partition_point(|cell| (cell.item as usize) < size)]
}

fn places(vector: &[Rated]) -> impl Iterator<Item = usize> {
    vector.iter().map(|cell| cell.item as usize)
}

fn counts(places: impl Iterator<Item = usize>, size: usize) -> Vec<f32> {
    let mut counts = vec![0.0; size];
    places.for_each(|place| counts[place] += 1.0);
    counts
}
