//! Recommendations, for one person or several.

use super::options::{places, rated_items};
use super::{Basis, Engine, Listing, Prediction, RecommendOptions, Recommendation, SharedRecommendation};
use crate::model::list::{Outlook, list};
use crate::model::visitor::Visitor;
use crate::ratings::History;
use crate::{ErrorCode, Result};

impl Engine {
    /// The items to offer someone with this history, best first. None of them is rated or unavailable.
    pub fn recommend(&self, history: &History, options: &RecommendOptions) -> Result<Vec<Recommendation>> {
        let open = options.open(self.data.catalog(), &self.available, rated_items(history))?;
        let basis = if history.ratings().is_empty() { Basis::Favourite } else { Basis::Personal };
        let place = |item, estimate, because| Recommendation {
            listing: Listing::of(&self.data, item),
            estimate,
            basis,
            because,
        };
        if let Some(scorer) = &self.other {
            if options.discovery != 0.0 {
                return Err(ErrorCode::BadOption.because("only the default algorithm has a discovery setting"));
            }
            let ranked = scorer.rank(history, &places(&open), options.count).into_iter();
            return Ok(ranked
                .map(|ranked| place(ranked.item, self.held(ranked.prediction, None), Vec::new()))
                .collect());
        }
        let visitor = Visitor::new(self.model(), history);
        let party = [Outlook::new(self.model(), &visitor)];
        let items = self.best(&party, &open, options);
        // In batches, so that a long list for a long history never holds every share at once.
        let shares = items.chunks(64).flat_map(|batch| party[0].interest.shares(batch));
        let explained = |(&item, shares)| {
            place(item, self.estimate(&party[0].liking, Some(item)), self.because(history, &visitor, shares))
        };
        Ok(items.iter().zip(shares).map(explained).collect())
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
        let open = options.open(self.data.catalog(), &self.available, histories.iter().flat_map(rated_items))?;
        let visitors: Vec<Visitor> = histories.iter().map(|history| Visitor::new(self.model(), history)).collect();
        let party: Vec<Outlook> = visitors.iter().map(|visitor| Outlook::new(self.model(), visitor)).collect();
        let place = |item: u32| {
            let listing = Listing::of(&self.data, item);
            let of = |outlook: &Outlook| Prediction {
                item: listing.item.clone(),
                estimate: self.estimate(&outlook.liking, Some(item)),
            };
            SharedRecommendation { predictions: party.iter().map(of).collect(), listing }
        };
        Ok(self.best(&party, &open, options).into_iter().map(place).collect())
    }

    fn best(&self, party: &[Outlook], open: &[bool], options: &RecommendOptions) -> Vec<u32> {
        list(self.model(), party, open, options.discovery as f32, options.count)
            .iter()
            .map(|scored| scored.place())
            .collect()
    }
}
