//! The one interface that every algorithm has.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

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
    let mut kept = BinaryHeap::new();
    let mut floor = f64::NEG_INFINITY;
    for ranked in scored {
        // Most of a long catalogue is turned away by this one comparison.
        if ranked.score >= floor {
            floor = keep(&mut kept, ranked, count);
        }
    }
    kept.into_sorted_vec().into_iter().map(|place| place.0).collect()
}

/// Keeps `ranked` if it is among the best `count` so far. Gives the score that a later one must reach.
fn keep(kept: &mut BinaryHeap<Place>, ranked: Ranked, count: usize) -> f64 {
    if kept.len() < count {
        kept.push(Place(ranked));
        return f64::NEG_INFINITY;
    }
    if let Some(mut worst) = kept.peek_mut().filter(|worst| Place(ranked) < **worst) {
        *worst = Place(ranked);
    }
    kept.peek().map_or(f64::INFINITY, |worst| worst.0.score)
}

/// Sorts from the best to the worst.
#[derive(PartialEq)]
struct Place(Ranked);

impl Eq for Place {}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.score.total_cmp(&self.0.score).then(self.0.item.cmp(&other.0.item))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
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
