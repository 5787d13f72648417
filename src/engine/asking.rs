//! Requests in words, and lists that are steered by examples or sorted by prediction.

use super::options::indexes;
use super::{Engine, RecommendOptions, Sort, Understanding};
use crate::linalg::{Scored, highest};
use crate::order::first_open;
use crate::rank::{Outlook, list, steering};
use crate::ratings::History;
use crate::scorer::Scorer;
use crate::{ErrorCode, Result};

/// How many items count as being like the examples, or as hidden gems, where something else then orders them.
const POOL: usize = 100;

impl Engine {
    /// The options that a request such as "a funny heist under two hours" means, and its words that mean nothing here.
    ///
    /// ```
    /// # use rectree::{DEFAULT_DATA, Engine, RecommendOptions};
    /// let engine = Engine::from_bytes(DEFAULT_DATA)?;
    /// let understood = engine.understand("a Korean thriller, nothing gory");
    /// let mut options = RecommendOptions::default();
    /// options.add(understood.options);
    /// let list = engine.recommend(&engine.history(&[])?, &options)?;
    /// assert_eq!(list[0].listing.language.as_deref(), Some("Korean"));
    /// # Ok::<(), rectree::Error>(())
    /// ```
    pub fn understand(&self, text: &str) -> Understanding {
        self.lexicon.understand(&self.data, text)
    }

    /// The items of `like` that the catalogue has.
    pub(super) fn examples(&self, options: &RecommendOptions) -> Vec<u32> {
        indexes(self.data.catalog(), &options.like).collect()
    }

    /// The default algorithm's list for everyone in `party`.
    pub(super) fn best(&self, party: &[Outlook], open: &[bool], options: &RecommendOptions) -> Vec<u32> {
        let (examples, discovery) = (self.examples(options), options.discovery as f32);
        let ranked = |count| match options.like.is_empty() {
            true => list(party, open, discovery, count),
            false => steering::like(party, &examples, open, discovery, count),
        };
        let ranked = |count| ranked(count).into_iter().map(Scored::place).collect();
        if options.sort == Sort::Best {
            return ranked(options.count);
        }
        let items =
            if options.like.is_empty() && discovery == 0.0 { first_open(open, usize::MAX) } else { ranked(POOL) };
        let predictions: Vec<_> = items.iter().map(|&item| steering::least_value(party, item)).collect();
        steering::by_prediction(&items, &predictions, options.count)
    }

    /// Another algorithm's list, each item with its prediction.
    pub(super) fn best_by(
        &self,
        scorer: &dyn Scorer,
        history: &History,
        open: &[bool],
        options: &RecommendOptions,
    ) -> Result<Vec<(u32, Option<f64>)>> {
        if options.discovery != 0.0 {
            return Err(ErrorCode::BadOption.because("only the default algorithm has a discovery setting"));
        }
        let items = first_open(&self.narrowed(open.to_vec(), options), usize::MAX);
        if options.sort == Sort::Best {
            return Ok(scorer
                .rank(history, &items, options.count)
                .iter()
                .map(|own| (own.item, own.prediction))
                .collect());
        }
        let values: Vec<_> = scorer.predict(history, &items).iter().map(|own| own.map(|value| value as f32)).collect();
        let items = steering::by_prediction(&items, &values, options.count);
        Ok(items.iter().copied().zip(scorer.predict(history, &items)).collect())
    }

    /// Of the `open` items, those most like the examples, if there are any.
    pub(super) fn narrowed(&self, mut open: Vec<bool>, options: &RecommendOptions) -> Vec<bool> {
        if !options.like.is_empty() {
            let likeness = steering::likeness(self.model(), &self.examples(options), &open);
            open.fill(false);
            highest(likeness).take(POOL).for_each(|item| open[item as usize] = true);
        }
        open
    }
}
