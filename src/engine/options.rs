//! What a query can ask for, and the candidates that it leaves.

use serde::Deserialize;

use crate::catalog::{Catalog, Item};
use crate::order::first_open;
use crate::ratings::History;
use crate::{ErrorCode, Result};

/// Which items a list may hold, and how many. Ids that the catalogue lacks are passed over.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct RecommendOptions {
    /// The length of the list: 10 by default. A longer list starts with the shorter one.
    pub count: usize,
    /// Items to leave out, such as those dismissed or seen.
    pub exclude: Vec<String>,
    /// Only these items, such as a watchlist.
    pub only: Option<Vec<String>>,
    /// Only items with all of these genres, in any letter case.
    pub genres: Vec<String>,
    /// No item with any of these genres.
    pub exclude_genres: Vec<String>,
    /// Only items of this year or later.
    pub from_year: Option<i32>,
    /// Only items of this year or earlier.
    pub to_year: Option<i32>,
    /// From -1 (crowd favourites) through 0 (the default) to 1 (hidden gems). For the default algorithm's lists only.
    pub discovery: f64,
}

impl Default for RecommendOptions {
    fn default() -> Self {
        Self {
            count: 10,
            exclude: Vec::new(),
            only: None,
            genres: Vec::new(),
            exclude_genres: Vec::new(),
            from_year: None,
            to_year: None,
            discovery: 0.0,
        }
    }
}

impl RecommendOptions {
    /// The items that are [`open`](Self::open), rising.
    pub(super) fn candidates(
        &self,
        catalog: &Catalog,
        allowed: &[bool],
        left_out: impl Iterator<Item = u32>,
    ) -> Result<Vec<u32>> {
        Ok(first_open(&self.open(catalog, allowed, left_out)?, usize::MAX))
    }

    /// For each item, whether it is `allowed`, passes, and is not `left_out`.
    pub(super) fn open(
        &self,
        catalog: &Catalog,
        allowed: &[bool],
        left_out: impl Iterator<Item = u32>,
    ) -> Result<Vec<bool>> {
        if !(-1.0..=1.0).contains(&self.discovery) {
            return Err(
                ErrorCode::BadOption.because(format!("discovery is {}, but must be from -1 to 1", self.discovery))
            );
        }
        let mut is_open = allowed.to_vec();
        if let Some(only) = &self.only {
            is_open.fill(false);
            indexes(catalog, only).for_each(|item| is_open[item as usize] = allowed[item as usize]);
        }
        left_out.chain(indexes(catalog, &self.exclude)).for_each(|item| is_open[item as usize] = false);

        let (required, refused) = (genres(catalog, &self.genres)?, genres(catalog, &self.exclude_genres)?);
        let has_years = self.from_year.is_some() || self.to_year.is_some();
        if has_years || !required.is_empty() || !refused.is_empty() {
            let years = self.from_year.unwrap_or(i32::MIN)..=self.to_year.unwrap_or(i32::MAX);
            let passes = |item: &Item| {
                required.iter().all(|genre| item.genres.contains(genre))
                    && !refused.iter().any(|genre| item.genres.contains(genre))
                    && (!has_years || item.year.is_some_and(|year| years.contains(&year.into())))
            };
            is_open.iter_mut().zip(catalog.items()).for_each(|(is_open, item)| *is_open = *is_open && passes(item));
        }
        Ok(is_open)
    }
}

pub(super) fn indexes<'a>(catalog: &'a Catalog, ids: &'a [String]) -> impl Iterator<Item = u32> + 'a {
    ids.iter().filter_map(|id| catalog.find(id))
}

pub(super) fn rated_items(history: &History) -> impl Iterator<Item = u32> + '_ {
    history.ratings().iter().map(|rated| rated.item)
}

fn genres(catalog: &Catalog, names: &[String]) -> Result<Vec<u16>> {
    let known = catalog.genres();
    let place = |name: &String| {
        let exact = known.iter().position(|genre| genre == name);
        let place = exact.or_else(|| known.iter().position(|genre| genre.eq_ignore_ascii_case(name.trim())));
        place.map(|place| place as u16).ok_or_else(|| {
            let choices = if known.is_empty() { "none".into() } else { known.join(", ") };
            ErrorCode::BadOption.because(format!("there is no genre \"{name}\"; the data has {choices}"))
        })
    };
    names.iter().map(place).collect()
}
