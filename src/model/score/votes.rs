//! Ratings as implicit feedback: how far each says "more like this".
//!
//! ```text
//! v_i = 1 − fade · (1 − clamp(1.5 · (z_i − indifference), −dislike, 1))      fade = min(1, 10 / n) ^ 0.7
//! q   = w ∘ (Sᵀ·v)
//! ```
//!
//! Dislikes fade in a long history, where they mostly show what its owner watches. The scale's lowest value is a vote
//! against whatever the length.

use crate::linalg::Block;
use crate::model::Params;
use crate::model::fit::borrowing::Borrowing;
use crate::model::fit::factors::Factors;
use crate::order::order_by;

/// The length of history for which parameters that change with the length are given.
pub const USUAL_LENGTH: f32 = 10.0;
/// How fast a vote rises with its rating, and how fast dislikes fade with the length.
const SLOPE: f32 = 1.5;
const FADE: f32 = 0.7;
/// Part of a vote for a random item is always there, so that votes which cancel still have a direction.
const TYPICAL: f32 = 0.01;

/// The part of one rating's vote that falls on one of its item's sources.
#[derive(Clone, Copy)]
pub struct Vote {
    /// The rating's place in the history.
    pub rating: u32,
    pub source: u32,
    /// What it adds to `q`.
    pub weighted: f32,
}

pub struct Votes {
    /// `v`.
    pub of_ratings: Vec<f32>,
    /// In order of source.
    on_sources: Vec<Vote>,
    /// `Fᵀ·q`, and a little of the mean.
    pub factors: Block,
}

/// `v`, for ratings with these `values` on a scale that goes down to `lowest`.
pub fn strengths(values: &[f32], lowest: Option<f32>, params: &Params) -> Vec<f32> {
    let Some(lowest) = lowest else { return vec![1.0; values.len()] };
    let fade = (USUAL_LENGTH / USUAL_LENGTH.max(values.len() as f32)).powf(FADE);
    let strength = |&value: &f32| {
        if value <= lowest {
            return -params.dislike * fade;
        }
        1.0 - fade * (1.0 - (SLOPE * (value - params.indifference)).clamp(-params.dislike, 1.0))
    };
    values.iter().map(strength).collect()
}

impl Votes {
    pub fn new(
        items: &[u32],
        of_ratings: Vec<f32>,
        borrowing: &Borrowing,
        item_weights: &[f32],
        latent: &Factors,
    ) -> Self {
        let mut on_sources = Vec::with_capacity(items.len());
        for ((rating, &item), vote) in (0..).zip(items).zip(&of_ratings) {
            let part = |(source, share): (u32, f32)| Vote {
                rating,
                source,
                weighted: vote * share * item_weights[source as usize],
            };
            on_sources.extend(borrowing.sources(item).map(part));
        }
        let order = order_by(on_sources.iter().map(|vote| vote.source));
        let on_sources = order.iter().map(|&at| on_sources[at as usize]).collect();
        // Votes against are offset by as many for a random item, so that they leave something to recommend.
        let against: f32 = of_ratings.iter().map(|vote| -vote.min(0.0)).sum();
        let mut factors = latent.mean * (TYPICAL + against);
        let votes = Self { of_ratings, on_sources, factors };
        votes.entries().for_each(|(source, entry)| factors.add(entry, &latent.items[source as usize]));
        Self { factors, ..votes }
    }

    /// Each source once, with the votes that fall on it. In a long history, many items borrow from the same few.
    pub fn by_source(&self) -> impl Iterator<Item = (u32, &[Vote])> {
        self.on_sources.chunk_by(|a, b| a.source == b.source).map(|votes| (votes[0].source, votes))
    }

    /// The places and values of `q`'s entries.
    pub fn entries(&self) -> impl Iterator<Item = (u32, f32)> {
        self.by_source().map(|(source, votes)| (source, votes.iter().map(|vote| vote.weighted).sum()))
    }

    /// The length of the history, in usual lengths.
    pub fn length(&self) -> f32 {
        self.of_ratings.len().max(1) as f32 / USUAL_LENGTH
    }
}
