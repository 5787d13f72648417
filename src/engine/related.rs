//! Lists that are about items and not about a visitor: alternatives, complements, and what is rising.

use serde::Deserialize;

use super::options::indexes;
use super::{Engine, Listing, RecommendOptions};
use crate::Result;
use crate::linalg::{Scored, highest};
use crate::model::Query;
use crate::rank::steering::likeness;
use crate::rank::{Outlook, list};
use crate::ratings::{History, LIKE, Rated};

/// How a list's items stand to the given ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Alternatives: what one might choose instead.
    #[default]
    Similar,
    /// Complements: what is bought or liked along with them.
    Together,
}

impl Engine {
    /// The available items most like `id`, and any others in `like`; none for an id that the catalogue lacks.
    pub fn similar(&self, id: &str, options: &RecommendOptions) -> Result<Vec<Listing>> {
        self.related(&[id.into()], Mode::Similar, options)
    }

    /// The available items that stand in this way to `ids` and to any in `like`; none if the catalogue has no such id.
    pub fn related(&self, ids: &[String], mode: Mode, options: &RecommendOptions) -> Result<Vec<Listing>> {
        let mut given: Vec<u32> = indexes(self.data.catalog(), ids).collect();
        let open = options.open(&self.data, &self.available, given.iter().copied())?;
        if given.is_empty() {
            return Ok(Vec::new());
        }
        given.extend(self.examples(options));
        Ok(self.listings(match mode {
            Mode::Similar => highest(likeness(self.model(), &given, &open)).take(options.count).collect(),
            Mode::Together => self.complements(&given, open, options.count),
        }))
    }

    /// The available items that are most wanted now, and more so than before. In data that says nothing of the present,
    /// they are the most popular.
    pub fn trending(&self, options: &RecommendOptions) -> Result<Vec<Listing>> {
        let open = self.narrowed(options.open(&self.data, &self.available, std::iter::empty())?, options);
        Ok(self.listings(
            highest(self.model().popularity.trends()).filter(|&item| open[item as usize]).take(options.count),
        ))
    }

    /// What is known to go with the `basket`, and then what its owners like, but for more of the same kind of product.
    fn complements(&self, basket: &[u32], mut open: Vec<bool>, count: usize) -> Vec<u32> {
        let (model, items) = (self.model(), self.data.catalog().items());
        let value = self.data.scale().map_or(LIKE, |scale| scale.max);
        let history = History::new(basket.iter().map(|&item| Rated { item, value }));
        let query = Query::new(model, &history);
        let mut found = Vec::new();
        if let Some(together) = model.together().filter(|_| self.data.scale().is_none()) {
            let scores = together.scores(&query.items, &query.votes.of_ratings);
            found.extend(highest(scores).filter(|&item| open[item as usize]).take(count));
            found.iter().for_each(|&item| open[item as usize] = false);
            for genres in basket.iter().map(|&item| &items[item as usize].genres).filter(|genres| !genres.is_empty()) {
                open.iter_mut().zip(items).for_each(|(is_open, other)| *is_open &= other.genres != *genres);
            }
        }
        if found.len() < count {
            found.extend(list(&[Outlook::new(&query)], &open, 0.0, count - found.len()).into_iter().map(Scored::place));
        }
        found
    }
}
