//! Everyone's viewing, pooled into a few dozen tastes.
//!
//! Let `A` say who watched what, and how keenly, with prolific users and famous items toned down. A taste is a weighted
//! sum of `A`'s rows: an advisor made of all the users at once. The weights are orthonormal and come from one step of
//! subspace iteration, so the tastes hold most of what `A`'s leading singular vectors do. Genre and era bots follow.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::baseline::Baseline;
use super::bots::{BOTS, ERAS, GENRES, Verdicts};
use super::solve::Symmetric;
use super::vector::add_scaled;
use crate::ratings::Matrix;

/// The tastes that come from users. The bots' come after them.
pub const POOLED: usize = 32;
pub const TASTES: usize = POOLED + BOTS;
/// The power of a history's length by which its user is toned down.
const USER_DAMPING: f32 = 0.1;
/// The same for an item's number of raters. It makes the ridge grow with fame, as suits a sample of a history.
const ITEM_DAMPING: f32 = 0.36;
/// The power of that weight which is taken out of a score again. What stays in makes lists less alike.
const RESTORED: f32 = 0.6;
/// Imaginary raters for each item, over the square root of the number of users.
const DAMPING_PRIOR: f32 = 1.0;
/// Each bot's squared length in yardsticks, and how it prefers its better-known items.
const GENRE_BOT: f32 = 0.4;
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

pub struct Tastes {
    /// What `A` multiplies each item's column by.
    pub item_weights: Vec<f32>,
    /// What turns an item's entry back into a score.
    pub restorers: Vec<f32>,
    /// What `A` multiplies each user's row by.
    pub user_weights: Vec<f32>,
    /// Each item in each taste.
    pub items: Vec<Blend>,
    /// Each user's row of `A`, multiplied by `items`.
    pub users: Vec<Blend>,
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
    pub fn fit(matrix: &Matrix, baseline: &Baseline, verdicts: &[Verdicts]) -> Self {
        let (user_count, raters) = (matrix.user_count() as f32, matrix.raters());
        let prior = DAMPING_PRIOR * user_count.sqrt();
        let damped = |&count: &u32| ((count as f32 + prior) / (raters[0] as f32 + prior)).powf(-ITEM_DAMPING);
        let item_weights: Vec<f32> = raters.iter().map(damped).collect();
        let mean_length = matrix.rating_count() as f32 / user_count;
        let user_weights = matrix.rows().map(|row| (row.len() as f32 / mean_length).powf(-USER_DAMPING)).collect();
        let totals: Vec<f32> = raters.iter().zip(&item_weights).map(|(&count, weight)| count as f32 * weight).collect();
        let mut tastes = Self {
            restorers: item_weights.iter().map(|weight| weight.powf(-RESTORED)).collect(),
            item_weights,
            user_weights,
            items: Vec::new(),
            users: Vec::new(),
            user_sizes: Vec::new(),
            mean_user_size: 0.0,
            typical: [0.0; TASTES],
            gram: Symmetric::zeros(TASTES),
            yardstick: raters[0] as f32 * mean_length.powf(YARDSTICK_BY_LENGTH),
        };
        tastes.pool(matrix, baseline);
        tastes.add_bots(raters, verdicts);
        for (blend, total) in tastes.items.iter().zip(totals) {
            tastes.gram.add_outer(1.0, blend);
            add_scaled(&mut tastes.typical, total / matrix.rating_count() as f32, blend);
        }
        (tastes.users, tastes.user_sizes) =
            (0..matrix.user_count() as u32).map(|user| tastes.project(matrix, baseline, user)).unzip();
        tastes.mean_user_size = tastes.user_sizes.iter().sum::<f32>() / user_count;
        tastes
    }

    /// The entries of `user`'s row of `A`.
    #[inline(always)]
    pub fn row<'a>(
        &'a self,
        matrix: &'a Matrix,
        baseline: &'a Baseline,
        user: u32,
    ) -> impl Iterator<Item = (usize, f32)> + 'a {
        let weight = self.user_weights[user as usize];
        baseline
            .keenness(user, matrix.row(user))
            .map(move |(item, keenness)| (item, keenness * weight * self.item_weights[item]))
    }

    fn pool(&mut self, matrix: &Matrix, baseline: &Baseline) {
        let stride = |ratings: usize| matrix.rating_count().div_ceil(ratings);
        let sample = |ratings: usize| (0..matrix.user_count() as u32).step_by(stride(ratings));
        let mut random = Pcg32::seed_from_u64(SEED);
        let mut guess = vec![[0.0; POOLED]; matrix.item_count()];
        for user in sample(GUESS_RATINGS) {
            let bits = random.next_u32();
            let signs: [f32; POOLED] = std::array::from_fn(|taste| if bits >> taste & 1 == 0 { 1.0 } else { -1.0 });
            self.row(matrix, baseline, user).for_each(|(item, entry)| add_scaled(&mut guess[item], entry, &signs));
        }

        let (mut items, mut gram) = (vec![[0.0; TASTES]; matrix.item_count()], Symmetric::zeros(POOLED));
        for user in sample(POOLED_RATINGS) {
            let mut weights = [0.0; POOLED];
            self.row(matrix, baseline, user).for_each(|(item, entry)| add_scaled(&mut weights, entry, &guess[item]));
            self.row(matrix, baseline, user).for_each(|(item, entry)| add_scaled(&mut items[item], entry, &weights));
            gram.add_outer(1.0, &weights);
        }
        // The small ridge is for data with fewer users than there are tastes.
        let ridge = gram.trace() * 1e-6 + 1e-12;
        let (orthonormal, unsampled) = (gram.factor(ridge), (stride(POOLED_RATINGS) as f32).sqrt());
        for blend in &mut items {
            orthonormal.whiten(&mut blend[..POOLED]);
            blend.iter_mut().for_each(|value| *value *= unsampled);
        }
        self.items = items;
    }

    fn add_bots(&mut self, raters: &[u32], verdicts: &[Verdicts]) {
        let mut sizes = [1e-12; BOTS];
        for (item, blend) in self.items.iter_mut().enumerate() {
            let fame = (raters[item] as f32 + 0.5).powf(BOT_FAME) * self.item_weights[item];
            add_scaled(&mut blend[POOLED..], fame, &verdicts[item][..ERAS.end]);
            sizes.iter_mut().zip(&blend[POOLED..]).for_each(|(size, value)| *size += value * value);
        }
        let factors: Verdicts = std::array::from_fn(|bot| {
            (self.yardstick * if GENRES.contains(&bot) { GENRE_BOT } else { ERA_BOT }).sqrt() / f32::sqrt(sizes[bot])
        });
        for blend in &mut self.items {
            blend[POOLED..].iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
        }
    }

    fn project(&self, matrix: &Matrix, baseline: &Baseline, user: u32) -> (Blend, f32) {
        let (mut blend, mut size) = ([0.0; TASTES], 0.0);
        for (item, entry) in self.row(matrix, baseline, user) {
            add_scaled(&mut blend, entry, &self.items[item]);
            size += entry * entry;
        }
        (blend, size)
    }
}
