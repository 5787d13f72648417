//! Which of a visitor's votes make an item interesting.
//!
//! Interest is linear in the votes, `B·q`, and `B` is all but symmetric. So a vote's share of item `t`'s interest,
//! `B_tj·q_j`, is found for every `j` at once from what a vote for `t` would do.

use super::fit::borrowing::Borrowing;
use super::fit::factors::Factors;
use super::fit::interactions::Interactions;
use super::fit::panel::Panel;
use super::score::columns::{TARGETS, Targets, add_line, weigh_targets};
use super::score::interest::Interest;
use super::score::votes::Votes;
use crate::linalg::{Block, add_scaled, dots, weighted_sum};

pub struct Attribution<'a> {
    pub interactions: &'a Interactions,
    pub factors: &'a Factors,
    pub borrowing: &'a Borrowing,
    pub panel: &'a Panel,
    pub votes: &'a Votes,
    pub interest: &'a Interest<'a>,
}

impl Attribution<'_> {
    /// For each of `items`, each rating's share of its interest, in a unit of the item's own.
    pub fn shares(&self, items: &[u32]) -> impl Iterator<Item = Vec<f32>> {
        let neighbours = &self.interest.neighbours;
        // Everyone else shares a last place that weighs nothing, which saves a test that would seldom be guessed right.
        let mut places = vec![neighbours.users.len() as u16; self.panel.users.len()];
        (0..).zip(&neighbours.seats).for_each(|(place, &seat)| places[seat as usize] = place);
        items.chunks(TARGETS).flat_map(move |targets| {
            let shares = self.of_ratings(targets, &places);
            (0..targets.len()).map(move |lane| shares.iter().map(|of_rating| of_rating[lane]).collect())
        })
    }

    /// Each rating's share in each of `targets`. `places` has each seat's place among the neighbours.
    #[inline(never)]
    fn of_ratings(&self, targets: &[u32], places: &[u16]) -> Vec<Targets> {
        let (weights, coefficients) = self.effects(targets);
        let mut shares = vec![[0.0; TARGETS]; self.votes.of_ratings.len()];
        for (source, votes) in self.votes.by_source() {
            let mut effects =
                weigh_targets(self.panel.column(source), self.interactions.line(source, 1.0), places, &weights);
            let own = &self.factors.items[source as usize];
            effects.iter_mut().zip(&coefficients).for_each(|(effect, coefficients)| *effect += own.dot(coefficients));
            votes.iter().for_each(|vote| add_scaled(&mut shares[vote.rating as usize], vote.weighted, &effects));
        }
        shares
    }

    /// What a vote for each of `targets` would do: to `α_u` for each neighbour, and to `β`.
    fn effects(&self, targets: &[u32]) -> (Vec<Targets>, Vec<Block>) {
        let (Self { interactions, factors, panel, .. }, Interest { neighbours, gains, regression, .. }) =
            (self, self.interest);
        let users = &neighbours.users;
        let (mut by_neighbour, mut entries) = (vec![[0.0; TARGETS]; users.len() + 1], vec![0.0; panel.users.len()]);
        let vote_for = |(lane, &item): (usize, &u32)| {
            let mut own = Block::ZERO;
            for (source, share) in self.borrowing.sources(item) {
                own.add(share, &factors.items[source as usize]);
                add_line(panel.column(source), interactions.line(source, share), &mut entries);
            }
            let mut weights = dots(&factors.users, users.iter().copied(), &regression.solve(&[own])[0]);
            for (at, (weight, &seat)) in weights.iter_mut().zip(&neighbours.seats).enumerate() {
                // Only the neighbours' seats are ever read, so only theirs are cleared.
                *weight = gains[at] * (std::mem::take(&mut entries[seat as usize]) - *weight);
                by_neighbour[at][lane] = *weight;
            }
            own.add(-1.0, &weighted_sum(&factors.users, users, &weights));
            regression.solve(&[own])[0]
        };
        let coefficients = targets.iter().enumerate().map(vote_for).collect();
        (by_neighbour, coefficients)
    }
}
