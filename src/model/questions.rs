//! Choosing what to ask a visitor about.
//!
//! Whether someone has seen an item is taken to be their weights for the pooled tastes times the item's blend, plus
//! noise. Their answers, "haven't seen" among them, update a normal belief about those weights.

use super::Model;
use super::solve::Symmetric;
use super::tastes::POOLED;
use super::vector::{add_scaled, dot};

/// Questions come from this many of the best-known candidates.
const POOL: usize = 1000;
/// The variance of an answer that the tastes cannot account for.
const ANSWER_NOISE: f32 = 0.15;
/// The power of an item's fame that divides its worth: having seen what everyone has seen tells little.
const RARITY: f32 = 0.55;
/// How much a question gains by the doubt that it would settle.
const DOUBT: f32 = 0.125;

type Pooled = [f32; POOLED];

/// The best `count` of `candidates` to ask someone who has seen `seen` and has not seen `unseen`.
pub fn ask(model: &Model, seen: &[u32], unseen: &[u32], candidates: &[u32], count: usize) -> Vec<u32> {
    let (tastes, matrix) = (&model.tastes, model.data.matrix());
    let users = matrix.user_count() as f32;
    let fame = |item: u32| (matrix.raters()[item as usize] as f32 + 0.5) / users;
    // Scaled so that each of a user's weights has a variance of one.
    let blend = |item: u32| -> Pooled {
        let factor = 1.0 / (model.viewing.item_weights[item as usize] * users.sqrt());
        std::array::from_fn(|taste| tastes.items[item as usize][taste] * factor)
    };
    let (mut precision, mut belief) = (Symmetric::zeros(POOLED), [0.0; POOLED]);
    for (items, answer) in [(seen, 1.0), (unseen, 0.0)] {
        for &item in items {
            precision.add_outer(1.0 / ANSWER_NOISE, &blend(item));
            add_scaled(&mut belief, (answer - fame(item)) / ANSWER_NOISE, &blend(item));
        }
    }
    let precision = precision.factor(1.0);
    precision.whiten(&mut belief);

    let (pool, rest) = candidates.split_at(POOL.min(candidates.len()));
    let question = |&item: &u32| {
        let mut doubt = blend(item);
        precision.whiten(&mut doubt);
        let chance = (fame(item) + dot(&doubt, &belief)).clamp(0.01 * fame(item), 1.0);
        (item, chance / fame(item).powf(RARITY), doubt)
    };
    let mut open: Vec<(u32, f32, Pooled)> = pool.iter().map(question).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count && !open.is_empty() {
        let worths = open.iter().map(|(_, worth, doubt)| worth * dot(doubt, doubt).powf(DOUBT));
        let best = worths.enumerate().fold((0, -1.0), |best, next| if next.1 > best.1 { next } else { best }).0;
        let (item, _, settled) = open.remove(best);
        // The answer will settle some of the doubt about like items, so the grid moves on to other ground.
        let variance = dot(&settled, &settled) + ANSWER_NOISE;
        let rate = 1.0 / (variance + (variance * ANSWER_NOISE).sqrt());
        for (_, _, doubt) in &mut open {
            let shared = dot(doubt, &settled);
            add_scaled(doubt, -rate * shared, &settled);
        }
        chosen.push(item);
    }
    chosen.extend(rest.iter().take(count - chosen.len()));
    chosen
}
