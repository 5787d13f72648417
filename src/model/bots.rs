//! Advisors that rate every item by one rule: a genre, an era, a constant, the item's average, its fame.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Dataset;
use crate::catalog::Item;
use crate::linalg::Block;
use crate::order::order_by;

/// One bot for each of the commonest genres. An item's part here has a length of one, or is zero.
pub const GENRES: Range<usize> = 0..20;
/// One bot for each era, narrower for recent years. An item's part here has a length of one, or is zero.
pub const ERAS: Range<usize> = 20..29;
pub const CONSTANT: usize = 29;
pub const AVERAGE: usize = 30;
pub const FAME: usize = 31;

/// Items of the same genres and year are of one kind, and the genre and era bots treat them alike.
pub struct Bots {
    /// What those bots say of each kind.
    pub kinds: Vec<Block>,
    pub kind_of: Vec<u32>,
    mean_fame: f32,
}

impl Bots {
    #[inline(never)]
    pub fn of(data: &Dataset) -> Self {
        let items = data.catalog().items();
        let (genre_bots, eras) = (genre_bots(items, data.catalog().genres().len()), Eras::of(items));
        // A bit for each genre's bot, and the age above those.
        let key = |item: &Item| {
            let bots = item.genres.iter().filter_map(|&genre| genre_bots[usize::from(genre)]);
            bots.fold((eras.age(item.year) as u32) << GENRES.end, |key, bot| key | 1 << bot)
        };
        let keys: Vec<u32> = items.iter().map(key).collect();
        let (mut kinds, mut kind_of) = (Vec::new(), vec![0; items.len()]);
        for kin in order_by(keys.iter().copied()).chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
            kin.iter().for_each(|&item| kind_of[item as usize] = kinds.len() as u32);
            let key = keys[kin[0] as usize];
            let (mut verdicts, genres) = (eras.by_age[key as usize >> GENRES.end], key % (1 << GENRES.end));
            let share = (genres.count_ones() as f32).sqrt().recip();
            GENRES.filter(|bot| genres >> bot & 1 == 1).for_each(|bot| verdicts[bot] = share);
            kinds.push(verdicts);
        }

        let raters = data.matrix().raters();
        let rated = &raters[..raters.partition_point(|&count| count > 0)];
        let fames = rated.chunk_by(u32::eq).map(|run| run.len() as f32 * fame(run[0]));
        Self { kinds, kind_of, mean_fame: fames.sum::<f32>() / rated.len() as f32 }
    }

    /// What the genre and era bots say of `item`.
    pub fn kind(&self, item: u32) -> &Block {
        &self.kinds[self.kind_of[item as usize] as usize]
    }

    /// What each bot says of `item`, which has this offset and this many raters.
    pub fn verdicts(&self, item: u32, offset: f32, raters: u32) -> Block {
        let mut verdicts = *self.kind(item);
        (verdicts[CONSTANT], verdicts[AVERAGE], verdicts[FAME]) = (1.0, offset, fame(raters) - self.mean_fame);
        verdicts
    }
}

/// For each genre, its bot if it has one.
#[inline(never)]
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

fn fame(raters: u32) -> f32 {
    (1.0 + raters as f32).ln()
}

/// The era bots' verdicts for each age, in years before the newest items, and last for an unknown one.
struct Eras {
    newest: i16,
    by_age: Vec<Block>,
}

impl Eras {
    const OLDEST_AGE: usize = 150;
    /// The eras are evenly spaced in the logarithm of the age.
    const SPACING: f32 = 0.49;
    const WIDTH: f32 = 0.55;
    /// In widths.
    const REACH: f32 = 2.15;

    #[inline(never)]
    fn of(items: &[Item]) -> Self {
        // Taken from the better-known half, so that one mistyped year does not age everything else.
        let newest_of = |items: &[Item]| items.iter().filter_map(|item| item.year).max();
        let newest = newest_of(&items[..items.len().div_ceil(2)]).or(newest_of(items)).unwrap_or(0);
        let mut by_age = vec![Block::ZERO; Self::OLDEST_AGE + 2];
        for (age, verdicts) in by_age[..=Self::OLDEST_AGE].iter_mut().enumerate() {
            let place = (1.0 + age as f32 / 2.0).ln();
            for (era, bot) in ERAS.enumerate() {
                let distance = (place - Self::SPACING * era as f32) / Self::WIDTH;
                // Far tails would become subnormal numbers in later products, which are slow.
                if distance.abs() < Self::REACH {
                    verdicts[bot] = (-distance * distance).exp();
                }
            }
            *verdicts = *verdicts * verdicts.inverse_length();
        }
        Self { newest, by_age }
    }

    fn age(&self, year: Option<i16>) -> usize {
        let age = |year: i16| (self.newest.saturating_sub(year).max(0) as usize).min(Self::OLDEST_AGE);
        year.map_or(Self::OLDEST_AGE + 1, age)
    }
}
