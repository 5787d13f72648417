//! Interest: would the visitor watch it?
//!
//! The visitor's votes are regressed on the tastes, which is EASE in its dual form. What the tastes cannot express is
//! then asked of the visitor's nearest neighbours on the panel. Once the tastes are taken out, neighbours hardly
//! overlap, so each one's weight can be found alone and no large system is solved.

use super::Model;
use super::solve::Cholesky;
use super::tastes::Blend;
use super::vector::{add_scaled, dot};
use super::visitor::Visitor;
use crate::scorer::{Ranked, best};

/// The length of history for which the next two are given, and the power of the length by which each changes.
const USUAL_LENGTH: f32 = 10.0;
/// The ridge, in yardsticks.
const RIDGE: f32 = 1.35;
const RIDGE_BY_LENGTH: f32 = -0.75;
/// What the neighbours weigh together, against all the raters of the best-known item.
const NEIGHBOURHOOD: f32 = 0.6;
const NEIGHBOURHOOD_BY_LENGTH: f32 = 0.5;
const NEIGHBOURS: usize = 300;
/// Added to each user's size, in mean sizes, so that a short history does not make a near neighbour by luck.
const SIZE_PRIOR: f32 = 0.5;
/// Stands in for the overlap between neighbours, which would otherwise be counted many times.
const OVERLAP: f32 = 4.0;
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
        let nearest = best(
            alike.map(|seat| Ranked { item: seat as u32, score: likeness(seat).into(), prediction: None }),
            NEIGHBOURS,
        );
        let total: f32 = nearest.iter().map(|near| near.score as f32).sum();

        let (mut blend, mut advice, mut neighbours) = (visitor.blend, vec![0.0; matrix.item_count()], Vec::new());
        let mut entries = Vec::new();
        for near in nearest {
            let (seat, user) = (near.item as usize, users[near.item as usize]);
            let standing = neighbourhood * near.score as f32 / total;
            let gain = 1.0 / (ridge / standing + OVERLAP * tastes.user_sizes[user as usize]);
            let weight = gain * (overlaps[seat] - dot(&tastes.users[user as usize], &expressed));
            let rated = model.viewing.row(matrix, &model.baseline, user, &mut entries);
            rated.iter().zip(&entries).for_each(|(&item, entry)| advice[item as usize] += weight * entry);
            add_scaled(&mut blend, -weight, &tastes.users[user as usize]);
            neighbours.push(Neighbour { seat, user, gain });
        }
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
        let mut places = vec![u16::MAX; visitor.panel.users.len()];
        (0..).zip(&self.neighbours).for_each(|(place, neighbour)| places[neighbour.seat] = place);
        let neighbours_entries = |item: u32| -> Vec<(usize, f32)> {
            let of_neighbours = model
                .viewing
                .column(&visitor.panel, &model.baseline, item)
                .filter(|&(seat, _)| places[seat] != u16::MAX);
            let weighted = |(seat, entry): (usize, f32)| {
                (usize::from(places[seat]), entry * model.viewing.user_weights[visitor.panel.users[seat] as usize])
            };
            of_neighbours.map(weighted).collect()
        };
        let rated: Vec<_> = visitor.items.iter().map(|&item| neighbours_entries(item)).collect();

        // Interest is linear and symmetric, so a vote's share of an item is what a vote for the item gives the voted one.
        let shares_of = |&item: &u32| {
            let (mut expressed, mut blend) = (tastes.items[item as usize], tastes.items[item as usize]);
            self.regression.solve(&mut expressed);
            let mut weights = vec![0.0; self.neighbours.len()];
            neighbours_entries(item).into_iter().for_each(|(place, entry)| weights[place] = entry);
            for (weight, neighbour) in weights.iter_mut().zip(&self.neighbours) {
                let theirs = &tastes.users[neighbour.user as usize];
                *weight = neighbour.gain * (*weight - dot(theirs, &expressed));
                add_scaled(&mut blend, -*weight, theirs);
            }
            self.regression.solve(&mut blend);
            let share = |((&voted, vote), entries): ((&u32, &f32), &Vec<(usize, f32)>)| {
                let advice: f32 = entries.iter().map(|&(place, entry)| weights[place] * entry).sum();
                vote * (advice + dot(&tastes.items[voted as usize], &blend))
            };
            visitor.items.iter().zip(&visitor.votes).zip(&rated).map(share).collect()
        };
        items.iter().map(shares_of).collect()
    }
}
