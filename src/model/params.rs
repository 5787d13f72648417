//! Every number of the default model that was chosen by measurement.

use crate::{ErrorCode, Result};

/// One of the [`Params`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// What `--set` calls it.
    pub name: &'static str,
    /// Its value unless it is set.
    pub default: f32,
    /// The least and the most that it can be.
    pub range: [f32; 2],
    /// What it does.
    pub purpose: &'static str,
}

macro_rules! params {
    ($(#[doc = $purpose:literal] $name:ident: $default:literal in $least:literal..=$most:literal,)*) => {
        /// The default model's parameters, each within its range. `docs/model.md` has the equations that they are in.
        ///
        /// | Name | Default | Range | Purpose |
        /// |---|---|---|---|
        $(#[doc = concat!("| `", stringify!($name), "` | ", $default, " | ", $least, " to ", $most, " |", $purpose, " |")])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $(pub(crate) $name: f32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Params {
            /// Every parameter.
            pub const ALL: &[Param] = &[$(
                Param { name: stringify!($name), default: $default, range: [$least, $most], purpose: $purpose.trim_ascii() },
            )*];

            /// The values, in the order of [`ALL`](Self::ALL).
            fn slots(&mut self) -> [&mut f32; Self::ALL.len()] {
                [$(&mut self.$name,)*]
            }
        }
    };
}

params! {
    /// x
    item_prior: 3.5 in 0.5..=50.0,
    /// x
    user_prior: 3.0 in 0.5..=50.0,
    /// x
    enthusiasm: 0.25 in 0.0..=1.0,
    /// x
    user_damping: 0.1 in 0.0..=1.0,
    /// x
    item_damping: 0.36 in 0.0..=1.0,
    /// x
    damping_prior: 1.0 in 0.01..=100.0,
    /// x
    restored: 0.75 in 0.0..=2.0,
    /// x
    favoured: 0.15 in 0.0..=1.0,
    /// x
    direction_prior: 0.1 in 0.001..=10.0,
    /// x
    indifference: -1.4 in -3.0..=1.0,
    /// x
    vote_slope: 1.5 in 0.1..=5.0,
    /// x
    dislike: 0.7 in 0.0..=2.0,
    /// x
    dislike_fade: 0.7 in 0.0..=2.0,
    /// x
    lowest_against: 1.0 in 0.0..=1.0,
    /// x
    typical_votes: 0.3 in 0.0..=5.0,
    /// x
    scale_by_length: 0.34 in 0.0..=1.0,
    /// x
    ridge: 2.5 in 0.01..=100.0,
    /// x
    ridge_by_length: 0.9 in 0.0..=2.0,
    /// x
    neighbourhood: 0.5 in 0.001..=100.0,
    /// x
    neighbourhood_by_length: 0.3 in -1.0..=1.0,
    /// x
    neighbours: 125.0 in 0.0..=2000.0,
    /// x
    neighbours_by_length: 0.7 in 0.0..=1.0,
    /// x
    size_prior: 0.5 in 0.0..=10.0,
    /// x
    sharpness: 1.5 in 0.0..=6.0,
    /// x
    caution: 1.8 in 0.1..=10.0,
    /// x
    louder: 0.4 in 0.0..=5.0,
    /// x
    louder_by_length: 0.9 in 0.0..=2.0,
    /// x
    affinity: 1.7 in 0.0..=5.0,
    /// x
    affinity_by_length: 0.3 in -1.0..=1.0,
    /// x
    like_slope: 1.8 in 0.0..=6.0,
    /// x
    like_midpoint: -0.4 in -3.0..=3.0,
    /// x
    content_prior: 1.0 in 0.05..=20.0,
    /// x
    genre_lift: 0.3 in 0.0..=3.0,
    /// x
    era_lift: 0.3 in 0.0..=3.0,
    /// x
    series_lift: 0.25 in 0.0..=3.0,
    /// x
    people_lift: 0.25 in 0.0..=3.0,
    /// x
    tag_lift: 0.25 in 0.0..=3.0,
    /// x
    calibration_slack: 0.4 in 0.0..=10.0,
    /// x
    noise: 0.68 in 0.05..=5.0,
    /// x
    opinion_variance: 0.68 in 0.0..=5.0,
    /// x
    opinion_prior: 180.0 in 1.0..=2000.0,
    /// x
    seen_variance: 0.33 in 0.0..=5.0,
    /// x
    seen_prior: 10.0 in 1.0..=200.0,
    /// x
    growth: 0.25 in 0.0..=1.0,
    /// x
    factor_variance: 0.15 in 0.0..=5.0,
    /// x
    genre_variance: 0.055 in 0.0..=1.0,
    /// x
    era_variance: 0.036 in 0.0..=1.0,
    /// x
    series_variance: 0.3 in 0.0..=1.0,
    /// x
    people_variance: 0.05 in 0.0..=1.0,
    /// x
    tag_variance: 0.05 in 0.0..=1.0,
    /// x
    least_constant: 0.17 in 0.0..=1.0,
    /// x
    bias_variance: 0.2 in 0.0..=2.0,
    /// x
    popularity_variance: 0.006 in 0.0..=1.0,
    /// x
    hetero: 0.0 in 0.0..=2.0,
    /// x
    huber: 100.0 in 0.5..=100.0,
    /// x
    borrowing_prior: 5.0 in 0.5..=100.0,
    /// x
    expectation_prior: 10.0 in 0.5..=100.0,
    /// x
    popularity_power: 0.8 in 0.0..=2.0,
    /// x
    x1: 0.0 in -10.0..=10.0,
    /// x
    x2: 0.0 in -10.0..=10.0,
    /// x
    x3: 0.0 in -10.0..=10.0,
    /// x
    x4: 0.0 in -10.0..=10.0,
}

impl Params {
    /// The value of the parameter called `name`.
    pub fn get(mut self, name: &str) -> Option<f32> {
        Some(*self.slots()[Self::ALL.iter().position(|param| param.name == name)?])
    }

    /// These parameters with one changed. An unknown name, or a value out of its range, is refused.
    pub fn with(mut self, name: &str, value: f32) -> Result<Self> {
        let Some(at) = Self::ALL.iter().position(|param| param.name == name) else {
            let names: Vec<&str> = Self::ALL.iter().map(|param| param.name).collect();
            return Err(
                ErrorCode::BadOption.because(format!("rectree has no setting \"{name}\"; it has {}", names.join(", ")))
            );
        };
        let [least, most] = Self::ALL[at].range;
        if !(least..=most).contains(&value) {
            return Err(ErrorCode::BadOption.because(format!("{name} must be a number from {least} to {most}")));
        }
        *self.slots()[at] = value;
        Ok(self)
    }

    /// The defaults, but for those that were chosen for `data` when it was packed. A file may name one that this
    /// release lacks.
    pub fn of(data: &crate::Dataset) -> Self {
        data.tuning.iter().fold(Self::default(), |params, (name, value)| params.with(name, *value).unwrap_or(params))
    }
}
