//! Preference elicitation: choosing what to ask a visitor about, by Bayesian linear regression.
//!
//! ```text
//! seen_i = p_i + θ·x_i + noise      θ ~ N(0, I)
//! ```
//!
//! `p_i` is the share of their public that has seen item `i`, and `x_i` its latent factors, scaled to that. Answers,
//! "haven't seen" among them, update the belief about `θ`. A good question is likely to be known, is not known to
//! everyone, and would settle much doubt.

use super::Params;
use super::fit::borrowing::Borrowing;
use super::fit::factors::Factors;
use super::fit::features::Features;
use super::fit::interactions::Interactions;
use super::score::content::Content;
use crate::linalg::{Block, Scored, Square, descending, raise};

/// Questions come from this many of the most popular candidates.
const POOL: usize = 1000;
/// The variance of an answer that the factors cannot account for.
const ANSWER_NOISE: f32 = 0.15;
/// The power of an item's popularity that divides its worth: having seen what everyone has seen tells little.
const RARITY: f32 = 0.55;
/// The power of the doubt that a question would settle by which it gains.
const DOUBT: f32 = 0.125;

pub struct Interviewer<'a> {
    pub interactions: &'a Interactions,
    pub factors: &'a Factors,
    pub borrowing: &'a Borrowing,
    pub features: &'a Features,
    pub params: &'a Params,
    /// For each item, its raters among the visitor's public.
    pub popularity: Vec<f32>,
}

impl Interviewer<'_> {
    fn users(&self) -> f32 {
        self.interactions.all_users() as f32
    }

    /// `p`.
    fn share(&self, item: u32) -> f32 {
        self.popularity[item as usize] / self.users()
    }

    /// `x`.
    fn loadings(&self, item: u32) -> Block {
        let (Interactions { support, item_weights, .. }, mut sum, mut raters) = (self.interactions, Block::ZERO, 0.0);
        for (source, share) in self.borrowing.sources(item) {
            sum.add(share / item_weights[source as usize], &self.factors.items[source as usize]);
            raters += share * (support[source as usize] as f32 + 0.5);
        }
        sum * ((self.popularity[item as usize] / raters).powf(self.params.popularity_power) / self.users().sqrt())
    }

    /// The best `count` of the `open` items to ask someone who has seen `seen` and has not seen `unseen`.
    pub fn ask(&self, seen: &[u32], unseen: &[u32], open: &[bool], count: usize) -> Vec<u32> {
        let answered = seen.iter().chain(unseen).map(|&item| [self.loadings(item) * ANSWER_NOISE.sqrt().recip()]);
        let (covariance, mut evidence) = (Square::sum_of_outers(answered).invert(1.0), Block::ZERO);
        for (items, answer) in [(seen, 1.0), (unseen, 0.0)] {
            items
                .iter()
                .for_each(|&item| evidence.add((answer - self.share(item)) / ANSWER_NOISE, &self.loadings(item)));
        }
        let [belief] = covariance.whiten(&[evidence]);

        let mut candidates =
            descending(self.popularity.iter().zip(open).map(|(raters, &open)| raters * f32::from(open)).collect());
        let pool: Vec<u32> = candidates.by_ref().take(POOL).map(Scored::place).collect();
        let mut doubts: Vec<Block> = pool.iter().map(|&item| covariance.whiten(&[self.loadings(item)])[0]).collect();
        let chance = |(&item, doubt): (&u32, &Block)| {
            Scored::new((self.share(item) + doubt.dot(&belief)).max(0.01 * self.share(item)).min(1.0), item)
        };
        let chances: Vec<Scored> = pool.iter().zip(&doubts).map(chance).collect();
        let content = Content::fit(self.features, seen, &vec![1.0; seen.len()], &chances, self.params);
        let worth = |chance: &Scored| {
            chance.score() * content.log_lift(chance.place()).exp() / self.share(chance.place()).powf(RARITY)
        };
        let mut worths: Vec<f32> = chances.iter().map(worth).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count.min(pool.len()) {
            let mut gains: Vec<f32> = doubts.iter().map(|doubt| doubt.dot(doubt) + 1e-20).collect();
            raise(&mut gains, DOUBT);
            let gains = gains.iter().zip(&worths).map(|(gain, worth)| gain * worth);
            let best = gains.enumerate().fold((0, -1.0), |best, next| if next.1 > best.1 { next } else { best }).0;
            // The answer will settle some of the doubt about like items, so the grid moves on to other ground.
            let settled = doubts[best];
            let variance = settled.dot(&settled) + ANSWER_NOISE;
            let rate = 1.0 / (variance + (variance * ANSWER_NOISE).sqrt());
            doubts.iter_mut().for_each(|doubt| doubt.add(-rate * doubt.dot(&settled), &settled));
            worths[best] = f32::NEG_INFINITY;
            chosen.push(pool[best]);
        }
        chosen.extend(candidates.take(count - chosen.len()).map(Scored::place));
        chosen
    }
}
