//! Choosing the users and items that help visitors most for a number of bytes.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::deal::{LEAST_NOISE, geometric};
use super::together::Together;
use super::{Packed, Tally, entries_of, rebuilt};
use crate::{Dataset, ErrorCode, Result};

/// The part of the budget that the catalogue gets, unless either it or the ratings need less.
const CATALOG_SHARE: f64 = 0.2;
/// Lists gain nothing from more bytes of ratings than these, so the catalogue gets the rest, up to this part of the budget.
const AMPLE_RATING_BYTES: f64 = 1.6e6;
const LARGEST_CATALOG_SHARE: f64 = 0.5;
/// Histories between these lengths say most for their bytes: a shorter one links few items, and a longer one is a
/// single opinion at a high price.
const SHORT_HISTORY: f64 = 15.0;
const LONG_HISTORY: f64 = 200.0;
/// How much more a brand-new item is worth than an old one with as many raters, and likewise a user of only such items.
const RECENT_ITEM_BOOST: f64 = 8.0;
const RECENT_USER_BOOST: f64 = 4.0;
/// How many sizes are tried, and how much of the budget a file must use to end the search.
const TRIALS: usize = 8;
const FULL_ENOUGH: f64 = 0.985;
/// A first guess at the bytes that a rating takes.
const RATING_BYTES: f64 = 0.9;
/// The sample that an item's cost in bytes is measured on.
const SAMPLE_ITEMS: usize = 2000;

/// Users and items, each from the most useful to the least.
pub(super) struct Ranking<'a> {
    data: &'a Dataset,
    together: &'a Together,
    users: Vec<u32>,
    /// For each item, its place among the items.
    item_places: Vec<usize>,
    /// So many of the first items must be kept.
    required: usize,
}

/// The largest part of the ranked data that `finish` turns into at most `budget` bytes.
pub(super) fn to_size(
    ranking: &Ranking,
    budget: usize,
    finish: &dyn Fn(Dataset) -> Result<Packed>,
    progress: &dyn Fn(f64),
) -> Result<Packed> {
    let whole = Tally::of(ranking.data);
    let item_bytes = ranking.item_bytes()?;
    // What a number of bytes is expected to buy. Each side gets whatever the other has no use for.
    let basket = |bytes: f64| {
        let share = (1.0 - AMPLE_RATING_BYTES / bytes).clamp(CATALOG_SHARE, LARGEST_CATALOG_SHARE);
        let for_items = (bytes * share).max(bytes - whole.ratings as f64 * RATING_BYTES);
        let items = ((for_items / item_bytes) as usize).clamp(ranking.required.max(1), whole.items);
        (items, ((bytes - items as f64 * item_bytes) / RATING_BYTES).ceil() as usize)
    };
    let everything = (whole.items + 1) as f64 * item_bytes + whole.ratings as f64 * RATING_BYTES;
    let (mut best, mut fits, mut overflows) = (None, 0.0_f64, f64::INFINITY);
    // The guesses are rough, so data that is anywhere near fitting is tried whole.
    let mut bytes = if everything < 2.0 * budget as f64 { everything } else { budget as f64 };
    // Halving past the usual trials reaches any budget that can be met at all.
    for trial in 0..5 * TRIALS {
        progress((trial as f64 / TRIALS as f64).min(1.0));
        let (items, ratings) = basket(bytes);
        let outcome = ranking.part(items, ratings).and_then(finish);
        let is_everything = items == whole.items && ratings >= whole.ratings;
        let size = match outcome {
            Ok(packed) => {
                let size = packed.bytes.len();
                let is_fuller = is_everything || best.as_ref().is_none_or(|best: &Packed| best.bytes.len() <= size);
                best = if size <= budget && is_fuller { Some(packed) } else { best };
                size
            }
            Err(error) if is_everything => return Err(error),
            // Too little to mix.
            Err(_) => budget / 2,
        };
        *(if size <= budget { &mut fits } else { &mut overflows }) = bytes;
        let is_full = size <= budget && (is_everything || size as f64 >= budget as f64 * FULL_ENOUGH);
        if is_full || (best.is_some() && trial + 1 >= TRIALS) {
            break;
        }
        let aimed = bytes * budget as f64 * (1.0 + FULL_ENOUGH) / 2.0 / size as f64;
        let is_promising = fits < aimed && aimed < overflows && trial < TRIALS / 2;
        bytes = if is_promising { aimed } else { ((fits + overflows) / 2.0).min(aimed.max(2.0 * bytes)) };
    }
    let least = if ranking.required > 0 { "the items that must be kept" } else { "any useful part of the data" };
    let fault = || format!("{budget} bytes are too few for {least}: give a larger size");
    let mut packed = best.ok_or_else(|| ErrorCode::BadOption.because(fault()))?;
    packed.report.cut = Some(std::mem::replace(&mut packed.report.source, whole)).filter(|&part| part != whole);
    Ok(packed)
}

impl<'a> Ranking<'a> {
    /// The items whose ids are in `keep` come first. With a `secret` generator, the order does not show that an item has
    /// gained a rater.
    pub fn of(data: &'a Dataset, keep: &[String], together: &'a Together, mut secret: Option<StdRng>) -> Self {
        let (matrix, recency) = (data.matrix(), recency(data));
        let worth = |(&raters, recency): (&f32, &f64)| {
            let noise = secret.as_mut().map_or(0, |random| geometric(LEAST_NOISE, random));
            (f64::from(raters + 1.0) + noise as f64) * (1.0 + RECENT_ITEM_BOOST * recency)
        };
        let worths: Vec<f64> = data.catalog().popularity().iter().zip(&recency).map(worth).collect();
        let mut items: Vec<usize> = (0..matrix.item_count()).collect();
        let mut is_required = vec![false; items.len()];
        keep.iter().filter_map(|id| data.catalog().find(id)).for_each(|item| is_required[item as usize] = true);
        items.sort_by(|&a, &b| is_required[b].cmp(&is_required[a]).then(worths[b].total_cmp(&worths[a])));
        let required = items.partition_point(|&item| is_required[item]);
        let mut item_places = vec![0; items.len()];
        items.iter().enumerate().for_each(|(place, &item)| item_places[item] = place);

        let mut random = Pcg64::seed_from_u64(secret.map_or(1, |mut random| random.random()));
        let mut users: Vec<(f64, u32)> = matrix
            .rows()
            .zip(0..)
            .map(|(row, user)| {
                let length = row.len() as f64;
                let fit = (length / SHORT_HISTORY).min(LONG_HISTORY / length).min(1.0);
                let freshness = row.cells().map(|(item, _)| recency[item]).sum::<f64>() / length;
                // A weighted draw without replacement, so that every kind of taste keeps a voice.
                (-(1.0 - random.random::<f64>()).ln() / (fit * (1.0 + RECENT_USER_BOOST * freshness)), user)
            })
            .collect();
        users.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { data, together, users: users.into_iter().map(|(_, user)| user).collect(), item_places, required }
    }

    /// The best `items` items, and the best users until they have given `ratings` ratings of those.
    fn part(&self, items: usize, ratings: usize) -> Result<Dataset> {
        let keeps = |item: usize| self.item_places[item] < items;
        let mut entries = Vec::new();
        for &user in &self.users {
            entries.extend(entries_of(user, self.data.matrix().row(user)).filter(|entry| keeps(entry.item as usize)));
            if entries.len() >= ratings.max(1) {
                break;
            }
        }
        let kept_raters = self.data.matrix().raters().iter().enumerate().filter(|&(item, _)| keeps(item));
        let share = entries.len() as f32 / kept_raters.map(|(_, &raters)| raters as usize).sum::<usize>() as f32;
        let mut part = rebuilt(self.data, entries, keeps)?;
        // An expected popularity counts users of the data, of whom fewer are left.
        part.edit_items(|_, item| {
            item.expected_popularity
                .iter_mut()
                .filter(|_| share < 1.0)
                .for_each(|raters| *raters = (*raters * share).ceil())
        });
        Ok(part)
    }

    fn item_bytes(&self) -> Result<f64> {
        let most_rated = self.item_places[0];
        let keeps = |item: usize| self.item_places[item] < SAMPLE_ITEMS || self.item_places[item] == most_rated;
        let one = self.data.matrix().entries().find(|entry| entry.item == 0);
        let mut sample = rebuilt(self.data, one.into_iter().collect(), keeps)?;
        self.together.give_to(&mut sample);
        let bytes = crate::format::sizes(&crate::format::write(&sample))?.catalog;
        // Beside its catalogue entry, an item has a count and a hint.
        Ok(bytes as f64 / sample.matrix().item_count() as f64 + 2.0)
    }
}

/// For each item, 1 if it is of the data's last year, falling to 0 with age. New items have had less time to be rated,
/// and are what visitors look for first.
fn recency(data: &Dataset) -> Vec<f64> {
    const HALF_LIFE_YEARS: f64 = 2.0;
    let items = data.catalog().items();
    let mut years: Vec<i16> = items.iter().filter_map(|item| item.year).collect();
    years.sort_unstable();
    // Not the very last, which may be a slip or an announcement.
    let last = years.get(years.len().saturating_sub(1 + years.len() / 500)).copied().unwrap_or(0);
    let age = |year: i16| (f64::from(last) - f64::from(year)).max(0.0);
    items.iter().map(|item| item.year.map_or(0.0, |year| (-age(year) / HALF_LIFE_YEARS).exp2())).collect()
}
