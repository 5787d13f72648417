//! Advisors that rate every item by one rule: a genre, an era, a constant, the item's average, its fame.

use std::cmp::Reverse;
use std::ops::Range;

use super::baseline::Baseline;
use super::vector::normalize;
use crate::Dataset;
use crate::catalog::Item;

pub const BOTS: usize = 32;
/// One bot for each of the commonest genres. An item's part here has a length of one, or is zero.
pub const GENRES: Range<usize> = 0..20;
/// One bot for each era, narrower for recent years. An item's part here has a length of one, or is zero.
pub const ERAS: Range<usize> = 20..29;
pub const CONSTANT: usize = 29;
pub const AVERAGE: usize = 30;
pub const FAME: usize = 31;

/// What each bot says of one item.
pub type Verdicts = [f32; BOTS];

pub fn verdicts(data: &Dataset, baseline: &Baseline) -> Vec<Verdicts> {
    let items = data.catalog().items();
    let genre_bots = genre_bots(items, data.catalog().genres().len());
    let eras = Eras::of(items);
    let raters = data.matrix().raters();
    let rated = &raters[..raters.partition_point(|&count| count > 0)];
    let mean_fame = rated.iter().map(|&count| fame(count)).sum::<f32>() / rated.len() as f32;
    let of = |(at, item): (usize, &Item)| {
        let mut verdicts = [0.0; BOTS];
        item.genres.iter().filter_map(|&genre| genre_bots[usize::from(genre)]).for_each(|bot| verdicts[bot] = 1.0);
        normalize(&mut verdicts[GENRES]);
        if let Some(year) = item.year {
            verdicts[ERAS].copy_from_slice(eras.of_year(year));
        }
        (verdicts[CONSTANT], verdicts[AVERAGE], verdicts[FAME]) =
            (1.0, baseline.items[at], fame(raters[at]) - mean_fame);
        verdicts
    };
    items.iter().enumerate().map(of).collect()
}

/// For each genre, its bot if it has one.
fn genre_bots(items: &[Item], genres: usize) -> Vec<Option<usize>> {
    let mut counts = vec![0_u32; genres];
    items.iter().flat_map(|item| &item.genres).for_each(|&genre| counts[usize::from(genre)] += 1);
    let mut commonest: Vec<(Reverse<u32>, usize)> = counts.into_iter().map(Reverse).zip(0..).collect();
    let mut bots = vec![None; genres];
    for bot in GENRES {
        let Some(at) = (0..commonest.len()).min_by_key(|&at| commonest[at]) else { break };
        bots[commonest.swap_remove(at).1] = Some(bot);
    }
    bots
}

/// What the fame bot says of an item with this many raters, but for a constant.
pub fn fame(raters: u32) -> f32 {
    (1.0 + raters as f32).ln()
}

/// The era bots' verdicts for each age, in years before the newest items.
struct Eras {
    newest: i16,
    by_age: Vec<[f32; ERAS.end - ERAS.start]>,
}

impl Eras {
    const OLDEST_AGE: usize = 150;
    /// The eras are evenly spaced in the logarithm of the age.
    const SPACING: f32 = 0.49;
    const WIDTH: f32 = 0.55;

    fn of(items: &[Item]) -> Self {
        // Taken from the better-known half, so that one mistyped year does not age everything else.
        let newest_of = |items: &[Item]| items.iter().filter_map(|item| item.year).max();
        let newest = newest_of(&items[..items.len().div_ceil(2)]).or(newest_of(items)).unwrap_or(0);
        let of_age = |age: usize| {
            let mut verdicts = std::array::from_fn(|era| {
                let distance = ((1.0 + age as f32 / 2.0).ln() - Self::SPACING * era as f32) / Self::WIDTH;
                (-distance * distance).exp()
            });
            // Far tails would become subnormal numbers in later products, which are slow.
            verdicts.iter_mut().filter(|verdict| **verdict < 0.01).for_each(|verdict| *verdict = 0.0);
            normalize(&mut verdicts);
            verdicts
        };
        Self { newest, by_age: (0..=Self::OLDEST_AGE).map(of_age).collect() }
    }

    fn of_year(&self, year: i16) -> &[f32] {
        &self.by_age[(self.newest.saturating_sub(year).max(0) as usize).min(Self::OLDEST_AGE)]
    }
}
