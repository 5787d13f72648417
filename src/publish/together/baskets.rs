//! The weighted matrix `X` of baskets by items that pairs are counted in. A basket is an order, or else a whole history.
//!
//! ```text
//! x_bi ∝ strength_bi · √(lasting(age_bi) / (size_b + SIZE_PRIOR)^size_power)      mean x² = 1
//! ```

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rand::RngExt;
use rand::rngs::StdRng;

use super::clock::Clock;
use crate::Dataset;
use crate::publish::deal::levelled;
use crate::ratings::{Line, Matrix, Orders, VIEW};

/// Histories of this mean length or more are long enough for a regression to tell direct ties from shared causes.
const LONG_HISTORY: usize = 15;
/// The regression keeps a dense matrix, so it has only the most rated items.
const REGRESSED_ITEMS: usize = 3000;
/// A larger basket is sampled, and so are the people once there are more pairs than this to count.
const LARGEST_BASKET: usize = 400;
const MOST_PAIRS: f64 = 3e8;
const MOST_RATINGS: usize = 3_000_000;
/// Unless the file is exact, each of a person's items is left out with this chance. Every list then differs from one
/// file to the next, so a difference does not show who was added.
const DROPOUT: f64 = 0.125;
/// Without this a small order would weigh so much that its buyer showed.
const SIZE_PRIOR: f32 = 8.0;
/// The sales of so many average items are added to each item's, before its recent and lasting shares are compared.
const TREND_PRIOR: f32 = 1.0;

/// How lists are made from pairs: see [`weights`](super::weights).
#[derive(Clone, Copy, PartialEq)]
pub enum Estimator {
    Confidence,
    Regression,
}

/// All that is settled about a data set's baskets, before people are left out of them.
pub struct Recipe<'a> {
    pub data: &'a Dataset,
    orders: Cow<'a, Orders>,
    estimator: Estimator,
    clock: Option<Clock>,
    items: usize,
}

pub struct Baskets {
    pub estimator: Estimator,
    /// Each basket's owner, with one person's together, and its row of `X`.
    pub rows: Vec<(u32, Vec<(u32, f32)>)>,
    /// For each item, its recent share of sales over its lasting share.
    pub trends: Vec<f32>,
}

/// Decides by chance, but alike for all of one person's lines of one item.
#[derive(Clone, Copy)]
pub struct Lottery(u64);

impl Lottery {
    /// Whether a line is kept. With no `secret` all are. The longest histories would tip so many pairs over the number
    /// of people that they showed, so they are cut to one length, as in mixing.
    pub fn for_dropout<'a>(matrix: &'a Matrix, secret: Option<&mut StdRng>) -> impl Fn(&Line) -> bool + use<'a> {
        let lottery = secret.map(|random| Self(random.random()));
        let longest = matrix.row(levelled(matrix.user_count()) as u32).len() as f64;
        let chance = move |user: u32| (1.0 - DROPOUT) * (longest / matrix.row(user).len() as f64).min(1.0);
        move |line| lottery.is_none_or(|lottery| lottery.draw(line.user, line.item) < chance(line.user))
    }

    fn draw(self, user: u32, item: u32) -> f64 {
        FixedState::with_seed(self.0).hash_one((user, item)) as f64 / u64::MAX as f64
    }
}

impl<'a> Recipe<'a> {
    pub fn of(data: &'a Dataset) -> Self {
        let matrix = data.matrix();
        let is_long = matrix.rating_count() >= LONG_HISTORY * matrix.user_count();
        let regresses = is_long && !data.orders().is_some_and(Orders::are_numbered);
        let estimator = if regresses { Estimator::Regression } else { Estimator::Confidence };
        let rated = matrix.raters().partition_point(|&raters| raters > 0);
        let items = if regresses { rated.min(REGRESSED_ITEMS) } else { rated };
        let users = (0..matrix.user_count() as u32).step_by(matrix.rating_count().div_ceil(MOST_RATINGS));
        let orders = data.orders().map_or_else(|| Cow::Owned(data.rows_as_orders(users)), Cow::Borrowed);
        Self { data, clock: Clock::of(orders.lines(), rated), orders, estimator, items }
    }

    /// The baskets of the people who `are_present`.
    pub fn baskets(&self, are_present: &dyn Fn(u32) -> bool, secret: Option<&mut StdRng>) -> Baskets {
        let survives = Lottery::for_dropout(self.data.matrix(), secret);
        // Those who only looked were comparing alternatives, which is the opposite of going together.
        let has_deeds = self.data.scale().is_none() && self.orders.lines().iter().any(|line| line.strength > VIEW);
        let least = if has_deeds { VIEW } else { 0.0 };
        let counts = |line: &&Line| (line.item as usize) < self.items && line.strength > least;
        let size = |basket: &[Line]| basket.iter().filter(counts).count();
        let pairs: f64 = self.orders.baskets().map(|basket| size(basket).min(LARGEST_BASKET).pow(2) as f64).sum();
        let is_sampled = |user: u32| are_present(user) && Lottery(1).draw(user, 0) * pairs <= MOST_PAIRS;
        let size_power = if self.estimator == Estimator::Confidence { 0.75 } else { 0.25 };

        let (mut rows, mut sales) = (Vec::new(), vec![[0.0; 2]; self.items]);
        for basket in self.orders.baskets().filter(|basket| is_sampled(basket[0].user)) {
            let size = size(basket);
            let fits = |line: &&Line| Lottery(2).draw(line.user, line.item) * size as f64 <= LARGEST_BASKET as f64;
            let cell = |line: &Line| {
                let weight = line.strength.powi(2) / (size as f32 + SIZE_PRIOR).powf(size_power);
                let [recent, lasting] = self.clock.map_or([1.0; 2], |clock| [clock.recent(line), clock.lasting(line)]);
                let own = &mut sales[line.item as usize];
                *own = [own[0] + weight * recent, own[1] + weight * lasting];
                (line.item, (weight * lasting).sqrt())
            };
            let row: Vec<_> =
                basket.iter().filter(counts).filter(fits).filter(|line| survives(line)).map(cell).collect();
            rows.push((basket[0].user, row));
        }
        let totals = [0, 1].map(|kind| sales.iter().map(|own| own[kind]).sum::<f32>() + f32::MIN_POSITIVE);
        let scale = (rows.iter().map(|(_, row)| row.len()).sum::<usize>() as f32 / totals[1]).sqrt();
        rows.iter_mut().flat_map(|(_, row)| row).for_each(|(_, value)| *value *= scale);
        let share = |own: &[f32; 2], kind: usize| own[kind] / totals[kind] + TREND_PRIOR / self.items as f32;
        Baskets {
            estimator: self.estimator,
            rows,
            trends: sales.iter().map(|own| share(own, 0) / share(own, 1)).collect(),
        }
    }
}
