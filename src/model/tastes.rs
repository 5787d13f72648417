//! Everyone's viewing, pooled into a few dozen tastes.
//!
//! A taste is a weighted sum of the rows of `A`: an advisor made of all the users at once. The weights are orthonormal
//! and come from one step of subspace iteration, so the tastes hold most of what `A`'s leading singular vectors do.
//! Genre and era bots follow.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::baseline::Baseline;
use super::bots::{BOTS, ERAS, GENRES, Verdicts};
use super::solve::Symmetric;
use super::vector::{BLOCK, add_block, add_scaled, dot};
use super::viewing::Viewing;
use crate::ratings::Matrix;

/// The tastes that come from users. The bots' come after them.
pub const POOLED: usize = BLOCK;
pub const TASTES: usize = POOLED + BOTS;
/// Each bot's squared length in yardsticks, and how it prefers its better-known items.
const GENRE_BOT: f32 = 0.7;
const ERA_BOT: f32 = 0.6;
const BOT_FAME: f32 = 0.75;
/// The power of the mean history's length in the yardstick: the longer histories are, the less of one a visitor shows.
const YARDSTICK_BY_LENGTH: f32 = 0.34;
/// About how many ratings the first guess, and then the tastes, are made from. Past that, users are sampled.
const GUESS_RATINGS: usize = 250_000;
const POOLED_RATINGS: usize = 2_500_000;
const SEED: u64 = 2000;

/// How much of each taste something has.
pub type Blend = [f32; TASTES];
type Block = [f32; BLOCK];

pub struct Tastes {
    /// Each item in each taste.
    pub items: Vec<Blend>,
    /// Each user's row of `A`, multiplied by `items`.
    pub users: Vec<Blend>,
    /// Each pooled user's weight in each taste.
    weights: Vec<Block>,
    /// The squared length of each user's row of `A`.
    pub user_sizes: Vec<f32>,
    pub mean_user_size: f32,
    /// The blend of one rating drawn at random.
    pub typical: Blend,
    /// The tastes' products with each other.
    pub gram: Symmetric,
    /// The unit of ridges and bots, which grows with the data as the noise in `A`'s products does.
    pub yardstick: f32,
}

impl Tastes {
    pub fn fit(matrix: &Matrix, baseline: &Baseline, viewing: &Viewing, verdicts: &[Verdicts]) -> Self {
        let (user_count, rating_count) = (matrix.user_count(), matrix.rating_count() as f32);
        let yardstick = matrix.raters()[0] as f32 * (rating_count / user_count as f32).powf(YARDSTICK_BY_LENGTH);
        let (mut items, weights) = pooled(matrix, baseline, viewing);
        add_bots(&mut items, matrix.raters(), viewing, verdicts, yardstick);

        let (gram, mut typical) = (Symmetric::sum_of_outers(items.iter().copied()), [0.0; TASTES]);
        for ((blend, &raters), weight) in items.iter().zip(matrix.raters()).zip(&viewing.item_weights) {
            add_scaled(&mut typical, raters as f32 * weight / rating_count, blend);
        }
        let (mut users, mut user_sizes, mut entries) =
            (vec![[0.0; TASTES]; user_count], vec![0.0; user_count], Vec::new());
        for ((user, blend), size) in (0..).zip(&mut users).zip(&mut user_sizes) {
            let rated = viewing.row(matrix, baseline, user, &mut entries);
            for (half, block) in blend.as_chunks_mut().0.iter_mut().enumerate() {
                *block = gather(rated, &entries, &items, half);
            }
            *size = dot(&entries, &entries);
        }
        let mean_user_size = user_sizes.iter().sum::<f32>() / user_count as f32;
        Self { items, users, weights, user_sizes, mean_user_size, typical, gram, yardstick }
    }

    /// What one unit of `user`'s row of `A` added to an item's blend; `None` if they were not pooled.
    pub fn weights_of(&self, matrix: &Matrix, user: u32) -> Option<&Block> {
        let stride = matrix.rating_count().div_ceil(POOLED_RATINGS);
        (user as usize).is_multiple_of(stride).then(|| &self.weights[user as usize / stride])
    }
}

/// The product of a sparse row with one half of the items' blends.
#[inline(never)]
fn gather(rated: &[u32], entries: &[f32], items: &[Blend], half: usize) -> Block {
    let mut sum = [0.0; BLOCK];
    for (&item, &entry) in rated.iter().zip(entries) {
        add_block(&mut sum, entry, &items[item as usize].as_chunks().0[half & 1]);
    }
    sum
}

/// Adds the outer product of a sparse row and `weights` to one half of the items' blends.
#[inline(never)]
fn scatter(rated: &[u32], entries: &[f32], weights: Block, items: &mut [Blend], half: usize) {
    for (&item, &entry) in rated.iter().zip(entries) {
        add_block(&mut items[item as usize].as_chunks_mut().0[half & 1], entry, &weights);
    }
}

/// The items' blends, with the bots' half empty, and the weights of the users who went into them.
fn pooled(matrix: &Matrix, baseline: &Baseline, viewing: &Viewing) -> (Vec<Blend>, Vec<Block>) {
    // Until the bots need it, their half holds the first guess.
    const TASTE: usize = 0;
    const GUESS: usize = 1;
    let stride = |ratings: usize| matrix.rating_count().div_ceil(ratings);
    let sample = |ratings: usize| (0..matrix.user_count() as u32).step_by(stride(ratings));
    let (mut items, mut entries) = (vec![[0.0; TASTES]; matrix.item_count()], Vec::new());
    let mut random = Pcg32::seed_from_u64(SEED);
    for user in sample(GUESS_RATINGS) {
        let bits = random.next_u32();
        let signs = std::array::from_fn(|taste| (bits >> taste & 1) as f32 * -2.0 + 1.0);
        scatter(viewing.row(matrix, baseline, user, &mut entries), &entries, signs, &mut items, GUESS);
    }
    let pool = |user: u32| {
        let rated = viewing.row(matrix, baseline, user, &mut entries);
        let weights = gather(rated, &entries, &items, GUESS);
        scatter(rated, &entries, weights, &mut items, TASTE);
        weights
    };
    let mut weights: Vec<Block> = sample(POOLED_RATINGS).map(pool).collect();
    let gram = Symmetric::sum_of_outers(weights.iter().copied());
    // The small ridge is for data with fewer users than there are tastes.
    let ridge = gram.trace() * 1e-6 + 1e-12;
    let (orthonormal, unsampled) = (gram.factor(ridge), (stride(POOLED_RATINGS) as f32).sqrt());
    let finish = |block: &mut Block| {
        orthonormal.whiten(block);
        block.iter_mut().for_each(|value| *value *= unsampled);
    };
    for blend in &mut items {
        finish(&mut blend.as_chunks_mut().0[TASTE]);
        blend[POOLED..].fill(0.0);
    }
    weights.iter_mut().for_each(finish);
    (items, weights)
}

fn add_bots(items: &mut [Blend], raters: &[u32], viewing: &Viewing, verdicts: &[Verdicts], yardstick: f32) {
    let mut sizes = [1e-12; BOTS];
    for (item, blend) in items.iter_mut().enumerate() {
        let fame = (raters[item] as f32 + 0.5).powf(BOT_FAME) * viewing.item_weights[item];
        add_scaled(&mut blend[POOLED..], fame, &verdicts[item][..ERAS.end]);
        sizes.iter_mut().zip(&blend[POOLED..]).for_each(|(size, value)| *size += value * value);
    }
    let strength = |bot| yardstick * if GENRES.contains(&bot) { GENRE_BOT } else { ERA_BOT };
    let factors: Verdicts = std::array::from_fn(|bot| strength(bot).sqrt() / f32::sqrt(sizes[bot]));
    for blend in items {
        blend[POOLED..].iter_mut().zip(&factors).for_each(|(value, factor)| *value *= factor);
    }
}
