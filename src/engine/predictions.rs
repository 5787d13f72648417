//! Predicted ratings, the reasons for them, and how far to trust them.

use super::{Accuracy, Engine, Estimate, Explanation, Prediction};
use crate::linalg::descending;
use crate::model::Query;
use crate::model::score::rating::Regression;
use crate::rank::Outlook;
use crate::ratings::{History, Rated};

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
            let query = Query::new(self.model(), history);
            let regression = self.data.scale().map(|_| query.regression());
            items.iter().map(|&item| self.estimate(&query, regression.as_ref(), item)).collect()
        };
        ids.iter().zip(estimates).map(|(id, estimate)| Prediction { item: id.as_ref().into(), estimate }).collect()
    }

    /// The default algorithm's prediction for `id`, with what each rating did to it.
    pub fn explain(&self, history: &History, id: &str) -> Explanation {
        let (model, item) = (self.model(), self.data.catalog().find(id));
        let query = Query::new(model, history);
        let outlook = Outlook::new(&query);
        let prediction = Prediction { item: id.into(), estimate: self.estimate(&query, outlook.regression(), item) };
        let Some(item) = item else {
            return Explanation {
                prediction,
                baseline: None,
                shares: Vec::new(),
                because: Vec::new(),
                low: false,
                against: Vec::new(),
            };
        };

        let baseline = model.prediction(model.biases.items[item as usize]);
        let shares = outlook.regression().map_or_else(Vec::new, |regression| regression.shares(item));
        let largest_first = descending(shares.iter().map(|share| share.abs().max(f32::MIN_POSITIVE)).collect());
        let reason = |at: usize| self.reason(history.ratings()[at], model.biases.distance(shares[at]));
        let low = outlook.is_low(item);
        let against = if low { self.against(history, &query, item, &shares) } else { Vec::new() };
        let listed = largest_first.map(|share| reason(share.place() as usize)).collect();
        let because = self.because(history, &outlook, item, outlook.shares(&[item]).pop().unwrap_or_default());
        Explanation { prediction, baseline, shares: listed, because, low, against }
    }

    /// How well the default algorithm predicts each of the visitor's ratings from the others. `None` with fewer than
    /// two ratings, and for positive-only data.
    pub fn accuracy(&self, history: &History) -> Option<Accuracy> {
        let (model, ratings) = (self.model(), history.ratings());
        let scale = self.data.scale().filter(|_| ratings.len() > 1)?;
        let error = |values: Vec<f32>| {
            let error_of =
                |(rated, value): (&Rated, f32)| (scale.clamp(model.biases.rating(value)) - rated.value).abs();
            ratings.iter().zip(values).map(error_of).sum::<f64>() / ratings.len() as f64
        };
        Some(Accuracy {
            count: ratings.len(),
            error: error(Query::new(model, history).left_out_values()),
            crowd_error: error(ratings.iter().map(|rated| model.biases.items[rated.item as usize]).collect()),
        })
    }

    pub(super) fn estimate(&self, query: &Query, regression: Option<&Regression>, item: Option<u32>) -> Estimate {
        let Some(regression) = regression else { return Estimate::default() };
        let value = item.map_or_else(|| query.unlisted_value(regression), |item| regression.value(item));
        let biases = &self.model().biases;
        self.held(Some(biases.rating(value)), Some(biases.distance(query.half_range(regression, item))))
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
}
