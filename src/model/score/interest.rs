//! Interest: would the visitor watch it? This is EASE in its dual form, a ridge regression of the votes `q` on other
//! people's rows, where the latent factors stand in for everyone and the nearest neighbours `N` speak for themselves.
//!
//! ```text
//! min over β, α of  |q − F·β − A_Nᵀ·α|² + ρ·|β|² + Σ_u λ_u·α_u²          interest = F·β + A_Nᵀ·α
//! ```
//!
//! `β` is exact. Once the factors are taken out neighbours overlap little, so `α` is one Jacobi step with a line search.

use super::columns::add_line;
use super::votes::Votes;
use crate::linalg::{Block, Inverse, Scored, dot, multiply, raise, top};
use crate::model::Params;
use crate::model::fit::factors::Factors;
use crate::model::fit::interactions::Interactions;
use crate::model::fit::panel::Panel;

const MAX_NEIGHBOURS: usize = 1000;
/// The factors are asked about this many of the most rated items, and as many candidates. The neighbours speak for the rest.
const FACTORED: usize = 4096;

pub struct Neighbour {
    pub seat: usize,
    pub user: u32,
    /// `α_u` over their agreement with what the factors leave of the votes.
    pub gain: f32,
}

pub struct Interest<'a> {
    factors: &'a Factors,
    /// `(Fᵀ·F + ρ·I)⁻¹`.
    pub regression: Inverse,
    pub neighbours: Vec<Neighbour>,
    /// `β`.
    coefficients: Block,
    /// `A_Nᵀ·α`.
    advice: Vec<f32>,
    /// The mean direction of the items voted for, times a quarter of `affinity`.
    direction: Block,
}

/// The `count` advisors whose rows are most like the votes, by seat.
fn nearest(
    interactions: &Interactions,
    panel: &Panel,
    votes: &Votes,
    absent: Option<usize>,
    count: usize,
) -> Vec<Scored> {
    let mut similarities = vec![0.0; panel.users.len()];
    for vote in &votes.on_sources {
        add_line(panel.column(vote.source), interactions.line(vote.source, vote.weighted), &mut similarities);
    }
    if let Some(seat) = absent {
        similarities[seat] = 0.0;
    }
    multiply(&mut similarities, &panel.similarity_scales);
    top(&similarities, count)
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
        let (length, most) = (votes.length(), interactions.max_support);
        let ridge = params.ridge
            * most
            * interactions.mean_length.powf(params.scale_by_length)
            * length.powf(-params.ridge_by_length);
        let neighbourhood = params.neighbourhood * most * length.powf(params.neighbourhood_by_length);
        let regression = factors.gram.clone().invert(ridge);
        let [explained] = regression.solve(&[votes.factors]);

        let count = (params.neighbours * length.powf(params.neighbours_by_length)) as usize;
        let nearest = nearest(interactions, panel, votes, absent, count.min(MAX_NEIGHBOURS));
        let mut standings: Vec<f32> = nearest.iter().map(|near| near.score()).collect();
        raise(&mut standings, params.sharpness);
        let total: f32 = standings.iter().sum();

        let (mut advice, mut neighbours) = (vec![0.0; factors.items.len()], Vec::with_capacity(nearest.len()));
        let (mut agreed, mut penalty) = (0.0, 0.0);
        for (near, standing) in nearest.into_iter().zip(standings) {
            let (seat, user) = (near.place() as usize, panel.users[near.place() as usize]);
            let overlap = near.score() / panel.similarity_scales[seat] * interactions.user_weights[user as usize];
            // λ_u: the nearer the neighbour, the larger their share of the neighbourhood's prior variance.
            let own_ridge = (ridge * total / (neighbourhood * standing + 1e-30)).min(1e20);
            let gain = 1.0 / (own_ridge + factors.user_squares[user as usize]);
            let agreement = overlap - factors.users[user as usize].dot(&explained);
            let weight = gain * agreement;
            interactions.row(user).add_to(weight, &mut advice);
            (agreed, penalty) = (agreed + weight * agreement, penalty + weight * weight * own_ridge);
            neighbours.push(Neighbour { seat, user, gain });
        }
        multiply(&mut advice, &interactions.item_weights);
        // Neighbours who say the same thing would overshoot together, so their common factor is found by a line search.
        let advised = project(&factors.items, &advice[..FACTORED.min(advice.len())]);
        let [explainable] = regression.whiten(&[advised]);
        let unexplained = (dot(&advice, &advice) - explainable.dot(&explainable)).max(0.0);
        let step = agreed / (penalty + params.caution * unexplained + 1e-20);
        let boosted = step * (1.0 + params.louder * length.max(1.0).powf(-params.louder_by_length));
        advice.iter_mut().for_each(|advice| *advice *= boosted);
        neighbours.iter_mut().for_each(|neighbour| neighbour.gain *= boosted);

        let mut unadvised = votes.factors;
        unadvised.add(-step, &advised);
        let [coefficients] = regression.solve(&[unadvised]);

        let mut direction = Block::ZERO;
        let strength =
            params.affinity * length.max(1.0).powf(-params.affinity_by_length) / (4 * votes.of_ratings.len()) as f32;
        for vote in votes.on_sources.iter().filter(|vote| vote.weighted > 0.0) {
            direction.add(
                strength * vote.share * factors.inverse_norms[vote.source as usize],
                &factors.items[vote.source as usize],
            );
        }
        Self { factors, regression, neighbours, coefficients, advice, direction }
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
        for item in items {
            let own = &self.factors.items[item];
            // (1 + x/4)⁴ is nearly eˣ, and far quicker.
            let root = 1.0 + own.dot(&self.direction) * self.factors.inverse_norms[item];
            interests[item] = (interests[item] + own.dot(&self.coefficients)) * (root * root) * (root * root);
        }
    }
}

/// `Fᵀ` times the first items' `amounts`.
#[inline(never)]
fn project(factors: &[Block], amounts: &[f32]) -> Block {
    let mut sum = Block::ZERO;
    amounts.iter().zip(factors).for_each(|(&amount, item)| sum.add(amount, item));
    sum
}
