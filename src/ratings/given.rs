//! A rating on the scale that it was given on, and what it is on any other. Imports, stored ratings and exports all
//! convert by this one rule.
//!
//! ```text
//! share = (value − origin) / (max − origin)        value′ = origin′ + share × (max′ − origin′)
//! ```
//!
//! The origin is zero for a scale that starts between 0 and 1, as "out of 5" counts from zero although the lowest
//! rating is a star or half of one. For any other scale it is the lowest rating.

use serde::{Deserialize, Serialize};

use super::{LIKE, Scale};

/// The share of the best rating from which a rating is a like.
const LIKED_FROM: f64 = 0.7;
/// More than rounding error, and less than any two ratings differ by.
const SLACK: f64 = 1e-9;

/// A rating with the ends of its scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GivenRating {
    /// The rating.
    pub value: f64,
    /// The worst that could have been given.
    pub min: f64,
    /// The best that could have been given.
    pub max: f64,
}

impl GivenRating {
    /// Its part of the best rating, from 0 to 1: the same for 3.5 stars and 7 out of 10.
    pub fn share(self) -> f64 {
        let origin = origin(self.min);
        if self.max > origin { (self.value - origin) / (self.max - origin) } else { 1.0 }
    }

    /// The same rating on `scale`, at the nearest step, ties going up.
    pub fn converted(self, scale: Scale) -> f64 {
        let origin = origin(scale.min);
        let value = origin + self.share() * (scale.max - origin);
        let stepped = |step: f64| scale.min + ((value - scale.min) / step + 0.5 + SLACK).floor() * step;
        scale.clamp((scale.step.map_or(value, stepped) * 1e6).round() / 1e6)
    }

    pub(crate) fn is_like(self) -> bool {
        self.share() >= LIKED_FROM - SLACK
    }

    /// What it counts as in data with this scale. Positive-only data has none, and takes only a like.
    pub fn counted(self, scale: Option<Scale>) -> Option<f64> {
        scale.map(|scale| self.converted(scale)).or(self.is_like().then_some(LIKE))
    }
}

fn origin(min: f64) -> f64 {
    if (0.0..=1.0).contains(&min) { 0.0 } else { min }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn whole(min: f64, max: f64) -> Scale {
        Scale { min, max, step: Some(1.0) }
    }

    fn given(value: f64, Scale { min, max, .. }: Scale) -> GivenRating {
        GivenRating { value, min, max }
    }

    #[test]
    fn stars_stay_stars_and_marks_out_of_ten_are_halved() {
        for (value, scale, stars) in [
            (1.0, whole(1.0, 5.0), 1.0),
            (4.0, whole(0.0, 10.0), 2.0),
            (7.0, whole(1.0, 10.0), 3.5),
            (0.0, whole(0.0, 100.0), 0.5),
            (6.0, whole(-10.0, 10.0), 4.0),
        ] {
            assert_eq!(given(value, scale).converted(Scale::HALF_STARS), stars, "{value} on {scale}");
        }
    }

    #[test]
    fn a_rating_comes_back_from_any_finer_scale() {
        let fine = Scale { min: 0.0, max: 100.0, step: None };
        for scale in [whole(0.0, 1.0), whole(1.0, 3.0), whole(1.0, 7.0), whole(2.0, 6.0), whole(-10.0, 10.0)] {
            for value in (scale.min as i32..=scale.max as i32).map(f64::from) {
                assert_eq!(given(given(value, scale).converted(fine), fine).converted(scale), value);
            }
        }
    }

    #[test]
    fn a_like_starts_at_seven_tenths_on_every_scale() {
        for (scale, below, from) in
            [(Scale::HALF_STARS, 3.0, 3.5), (whole(0.0, 10.0), 6.0, 7.0), (whole(1.0, 10.0), 6.0, 7.0)]
        {
            assert_eq!([below, from].map(|value| given(value, scale).counted(None)), [None, Some(LIKE)]);
        }
    }
}
