//! Each item's and each user's blend of tastes: those that are pooled from everyone's viewing, then the genre and era
//! bots'.

use super::baseline::Baseline;
use super::bots::{Bots, GENRES};
use super::viewing::Viewing;
use crate::linalg::Range;
use crate::linalg::Square;
use crate::linalg::{Block, dots, multiply, raise};
use crate::ratings::Matrix;

/// Each bot's squared length in yardsticks, and how it prefers its better-known items. Half as strong a genre bot scores
/// up to 1% more in nDCG, but then five westerns bring mostly famous films of other kinds.
const GENRE_BOT: f32 = 1.3;
const ERA_BOT: f32 = 0.6;
const BOT_FAME: f32 = 0.75;
/// The power of the mean history's length in the yardstick: the longer histories are, the less of one a visitor shows.
const YARDSTICK_BY_LENGTH: f32 = 0.34;
/// Added to the squared length of an item's tastes, in raters, so that a few of them give it little direction.
const DIRECTION_PRIOR: f32 = 0.1;
/// The power of an item's weight that is taken out of a score again. What stays in makes lists less alike.
const RESTORED: f32 = 0.75;
/// The power by which a score falls with how much of the item's viewing the tastes hold. Such items score too easily.
const FAVOURED: f32 = 0.15;

/// How much something has of each pooled taste, and of each bot's.
pub type Blend = [Block; 2];

pub struct Tastes {
    /// Each item in each pooled taste.
    pub pooled: Vec<Block>,
    /// What turns that into a direction, of a length below one.
    pub unit_factors: Vec<f32>,
    /// Each kind of item in each bot's taste.
    kinds: Vec<Block>,
    /// Each item's kind, and what the kind's blend is multiplied by for it.
    renown: Vec<(u32, f32)>,
    /// What turns an item's entry back into a score.
    pub restorers: Vec<f32>,
    /// Each user's row of `A`, multiplied by `pooled`.
    pub users: Vec<Block>,
    /// The squared length of each user's row of `A`.
    pub user_sizes: Vec<f32>,
    pub mean_user_size: f32,
    pub range: Range,
    /// The blend of one rating drawn at random.
    pub typical: Blend,
    /// The tastes' products with each other.
    pub gram: Square,
    /// The unit of ridges and bots, which grows with the data as the noise in `A`'s products does.
    pub yardstick: f32,
}

impl Tastes {
    #[inline(never)]
    pub fn fit(matrix: &Matrix, baseline: &Baseline, viewing: &Viewing, bots: &Bots) -> Self {
        let (raters, user_count, rating_count) = (matrix.raters(), matrix.user_count(), matrix.rating_count() as f32);
        let (range, pooled) = Range::find(&(matrix, baseline, viewing));
        let (users, user_sizes): (Vec<Block>, Vec<f32>) =
            (0..user_count as u32).map(|user| viewing.row(matrix, baseline, user).gather(&pooled)).unzip();
        let yardstick = raters[0] as f32 * (rating_count / user_count as f32).powf(YARDSTICK_BY_LENGTH);
        let (kinds, renown) = bot_tastes(bots, raters, viewing, yardstick);
        let (unit_factors, restorers) = item_factors(&pooled, raters, viewing);
        let mut tastes = Self {
            pooled,
            unit_factors,
            kinds,
            renown,
            restorers,
            users,
            mean_user_size: user_sizes.iter().sum::<f32>() / user_count as f32,
            user_sizes,
            range,
            typical: [Block::ZERO; 2],
            gram: Square::zeros(0),
            yardstick,
        };
        let chances = raters.iter().zip(&viewing.item_weights).map(|(&count, weight)| count as f32 * weight);
        tastes.typical = tastes.blend_of(&chances.map(|chance| chance / rating_count).collect::<Vec<_>>());
        tastes.gram = Square::sum_of_outers((0..raters.len()).map(|item| tastes.blend(item as u32)));
        tastes
    }

    pub fn blend(&self, item: u32) -> Blend {
        let (kind, renown) = self.renown[item as usize];
        [self.pooled[item as usize], self.kinds[kind as usize] * renown]
    }

    /// The sum of the first items' blends, each times its amount.
    #[inline(never)]
    pub fn blend_of(&self, amounts: &[f32]) -> Blend {
        let (mut pooled, mut bots) = (Block::ZERO, Block::ZERO);
        amounts.iter().zip(&self.pooled).for_each(|(&amount, item)| pooled.add(amount, item));
        for (amount, &(kind, renown)) in amounts.iter().zip(&self.renown) {
            bots.add(amount * renown, &self.kinds[kind as usize]);
        }
        [pooled, bots]
    }

    /// The product of each item's blend with `weights`.
    pub fn products(&self, items: &[u32], weights: &Blend) -> impl Iterator<Item = f32> {
        let by_users = dots(&self.pooled, items.iter().copied(), &weights[0]);
        let by_bots = dots(&self.kinds, items.iter().map(|&item| self.renown[item as usize].0), &weights[1]);
        let sum = |((by_users, by_bots), &item): ((f32, f32), &u32)| by_users + by_bots * self.renown[item as usize].1;
        by_users.into_iter().zip(by_bots).zip(items).map(sum)
    }
}

/// What gives an item's `pooled` tastes, which have this `weight`, a length below one.
pub fn unit_factor(pooled: &Block, weight: f32) -> f32 {
    (pooled.dot(pooled) + DIRECTION_PRIOR * weight * weight).sqrt().recip()
}

/// [`Tastes::kinds`] and [`Tastes::renown`].
#[inline(never)]
fn bot_tastes(bots: &Bots, raters: &[u32], viewing: &Viewing, yardstick: f32) -> (Vec<Block>, Vec<(u32, f32)>) {
    let mut renown: Vec<f32> = raters.iter().map(|&count| count as f32 + 0.5).collect();
    raise(&mut renown, BOT_FAME);
    multiply(&mut renown, &viewing.item_weights);
    let (mut kind_sizes, mut sizes) = (vec![0.0; bots.kinds.len()], Block::ZERO);
    bots.kind_of.iter().zip(&renown).for_each(|(&kind, renown)| kind_sizes[kind as usize] += renown * renown);
    bots.kinds.iter().zip(kind_sizes).for_each(|(kind, size)| sizes.add(size, &kind.times(kind)));
    let strength = |bot| yardstick * if GENRES.contains(&bot) { GENRE_BOT } else { ERA_BOT };
    let factors = Block::from_fn(|bot| strength(bot).sqrt() / (sizes[bot] + 1e-12).sqrt());
    (bots.kinds.iter().map(|kind| kind.times(&factors)).collect(), bots.kind_of.iter().copied().zip(renown).collect())
}

/// [`Tastes::unit_factors`] and [`Tastes::restorers`].
#[inline(never)]
fn item_factors(pooled: &[Block], raters: &[u32], viewing: &Viewing) -> (Vec<f32>, Vec<f32>) {
    let weights = &viewing.item_weights;
    let units: Vec<f32> = pooled.iter().zip(weights).map(|(pooled, &weight)| unit_factor(pooled, weight)).collect();
    let unheld = |item: usize| (raters[item] as f32 + 1.0) * (units[item] * weights[item]).powi(2);
    let (mut restorers, mut handicaps) = (weights.clone(), (0..units.len()).map(unheld).collect::<Vec<_>>());
    raise(&mut restorers, -RESTORED);
    raise(&mut handicaps, FAVOURED);
    multiply(&mut restorers, &handicaps);
    (units, restorers)
}
