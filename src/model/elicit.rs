//! Preference elicitation: choosing what to ask a visitor about, by Bayesian linear regression.
//!
//! ```text
//! seen_i = p_i + θ·x_i + noise      θ ~ N(0, I)
//! ```
//!
//! `p_i` is the share of their public that has seen item `i`, and `x_i` its latent factors, scaled to that. Answers,
//! "haven't seen" among them, update the belief about `θ`. A good question is likely to be known, is not known to
//! everyone, and would settle much doubt. Where the catalogue runs past the ratings, each decade gets its share of the questions.

use super::Params;
use super::fit::borrowing::Borrowing;
use super::fit::factors::Factors;
use super::fit::features::{Features, Field};
use super::fit::interactions::Interactions;
use super::score::content::Content;
use crate::catalog::Item;
use crate::linalg::{Block, Scored, Square, descending, raise};

/// Questions come from this many of the most popular candidates.
const POOL: usize = 1000;
/// The variance of an answer that the factors cannot account for.
const ANSWER_NOISE: f32 = 0.15;
/// The power of an item's popularity that divides its worth: having seen what everyone has seen tells little.
const RARITY: f32 = 0.55;
/// The power of the doubt that a question would settle by which it gains.
const DOUBT: f32 = 0.125;
/// How early a decade's question falls due, in places: a share over a sixth has one of the first two.
const EARLY: f32 = 0.66;

pub struct Interviewer<'a> {
    pub items: &'a [Item],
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
        let mut evidence = Block::ZERO;
        let answers = seen.iter().map(|&item| (item, 1.0)).chain(unseen.iter().map(|&item| (item, 0.0)));
        let answered = answers.map(|(item, answer)| {
            let loadings = self.loadings(item);
            evidence.add((answer - self.share(item)) / ANSWER_NOISE, &loadings);
            [loadings * ANSWER_NOISE.sqrt().recip()]
        });
        let covariance = Square::sum_of_outers(answered).invert(1.0);
        let [belief] = covariance.whiten(&[evidence]);

        let mut candidates =
            descending(self.popularity.iter().zip(open).map(|(raters, &open)| raters * f32::from(open)).collect());
        let pool: Vec<u32> = candidates.by_ref().take(POOL).map(Scored::place).collect();
        let mut doubts: Vec<Block> = pool.iter().map(|&item| covariance.whiten(&[self.loadings(item)])[0]).collect();
        let chance = |(&item, doubt): (&u32, &Block)| {
            Scored::new((self.share(item) + doubt.dot(&belief)).max(0.01 * self.share(item)).min(1.0), item)
        };
        let chances: Vec<Scored> = pool.iter().zip(&doubts).map(chance).collect();
        // The factors know nothing of what is newer than the ratings. Elsewhere, following features only costs answers.
        let (chances, mut decades) = if self.features.fields.contains(&Field::Novelty) {
            let content = Content::fit(self.features, seen, &vec![1.0; seen.len()], &chances, self.params);
            let lifted = |own: &Scored| Scored::new(own.score() * content.log_lift(own.place()).exp(), own.place());
            let chances: Vec<Scored> = chances.iter().map(lifted).collect();
            let decades = Decades::of(self.items, &chances);
            (chances, Some(decades))
        } else {
            (chances, None)
        };
        let worth = |chance: &Scored| chance.score() / self.share(chance.place()).powf(RARITY);
        let mut worths: Vec<f32> = chances.iter().map(worth).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count.min(pool.len()) {
            let mut gains: Vec<f32> = doubts.iter().map(|doubt| doubt.dot(doubt) + 1e-20).collect();
            raise(&mut gains, DOUBT);
            let due = decades.as_ref().and_then(|decades| Some((&decades.of_pool, decades.due(chosen.len())?)));
            let is_due = |at: usize| due.is_some_and(|(of_pool, due)| of_pool[at] == due);
            let merit = |at: usize| (worths[at] >= 0.0 && is_due(at), gains[at] * worths[at]);
            let best = (1..pool.len()).fold(0, |best, at| if merit(at) > merit(best) { at } else { best });
            if let Some(Decades { of_pool, asked, .. }) = &mut decades {
                asked[of_pool[best]] += 1.0;
            }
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

/// How the questions are shared between the decades, which are counted back from the pool's newest.
struct Decades {
    of_pool: Vec<usize>,
    shares: [f32; Self::COUNT],
    asked: [f32; Self::COUNT],
}

impl Decades {
    /// The last also has everything older, and the items without a year.
    const COUNT: usize = 12;

    fn of(items: &[Item], chances: &[Scored]) -> Self {
        let decade = |chance: &Scored| items[chance.place() as usize].year.map_or(i16::MIN / 10, |year| year / 10);
        let newest = chances.iter().map(decade).max().unwrap_or(0);
        let of_pool: Vec<usize> =
            chances.iter().map(|chance| ((newest - decade(chance)) as usize).min(Self::COUNT - 1)).collect();
        let (total, mut shares) = (chances.iter().map(|chance| chance.score()).sum::<f32>(), [0.0; Self::COUNT]);
        of_pool.iter().zip(chances).for_each(|(&decade, chance)| shares[decade] += chance.score() / total);
        Self { of_pool, shares, asked: [0.0; Self::COUNT] }
    }

    /// The newest decade that is owed the question after the first `asked`. One question alone is owed to none, since a
    /// grid that is refilled a place at a time would otherwise get only the likeliest decade.
    fn due(&self, asked: usize) -> Option<usize> {
        let is_due = |&at: &usize| self.asked[at] + 1.0 <= self.shares[at] * (asked + 1) as f32 + EARLY;
        (0..Self::COUNT).find(is_due).filter(|_| asked > 0)
    }
}
