//! The items that can be rated, and ways to find them.

mod item;
#[cfg(feature = "files")]
mod matcher;
mod search;
#[cfg(feature = "files")]
mod title;
mod words;

use std::cmp::Ordering;
use std::sync::OnceLock;

pub use item::{ImdbId, Item};
#[cfg(feature = "files")]
pub(crate) use {matcher::Found, matcher::Matcher, title::Title};

use crate::order::order_by;

/// The items of a data set, by index.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    items: Vec<Item>,
    genres: Vec<String>,
    by_id: Vec<u32>,
    by_imdb: OnceLock<Vec<u32>>,
    search_index: OnceLock<search::Index>,
}

impl Catalog {
    /// A catalogue of `items`, whose ids all differ and whose genres are places in `genres`.
    pub fn new(items: Vec<Item>, genres: Vec<String>) -> Self {
        let mut by_id: Vec<u32> = (0..items.len() as u32).collect();
        by_id.sort_by(|&a, &b| compare_ids(&items[a as usize].id, &items[b as usize].id));
        Self::indexed(items, genres, by_id)
    }

    /// The same, where the order of the ids is known.
    pub(crate) fn indexed(items: Vec<Item>, genres: Vec<String>, by_id: Vec<u32>) -> Self {
        Self { items, genres, by_id, ..Self::default() }
    }

    /// The items and the names of the genres.
    pub fn into_parts(self) -> (Vec<Item>, Vec<String>) {
        (self.items, self.genres)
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

    /// The items' indexes in order of id.
    pub fn by_id(&self) -> &[u32] {
        &self.by_id
    }

    /// The item with this id of the data's own or, failing that, with this IMDb id.
    pub fn find(&self, id: &str) -> Option<u32> {
        let by_id = self.by_id();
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
pub fn compare_ids(a: &str, b: &str) -> Ordering {
    (a.len(), a).cmp(&(b.len(), b))
}
