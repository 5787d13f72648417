use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ErrorCode, Result};

/// The range of ratings that a data set allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scale {
    /// The worst rating.
    pub min: f64,
    /// The best rating.
    pub max: f64,
    /// The distance between the ratings that a rating control offers; `None` for a continuous scale.
    /// A rating between two steps is still on the scale.
    pub step: Option<f64>,
}

impl Scale {
    /// Half a star to five stars.
    pub const HALF_STARS: Self = Self { min: 0.5, max: 5.0, step: Some(0.5) };

    /// The scale from `min` to `max`, with the widest usual step that reaches all of `values`.
    pub fn spanning(min: f64, max: f64, values: &[f64]) -> Result<Self> {
        let reaches = |step: f64, value: f64| {
            let steps = (value - min) / step;
            (steps - steps.round()).abs() < 1e-6
        };
        let fits = |&step: &f64| reaches(step, max) && values.iter().all(|&value| reaches(step, value));
        let step = [1.0, 0.5, 0.25, 0.1].into_iter().find(fits);
        Self { min, max, step }.checked()
    }

    pub(crate) fn checked(self) -> Result<Self> {
        // The models compute in f32, where the square of anything larger overflows.
        const LARGEST: f64 = 1e15;
        let is_range = -LARGEST <= self.min && self.min <= self.max && self.max <= LARGEST;
        if is_range && self.step.is_none_or(|step| step > 0.0 && step.is_finite()) {
            return Ok(self);
        }
        Err(ErrorCode::BadOption.because(format!("{self} is not a scale: give the lowest rating, then the highest")))
    }

    /// Whether `value` is a number from `min` to `max`.
    pub fn contains(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// The nearest value from `min` to `max`.
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} to {}", self.min, self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_is_the_widest_that_reaches_every_value() {
        let step = |min, max, values: &[f64]| Scale::spanning(min, max, values).unwrap().step;
        assert_eq!(step(0.0, 10.0, &[0.0, 7.0]), Some(1.0));
        assert_eq!(step(0.5, 5.0, &[1.5, 2.5]), Some(0.5));
        assert_eq!(step(-10.0, 10.0, &[-9.71, 3.0]), None);
    }

    #[test]
    fn a_backward_or_endless_range_is_refused() {
        for (min, max) in [(5.0, 1.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
            assert_eq!(Scale::spanning(min, max, &[]).unwrap_err().code(), ErrorCode::BadOption);
        }
    }
}
