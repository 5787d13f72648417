//! Recommendations, for one person or several.

use super::options::rated_items;
use super::{
    Basis, Engine, Estimate, Listing, Prediction, Reason, RecommendOptions, Recommendation, SharedRecommendation,
};
use crate::model::Query;
use crate::rank::Outlook;
use crate::ratings::History;
use crate::{ErrorCode, Result};

impl Engine {
    /// The items to offer someone with this history, best first. None of them is rated or unavailable.
    pub fn recommend(&self, history: &History, options: &RecommendOptions) -> Result<Vec<Recommendation>> {
        let open = options.open(&self.data, &self.available, rated_items(history))?;
        let Some(scorer) = &self.other else {
            return Ok(self.listed(history, &Query::new(self.model(), history), &open, options));
        };
        let place = |(item, prediction)| self.place(history, item, self.held(prediction, None), Vec::new());
        Ok(self.best_by(&**scorer, history, &open, options)?.into_iter().map(place).collect())
    }

    /// The default algorithm's list if the visitor were advised by the cohort numbered `branch`, wherever they
    /// belong. It is for measuring what cohorts are worth.
    #[cfg(feature = "study")]
    pub fn recommend_in_branch(
        &self,
        history: &History,
        branch: usize,
        options: &RecommendOptions,
    ) -> Result<Vec<Recommendation>> {
        let open = options.open(&self.data, &self.available, rated_items(history))?;
        let mut query = Query::new(self.model(), history);
        query.panel = self.model().panel_towards(self.checked_branch(branch)?, history.ratings().len());
        Ok(self.listed(history, &query, &open, options))
    }

    fn listed(
        &self,
        history: &History,
        query: &Query,
        open: &[bool],
        options: &RecommendOptions,
    ) -> Vec<Recommendation> {
        let party = [Outlook::new(query)];
        self.explained(history, &party[0], &self.best(&party, open, options))
    }

    /// The `items` with their estimates and reasons.
    pub(super) fn explained(&self, history: &History, outlook: &Outlook, items: &[u32]) -> Vec<Recommendation> {
        let place = |(&item, shares)| {
            let estimate = self.estimate(outlook.query, outlook.regression(), Some(item));
            self.place(history, item, estimate, self.because(history, outlook, item, shares))
        };
        items.iter().zip(outlook.shares(items)).map(place).collect()
    }

    fn place(&self, history: &History, item: u32, estimate: Estimate, because: Vec<Reason>) -> Recommendation {
        let basis = if history.ratings().is_empty() { Basis::Favourite } else { Basis::Personal };
        Recommendation { listing: Listing::of(&self.data, item), estimate, basis, because }
    }

    /// One list for several people, by the default algorithm: items that interest them all, and that the least keen
    /// of them would still like. None of them has rated any.
    pub fn recommend_together(
        &self,
        histories: &[History],
        options: &RecommendOptions,
    ) -> Result<Vec<SharedRecommendation>> {
        if histories.is_empty() {
            return Err(ErrorCode::BadOption.because("a shared list needs at least one history"));
        }
        let open = options.open(&self.data, &self.available, histories.iter().flat_map(rated_items))?;
        let queries: Vec<Query> = histories.iter().map(|history| Query::new(self.model(), history)).collect();
        let party: Vec<Outlook> = queries.iter().map(Outlook::new).collect();
        let place = |item: u32| {
            let listing = Listing::of(&self.data, item);
            let of = |outlook: &Outlook| Prediction {
                item: listing.item.clone(),
                estimate: self.estimate(outlook.query, outlook.regression(), Some(item)),
            };
            SharedRecommendation { predictions: party.iter().map(of).collect(), listing }
        };
        Ok(self.best(&party, &open, options).into_iter().map(place).collect())
    }
}
