//! What a query can ask for, and the candidates that it leaves.

use serde::Deserialize;

use super::{Condition, Sort, Term, Wish};
use crate::catalog::Catalog;
use crate::order::first_open;
use crate::ratings::History;
use crate::{Dataset, ErrorCode, Result};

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
    /// Only items that meet all of these.
    pub conditions: Vec<Condition>,
    /// Items that the list should be like, and that are left out of it. If the catalogue has none of them, it is empty.
    pub like: Vec<String>,
    /// The order of recommendations. With `like` or `discovery`, the first hundred of that list are what is sorted.
    pub sort: Sort,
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
            conditions: Vec::new(),
            like: Vec::new(),
            sort: Sort::Best,
        }
    }
}

impl RecommendOptions {
    /// Adds what a request asks for: see [`Engine::understand`](super::Engine::understand).
    pub fn add(&mut self, wish: Wish) {
        self.conditions.extend(wish.conditions);
        self.like.extend(wish.like);
        self.sort = wish.sort.unwrap_or(self.sort);
        self.discovery = wish.discovery.unwrap_or(self.discovery);
    }

    /// The items that are [`open`](Self::open), rising.
    pub(super) fn candidates(
        &self,
        data: &Dataset,
        allowed: &[bool],
        left_out: impl Iterator<Item = u32>,
    ) -> Result<Vec<u32>> {
        Ok(first_open(&self.open(data, allowed, left_out)?, usize::MAX))
    }

    /// For each item, whether it is `allowed`, passes, and is not `left_out`.
    pub(super) fn open(
        &self,
        data: &Dataset,
        allowed: &[bool],
        left_out: impl Iterator<Item = u32>,
    ) -> Result<Vec<bool>> {
        if !(-1.0..=1.0).contains(&self.discovery) {
            return Err(
                ErrorCode::BadOption.because(format!("discovery is {}, but must be from -1 to 1", self.discovery))
            );
        }
        if self.sort == Sort::Predicted && data.scale().is_none() {
            return Err(ErrorCode::BadOption.because("positive-only data has no predicted ratings to sort by"));
        }
        let (catalog, mut is_open) = (data.catalog(), allowed.to_vec());
        if let Some(only) = &self.only {
            is_open.fill(false);
            indexes(catalog, only).for_each(|item| is_open[item as usize] = allowed[item as usize]);
        }
        let named = indexes(catalog, &self.exclude).chain(indexes(catalog, &self.like));
        left_out.chain(named).for_each(|item| is_open[item as usize] = false);

        let genre = |name: &String| Term::Genre(name.clone());
        let years = [self.from_year, self.to_year].map(|year| year.map(f64::from));
        let mut shorthands: Vec<_> = self.genres.iter().map(|name| Condition::AnyOf(vec![genre(name)])).collect();
        shorthands.extend(self.exclude_genres.iter().map(|name| Condition::NoneOf(vec![genre(name)])));
        shorthands.extend((years != [None; 2]).then(|| Condition::AnyOf(vec![Term::Year(years)])));
        for condition in shorthands.iter().chain(&self.conditions) {
            condition.narrow(data, &mut is_open)?;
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
