//! Items that are like a given one, by the rating kernel with more weight on what they are about.
//!
//! ```text
//! similarity(i, j) = k(i, j) · √(p_i / (p_i + p_j))
//! ```
//!
//! The most popular items are seen with everything, so popularity beyond the item's own counts against them.

use super::score::kernel::{Ingredients, Kernel, Variances};
use crate::catalog::Item;

const VARIANCES: Variances = Variances {
    opinion: 1.2,
    seen: 1.0,
    factors: 0.0,
    fields: [0.05, 0.2, 0.0, 0.05, 0.05, 0.15, 0.2, 0.1, 0.35],
    constant: 0.0,
    bias: 0.0,
    popularity: 0.0,
    opinion_prior: 180.0,
    seen_prior: 10.0,
};
const POPULARITY_PRIOR: f32 = 10.0;
/// An item with this many raters, or expected to have, is held back by half: its fields alone are little to go on.
const OBSCURE: f32 = 1.0;
/// What the item that is described most alike gains, as a part of the highest similarity.
const DESCRIBED_ALIKE: f32 = 0.6;
/// What is left of the similarity of an item in none of the same categories.
const OTHER_CATEGORY: f32 = 0.2;

/// Each item's similarity to `item`, or zero where it is not `open`.
pub fn similarities(of: Ingredients, popularity: &[f32], item: u32, open: &[bool]) -> Vec<f32> {
    let kernel = Kernel::new(of, VARIANCES, None);
    let weights = kernel.combine(&kernel.basis(&[item]), &[1.0]);
    let mut similarities: Vec<f32> =
        (0..open.len() as u32).map(|other| kernel.panel_product(other, &weights)).collect();
    of.borrowing.spread(&mut similarities);
    let own = popularity[item as usize] + POPULARITY_PRIOR;
    for (((other, similarity), &raters), &is_open) in (0..).zip(&mut similarities).zip(popularity).zip(open) {
        let weight = (own / (own + raters + POPULARITY_PRIOR)).sqrt() * (raters + 0.5) / (raters + 0.5 + OBSCURE);
        *similarity = if is_open { (*similarity + kernel.own_product(other, &weights)) * weight } else { 0.0 };
    }
    similarities
}

/// The same people buy a machine and its filters, so among purchases it takes the catalogue to tell an alternative.
pub fn favour_substitutes(similarities: &mut [f32], items: &[Item], item: u32, open: &[bool]) {
    let (own, highest) = (&items[item as usize], similarities.iter().copied().fold(1e-6, f32::max));
    for other in own.related.iter().filter(|other| open[other.item as usize]) {
        let weight = f32::from(other.weight) / f32::from(own.related[0].weight.max(1));
        similarities[other.item as usize] += DESCRIBED_ALIKE * highest * weight;
    }
    for (similarity, other) in similarities.iter_mut().zip(items).filter(|_| !own.genres.is_empty()) {
        if !other.genres.iter().any(|genre| own.genres.contains(genre)) {
            *similarity *= OTHER_CATEGORY;
        }
    }
}
