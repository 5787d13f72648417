//! Latent factors of the interaction matrix, by the randomised range finder.
//!
//! ```text
//! F = Aᵀ·Q  (items)      P = A·F  (users)      d_i = F_i / √(|F_i|² + ε·w_i²)  (directions)
//! ```

use super::interactions::Interactions;
use crate::linalg::{Block, Range, Square, multiply, raise};
use crate::model::Params;

pub struct Factors {
    /// `F`.
    pub items: Vec<Block>,
    /// What turns each of those into its direction.
    pub inverse_norms: Vec<f32>,
    /// What turns an item's entry in a row of `A` back into a score.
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
    direction_prior: f32,
}

impl Factors {
    #[inline(never)]
    pub fn fit(interactions: &Interactions, params: &Params) -> Self {
        let Interactions { support, item_weights, user_weights, user_count, entry_count, .. } = interactions;
        let (range, items) = Range::find(interactions);
        let (users, user_squares): (Vec<Block>, Vec<f32>) =
            (0..user_weights.len() as u32).map(|user| interactions.row(user).gather(&items)).unzip();
        let mean_user_square = user_squares[..*user_count].iter().sum::<f32>() / (*user_count).max(1) as f32;
        let mut mean = Block::ZERO;
        for ((item, &count), weight) in items.iter().zip(support).zip(item_weights) {
            mean.add(count as f32 * weight / (*entry_count).max(1) as f32, item);
        }
        let rated = support.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let gram = Square::sum_of_outers(items[..rated].iter().map(|&item| [item]));
        let mut factors = Self {
            items,
            inverse_norms: Vec::new(),
            unweighting: Vec::new(),
            users,
            user_squares,
            mean_user_square,
            range,
            mean,
            gram,
            direction_prior: params.direction_prior,
        };
        factors.inverse_norms =
            factors.items.iter().zip(item_weights).map(|(item, &weight)| factors.inverse_norm(item, weight)).collect();
        let unheld =
            |item: usize| (support[item] as f32 + 1.0) * (factors.inverse_norms[item] * item_weights[item]).powi(2);
        let (mut unweighting, mut handicaps) =
            (item_weights.clone(), (0..support.len()).map(unheld).collect::<Vec<_>>());
        raise(&mut unweighting, -params.restored);
        raise(&mut handicaps, params.favoured);
        multiply(&mut unweighting, &handicaps);
        factors.unweighting = unweighting;
        factors
    }

    /// What gives an item's `factors`, which have this `weight`, a length below one: less where few have rated it.
    pub fn inverse_norm(&self, factors: &Block, weight: f32) -> f32 {
        (factors.dot(factors) + self.direction_prior * weight * weight).sqrt().recip()
    }
}
