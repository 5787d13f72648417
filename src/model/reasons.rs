//! Which of a visitor's votes make an item interesting.
//!
//! What the tastes and the neighbours give an item is linear in the votes, and all but symmetric. So a vote's share of
//! an item is about what a vote for that item would give the voted one.

use super::Model;
use super::columns::{TARGETS, Targets, lay_out, weigh_targets};
use super::interest::Interest;
use super::tastes::Blend;
use super::visitor::Visitor;
use crate::linalg::{dot_blocks, dots, weighted_sum};

/// For each of `items`, each vote's share of its interest, in a unit of the item's own.
pub fn shares<'a>(
    model: &'a Model,
    visitor: &'a Visitor,
    interest: &'a Interest,
    items: &'a [u32],
) -> impl Iterator<Item = Vec<f32>> + 'a {
    // Everyone else shares a last place that weighs nothing, which saves a test that would seldom be guessed right.
    let mut places = vec![interest.neighbours.len() as u16; visitor.panel.users.len()];
    (0..).zip(&interest.neighbours).for_each(|(place, neighbour)| places[neighbour.seat] = place);
    items.chunks(TARGETS).flat_map(move |targets| {
        let (weights, blends) = effects(model, visitor, interest, targets);
        let mut shares = vec![Vec::with_capacity(visitor.items.len()); targets.len()];
        for (&voted, &vote) in visitor.items.iter().zip(&visitor.votes) {
            let (line, own) = (model.viewing.line(&model.baseline, voted, vote), model.tastes.blend(voted));
            let advised = weigh_targets(visitor.panel.column(voted), line, &places, &weights);
            for ((shares, advised), blend) in shares.iter_mut().zip(advised).zip(&blends) {
                shares.push(advised + vote * dot_blocks(&own, blend));
            }
        }
        shares
    })
}

/// What a vote for each of `targets` would do: to the weight of each neighbour, and to the weights of the tastes.
fn effects(model: &Model, visitor: &Visitor, interest: &Interest, targets: &[u32]) -> (Vec<Targets>, Vec<Blend>) {
    let (tastes, Interest { neighbours, regression, .. }) = (&model.tastes, interest);
    let users: Vec<u32> = neighbours.iter().map(|neighbour| neighbour.user).collect();
    let (mut by_neighbour, mut residuals) = (vec![[0.0; TARGETS]; users.len() + 1], vec![0; visitor.panel.users.len()]);
    let vote_for = |(lane, &item): (usize, &u32)| {
        let (mut blend, [base, slope]) = (tastes.blend(item), model.viewing.line(&model.baseline, item, 1.0));
        let mut weights = dots(&tastes.users, users.iter().copied(), &regression.solve(&[blend[0]])[0]);
        lay_out(visitor.panel.column(item), &mut residuals);
        for ((weight, neighbour), lanes) in weights.iter_mut().zip(neighbours).zip(&mut by_neighbour) {
            // Only the neighbours' seats are ever read, so only theirs are cleared.
            let residual = std::mem::take(&mut residuals[neighbour.seat]);
            let own = model.viewing.user_weights[neighbour.user as usize];
            let entry = f32::from(residual & 1) * (base + slope * f32::from(residual)) * own;
            *weight = neighbour.gain * (entry - *weight);
            lanes[lane] = *weight * own;
        }
        blend[0].add(-1.0, &weighted_sum(&tastes.users, &users, &weights));
        regression.solve(&blend)
    };
    let blends = targets.iter().enumerate().map(vote_for).collect();
    (by_neighbour, blends)
}
