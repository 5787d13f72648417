//! Every filter but RecTree.

use super::Algorithm;
use super::parts::{Group, Means, rows_of};
use super::settings::advice;
use crate::ratings::History;
use crate::scorer::Scorer;

struct Predicts<F>(F);

impl<F: Fn(&History, &[u32]) -> Vec<Option<f64>> + Send + Sync> Scorer for Predicts<F> {
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
        self.0(history, items)
    }
}

pub(super) const ALL: &[Algorithm] = &[
    Algorithm {
        name: "popavg",
        summary: "Each item's mean rating (1.5)",
        settings: &[],
        fit: |_, data| {
            let means = Means::of(&rows_of(data.matrix()).iter().map(|row| &**row).collect::<Vec<_>>());
            Box::new(Predicts(move |_: &History, items: &[u32]| items.iter().map(|&item| means.get(item)).collect()))
        },
    },
    Algorithm {
        name: "corrcf",
        summary: "GroupLens: everyone advises, weighed by Pearson's correlation (2.2.1)",
        settings: &[&advice("pearson", "deviation", "0")],
        fit: |settings, data| {
            let group = Group::new(&rows_of(data.matrix()).iter().map(|row| &**row).collect::<Vec<_>>());
            let (similarity, predictor) = (settings.similarity(data), settings.predictor(data));
            Box::new(Predicts(move |history: &History, items: &[u32]| {
                let weights = similarity.weights(&group, history.ratings(), history.member().map(|user| user as usize));
                predictor.predict(&group, weights, history.ratings(), items)
            }))
        },
    },
];
