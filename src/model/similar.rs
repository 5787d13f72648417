//! Items that are like a given one, by the rating kernel with more weight on what they are about.
//!
//! ```text
//! similarity(i, j) = k(i, j) · √(p_i / (p_i + p_j))
//! ```
//!
//! The most popular items are seen with everything, so popularity beyond the item's own counts against them.

use super::score::kernel::{Ingredients, Kernel, Variances};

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
