//! Filters in which a person's rated items advise on the others: the same parts, on the transposed ratings.

use std::borrow::Cow;

use super::Kept;
use crate::Dataset;
use crate::classic::Algorithm;
use crate::classic::parts::{Advice, Group, Predictor, Similarity, borrowed, mean_and_deviation, rows_of, transposed};
use crate::classic::settings::{Settings, advice};
use crate::ratings::{History, Rated};
use crate::scorer::Scorer;

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "ringo-items",
        "Ringo's artist-artist correlation (2.2.2)",
        &[&advice("pearson", "average", "0")],
        ByItem::fit,
    ),
    Algorithm::new(
        "item-knn",
        "A person's own ratings of the closest items (lecture, 2)",
        &[&advice("cosine", "average", "20")],
        ByItem::fit,
    ),
];

struct ByItem {
    columns: Vec<Vec<Rated>>,
    averages: Vec<f64>,
    group: Group,
    similarity: Similarity,
    predictor: Predictor,
    kept: Kept<f32>,
}

impl ByItem {
    fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
        // Items that nobody rated come last, and are left out.
        let rated = data.matrix().raters().partition_point(|&raters| raters > 0);
        let columns = transposed(&rows_of(data.matrix()), rated);
        Box::new(Self {
            averages: columns.iter().map(|column| mean_and_deviation(column).0).collect(),
            group: Group::new(&borrowed(&columns)),
            similarity: settings.similarity(data),
            predictor: settings.predictor(data),
            kept: Kept::new(rated),
            columns,
        })
    }

    /// The weight of `item` as an advisor on each item.
    fn weights(&self, item: usize) -> Cow<'_, [f32]> {
        self.kept.row(item, || {
            let weights = self.similarity.weights(&self.group, &self.columns[item], Some(item));
            weights.into_iter().map(|weight| self.predictor.admit(weight) as f32).collect()
        })
    }
}

impl Scorer for ByItem {
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
        let known = history.ratings().iter().filter(|rated| (rated.item as usize) < self.columns.len());
        let advisors: Vec<_> = known.map(|rated| (rated, self.weights(rated.item as usize))).collect();
        let answer = |item: usize| {
            let advice = advisors.iter().map(|(rated, weights)| Advice {
                weight: weights[item].into(),
                rating: rated.value,
                average: self.averages[rated.item as usize],
            });
            self.predictor.combine(*self.averages.get(item)?, advice)
        };
        items.iter().map(|&item| answer(item as usize)).collect()
    }
}
