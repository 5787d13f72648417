//! Describing the tree's branches by their items.

use super::fit::biases::Biases;
use super::fit::features::{Features, Field};
use crate::linalg::each;
use crate::linalg::highest;
use crate::ratings::{Cell, GRADES, Matrix};

/// Imaginary raters for each item on both sides of a comparison.
const PRIOR: f32 = 3.0;
/// A branch is described by at most about this many of its users.
const SAMPLE: usize = 1000;
/// A tag says more than a genre, but fewer items have it.
const TAG_WEIGHT: f32 = 2.5;
/// Only this many of the best-known items can name a branch.
pub const NAMING: usize = 4000;

/// For each item, how many of the branch's users liked it, with a lukewarm rating as part of a like.
pub fn fans(matrix: &Matrix, biases: &Biases, members: &[u32]) -> Vec<f32> {
    let is_rated = matrix.values().len() > 1;
    let likes = biases.values.map(|value| if is_rated { (value + 0.3).clamp(0.0, 1.2) } else { 1.0 });
    let mut fans = vec![0.0; matrix.item_count()];
    for &user in members.iter().step_by(members.len().div_ceil(SAMPLE)) {
        add_likes(matrix.row(user).graded, &likes, &mut fans);
    }
    fans
}

#[inline(never)]
fn add_likes(row: &[Cell], likes: &[f32; GRADES], fans: &mut [f32]) {
    each(row, |cell| fans[cell.item()] += likes[cell.grade()]);
}

/// For each of two siblings, by their fans, the `count` of the first `among` that most set it apart from the other, but
/// for the `taken`.
pub fn signatures(fans: &[Vec<f32>; 2], among: usize, taken: &[u32], count: usize) -> [Vec<u32>; 2] {
    let totals = fans.each_ref().map(|fans| fans.iter().sum::<f32>() + 1.0);
    [0, 1].map(|side| {
        // The sibling is scaled to as many likes in all, so that a keener branch is not named by what everyone likes.
        let (own, other, scale) = (&fans[side], &fans[1 - side], totals[side] / totals[1 - side]);
        let surprise = |(own, other): (&f32, &f32)| {
            if *own > other * scale { own * ((own + PRIOR) / (other * scale + PRIOR)).ln() } else { 0.0 }
        };
        let mut surprises: Vec<f32> = own.iter().zip(other).take(among).map(surprise).collect();
        taken.iter().for_each(|&item| surprises[item as usize] = 0.0);
        highest(surprises).take(count).collect()
    })
}

/// The same for features: for each genre, language and tag, the likes of the items that have it.
pub fn feature_fans(features: &Features, fans: &[f32]) -> Vec<f32> {
    let mut sums = vec![0.0; features.fields.len()];
    for (item, fans) in (0..).zip(fans).filter(|(_, fans)| **fans > 0.0) {
        for feature in features.of_item(item) {
            let weight = match features.field(feature.id) {
                Field::Genre => 1.0,
                Field::Language if features.is_rare_language(feature.id) => 1.0,
                Field::Tag => TAG_WEIGHT,
                _ => 0.0,
            };
            sums[feature.id as usize] += fans * feature.value * weight;
        }
    }
    sums
}

/// The `count` of `candidates` that a branch with its `own` fans likes best, with weight on those that it likes more than others do.
pub fn favourites(own: &[f32], everyone: &[f32], candidates: &[u32], count: usize) -> Vec<u32> {
    let score = |&item: &u32| own[item as usize] * own[item as usize] / (everyone[item as usize] + PRIOR);
    highest(candidates.iter().map(score).collect()).take(count).map(|at| candidates[at as usize]).collect()
}
