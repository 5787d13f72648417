//! Latent factors of the interaction matrix, by the randomised range finder.
//!
//! ```text
//! F = Aᵀ·Q  (items)      P = A·F  (users)      d_i = F_i / √(|F_i|² + 0.1·w_i²)  (directions)
//! g_i = w_i ^ −popularity_bias · ((n_i + 1) · w_i² / (|F_i|² + 0.1·w_i²)) ^ niche_boost
//! ```

use super::borrowing::Borrowing;
use super::interactions::Interactions;
use crate::linalg::{Block, Range, Square, multiply, raise};
use crate::model::Params;

/// The part of one rater's entry that is added to an item's squared length, so that a rare item's direction is short.
const DIRECTION_PRIOR: f32 = 0.1;

pub struct Factors {
    /// `F`.
    pub items: Vec<Block>,
    /// What turns each of those into its direction.
    pub inverse_norms: Vec<f32>,
    /// `g`, which turns an item's entry in a row of `A` back into a score.
    pub unweighting: Vec<f32>,
    /// `P`, also for the users whom `A` leaves out.
    pub users: Vec<Block>,
    /// The squared length of each user's row of `A`.
    pub user_squares: Vec<f32>,
    pub mean_user_square: f32,
    /// `Q`.
    pub range: Range,
    /// `w_i·F_i` for the item of an entry drawn at random.
    pub mean: Block,
    /// `Fᵀ·F`.
    pub gram: Square,
}

impl Factors {
    #[inline(never)]
    pub fn fit(interactions: &Interactions, params: &Params) -> Self {
        let Interactions { support, item_weights, user_count, entry_count, .. } = interactions;
        let (range, items) = Range::find(interactions);
        let (users, user_squares): (Vec<Block>, Vec<f32>) =
            (0..interactions.all_users() as u32).map(|user| interactions.row(user).gather(&items)).unzip();
        let mean_user_square = user_squares[..*user_count].iter().sum::<f32>() / (*user_count).max(1) as f32;
        let mut mean = Block::ZERO;
        for ((item, &count), weight) in items.iter().zip(support).zip(item_weights) {
            mean.add(count as f32 * weight / (*entry_count).max(1) as f32, item);
        }
        let rated = support.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let gram = Square::sum_of_outers(items[..rated].iter().map(|&item| [item]));
        let inverse_norms: Vec<f32> =
            items.iter().zip(item_weights).map(|(item, &weight)| inverse_norm(item, weight)).collect();
        let unheld = |item: usize| (support[item] as f32 + 1.0) * (inverse_norms[item] * item_weights[item]).powi(2);
        let (mut unweighting, mut boosts) = (item_weights.clone(), (0..support.len()).map(unheld).collect::<Vec<_>>());
        raise(&mut unweighting, -params.popularity_bias);
        raise(&mut boosts, params.niche_boost);
        multiply(&mut unweighting, &boosts);
        Self { items, inverse_norms, unweighting, users, user_squares, mean_user_square, range, mean, gram }
    }

    /// `scale · Σ_j S_ij·d_j`.
    pub fn direction(&self, borrowing: &Borrowing, item: u32, scale: f32) -> Block {
        let mut sum = Block::ZERO;
        for (source, share) in borrowing.sources(item) {
            sum.add(share * scale * self.inverse_norms[source as usize], &self.items[source as usize]);
        }
        sum
    }
}

/// What turns an item's `factors`, which have this `weight`, into its direction.
pub fn inverse_norm(factors: &Block, weight: f32) -> f32 {
    (factors.dot(factors) + DIRECTION_PRIOR * weight * weight).sqrt().recip()
}
