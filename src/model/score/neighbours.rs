//! The user-based nearest neighbours `N`, and their part `A_Nᵀ·α` of the regression in [`interest`](super::interest).
//!
//! ```text
//! s_u = A_u·q / √(|A_u|² + size_prior · mean |A_u|²)      λ_u = ρ · (Σ_N s) / (s_u · neighbour_variance · max n_i)
//! (A_N·M·A_Nᵀ + Λ)·α = A_N·M·q                            M = I − F·(Fᵀ·F + ρ·I)⁻¹·Fᵀ
//! ```
//!
//! `M` takes out what the factors explain. After that neighbours overlap little, so a step or a few of conjugate
//! gradients are enough.

use super::columns::add_line;
use super::votes::Votes;
use crate::linalg::{Block, Descent, Inverse, add_scaled, dot, multiply, top, weighted_sum};
use crate::model::Params;
use crate::model::fit::factors::Factors;
use crate::model::fit::interactions::Interactions;
use crate::model::fit::panel::Panel;

/// The number of neighbours grows with this power of the history's length, up to this many times `neighbours`.
const GROWTH: f32 = 0.7;
const MOST_GROWTH: f32 = 6.0;

pub struct Neighbours {
    /// Their seats on the panel, rising.
    pub seats: Vec<u32>,
    pub users: Vec<u32>,
    /// `A_N·q`.
    overlaps: Vec<f32>,
    /// `λ`.
    pub ridges: Vec<f32>,
}

pub struct Advice {
    /// `A_Nᵀ·α`.
    pub items: Vec<f32>,
    /// `Fᵀ` times that.
    pub factors: Block,
    /// After the first step, each `α_u` over its entry of `A_N·M·q`.
    pub gains: Vec<f32>,
}

impl Neighbours {
    /// The seat `absent` is nobody's neighbour.
    pub fn nearest(
        interactions: &Interactions,
        panel: &Panel,
        votes: &Votes,
        absent: Option<usize>,
        ridge: f32,
        params: &Params,
    ) -> Self {
        let mut similarities = vec![0.0; panel.users.len()];
        for (source, entry) in votes.entries() {
            add_line(panel.column(source), interactions.line(source, entry), &mut similarities);
        }
        if let Some(seat) = absent {
            similarities[seat] = 0.0;
        }
        multiply(&mut similarities, &panel.similarity_scales);
        let nearest = top(&similarities, (params.neighbours * votes.length().powf(GROWTH).min(MOST_GROWTH)) as usize);

        let total: f32 = nearest.iter().map(|near| near.score()).sum();
        let scale = ridge * total / (params.neighbour_variance * interactions.max_support);
        Self {
            seats: nearest.iter().map(|near| near.place()).collect(),
            users: nearest.iter().map(|near| panel.users[near.place() as usize]).collect(),
            overlaps: nearest
                .iter()
                .map(|near| near.score() / panel.similarity_scales[near.place() as usize])
                .collect(),
            ridges: nearest.iter().map(|near| (scale / near.score()).min(1e20)).collect(),
        }
    }

    /// `regression` is `(Fᵀ·F + ρ·I)⁻¹`.
    pub fn advise(
        &self,
        interactions: &Interactions,
        factors: &Factors,
        regression: &Inverse,
        votes: &Votes,
        steps: usize,
    ) -> Advice {
        // `A_N·M·x`, from `A_N·x` and `Fᵀ·x`.
        let unexplained = |mut overlaps: Vec<f32>, projected: Block| {
            let [explained] = regression.solve(&[projected]);
            for (overlap, &user) in overlaps.iter_mut().zip(&self.users) {
                *overlap -= factors.users[user as usize].dot(&explained);
            }
            overlaps
        };
        let diagonal = |(&user, ridge): (&u32, &f32)| 1.0 / (ridge + factors.user_squares[user as usize]);
        let preconditioner: Vec<f32> = self.users.iter().zip(&self.ridges).map(diagonal).collect();
        let mut descent = Descent::towards(unexplained(self.overlaps.clone(), votes.factors));
        let mut advice =
            Advice { items: vec![0.0; factors.items.len()], factors: Block::ZERO, gains: vec![0.0; self.users.len()] };
        for count in 1..=steps {
            if !descent.turn(times(&descent.residual, &preconditioner)) {
                break;
            }
            let items = interactions.combine(&self.users, &descent.direction);
            let projected = weighted_sum(&factors.users, &self.users, &descent.direction);
            let ([explained], penalties) = (regression.whiten(&[projected]), times(&descent.direction, &self.ridges));
            let square = (dot(&items, &items) - explained.dot(&explained)).max(0.0);
            let step = descent.step(square + dot(&penalties, &descent.direction) + f32::MIN_POSITIVE);
            add_scaled(&mut advice.items, step, &items);
            advice.factors.add(step, &projected);
            if count == 1 {
                add_scaled(&mut advice.gains, step, &preconditioner);
            }
            if count < steps {
                let overlaps = self.users.iter().map(|&user| interactions.row(user).dot(&items)).collect();
                let mut image = unexplained(overlaps, projected);
                add_scaled(&mut image, 1.0, &penalties);
                descent.advance(step, &image);
            }
        }
        advice
    }
}

fn times(values: &[f32], factors: &[f32]) -> Vec<f32> {
    values.iter().zip(factors).map(|(value, factor)| value * factor).collect()
}
