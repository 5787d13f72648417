//! From pairs to each item's list, its row of the weights `W`.
//!
//! Short baskets give the confidence of the rule i → j, sharpened so that one strong tie outweighs several loose ones:
//!
//! ```text
//! c_ij = (rank_ij / (G_ii + SHRINKAGE))^SHARPNESS      W_ij = c_ij / (max_k c_ik)^LEVELLING
//! ```
//!
//! In a long history many items say the same, so there each item is regressed on its neighbours `N`, as in SLIM:
//!
//! ```text
//! W_Nj = (G_NN + RIDGE·I)⁻¹ · G_Nj
//! ```

use super::baskets::Estimator;
use super::pairs::{Pair, Pairs};
use crate::catalog::Related;
use crate::classic::parts::map;
use crate::linalg::{Square, descending};

const LISTED: usize = 20;
const SHRINKAGE: f32 = 15.0;
const SHARPNESS: f32 = 1.5;
const LEVELLING: f32 = 0.3;
const NEIGHBOURS: usize = 48;
const RIDGE: f32 = 70.0;

/// For each item, others and their weights, in any order.
type Weights = Vec<Vec<(u32, f32)>>;

/// Each item's list, from only the pairs that so many `people` share.
pub fn lists(pairs: &Pairs, people: u32) -> Vec<Vec<Related>> {
    let shared = |item: usize| pairs.candidates[item].iter().filter(move |pair| pair.people >= people);
    let weights = match pairs.estimator {
        Estimator::Confidence => (0..).zip(&pairs.squares).map(|(item, &own)| confidences(shared(item), own)).collect(),
        Estimator::Regression => {
            regressions(&pairs.gram, |item| shared(item).map(|pair| pair.other).take(NEIGHBOURS).collect())
        }
    };
    let most = weights.iter().flatten().map(|&(_, weight)| weight).fold(0.0, f32::max);
    let list = |row: &Vec<(u32, f32)>| {
        let best = descending(row.iter().map(|&(_, weight)| weight).collect()).take(LISTED);
        best.map(|one| Related::with_strength(row[one.place() as usize].0, one.score() / most)).collect()
    };
    weights.iter().map(list).collect()
}

fn confidences<'a>(pairs: impl Iterator<Item = &'a Pair>, square: f32) -> Vec<(u32, f32)> {
    let mut row: Vec<_> =
        pairs.take(LISTED).map(|pair| (pair.other, (pair.rank / (square + SHRINKAGE)).powf(SHARPNESS))).collect();
    let level = row.first().map_or(1.0, |&(_, highest)| highest.powf(LEVELLING));
    row.iter_mut().for_each(|(_, weight)| *weight /= level);
    row
}

fn regressions(gram: &[Vec<f32>], neighbours: impl Fn(usize) -> Vec<u32> + Send + Sync) -> Weights {
    let columns = map(gram.len(), 32, |target| {
        let neighbours = neighbours(target);
        let mut system = Square::zeros(neighbours.len());
        for (row, &first) in neighbours.iter().enumerate() {
            for (column, &second) in neighbours.iter().enumerate().skip(row) {
                system[[row, column]] = gram[first as usize][second as usize];
            }
        }
        let products: Vec<f32> = neighbours.iter().map(|&other| gram[target][other as usize]).collect();
        (system.invert(RIDGE).solve_numbers(&products), neighbours)
    });
    let mut rows = vec![Vec::new(); gram.len()];
    for (target, (weights, neighbours)) in (0..).zip(columns) {
        neighbours.into_iter().zip(weights).for_each(|(source, weight)| rows[source as usize].push((target, weight)));
    }
    rows
}
