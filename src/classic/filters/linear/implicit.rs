//! iALS, where p is 1 for a like and else 0, and c is the confidence for a like and else 1:
//!
//! ```text
//! minimise  Σ c(u,i)·(p(u,i) − xᵤ·yᵢ)² + λ·(Σ |xᵤ|² + Σ |yᵢ|²)
//! ```

use super::CONFIDENCE;
use super::als::{Factors, Feedback};
use crate::Dataset;
use crate::classic::filters::{Taste, ranks};
use crate::classic::settings::Settings;
use crate::ratings::Rated;
use crate::scorer::Scorer;

pub(super) fn fit(settings: &Settings, data: &Dataset) -> Box<dyn Scorer> {
    let (taste, confidence, matrix) = (Taste::new(settings, data), settings.number(CONFIDENCE), data.matrix());
    let weighted = move |likes: Vec<Rated>| likes.into_iter().map(|like| Rated { value: confidence, ..like }).collect();
    let users: Vec<Vec<Rated>> = taste.lists(data).into_iter().map(weighted).collect();
    let (items, rated) = (matrix.item_count(), matrix.raters().partition_point(|&raters| raters > 0));
    let factors = Factors::fit(&users, items, Feedback::Implicit { confidence: confidence as f32 }, settings);
    ranks(move |history| {
        let score = factors.scorer(&weighted(taste.liked(history.ratings().iter().copied())));
        (0..items).map(|item| if item < rated { score(item) } else { f64::NAN }).collect()
    })
}
