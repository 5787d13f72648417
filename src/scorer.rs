//! The one interface that every algorithm has.

use crate::linalg::descending;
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

/// The `count` highest scores, best first. A tie goes to the earlier one.
pub(crate) fn best(scored: impl IntoIterator<Item = Ranked>, count: usize) -> Vec<Ranked> {
    let scored: Vec<Ranked> = scored.into_iter().collect();
    let (mut best, mut last_key) = (Vec::<Ranked>::new(), 0.0);
    for next in descending(scored.iter().map(|ranked| rough_key(ranked.score)).collect()) {
        // Scores that share a key come in any order, so all of them are looked at.
        if best.len() >= count && next.score() != last_key {
            break;
        }
        let ranked = scored[next.place() as usize];
        best.insert(best.partition_point(|other| other.score >= ranked.score), ranked);
        last_key = next.score();
    }
    best.truncate(count);
    best
}

/// A positive `f32` that never falls as `score` rises: the first 30 bits of its place among all `f64`.
fn rough_key(score: f64) -> f32 {
    let place = if score < 0.0 { !score.to_bits() } else { score.to_bits() | 1 << 63 };
    f32::from_bits((place >> 34) as u32 + f32::MIN_POSITIVE.to_bits())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_is_the_head_of_a_full_sort() {
        // Of both signs, with ties, and with differences that no `f32` shows.
        let score = |item: u32| f64::from(item * 37 % 11) - 5.0 + f64::from(item % 3) * 1e-12;
        let scored = || (0..200).map(|item| Ranked { item, score: score(item), prediction: None });
        let mut sorted: Vec<_> = scored().collect();
        sorted.sort_by(|a, b| b.score.total_cmp(&a.score));
        for count in [0, 1, 7, 200] {
            assert_eq!(best(scored(), count), sorted[..count]);
        }
        assert_eq!(best(scored(), usize::MAX), sorted);
    }
}
