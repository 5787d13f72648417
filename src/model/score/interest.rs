//! Interest: would the visitor watch it? This is EASE in its dual form, a ridge regression of the votes `q` on other
//! people's rows, where the latent factors stand in for everyone and the nearest neighbours `N` speak for themselves.
//!
//! ```text
//! α = argmin over β, α of  |q − F·β − A_Nᵀ·α|² + ρ·|β|² + Σ_u λ_u·α_u²      ρ = ridge · max n_i · ∛(mean n_u) / ℓ
//! a = neighbour_weight · A_Nᵀ·α      β = (Fᵀ·F + ρ·I)⁻¹·Fᵀ·(q − a)
//! interest_i = g_i · (F_i·β + (1 + short_boost / max(ℓ, 1)) · a_i)
//! ```
//!
//! `ℓ` is the history's length in tens.

use super::neighbours::{Advice, Neighbours};
use super::votes::Votes;
use crate::linalg::{Block, Inverse, multiply};
use crate::model::Params;
use crate::model::fit::factors::Factors;
use crate::model::fit::interactions::Interactions;
use crate::model::fit::panel::Panel;

/// The factors are asked about this many of the most rated items, and as many candidates. The neighbours speak for the rest.
const FACTORED: usize = 4096;

pub struct Interest<'a> {
    factors: &'a Factors,
    /// `(Fᵀ·F + ρ·I)⁻¹`.
    pub regression: Inverse,
    pub neighbours: Neighbours,
    /// Each neighbour's weight in the interest, over their agreement with what the factors leave of the votes.
    pub gains: Vec<f32>,
    /// `β`.
    coefficients: Block,
    /// `a`, with its boost.
    advice: Vec<f32>,
}

/// `ρ`.
pub fn ridge(interactions: &Interactions, votes: &Votes, params: &Params) -> f32 {
    params.ridge * interactions.max_support * interactions.mean_length.cbrt() / votes.length()
}

impl<'a> Interest<'a> {
    /// The seat `absent` gives no advice.
    pub fn fit(
        interactions: &Interactions,
        factors: &'a Factors,
        panel: &Panel,
        votes: &Votes,
        absent: Option<usize>,
        params: &Params,
    ) -> Self {
        let ridge = ridge(interactions, votes, params);
        let regression = factors.gram.clone().invert(ridge);
        let neighbours = Neighbours::nearest(interactions, panel, votes, absent, ridge, params);
        let Advice { items: mut advice, factors: advised, mut gains } =
            neighbours.advise(interactions, factors, &regression, votes, params.steps as usize);

        let mut unadvised = votes.factors;
        unadvised.add(-params.neighbour_weight, &advised);
        let [coefficients] = regression.solve(&[unadvised]);
        let weight = params.neighbour_weight * (1.0 + params.short_boost / votes.length().max(1.0));
        advice.iter_mut().for_each(|advice| *advice *= weight);
        gains.iter_mut().for_each(|gain| *gain *= weight);
        Self { factors, regression, neighbours, gains, coefficients, advice }
    }

    /// Each item's interest, from its own ratings alone. It can be negative, and is rough for a rare item that is not `open`.
    pub fn of_each(&self, open: &[bool]) -> Vec<f32> {
        let mut interests = self.advice.clone();
        let head = FACTORED.min(open.len());
        self.add_factors(0..head, &mut interests);
        let room = open[..head].iter().filter(|&&is_open| !is_open).count();
        self.add_factors((head..open.len()).filter(|&item| open[item]).take(room), &mut interests);
        multiply(&mut interests, &self.factors.unweighting);
        interests
    }

    #[inline(never)]
    fn add_factors(&self, items: impl Iterator<Item = usize>, interests: &mut [f32]) {
        let coefficients = self.coefficients;
        items.for_each(|item| interests[item] += self.factors.items[item].dot(&coefficients));
    }
}
