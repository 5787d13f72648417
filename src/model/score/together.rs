//! What goes with a visitor's items, by the item-to-item weights `W` that packing learnt from the true data.
//!
//! ```text
//! t = Wᵀ·max(v, 0)      interest ← interest + pair_weight · max(ℓ, 1)^GROWTH · t · |top interests| / |top t|
//! ```
//!
//! `ℓ` is the history's length in tens. Mixed rows blur most what a long history could tell, so `t` grows with it.

use super::votes::USUAL_LENGTH;
use crate::catalog::Item;
use crate::linalg::{add_scaled, top};
use crate::model::Params;
use crate::model::fit::borrowing::Borrowing;

const GROWTH: f32 = 0.7;
/// The two kinds of score are made equally large over so many of their highest.
const COMPARED: usize = 10;
/// Each later place in a list weighs this much less, which keeps the order of weights that were rounded alike.
const TIE_BREAK: f32 = 0.003;

#[derive(Clone, Copy)]
pub struct Together<'a> {
    pub items: &'a [Item],
    pub borrowing: &'a Borrowing,
}

impl Together<'_> {
    /// `item`'s row of `W`. An item without one, such as a new product, borrows those of the items that it resembles.
    fn row(self, item: u32, mut visit: impl FnMut(usize, f32)) {
        let mut add = |source: u32, share: f32| {
            for (place, other) in self.items[source as usize].together.iter().enumerate() {
                visit(other.item as usize, share * other.strength() * (1.0 - TIE_BREAK * place as f32));
            }
        };
        if self.items[item as usize].together.is_empty() {
            self.borrowing.sources(item).for_each(|(source, share)| add(source, share));
        } else {
            add(item, 1.0);
        }
    }

    /// `t`, which is zero for the `items` themselves.
    #[inline(never)]
    pub fn scores(self, items: &[u32], votes: &[f32]) -> Vec<f32> {
        let mut scores = vec![0.0; self.items.len()];
        for (&item, &vote) in items.iter().zip(votes).filter(|(_, vote)| **vote > 0.0) {
            self.row(item, |other, weight| scores[other] += vote * weight);
        }
        items.iter().for_each(|&item| scores[item as usize] = 0.0);
        scores
    }

    pub fn add_to(self, interests: &mut [f32], items: &[u32], votes: &[f32], params: &Params) {
        let size = |scores: &[f32]| top(scores, COMPARED).iter().map(|one| one.score().powi(2)).sum::<f32>().sqrt();
        items.iter().for_each(|&item| interests[item as usize] = 0.0);
        let scores = self.scores(items, votes);
        if size(&scores) > 0.0 {
            let own = Some(size(interests)).filter(|&own| own > 0.0).unwrap_or(1.0);
            add_scaled(interests, odds(items.len(), params) * own / size(&scores), &scores);
        }
    }

    /// Adds each vote's part of `t` for `target` to its `shares` of the rows' interest, in their unit.
    pub fn add_shares(self, shares: &mut [f32], target: u32, items: &[u32], votes: &[f32], params: &Params) {
        let mut parts = vec![0.0; items.len()];
        for ((part, &item), vote) in parts.iter_mut().zip(items).zip(votes) {
            self.row(item, |other, weight| *part += f32::from(other == target as usize) * vote.max(0.0) * weight);
        }
        let sum = |values: &[f32]| values.iter().map(|value| value.max(0.0)).sum::<f32>() + 1e-12;
        add_scaled(shares, odds(items.len(), params) * sum(shares) / sum(&parts), &parts);
    }
}

fn odds(length: usize, params: &Params) -> f32 {
    params.pair_weight * (length as f32 / USUAL_LENGTH).max(1.0).powf(GROWTH)
}
