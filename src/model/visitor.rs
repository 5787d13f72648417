//! A history in the model's terms, with its place in the tree and its panel.

use std::sync::Arc;

use super::Model;
use super::panel::Panel;
use super::tastes::Blend;
use crate::linalg::{Block, add_blocks};
use crate::ratings::History;
use crate::tree::{NodeId, ROOT};

/// A rating this far below the mean is no vote at all, and votes rise this steeply up to a full one.
const INDIFFERENCE: f32 = -1.4;
const VOTE_SLOPE: f32 = 1.5;
/// The strongest vote against. Without it, someone who hated five films would be offered their sequels.
const DISLIKE: f32 = -0.7;
/// In a history longer than this, dislikes fade by this power of its length: they then show what its owner watches.
const SHORT_HISTORY: f32 = 10.0;
const DISLIKE_FADE: f32 = 0.7;
/// Everyone is taken to have liked this many films drawn at random, and as many more as offset their dislikes.
const TYPICAL_VOTES: f32 = 0.3;

pub struct Visitor {
    pub items: Vec<u32>,
    /// The ratings, in the model's units.
    pub values: Vec<f32>,
    /// How far each rating says "more like this", times its item's weight.
    pub votes: Vec<f32>,
    /// The votes' products with the tastes.
    pub blend: Blend,
    pub member: Option<u32>,
    /// Where the visitor's descent ends; the root for an empty history.
    pub leaf: NodeId,
    pub panel: Arc<Panel>,
}

impl Visitor {
    pub fn new(model: &Model, history: &History) -> Self {
        let tastes = &model.tastes;
        let (items, values): (Vec<u32>, Vec<f32>) =
            history.ratings().iter().map(|rated| (rated.item, model.baseline.standardize(rated.value))).unzip();
        let fade = (SHORT_HISTORY / SHORT_HISTORY.max(items.len() as f32)).powf(DISLIKE_FADE);
        let (mut votes, mut blend, mut typical_votes) = (Vec::new(), [Block::ZERO; 2], TYPICAL_VOTES);
        for (&item, value) in items.iter().zip(&values) {
            let vote = 1.0 - fade * (1.0 - (VOTE_SLOPE * (value - INDIFFERENCE)).clamp(DISLIKE, 1.0));
            typical_votes -= vote.min(0.0);
            let vote = vote * model.viewing.item_weights[item as usize];
            add_blocks(&mut blend, vote, &tastes.blend(item));
            votes.push(vote);
        }
        add_blocks(&mut blend, typical_votes, &tastes.typical);
        let leaf = model.partition.leaf(&blend[0]);
        let panel = model.panel(leaf, items.len());
        let leaf = if items.is_empty() { ROOT } else { leaf };
        Self { items, values, votes, blend, member: history.member(), leaf, panel }
    }

    /// The visitor's own seat on the panel, if they are in the data.
    pub fn seat(&self) -> Option<usize> {
        self.panel.seat_of(self.member?)
    }
}
