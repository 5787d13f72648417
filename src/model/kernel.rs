//! Items as vectors of what the advisors say of them. The product of two such vectors is how alike the items are rated.

use wide::i16x8;

use super::Model;
use super::bots::{AVERAGE, CONSTANT, ERAS, FAME, GENRES};
use super::columns::{LANES, add_column, meet, spread_out, weigh};
use super::member::Member;
use super::panel::{Panel, STEPS};
use super::series::{SeriesSums, series};
use super::tastes::{Blend, unit_factor};
use crate::linalg::Square;
use crate::linalg::{Block, add_blocks, dot_blocks};

/// The variance of a visitor's rating that each kind of advisor can account for.
#[derive(Clone, Copy)]
pub struct Emphasis {
    /// What the panel thought of the item.
    pub opinion: f32,
    /// Who on the panel rated it at all.
    pub seen: f32,
    /// Which tastes it suits.
    pub taste: f32,
    pub genre: f32,
    pub era: f32,
    pub series: f32,
    /// The visitor's own generosity.
    pub constant: f32,
    /// How far they follow the item's average.
    pub average: f32,
    pub fame: f32,
}

/// Added to the size of an item's opinions, and to its number of raters, so that a few advisors count for little.
const OPINION_PRIOR: f32 = 180.0;
const SEEN_PRIOR: f32 = 10.0;

/// A weight for every advisor.
pub struct Weights {
    /// For each seat, the weight of its opinion and of its having rated the item.
    seats: Vec<[f32; 2]>,
    traits: Blend,
    series: SeriesSums,
}

/// What everyone's ratings say of an item.
pub struct Profile {
    pub pooled: Block,
    pub offset: f32,
    pub raters: u32,
}

/// The items of a history, with the dense parts of their vectors.
pub struct Described {
    pub items: Vec<u32>,
    pub traits: Vec<Blend>,
}

pub struct Kernel<'a> {
    panel: &'a Panel,
    model: &'a Model,
    emphasis: Emphasis,
    /// The square root of the emphasis of each bot.
    bot_factors: Block,
    /// The visitor's own seat, which is left empty.
    absent: Option<usize>,
    member: Option<Member<'a>>,
}

impl<'a> Kernel<'a> {
    /// The kernel for `member`, who never advises themself, or for someone who is not in the data.
    pub fn new(model: &'a Model, panel: &'a Panel, emphasis: Emphasis, member: Option<u32>) -> Self {
        let mut bots = Block::ZERO;
        GENRES.for_each(|bot| bots[bot] = emphasis.genre);
        ERAS.for_each(|bot| bots[bot] = emphasis.era);
        (bots[CONSTANT], bots[AVERAGE], bots[FAME]) = (emphasis.constant, emphasis.average, emphasis.fame);
        let (absent, member) =
            (member.and_then(|user| panel.seat_of(user)), member.map(|user| Member::new(model, user)));
        Self { panel, model, member, emphasis, bot_factors: Block::from_fn(|bot| bots[bot].sqrt()), absent }
    }

    /// What an opinion's residual, and its mere presence, are multiplied by in `item`'s vector.
    fn factors(&self, item: u32) -> [f32; 2] {
        let opinion = self.emphasis.opinion / (self.panel.disagreement[item as usize] + OPINION_PRIOR);
        let seen = self.emphasis.seen / (self.panel.column(item).len() as f32 + SEEN_PRIOR);
        [opinion.sqrt() / STEPS, seen.sqrt()]
    }

    /// `item`'s profile, as the others' ratings make it.
    pub fn profile(&self, item: u32) -> Profile {
        let (model, at) = (self.model, item as usize);
        let (offset, raters) = (model.baseline.items[at], model.data.matrix().raters()[at]);
        let mut profile = Profile { pooled: model.tastes.pooled[at], offset, raters };
        if let Some(member) = &self.member {
            member.withdraw(item, &mut profile);
        }
        profile
    }

    /// The dense part of `item`'s vector: the direction of its pooled tastes, then the bots' verdicts.
    fn traits(&self, item: u32) -> Blend {
        let Profile { pooled, offset, raters } = self.profile(item);
        let unit = unit_factor(&pooled, self.model.viewing.item_weights[item as usize]);
        let verdicts = self.model.bots.verdicts(item, offset, raters);
        [pooled * (self.emphasis.taste.sqrt() * unit), verdicts.times(&self.bot_factors)]
    }

    pub fn describe(&self, items: Vec<u32>) -> Described {
        Described { traits: items.iter().map(|&item| self.traits(item)).collect(), items }
    }

    /// The sum of the items' vectors, each times its amount.
    pub fn combine(&self, described: &Described, amounts: &[f32]) -> Weights {
        let (mut seats, mut traits) = (vec![[0.0; 2]; self.panel.users.len()], [Block::ZERO; 2]);
        for ((&item, own), &amount) in described.items.iter().zip(&described.traits).zip(amounts) {
            add_column(self.panel.column(item), self.factors(item).map(|factor| factor * amount), &mut seats);
            add_blocks(&mut traits, amount, own);
        }
        if let Some(seat) = self.absent {
            seats[seat] = [0.0; 2];
        }
        let in_series = if self.emphasis.series > 0.0 { &described.items[..] } else { &[] };
        Weights { seats, traits, series: SeriesSums::of(self.model, in_series, amounts) }
    }

    /// The product of `item`'s vector with `weights`.
    pub fn product(&self, item: u32, weights: &Weights) -> f32 {
        self.product_given(item, &self.traits(item), weights)
    }

    /// The product of each item's vector with `weights`.
    pub fn products(&self, described: &Described, weights: &Weights) -> Vec<f32> {
        let product = |(&item, traits)| self.product_given(item, traits, weights);
        described.items.iter().zip(&described.traits).map(product).collect()
    }

    fn product_given(&self, item: u32, traits: &Blend, weights: &Weights) -> f32 {
        let ([opinions, seens], [opinion, seen]) = (weigh(self.panel.column(item), &weights.seats), self.factors(item));
        let in_series = self.emphasis.series * weights.series.get(self.model, item);
        opinions * opinion + seens * seen + dot_blocks(traits, &weights.traits) + in_series
    }

    /// The products of the items' vectors with each other.
    pub fn gram(&self, Described { items, traits }: &Described) -> Square {
        let mut gram = Square::zeros(items.len());
        let own: Vec<([f32; 2], u32)> =
            items.iter().map(|&item| (self.factors(item), series(self.model, item))).collect();
        // Several items are spread out by seat, so that one pass over another item meets them all.
        let mut spread = vec![i16x8::ZERO; self.panel.users.len()];
        for (first, batch) in (0..).step_by(LANES).zip(items.chunks(LANES)) {
            spread.fill(i16x8::ZERO);
            batch.iter().enumerate().for_each(|(lane, &item)| spread_out(self.panel.column(item), lane, &mut spread));
            if let Some(seat) = self.absent {
                spread[seat] = i16x8::ZERO;
            }
            for (column, &item) in items.iter().enumerate().skip(first) {
                for (row, [opinions, seens]) in (first..=column).zip(meet(self.panel.column(item), &spread)) {
                    let ((one, one_series), (other, other_series)) = (own[row], own[column]);
                    gram[[row, column]] = opinions * one[0] * other[0]
                        + seens * one[1] * other[1]
                        + dot_blocks(&traits[row], &traits[column])
                        + if one_series == other_series { self.emphasis.series } else { 0.0 };
                }
            }
        }
        gram
    }
}
