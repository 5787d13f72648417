//! Every filter but RecTree, by family.

mod clusters;
mod content;
mod genres;
mod items;
mod linear;
mod mixtures;
mod users;
mod votes;

use std::borrow::Cow;
use std::sync::OnceLock;

use super::parts::Levels;
use super::settings::Settings;
use super::{Algorithm, Setting};
use crate::Dataset;
use crate::ratings::{History, Rated};
use crate::scorer::{Ranked, Scorer, best};

pub(super) const FAMILIES: [&[Algorithm]; 7] = [
    users::FILTERS,
    items::FILTERS,
    clusters::FILTERS,
    mixtures::FILTERS,
    content::FILTERS,
    votes::FILTERS,
    linear::FILTERS,
];

const SEED: Setting = Setting::whole("seed", "1", 0, u32::MAX).help("Fixes the random choices");
const LIKED: Setting =
    Setting::whole("liked", "75", 0, 100).help("The lowest rating that is a like, in % of the way up the scale");
const USER_CLUSTERS: Setting = Setting::whole("user-clusters", "8", 1, 256).help("How many kinds of user there are");
const ITEM_CLUSTERS: Setting = Setting::whole("item-clusters", "8", 1, 256).help("How many kinds of item there are");

/// The scorer that predicts with `answer`, and ranks by prediction.
fn predicts(answer: impl Fn(&History, &[u32]) -> Vec<Option<f64>> + Send + Sync + 'static) -> Box<dyn Scorer> {
    struct Predicts<F>(F);
    impl<F: Fn(&History, &[u32]) -> Vec<Option<f64>> + Send + Sync> Scorer for Predicts<F> {
        fn predict(&self, history: &History, items: &[u32]) -> Vec<Option<f64>> {
            self.0(history, items)
        }
    }
    Box::new(Predicts(answer))
}

/// The scorer that predicts no rating, and ranks by what `scores` gives for every item. An item whose score is not
/// finite is never recommended.
fn ranks(scores: impl Fn(&History) -> Vec<f64> + Send + Sync + 'static) -> Box<dyn Scorer> {
    struct Ranks<F>(F);
    impl<F: Fn(&History) -> Vec<f64> + Send + Sync> Scorer for Ranks<F> {
        fn predict(&self, _: &History, items: &[u32]) -> Vec<Option<f64>> {
            vec![None; items.len()]
        }

        fn rank(&self, history: &History, candidates: &[u32], count: usize) -> Vec<Ranked> {
            let scores = self.0(history);
            let scored = candidates.iter().map(|&item| Ranked { item, score: scores[item as usize], prediction: None });
            best(scored.filter(|ranked| ranked.score.is_finite()), count)
        }
    }
    Box::new(Ranks(scores))
}

/// The rows of a table of items by items, each worked out when it is first wanted. Those of the most rated are kept.
struct Kept<T>(Vec<OnceLock<Vec<T>>>);

impl<T: Clone> Kept<T> {
    const BYTES: usize = 1 << 28;

    fn new(items: usize) -> Self {
        Self(vec![OnceLock::new(); items.min(Self::BYTES / size_of::<T>() / items)])
    }

    fn row(&self, item: usize, compute: impl Fn() -> Vec<T>) -> Cow<'_, [T]> {
        self.0.get(item).map_or_else(|| compute().into(), |kept| kept.get_or_init(&compute).into())
    }
}

/// Tells likes from other ratings. In positive-only data, everything is a like.
#[derive(Clone, Copy)]
struct Taste(f64);

impl Taste {
    fn new(settings: &Settings, data: &Dataset) -> Self {
        let levels = Levels::of(data.scale());
        Self(levels.at(settings.share(LIKED) - 1e-9))
    }

    fn likes(self, rating: f64) -> bool {
        rating >= self.0
    }

    /// The liked items, each with the value one.
    fn liked(self, ratings: impl IntoIterator<Item = Rated>) -> Vec<Rated> {
        ratings.into_iter().filter(|rated| self.likes(rated.value)).map(|rated| Rated { value: 1.0, ..rated }).collect()
    }

    /// What each user likes.
    fn lists(self, data: &Dataset) -> Vec<Vec<Rated>> {
        data.matrix().rows().map(|row| self.liked(row.iter())).collect()
    }
}
