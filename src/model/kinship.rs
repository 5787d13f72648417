//! Whether a person would see that two items are akin, so that one can be given as the reason for the other.
//!
//! ```text
//! evidence(i, j) = Σ_f w_f·ln(items / items with f) + 6 · cos(d_i, d_j)      f a genre, language, series, person or tag of both
//! ```

use super::fit::borrowing::Borrowing;
use super::fit::factors::Factors;
use super::fit::features::{Features, Field};
use crate::linalg::{Block, descending};

const COSINE_WEIGHT: f32 = 6.0;
/// An item has several actors and tags, so sharing one is often chance.
const CAST_WEIGHT: f32 = 0.5;
const TAG_WEIGHT: f32 = 0.7;
/// What it counts against them that only one is fit for children.
const OTHER_AUDIENCE: f32 = 2.0;
/// The evidence that it takes: say one maker, or two telling genres and much the same public.
const ENOUGH: f32 = 7.0;
/// Without tags there may be little to share, so this cosine is enough alone.
const SAME_PUBLIC: f32 = 0.65;
/// A feature with less surprisal than this is too common to be worth naming.
const TELLING: f32 = 1.5;

pub struct Kinship<'a> {
    pub features: &'a Features,
    pub factors: &'a Factors,
    pub borrowing: &'a Borrowing,
}

impl Kinship<'_> {
    /// The evidence as a multiple of enough. It is one where nothing describes an item, as only the raters can then say.
    pub fn strength(&self, one: u32, other: u32) -> f32 {
        if [one, other].into_iter().any(|item| self.described(item).next().is_none()) {
            return 1.0;
        }
        let surprisal: f32 = self.common(one, other).map(|id| self.surprisal(id)).sum();
        let audiences = [one, other].map(|item| self.features.of_field(item, Field::Audience).next());
        let is_clash =
            !audiences.contains(&None) && audiences[0] != audiences[1] && audiences.contains(&self.features.family);
        let cosine = self.direction(one).dot(&self.direction(other));
        let strength = (surprisal + COSINE_WEIGHT * cosine - OTHER_AUDIENCE * f32::from(is_clash)) / ENOUGH;
        let is_tagged = |item: u32| self.features.of_field(item, Field::Tag).next().is_some();
        if is_tagged(one) && is_tagged(other) { strength } else { strength.max(cosine / SAME_PUBLIC) }
    }

    /// The telling features of both, the rarest first.
    pub fn shared(&self, one: u32, other: u32) -> impl Iterator<Item = u32> {
        let common: Vec<u32> = self.common(one, other).collect();
        let excess = common.iter().map(|&id| self.surprisal(id) - TELLING).collect();
        descending(excess).map(move |scored| common[scored.place() as usize])
    }

    fn described(&self, item: u32) -> impl Iterator<Item = u32> {
        let ids = self.features.of_item(item).iter().map(|feature| feature.id);
        ids.filter(|&id| !matches!(self.features.field(id), Field::Era | Field::Novelty | Field::Audience))
    }

    fn common(&self, one: u32, other: u32) -> impl Iterator<Item = u32> {
        self.described(one).filter(move |&id| self.features.has(other, id))
    }

    fn surprisal(&self, id: u32) -> f32 {
        let weight = match self.features.field(id) {
            Field::Cast => CAST_WEIGHT,
            Field::Tag => TAG_WEIGHT,
            _ => 1.0,
        };
        -weight * self.features.share(id).ln()
    }

    fn direction(&self, item: u32) -> Block {
        let (Factors { items, inverse_norms, .. }, mut sum) = (self.factors, Block::ZERO);
        for (source, share) in self.borrowing.sources(item) {
            sum.add(share * inverse_norms[source as usize], &items[source as usize]);
        }
        sum * sum.inverse_length()
    }
}
