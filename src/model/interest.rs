//! Interest: would the visitor watch it?
//!
//! The visitor's votes are regressed on the tastes, which is EASE in its dual form. What the tastes cannot express is
//! then asked of the visitor's nearest neighbours on the panel. Once the tastes are taken out, neighbours overlap
//! little, so each one's weight is found alone, all are scaled together, and no large system is solved.

use super::Model;
use super::solve::Cholesky;
use super::tastes::{Blend, TASTES};
use super::vector::{add_scaled, dot};
use super::visitor::Visitor;
use crate::scorer::{Ranked, highest};

/// The length of history for which the next three are given, and the power of the length by which each changes.
const USUAL_LENGTH: f32 = 10.0;
/// The ridge, in yardsticks.
const RIDGE: f32 = 2.0;
const RIDGE_BY_LENGTH: f32 = -0.9;
/// What the neighbours weigh together, against all the raters of the best-known item.
const NEIGHBOURHOOD: f32 = 0.5;
const NEIGHBOURHOOD_BY_LENGTH: f32 = 0.5;
const NEIGHBOURS: f32 = 220.0;
const NEIGHBOURS_BY_LENGTH: f32 = 0.7;
const MAX_NEIGHBOURS: usize = 1000;
/// Added to each user's size, in mean sizes, so that a short history does not make a near neighbour by luck.
const SIZE_PRIOR: f32 = 0.5;
/// Holds the neighbours back, since they were picked by the very votes that they are then fitted to.
const CAUTION: f32 = 1.8;
/// The tastes are asked about this many of the best-known candidates. The neighbours speak for the rest.
const TASTED: usize = 4096;

struct Neighbour {
    seat: usize,
    user: u32,
    /// What their agreement with the visitor is multiplied by to give their weight.
    gain: f32,
}

pub struct Interest<'a> {
    model: &'a Model,
    visitor: &'a Visitor,
    regression: Cholesky,
    neighbours: Vec<Neighbour>,
    /// The weight of each taste.
    blend: Blend,
    /// For each item, what the neighbours add.
    advice: Vec<f32>,
}

impl<'a> Interest<'a> {
    pub fn fit(model: &'a Model, visitor: &'a Visitor) -> Self {
        let (tastes, matrix, users) = (&model.tastes, model.data.matrix(), &visitor.panel.users);
        let length = visitor.items.len().max(1) as f32 / USUAL_LENGTH;
        let ridge = RIDGE * tastes.yardstick * length.powf(RIDGE_BY_LENGTH);
        let neighbourhood = NEIGHBOURHOOD * matrix.raters()[0] as f32 * length.powf(NEIGHBOURHOOD_BY_LENGTH);
        let regression = tastes.gram.clone().factor(ridge);
        let mut expressed = visitor.blend;
        regression.solve(&mut expressed);

        let mut overlaps = vec![0.0; users.len()];
        for (&item, vote) in visitor.items.iter().zip(&visitor.votes) {
            model
                .viewing
                .column(&visitor.panel, &model.baseline, item)
                .for_each(|(seat, entry)| overlaps[seat] += vote * entry);
        }
        if let Some(seat) = visitor.seat() {
            overlaps[seat] = 0.0;
        }
        overlaps
            .iter_mut()
            .zip(users)
            .for_each(|(overlap, &user)| *overlap *= model.viewing.user_weights[user as usize]);
        let likeness = |seat: usize| {
            overlaps[seat] / (tastes.user_sizes[users[seat] as usize] + SIZE_PRIOR * tastes.mean_user_size).sqrt()
        };
        let alike = (0..users.len()).filter(|&seat| overlaps[seat] > 0.0);
        let nearest = highest(
            alike.map(|seat| (seat as u32, likeness(seat))),
            MAX_NEIGHBOURS.min((NEIGHBOURS * length.powf(NEIGHBOURS_BY_LENGTH)) as usize),
        );
        let standing = |near: &Ranked| (near.score * near.score.sqrt()) as f32;
        let total: f32 = nearest.iter().map(standing).sum();

        let (mut advice, mut advice_blend, mut neighbours) =
            (vec![0.0; matrix.item_count()], [0.0; TASTES], Vec::new());
        let (mut agreed, mut penalty) = (0.0, 0.0);
        for near in nearest {
            let (seat, user) = (near.item as usize, users[near.item as usize]);
            let (theirs, own_ridge) = (&tastes.users[user as usize], ridge * total / (neighbourhood * standing(&near)));
            let gain = 1.0 / (own_ridge + tastes.user_sizes[user as usize]);
            let agreement = overlaps[seat] - dot(theirs, &expressed);
            let weight = gain * agreement;
            model.viewing.add_row(matrix, &model.baseline, user, weight, &mut advice);
            add_scaled(&mut advice_blend, weight, theirs);
            (agreed, penalty) = (agreed + weight * agreement, penalty + weight * weight * own_ridge);
            neighbours.push(Neighbour { seat, user, gain });
        }
        advice.iter_mut().zip(&model.viewing.item_weights).for_each(|(advice, weight)| *advice *= weight);
        // Neighbours who say the same thing would overshoot together, so the best common factor is found exactly.
        let mut expressible = advice_blend;
        regression.whiten(&mut expressible);
        let news = (dot(&advice, &advice) - dot(&expressible, &expressible)).max(0.0);
        let trust = agreed / (penalty + CAUTION * news + 1e-20);
        advice.iter_mut().for_each(|advice| *advice *= trust);
        neighbours.iter_mut().for_each(|neighbour| neighbour.gain *= trust);

        let mut blend = visitor.blend;
        add_scaled(&mut blend, -trust, &advice_blend);
        regression.solve(&mut blend);
        Self { model, visitor, regression, neighbours, blend, advice }
    }

    /// The interest of each of `candidates`, which rise. It can be negative.
    pub fn of_each(&self, candidates: &[u32]) -> Vec<f32> {
        let tastes = &self.model.tastes;
        let of = |(place, &item): (usize, &u32)| {
            let tasted = if place < TASTED { dot(&tastes.items[item as usize], &self.blend) } else { 0.0 };
            (tasted + self.advice[item as usize]) * self.model.viewing.restorers[item as usize]
        };
        candidates.iter().enumerate().map(of).collect()
    }

    /// For each of `items`, each vote's share of its interest, but for the item's restorer.
    pub fn shares(&self, items: &[u32]) -> Vec<Vec<f32>> {
        let (model, visitor, tastes) = (self.model, self.visitor, &self.model.tastes);
        // Everyone else shares a spare last place, which saves a test that would seldom be guessed right.
        let spare = self.neighbours.len();
        let mut places = vec![spare as u16; visitor.panel.users.len()];
        (0..).zip(&self.neighbours).for_each(|(place, neighbour)| places[neighbour.seat] = place);
        let neighbours_entries = |item: u32| {
            let mut entries = vec![0.0; spare + 1];
            let column = model.viewing.column(&visitor.panel, &model.baseline, item);
            column.for_each(|(seat, entry)| entries[usize::from(places[seat])] = entry);
            entries.pop();
            entries
        };

        // Interest is linear and symmetric, so a vote's share of an item is what a vote for the item gives the voted one.
        let vote_for = |&item: &u32| {
            let (mut expressed, mut blend) = (tastes.items[item as usize], tastes.items[item as usize]);
            self.regression.solve(&mut expressed);
            let mut weights = neighbours_entries(item);
            for (weight, neighbour) in weights.iter_mut().zip(&self.neighbours) {
                let user = neighbour.user as usize;
                let (theirs, user_weight) = (&tastes.users[user], model.viewing.user_weights[user]);
                *weight = neighbour.gain * (*weight * user_weight - dot(theirs, &expressed));
                add_scaled(&mut blend, -*weight, theirs);
                *weight *= user_weight;
            }
            self.regression.solve(&mut blend);
            (weights, blend)
        };
        let effects: Vec<(Vec<f32>, Blend)> = items.iter().map(vote_for).collect();
        let mut shares = vec![Vec::with_capacity(visitor.items.len()); items.len()];
        for (&voted, vote) in visitor.items.iter().zip(&visitor.votes) {
            let entries = neighbours_entries(voted);
            for (shares, (weights, blend)) in shares.iter_mut().zip(&effects) {
                shares.push(vote * (dot(weights, &entries) + dot(&tastes.items[voted as usize], blend)));
            }
        }
        shares
    }
}
