//! The items that can be rated, and ways to find them.

mod articles;
mod buckets;
mod hit;
mod item;
mod key;
mod matcher;
mod mentions;
mod search;
mod series;
mod title;
mod words;

use std::cmp::Ordering;
use std::sync::OnceLock;

pub(crate) use articles::without_article;
pub(crate) use buckets::Buckets;
pub(crate) use hit::Hit;
pub use hit::{FoundBy, SearchField};
pub use item::{Audience, ImdbId, Item, Related, names};
pub(crate) use item::{MAX_FIELDS, is_address};
pub(crate) use matcher::{Found, MAX_CANDIDATES, Matcher};
pub(crate) use series::series;
pub(crate) use title::Title;
pub(crate) use words::{plain, words_of};

use crate::order::order_by;
use crate::{ErrorCode, Result};

/// The items of a data set, by index.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    items: Vec<Item>,
    genres: Vec<String>,
    by_id: Vec<u32>,
    /// The [`id_key`] of each of those.
    id_keys: Vec<u64>,
    popularity: Vec<f32>,
    by_imdb: OnceLock<Vec<u32>>,
    search_index: OnceLock<search::Index>,
    plain_texts: OnceLock<Vec<String>>,
}

impl Catalog {
    /// A catalogue of `items`, whose ids all differ and whose genres are places in `genres`. Related items are
    /// places in `items`.
    pub fn new(items: Vec<Item>, genres: Vec<String>) -> Self {
        let mut by_id: Vec<u32> = (0..items.len() as u32).collect();
        by_id.sort_by(|&a, &b| compare_ids(&items[a as usize].id, &items[b as usize].id));
        Self::indexed(items, genres, by_id, &[])
    }

    /// The same, where the order of the ids is known, and perhaps each item's number of raters.
    #[inline(never)]
    pub(crate) fn indexed(items: Vec<Item>, genres: Vec<String>, by_id: Vec<u32>, raters: &[u32]) -> Self {
        let most = |(item, &raters): (&Item, &u32)| item.expected_popularity.unwrap_or(0.0).max(raters as f32);
        let popularity = items.iter().zip(raters).map(most).collect();
        let id_keys = by_id.iter().map(|&index| id_key(&items[index as usize].id)).collect();
        Self { items, genres, by_id, id_keys, popularity, ..Self::default() }
    }

    /// Whether the order that [`indexed`](Self::indexed) was given is that of the ids, with no id twice.
    #[inline(never)]
    pub(crate) fn has_rising_ids(&self) -> bool {
        self.by_id.is_sorted_by(|&a, &b| compare_ids(&self.item(a).id, &self.item(b).id).is_lt())
    }

    /// The items and the names of the genres.
    pub fn into_parts(self) -> (Vec<Item>, Vec<String>) {
        (self.items, self.genres)
    }

    /// The items that `keeps` passes, in their order, and the new place of each item. Relations to the others go.
    pub fn subset(&self, keeps: impl Fn(u32) -> bool) -> (Self, Vec<Option<u32>>) {
        let (mut items, mut places) = (Vec::new(), Vec::with_capacity(self.items.len()));
        for (at, item) in (0..).zip(&self.items) {
            places.push(keeps(at).then_some(items.len() as u32));
            items.extend(keeps(at).then(|| item.clone()));
        }
        for related in items.iter_mut().flat_map(Item::relations) {
            related.retain_mut(|other| places[other.item as usize].map(|place| other.item = place).is_some());
        }
        (Self::new(items, self.genres.clone()), places)
    }

    /// Every item.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The item at `index`.
    pub fn item(&self, index: u32) -> &Item {
        &self.items[index as usize]
    }

    /// The names of the genres, or of whatever categories the data has.
    pub fn genres(&self) -> &[String] {
        &self.genres
    }

    /// The place of the genre with this name, in any letter case.
    pub(crate) fn genre(&self, name: &str) -> Result<u16> {
        let known = &self.genres;
        let exact = known.iter().position(|genre| genre == name);
        let place = exact.or_else(|| known.iter().position(|genre| genre.eq_ignore_ascii_case(name.trim())));
        place.map(|place| place as u16).ok_or_else(|| {
            let choices = if known.is_empty() { "none".into() } else { known.join(", ") };
            ErrorCode::BadOption.because(format!("there is no genre \"{name}\"; the data has {choices}"))
        })
    }

    /// For each item, its number of raters or the number expected, whichever is more. Empty outside a data set.
    pub(crate) fn popularity(&self) -> &[f32] {
        &self.popularity
    }

    /// The items' indexes in order of id.
    pub fn by_id(&self) -> &[u32] {
        &self.by_id
    }

    /// For each item's old index, its new one, given the [`by_id`](Self::by_id) of two catalogues of the same items.
    pub(crate) fn renumbering(old_by_id: &[u32], new_by_id: &[u32]) -> Vec<u32> {
        let mut places = vec![0; old_by_id.len()];
        old_by_id.iter().zip(new_by_id).for_each(|(&old, &new)| places[old as usize] = new);
        places
    }

    /// The item with this id of the data's own or, failing that, with this IMDb id.
    pub fn find(&self, id: &str) -> Option<u32> {
        let key = id_key(id);
        let start = self.id_keys.partition_point(|&other| other < key);
        if id.len() <= KEYED_BYTES {
            // The key is the whole id.
            let own = self.by_id.get(start).copied().filter(|_| self.id_keys[start] == key);
            return own.or_else(|| self.find_imdb(id.parse().ok()?));
        }
        let by_id = &self.by_id[start..self.id_keys.partition_point(|&other| other <= key)];
        match by_id.binary_search_by(|&index| compare_ids(&self.item(index).id, id)) {
            Ok(at) => Some(by_id[at]),
            Err(_) => self.find_imdb(id.parse().ok()?),
        }
    }

    /// The first item with this IMDb id.
    pub fn find_imdb(&self, id: ImdbId) -> Option<u32> {
        let number = |index: u32| self.item(index).imdb.map_or(u32::MAX, |id| id.0);
        let by_imdb = self.by_imdb.get_or_init(|| order_by((0..self.items.len() as u32).map(number)));
        let &index = by_imdb.get(by_imdb.partition_point(|&index| number(index) < id.0))?;
        (self.item(index).imdb == Some(id)).then_some(index)
    }
}

/// The order of ids: shorter first, so that numbers sort as numbers although they are text.
fn compare_ids(a: &str, b: &str) -> Ordering {
    (a.len(), a).cmp(&(b.len(), b))
}

const KEYED_BYTES: usize = 7;

/// An id's length and first bytes, as a number that never falls in the order of ids. Searching these follows no pointers.
fn id_key(id: &str) -> u64 {
    let Ok(length) = u8::try_from(id.len()) else { return u64::MAX };
    (0..KEYED_BYTES)
        .fold(length.into(), |key: u64, at| key << 8 | u64::from(id.as_bytes().get(at).copied().unwrap_or(0)))
}
