//! Whether a person would see that two items are akin, so that one can be given as the reason for the other.
//!
//! ```text
//! evidence(i, j) = Σ_f w_f·ln(items / items with f) + 6 · cos(d_i, d_j)      f a genre, language, series, person or tag of both
//! ```

use std::collections::BinaryHeap;

use super::fit::borrowing::Borrowing;
use super::fit::factors::Factors;
use super::fit::features::{Features, Field};
use crate::linalg::{Block, Scored};

const COSINE_WEIGHT: f32 = 6.0;
/// What it counts against them that only one is fit for children.
const OTHER_AUDIENCE: f32 = 2.0;
/// The evidence that it takes: say one maker, or two telling genres and much the same public.
const ENOUGH: f32 = 7.0;
/// Without tags there may be little to share, so this cosine is enough alone.
const SAME_PUBLIC: f32 = 0.65;
/// A feature with less surprisal than this is too common to be worth naming.
const TELLING: f32 = 1.5;

/// One item's kinship with others.
pub struct Kinship<'a> {
    features: &'a Features,
    factors: &'a Factors,
    borrowing: &'a Borrowing,
    own: Outline,
    /// The item's features but for its era, novelty and audience, and the surprisal of each.
    ids: Vec<u32>,
    surprisals: Vec<f32>,
    /// A Bloom filter of those, which rules most others out at once.
    filter: [u64; 2],
}

#[derive(Clone, Copy)]
struct Outline {
    direction: Block,
    audience: Option<u32>,
    is_described: bool,
    is_tagged: bool,
}

impl<'a> Kinship<'a> {
    pub fn of(features: &'a Features, factors: &'a Factors, borrowing: &'a Borrowing, item: u32) -> Self {
        let ids = features.of_item(item).iter().map(|feature| feature.id);
        let ids: Vec<u32> = ids.filter(|&id| weight(features.field(id)) > 0.0).collect();
        let surprisals = ids.iter().map(|&id| -weight(features.field(id)) * features.share(id).ln()).collect();
        let mut filter = [0; 2];
        ids.iter().for_each(|&id| filter[id as usize / 64 % 2] |= 1 << (id % 64));
        Self {
            features,
            factors,
            borrowing,
            own: Outline::of(features, factors, borrowing, item),
            ids,
            surprisals,
            filter,
        }
    }

    /// The evidence as a multiple of enough. It is one where nothing describes an item, as only the raters can then say.
    pub fn strength(&self, item: u32) -> f32 {
        let (own, other) = (&self.own, Outline::of(self.features, self.factors, self.borrowing, item));
        if !(own.is_described && other.is_described) {
            return 1.0;
        }
        let surprisal: f32 = self.common(item).map(|at| self.surprisals[at]).sum();
        let is_clash = own
            .audience
            .zip(other.audience)
            .is_some_and(|(own, other)| own != other && [Some(own), Some(other)].contains(&self.features.family));
        let cosine = own.direction.dot(&other.direction);
        let strength = (surprisal + COSINE_WEIGHT * cosine - OTHER_AUDIENCE * f32::from(is_clash)) / ENOUGH;
        if own.is_tagged && other.is_tagged { strength } else { strength.max(cosine / SAME_PUBLIC) }
    }

    /// The telling features that it shares with `item`, the rarest first.
    pub fn shared(&self, item: u32) -> impl Iterator<Item = u32> {
        let telling = self.common(item).filter(|&at| self.surprisals[at] > TELLING);
        let mut telling: BinaryHeap<Scored> =
            telling.map(|at| Scored::new(self.surprisals[at], self.ids[at])).collect();
        std::iter::from_fn(move || telling.pop().map(Scored::place))
    }

    /// The places in `ids` of those that `item` has too.
    fn common(&self, item: u32) -> impl Iterator<Item = usize> {
        let likely = self
            .features
            .of_item(item)
            .iter()
            .filter(|own| self.filter[own.id as usize / 64 % 2] >> (own.id % 64) & 1 == 1);
        likely.filter_map(|own| self.ids.iter().position(|&id| id == own.id))
    }
}

impl Outline {
    fn of(features: &Features, factors: &Factors, borrowing: &Borrowing, item: u32) -> Self {
        let sum = factors.direction(borrowing, item, 1.0);
        let mut fields = features.of_item(item).iter().map(|feature| features.field(feature.id));
        Self {
            direction: sum * sum.inverse_length(),
            audience: features.of_field(item, Field::Audience).next(),
            is_tagged: fields.clone().next_back() == Some(Field::Tag),
            is_described: fields.any(|field| weight(field) > 0.0),
        }
    }
}

/// `w_f`. An item has several actors and tags, so sharing one is often chance.
fn weight(field: Field) -> f32 {
    match field {
        Field::Era | Field::Novelty | Field::Audience => 0.0,
        Field::Cast => 0.5,
        Field::Tag => 0.7,
        Field::Genre | Field::Language | Field::Series | Field::Creator => 1.0,
    }
}
