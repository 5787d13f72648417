//! The one interface that every algorithm has.

use crate::ratings::History;

/// An item's place in a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    /// The item's index.
    pub item: u32,
    /// What the list is sorted by: finite, and higher is better. It means nothing across algorithms.
    pub score: f64,
    /// The rating that the algorithm expects, as [`Scorer::predict`] gives it.
    pub prediction: Option<f64>,
}

/// An algorithm fitted to a data set. A query is a bare history, and no query changes the answer to another.
pub trait Scorer: Send + Sync {
    /// The rating expected for each of `items`: finite, and not yet held to the scale. `None` where the algorithm has
    /// no answer.
    fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>>;

    /// The rating expected for an item that is not in the catalogue.
    fn predict_unlisted(&self, _history: &History) -> Option<f64> {
        None
    }

    /// The best `count` of `candidates`, best first. The caller leaves rated items out of `candidates`, which rise.
    fn rank(&self, history: &History, candidates: &[u32], count: usize) -> Vec<Ranked> {
        let predictions = candidates.iter().zip(self.predict(history, candidates));
        best(predictions.filter_map(|(&item, prediction)| Some(Ranked { item, score: prediction?, prediction })), count)
    }
}

/// The `count` highest scores, best first. A tie goes to the item that more people rated.
pub fn best(scored: impl IntoIterator<Item = Ranked>, count: usize) -> Vec<Ranked> {
    let order = |a: &Ranked, b: &Ranked| b.score.total_cmp(&a.score).then(a.item.cmp(&b.item));
    let mut kept: Vec<Ranked> = Vec::new();
    let mut floor = f64::NEG_INFINITY;
    for ranked in scored {
        if ranked.score >= floor {
            kept.push(ranked);
            // Pruning as it goes lets most of a long catalogue be turned away by one comparison.
            if kept.len() / 2 > count {
                floor = kept.select_nth_unstable_by(count, order).1.score;
                kept.truncate(count);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_is_the_head_of_a_full_sort() {
        let scored = || (0..200).rev().map(|item| Ranked { item, score: f64::from(item * 37 % 11), prediction: None });
        let mut sorted: Vec<_> = scored().collect();
        sorted.sort_by_key(|ranked| (-ranked.score as i32, ranked.item));
        for count in [0, 1, 7, 200] {
            assert_eq!(best(scored(), count), sorted[..count]);
        }
        assert_eq!(best(scored(), usize::MAX), sorted);
    }
}
