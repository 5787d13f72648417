//! Interest: would the visitor watch it?
//!
//! The visitor's votes are regressed on the tastes, which is EASE in its dual form. What the tastes cannot express is
//! then asked of the visitor's nearest neighbours on the panel. Once the tastes are taken out, neighbours overlap
//! little, so each one's weight is found alone, all are scaled together, and no large system is solved.

use super::Model;
use super::columns::add_line;
use super::series::SeriesSums;
use super::tastes::Blend;
use super::visitor::Visitor;
use crate::linalg::Inverse;
use crate::linalg::{Block, add_blocks, dot, dots, multiply};
use crate::linalg::{Scored, top};
use crate::order::first_open;

/// The length of history for which the next three are given, and the power of the length by which each changes.
const USUAL_LENGTH: f32 = 10.0;
/// The ridge, in yardsticks.
const RIDGE: f32 = 2.5;
const RIDGE_BY_LENGTH: f32 = -0.9;
/// What the neighbours weigh together, against all the raters of the best-known item.
const NEIGHBOURHOOD: f32 = 0.5;
const NEIGHBOURHOOD_BY_LENGTH: f32 = 0.3;
const NEIGHBOURS: f32 = 125.0;
const NEIGHBOURS_BY_LENGTH: f32 = 0.7;
const MAX_NEIGHBOURS: usize = 1000;
/// Holds the neighbours back, since they were picked by the very votes that they are then fitted to.
const CAUTION: f32 = 1.8;
/// The tastes are asked about this many of the best-known candidates. The neighbours speak for the rest.
const TASTED: usize = 4096;

/// How much louder than that they then speak, up to the usual length, and the power by which it fades past it. A few
/// votes say more through the users who share them than through any taste.
const LOUDER: f32 = 0.4;
const LOUDER_BY_LENGTH: f32 = -0.9;
/// Interest grows by about e to this power, times the mean cosine between the item's tastes and those voted for.
const AFFINITY: f32 = 1.7;
const AFFINITY_BY_LENGTH: f32 = -0.3;
/// How far a vote for or against one part of a series moves the interest of the others.
const SEQUEL: f32 = 0.17;

pub(super) struct Neighbour {
    pub seat: usize,
    pub user: u32,
    /// What their agreement with the visitor is multiplied by to give their weight.
    pub gain: f32,
}

pub struct Interest<'a> {
    model: &'a Model,
    visitor: &'a Visitor,
    /// In usual lengths.
    length: f32,
    pub(super) regression: Inverse,
    pub(super) neighbours: Vec<Neighbour>,
    /// The weight of each taste.
    blend: Blend,
    /// For each item, what the neighbours add.
    advice: Vec<f32>,
    /// The visitor's votes for each series.
    series: SeriesSums,
}

/// The `count` advisors whose viewing is most like the visitor's votes, by seat.
fn nearest(model: &Model, visitor: &Visitor, count: usize) -> Vec<Scored> {
    let mut likeness = vec![0.0; visitor.panel.users.len()];
    for (&item, &vote) in visitor.items.iter().zip(&visitor.votes) {
        add_line(visitor.panel.column(item), model.viewing.line(&model.baseline, item, vote), &mut likeness);
    }
    if let Some(seat) = visitor.seat() {
        likeness[seat] = 0.0;
    }
    multiply(&mut likeness, &visitor.panel.likeness_factors);
    top(&likeness, count)
}

impl<'a> Interest<'a> {
    pub fn fit(model: &'a Model, visitor: &'a Visitor) -> Self {
        let (tastes, matrix, panel) = (&model.tastes, model.data.matrix(), &visitor.panel);
        let length = visitor.items.len().max(1) as f32 / USUAL_LENGTH;
        let ridge = RIDGE * tastes.yardstick * length.powf(RIDGE_BY_LENGTH);
        let neighbourhood = NEIGHBOURHOOD * matrix.raters()[0] as f32 * length.powf(NEIGHBOURHOOD_BY_LENGTH);
        let regression = tastes.gram.clone().invert(ridge);
        let [expressed] = regression.solve(&[visitor.blend[0]]);

        let count = (NEIGHBOURS * length.powf(NEIGHBOURS_BY_LENGTH)) as usize;
        let nearest = nearest(model, visitor, count.min(MAX_NEIGHBOURS));
        let standing = |near: &Scored| near.score() * near.score().sqrt();
        let total: f32 = nearest.iter().map(standing).sum();

        let (mut advice, mut neighbours) = (vec![0.0; matrix.item_count()], Vec::with_capacity(nearest.len()));
        let (mut agreed, mut penalty) = (0.0, 0.0);
        for near in nearest {
            let (seat, user) = (near.place() as usize, panel.users[near.place() as usize] as usize);
            let overlap = near.score() / panel.likeness_factors[seat] * model.viewing.user_weights[user];
            let own_ridge = ridge * total / (neighbourhood * standing(&near));
            let gain = 1.0 / (own_ridge + tastes.user_sizes[user]);
            let agreement = overlap - tastes.users[user].dot(&expressed);
            let weight = gain * agreement;
            model.viewing.row(matrix, &model.baseline, user as u32).times(weight).add_to(&mut advice);
            (agreed, penalty) = (agreed + weight * agreement, penalty + weight * weight * own_ridge);
            neighbours.push(Neighbour { seat, user: user as u32, gain });
        }
        multiply(&mut advice, &model.viewing.item_weights);
        // Neighbours who say the same thing would overshoot together, so the best common factor is found exactly.
        let advice_blend = tastes.blend_of(&advice[..TASTED.min(advice.len())]);
        let [expressible] = regression.whiten(&[advice_blend[0]]);
        let news = (dot(&advice, &advice) - expressible.dot(&expressible)).max(0.0);
        let trust = agreed / (penalty + CAUTION * news + 1e-20);
        let voice = trust * (1.0 + LOUDER * length.max(1.0).powf(LOUDER_BY_LENGTH));
        advice.iter_mut().for_each(|advice| *advice *= voice);
        neighbours.iter_mut().for_each(|neighbour| neighbour.gain *= voice);

        let mut unadvised = visitor.blend;
        add_blocks(&mut unadvised, -trust, &advice_blend);
        let (blend, series) = (regression.solve(&unadvised), SeriesSums::of(model, &visitor.items, &visitor.votes));
        Self { model, visitor, length, regression, neighbours, blend, advice, series }
    }

    /// The interest of each item, which can be negative. It means nothing for one that is not `open`.
    pub fn of_each(&self, open: &[bool]) -> Vec<f32> {
        let (tastes, items) = (&self.model.tastes, &self.visitor.items);
        let mut leaning = Block::ZERO;
        let share = AFFINITY * self.length.max(1.0).powf(AFFINITY_BY_LENGTH) / (4 * items.len()) as f32;
        for (&item, _) in items.iter().zip(&self.visitor.votes).filter(|(_, vote)| **vote > 0.0) {
            leaning.add(share * tastes.unit_factors[item as usize], &tastes.pooled[item as usize]);
        }
        let mut interests = self.advice.clone();
        let tasted = first_open(open, TASTED);
        let leanings = dots(&tastes.pooled, tasted.iter().copied(), &leaning);
        for ((&item, product), leaning) in tasted.iter().zip(tastes.products(&tasted, &self.blend)).zip(leanings) {
            let (interest, affinity) =
                (&mut interests[item as usize], 1.0 + leaning * tastes.unit_factors[item as usize]);
            *interest = (*interest + product) * (affinity * affinity) * (affinity * affinity);
        }
        multiply(&mut interests, &tastes.restorers);
        interests
    }

    /// What the visitor's votes for its series do to `item`'s interest. It is one at most.
    pub fn series_factor(&self, item: u32) -> f32 {
        (1.0 + SEQUEL * self.series.get(self.model, item).clamp(-1.0, 1.0)) / (1.0 + SEQUEL)
    }
}
