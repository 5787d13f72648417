//! A visitor who is in the data too. Their own ratings are part of everything known about the items that they rated,
//! and are taken out again, or the regression would learn to read them back.

use crate::linalg::Block;
use crate::model::fit::biases::Biases;
use crate::model::fit::factors::Factors;
use crate::model::fit::interactions::{InteractionRow, Interactions};

pub struct Member<'a> {
    row: InteractionRow<'a>,
    bias: f32,
    /// Their row of `Q`.
    range: Block,
}

impl<'a> Member<'a> {
    pub fn new(biases: &Biases, interactions: &'a Interactions, factors: &Factors, user: u32) -> Self {
        Self {
            row: interactions.row(user),
            bias: biases.users[user as usize],
            range: factors.range.row(interactions, user),
        }
    }

    pub fn has_rated(&self, item: u32) -> bool {
        self.row.find(item).is_some()
    }

    /// `item`'s latent factors without them.
    pub fn factors(&self, item: u32, mut factors: Block) -> Block {
        if let Some((entry, _)) = self.row.find(item) {
            factors.add(-entry, &self.range);
        }
        factors
    }

    /// `item`'s bias without them.
    pub fn item_bias(&self, item: u32, biases: &Biases) -> f32 {
        let (bias, evidence) = (biases.items[item as usize], biases.evidence[item as usize]);
        self.row.find(item).map_or(bias, |(_, value)| (bias * evidence - (value - self.bias)) / (evidence - 1.0))
    }
}
