//! Predicted ratings, the reasons for them, and how far to trust them.

use super::{Accuracy, Engine, Estimate, Explanation, Prediction, Reason};
use crate::model::list::Outlook;
use crate::model::rating::{Liking, left_out_values};
use crate::model::reasons;
use crate::model::visitor::Visitor;
use crate::ratings::{History, Rated};
use crate::scorer::{Ranked, best};

/// How many liked items a recommendation names. A later one must pull at least this part as hard as the first.
const REASONS: usize = 2;
const WEAKEST_REASON: f64 = 0.25;

impl Engine {
    /// The rating expected for each of `ids`, in order. The default algorithm answers even for an unknown id.
    pub fn predict(&self, history: &History, ids: &[impl AsRef<str>]) -> Vec<Prediction> {
        let items: Vec<Option<u32>> = ids.iter().map(|id| self.data.catalog().find(id.as_ref())).collect();
        let estimates: Vec<Estimate> = if let Some(scorer) = &self.other {
            let listed: Vec<u32> = items.iter().flatten().copied().collect();
            let unlisted = if listed.len() < items.len() { scorer.predict_unlisted(history) } else { None };
            let mut listed = scorer.predict(history, &listed).into_iter();
            items
                .iter()
                .map(|item| self.held(if item.is_some() { listed.next().flatten() } else { unlisted }, None))
                .collect()
        } else {
            let visitor = Visitor::new(self.model(), history);
            let liking = Liking::fit(self.model(), &visitor);
            items.iter().map(|&item| self.estimate(&liking, item)).collect()
        };
        ids.iter().zip(estimates).map(|(id, estimate)| Prediction { item: id.as_ref().into(), estimate }).collect()
    }

    /// The default algorithm's prediction for `id`, with what each rating did to it.
    pub fn explain(&self, history: &History, id: &str) -> Explanation {
        let (model, item) = (self.model(), self.data.catalog().find(id));
        let visitor = Visitor::new(model, history);
        let Outlook { liking, interest, .. } = Outlook::new(model, &visitor);
        let prediction = Prediction { item: id.into(), estimate: self.estimate(&liking, item) };
        let Some(item) = item else {
            return Explanation { prediction, baseline: None, shares: Vec::new(), because: Vec::new() };
        };

        let baseline = model.prediction(model.baseline.items[item as usize]);
        let shares = if baseline.is_some() { liking.shares(item) } else { Vec::new() };
        let largest_first = strongest(shares.iter().map(|share| share.abs()), shares.len());
        let reason = |at: usize| self.reason(history.ratings()[at], model.baseline.distance(shares[at]));
        let shares = largest_first.map(|(at, _)| reason(at)).collect();
        let mut pulls = reasons::shares(model, &visitor, &interest, &[item]).next().unwrap_or_default();
        // A rated item would always be its own best reason.
        if let Ok(own) = visitor.items.binary_search(&item) {
            pulls[own] = 0.0;
        }
        Explanation { prediction, baseline, shares, because: self.because(history, &visitor, pulls) }
    }

    /// How well the default algorithm predicts each of the visitor's ratings from the others. `None` with fewer than
    /// two ratings, and for positive-only data.
    pub fn accuracy(&self, history: &History) -> Option<Accuracy> {
        let (model, ratings) = (self.model(), history.ratings());
        let scale = self.data.scale().filter(|_| ratings.len() > 1)?;
        let error = |values: Vec<f32>| {
            let error_of =
                |(rated, value): (&Rated, f32)| (scale.clamp(model.baseline.rating(value)) - rated.value).abs();
            ratings.iter().zip(values).map(error_of).sum::<f64>() / ratings.len() as f64
        };
        Some(Accuracy {
            count: ratings.len(),
            error: error(left_out_values(model, &Visitor::new(model, history))),
            crowd_error: error(ratings.iter().map(|rated| model.baseline.items[rated.item as usize]).collect()),
        })
    }

    pub(super) fn estimate(&self, liking: &Liking, item: Option<u32>) -> Estimate {
        let value = item.map_or_else(|| liking.unlisted_value(), |item| liking.value(item));
        self.held(self.model().prediction(value), Some(self.model().baseline.distance(liking.half_range(item))))
    }

    /// A raw prediction and its range, held to the scale.
    pub(super) fn held(&self, prediction: Option<f64>, half_range: Option<f64>) -> Estimate {
        let Some((scale, raw)) = self.data.scale().zip(prediction) else { return Estimate::default() };
        let shown = scale.clamp(raw);
        Estimate {
            prediction: Some(shown),
            range: half_range.map(|half| [shown - half, shown + half].map(|end| scale.clamp(end))),
        }
    }

    /// The liked items with the largest of `pulls`, which are the ratings' shares of an item's interest.
    pub(super) fn because(&self, history: &History, visitor: &Visitor, pulls: Vec<f32>) -> Vec<Reason> {
        let total: f32 = pulls.iter().filter(|&&pull| pull > 0.0).sum();
        let of_liked = pulls
            .iter()
            .zip(&visitor.values)
            .map(|(&pull, &value)| if value >= 0.0 && pull > 0.0 { pull / total } else { 0.0 });
        let mut reasons: Vec<Reason> =
            strongest(of_liked, REASONS).map(|(at, part)| self.reason(history.ratings()[at], part)).collect();
        let first = reasons.first().map_or(0.0, |reason| reason.share);
        reasons.retain(|reason| reason.share > WEAKEST_REASON * first);
        reasons
    }

    fn reason(&self, rated: Rated, share: f64) -> Reason {
        let item = self.data.catalog().item(rated.item);
        Reason {
            item: item.id.clone(),
            title: item.name().into(),
            rating: self.data.scale().map(|_| rated.value),
            share,
        }
    }
}

/// The places and sizes of the `count` largest of `sizes`.
fn strongest(sizes: impl Iterator<Item = f32>, count: usize) -> impl Iterator<Item = (usize, f64)> {
    let scored = (0..).zip(sizes).map(|(item, size)| Ranked { item, score: size.into(), prediction: None });
    best(scored, count).into_iter().map(|ranked| (ranked.item as usize, ranked.score))
}
