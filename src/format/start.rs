//! Choosing a file's start: a small data set of its own, which can answer while the rest is on its way.
//!
//! It has the best known items, and a sample of the users with all their ratings of those.

use super::write_without_start;
use crate::Dataset;
use crate::catalog::{Catalog, Item};
use crate::order::order_by;
use crate::ratings::{Entry, GRADES, Rated, Row};

/// The most bytes in a start.
pub const MAX_START_BYTES: usize = 130_000;
/// How a start spends its room, where the data has ratings enough.
const RATINGS_FOR_EACH_ITEM: usize = 100;
/// It repeats so many of the items that go with each.
const TOGETHER: usize = 5;
/// How many sizes are tried, and how much of its room a start must use to end the search.
const TRIALS: usize = 8;
const FULL_ENOUGH: f64 = 0.98;

pub(super) struct Start {
    pub bytes: Vec<u8>,
    /// For each item of the whole, whether the start has it.
    pub has_item: Vec<bool>,
    /// For each of the start's users, their number in the whole.
    pub users: Vec<u32>,
}

impl Start {
    /// The largest that fits. `None` if none does, or the data has more different ratings than a cell can hold.
    pub fn of(data: &Dataset) -> Option<Self> {
        if data.matrix().values().len() > GRADES {
            return None;
        }
        let best_known = order_by(data.catalog().popularity().iter().map(|raters| !raters.to_bits()));
        let (mut best, mut items) = (None::<Self>, 1000.0_f64);
        for _ in 0..TRIALS {
            let Some(start) = Self::with(data, &best_known, items as usize) else { break };
            let fullness = start.bytes.len() as f64 / MAX_START_BYTES as f64;
            if fullness <= 1.0 && best.as_ref().is_none_or(|best| best.bytes.len() < start.bytes.len()) {
                best = Some(start);
            }
            if (FULL_ENOUGH..=1.0).contains(&fullness) {
                break;
            }
            items *= (1.0 + FULL_ENOUGH) / 2.0 / fullness;
        }
        best
    }

    /// A start with `count` of the `best_known` items, if there are so many. `None` if nobody rated two of them.
    fn with(data: &Dataset, best_known: &[u32], count: usize) -> Option<Self> {
        let (matrix, mut has_item) = (data.matrix(), vec![false; best_known.len()]);
        best_known.iter().take(count).for_each(|&item| has_item[item as usize] = true);
        let (catalog, places) = data.catalog().subset(|item| has_item[item as usize]);
        let length = |row: Row| row.graded.iter().filter(|cell| has_item[cell.item()]).count();
        let lengths: Vec<usize> = matrix.rows().map(length).collect();
        // One item says nothing of which go together.
        let eligible = || (0..).zip(&lengths).filter(|&(_, &length)| length > 1);
        let total: usize = eligible().map(|(_, length)| length).sum();
        let share = ((count * RATINGS_FOR_EACH_ITEM) as f64 / total as f64).min(1.0);

        // Users run from the longest history to the shortest, so evenly spaced ones have all lengths.
        let (mut entries, mut due) = (Vec::new(), 0.0);
        for (user, _) in eligible() {
            due += share;
            if due >= 1.0 {
                due -= 1.0;
                let entry = |Rated { item, value }| Some(Entry { user, item: places[item as usize]?, value });
                entries.extend(matrix.row(user).iter().filter_map(entry));
            }
        }
        let (items, genres) = catalog.into_parts();
        let mut items: Vec<Item> = items.into_iter().map(abridged).collect();
        // An expected popularity counts users of the data, of whom fewer are left.
        let expected = items.iter_mut().flat_map(|item| &mut item.expected_popularity).filter(|_| share < 1.0);
        expected.for_each(|raters| *raters = (*raters * share as f32).ceil());
        let (small, users) =
            Dataset::new(data.about.clone(), data.scale(), Catalog::new(items, genres), entries).ok()?;
        Some(Self { bytes: write_without_start(&Dataset { tuning: data.tuning.clone(), ..small }), has_item, users })
    }
}

/// What a start holds of an item: all of its columns in `ITEM`, and what else it takes to rank it and list it.
fn abridged(item: Item) -> Item {
    let Item { id, title, aliases, year, genres, imdb, tmdb, creator, link, image, available, .. } = item;
    let Item { tags, minutes, language, audience, price, related, expected_rating, expected_popularity, .. } = item;
    let listed = Item { title, aliases, year, genres, imdb, tmdb, creator, link, image, available, ..Item::bare(id) };
    let together = item.together.into_iter().take(TOGETHER).collect();
    Item { tags, minutes, language, audience, price, related, together, expected_rating, expected_popularity, ..listed }
}

/// The items without the facts and images that the start has given.
pub(super) fn untold(items: &[Item], has_item: &[bool]) -> Vec<Item> {
    let untold = |(item, &is_told): (&Item, &bool)| {
        if is_told { Item { cast: item.cast.clone(), ..Item::bare("") } } else { item.clone() }
    };
    items.iter().zip(has_item).map(untold).collect()
}
