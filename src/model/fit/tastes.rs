//! Tastes: the space that the tree divides. It is the latent factors without the era of viewing, smoothed by content.
//!
//! ```text
//! c_i = Π·d_i                                  Π takes out the span of Σ_i n_i·X_ie·d_i, for each era e
//! m_f = (Σ_i √n_i·X_if·c_i + k·r_f) / (Σ_i √n_i·X_if + k)      f a genre, language, audience or tag
//! t_i = unit(Σ_f X_if·m_f) + 0.3·unit(Σ_j S_ij·c_j) − mean
//! ```
//!
//! What people have seen mostly tells when they were watching, so the plain factors would sort them by that. `r_f` is
//! random, so a feature that few have rated keeps a direction of its own.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::borrowing::Borrowing;
use super::factors::Factors;
use super::features::{Feature, Features, Field};
use super::interactions::Interactions;
use crate::linalg::{Block, weighted_sum};

/// `k`, and the size of each entry of `r_f`.
const FEATURE_PRIOR: f32 = 20.0;
const RANDOM_ENTRY: f32 = 0.04;
const OWN_WEIGHT: f32 = 0.3;
/// An era is passed over when the others leave under this part of its squared length, which would be only noise.
const INDEPENDENT: f32 = 1e-3;
/// The most ratings of a user that are looked at.
const SAMPLE: usize = 48;
const SEED: u64 = 2000;

pub struct Tastes {
    /// `t`.
    pub items: Vec<Block>,
}

impl Tastes {
    #[inline(never)]
    pub fn of(features: &Features, factors: &Factors, borrowing: &Borrowing, support: &[u32]) -> Self {
        let own = without_eras(features, factors, support);
        let is_content = |feature: &&Feature| {
            matches!(features.field(feature.id), Field::Genre | Field::Language | Field::Audience | Field::Tag)
        };
        let mut random = Pcg32::seed_from_u64(SEED);
        let prior = |_| {
            let signs = random.next_u32();
            Block::from_fn(|lane| FEATURE_PRIOR * if signs >> lane & 1 == 1 { RANDOM_ENTRY } else { -RANDOM_ENTRY })
        };
        let mut sums: Vec<Block> = (0..features.fields.len()).map(prior).collect();
        let mut weights = vec![FEATURE_PRIOR; sums.len()];
        for ((item, own), &raters) in (0..).zip(&own).zip(support) {
            for &Feature { id, value } in features.of_item(item).iter().filter(is_content) {
                let weight = value * (raters as f32).sqrt();
                sums[id as usize].add(weight, own);
                weights[id as usize] += weight;
            }
        }
        let taste = |item: u32| {
            let (mut content, mut borrowed) = (Block::ZERO, Block::ZERO);
            for &Feature { id, value } in features.of_item(item).iter().filter(is_content) {
                content.add(value / weights[id as usize], &sums[id as usize]);
            }
            borrowing.sources(item).for_each(|(source, share)| borrowed.add(share, &own[source as usize]));
            let mut taste = content * content.inverse_length();
            taste.add(OWN_WEIGHT * borrowed.inverse_length(), &borrowed);
            taste
        };
        let mut items: Vec<Block> = (0..support.len() as u32).map(taste).collect();
        let (mut mean, total) = (Block::ZERO, support.iter().map(|&raters| raters as f32).sum::<f32>().max(1.0));
        items.iter().zip(support).for_each(|(item, &raters)| mean.add(raters as f32 / total, item));
        items.iter_mut().for_each(|item| item.add(-1.0, &mean));
        Self { items }
    }

    /// `A·t`, from a sample of each row.
    #[inline(never)]
    pub fn of_users(&self, interactions: &Interactions) -> Vec<Block> {
        (0..interactions.all_users() as u32).map(|user| interactions.row(user).sampled(&self.items, SAMPLE)).collect()
    }

    pub fn of_votes(&self, items: &[u32], votes: &[f32]) -> Block {
        weighted_sum(&self.items, items, votes)
    }

    /// The cosine between an item's taste and a `direction` of length one.
    pub fn affinity(&self, item: u32, direction: &Block) -> f32 {
        let taste = &self.items[item as usize];
        taste.dot(direction) * taste.inverse_length()
    }
}

/// `c`.
#[inline(never)]
fn without_eras(features: &Features, factors: &Factors, support: &[u32]) -> Vec<Block> {
    let mut directions: Vec<Block> =
        factors.items.iter().zip(&factors.inverse_norms).map(|(&item, &scale)| item * scale).collect();
    let mut eras = vec![Block::ZERO; features.fields.partition_point(|&field| field == Field::Era)];
    for ((item, direction), &raters) in (0..).zip(&directions).zip(support) {
        for &Feature { id, value } in features.of_item(item) {
            let Some(era) = eras.get_mut(id as usize) else { break };
            era.add(value * raters as f32, direction);
        }
    }
    // Gram-Schmidt.
    let mut basis: Vec<Block> = Vec::new();
    let project = |basis: &[Block], block: &mut Block| basis.iter().for_each(|unit| block.add(-block.dot(unit), unit));
    for mut era in eras {
        let whole = era.dot(&era);
        project(&basis, &mut era);
        basis.extend((era.dot(&era) > INDEPENDENT * whole).then(|| era * era.inverse_length()));
    }
    directions.iter_mut().for_each(|direction| project(&basis, direction));
    directions
}
