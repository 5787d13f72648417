use crate::ratings::{LIKE, Scale};

/// The scale as a few evenly spaced ratings, for the filters that count votes for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    min: f64,
    range: f64,
    count: usize,
}

impl Levels {
    /// A finer scale is cut into this many levels.
    pub const MOST: usize = 21;

    /// The levels of `scale`. Positive-only data has one.
    pub fn of(scale: Option<Scale>) -> Self {
        let Some(Scale { min, max, step }) = scale else { return Self { min: LIKE, range: 0.0, count: 1 } };
        let range = max - min;
        let steps = if range == 0.0 { 0.0 } else { step.map_or(f64::MAX, |step| (range / step).round().max(1.0)) };
        Self { min, range, count: (steps as usize).min(Self::MOST - 1) + 1 }
    }

    /// The number of levels.
    pub fn count(self) -> usize {
        self.count
    }

    /// The distance from the worst rating to the best.
    pub fn range(self) -> f64 {
        self.range
    }

    /// The rating that is `share` of the way up the scale.
    pub fn at(self, share: f64) -> f64 {
        self.min + share * self.range
    }

    /// How far up the scale `rating` is, from 0 to 1. On a scale of one rating, that is the top.
    pub fn share(self, rating: f64) -> f64 {
        if self.range > 0.0 { (rating - self.min) / self.range } else { 1.0 }
    }

    /// The level nearest to `rating`.
    pub fn nearest(self, rating: f64) -> usize {
        ((self.share(rating) * (self.count - 1) as f64 + 0.5) as usize).min(self.count - 1)
    }

    /// The rating at `level`.
    pub fn rating(self, level: usize) -> f64 {
        self.min + self.range * level as f64 / (self.count - 1).max(1) as f64
    }
}
