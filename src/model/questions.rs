//! Choosing what to ask a visitor about.
//!
//! Whether someone has seen an item is taken to be their weights for the pooled tastes times the item's blend, plus
//! noise. Their answers, "haven't seen" among them, update a normal belief about those weights.

use super::Model;
use crate::linalg::Square;
use crate::linalg::{Block, raise};

/// Questions come from this many of the best-known candidates.
const POOL: usize = 1000;
/// The variance of an answer that the tastes cannot account for.
const ANSWER_NOISE: f32 = 0.15;
/// The power of an item's fame that divides its worth: having seen what everyone has seen tells little.
const RARITY: f32 = 0.55;
/// How much a question gains by the doubt that it would settle.
const DOUBT: f32 = 0.125;

/// The best `count` of `candidates` to ask someone who has seen `seen` and has not seen `unseen`.
pub fn ask(model: &Model, seen: &[u32], unseen: &[u32], candidates: &[u32], count: usize) -> Vec<u32> {
    let (tastes, matrix) = (&model.tastes, model.data.matrix());
    let users = matrix.user_count() as f32;
    let fame = |item: u32| (matrix.raters()[item as usize] as f32 + 0.5) / users;
    // Scaled so that each of a user's weights has a variance of one.
    let blend =
        |item: u32| tastes.pooled[item as usize] * (model.viewing.item_weights[item as usize] * users.sqrt()).recip();
    let answered = seen.iter().chain(unseen).map(|&item| [blend(item) * ANSWER_NOISE.sqrt().recip()]);
    let (covariance, mut evidence) = (Square::sum_of_outers(answered).invert(1.0), Block::ZERO);
    for (items, answer) in [(seen, 1.0), (unseen, 0.0)] {
        items.iter().for_each(|&item| evidence.add((answer - fame(item)) / ANSWER_NOISE, &blend(item)));
    }
    let [belief] = covariance.whiten(&[evidence]);

    let (pool, rest) = candidates.split_at(POOL.min(candidates.len()));
    let mut doubts: Vec<Block> = pool.iter().map(|&item| covariance.whiten(&[blend(item)])[0]).collect();
    let worth = |(&item, doubt): (&u32, &Block)| {
        (fame(item) + doubt.dot(&belief)).clamp(0.01 * fame(item), 1.0) / fame(item).powf(RARITY)
    };
    let mut worths: Vec<f32> = pool.iter().zip(&doubts).map(worth).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count.min(pool.len()) {
        let mut gains: Vec<f32> = doubts.iter().map(|doubt| doubt.dot(doubt) + 1e-20).collect();
        raise(&mut gains, DOUBT);
        let gains = gains.iter().zip(&worths).map(|(gain, worth)| gain * worth);
        let best = gains.enumerate().fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0;
        // The answer will settle some of the doubt about like items, so the grid moves on to other ground.
        let settled = doubts[best];
        let variance = settled.dot(&settled) + ANSWER_NOISE;
        let rate = 1.0 / (variance + (variance * ANSWER_NOISE).sqrt());
        doubts.iter_mut().for_each(|doubt| doubt.add(-rate * doubt.dot(&settled), &settled));
        worths[best] = 0.0;
        chosen.push(pool[best]);
    }
    chosen.extend(rest.iter().take(count - chosen.len()));
    chosen
}
