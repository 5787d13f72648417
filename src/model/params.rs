//! The default model's tunable numbers.

use crate::{ErrorCode, Result};

/// What a parameter is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The nDCG of lists. It changes no predicted rating.
    Lists,
    /// The RMSE of predicted ratings.
    Ratings,
}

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
    /// What it is judged by.
    pub aim: Aim,
    /// How far a search moves it at a time: a factor if its range is above zero, else a difference.
    pub step: f32,
}

macro_rules! params {
    ($($aim:ident {
        $(#[doc = $purpose:literal] $name:ident: $default:literal in $least:literal..=$most:literal by $step:literal,)*
    })*) => {
        /// The default model's parameters, each within its range. `docs/model.md` has the equations that they are in.
        ///
        /// | Name | Default | Range | Purpose |
        /// |---|---|---|---|
        $($(#[doc = concat!("| `", stringify!($name), "` | ", $default, " | ", $least, " to ", $most, " |", $purpose, " |")])*)*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $($(pub(crate) $name: f32,)*)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($($name: $default,)*)* }
            }
        }

        impl Params {
            /// Every parameter.
            pub const ALL: &[Param] = &[$($(
                Param {
                    name: stringify!($name),
                    default: $default,
                    range: [$least, $most],
                    purpose: $purpose.trim_ascii(),
                    aim: Aim::$aim,
                    step: $step,
                },
            )*)*];

            /// The values, in the order of [`ALL`](Self::ALL).
            fn slots(&mut self) -> [&mut f32; Self::ALL.len()] {
                [$($(&mut self.$name,)*)*]
            }
        }
    };
}

params! {
    Lists {
        /// How much less an item weighs for being popular: at 0.5 all weigh about the same
        item_damping: 0.36 in 0.0..=1.0 by 0.12,
        /// How much more an interaction weighs for a high rating
        enthusiasm: 0.2 in 0.0..=1.0 by 0.15,
        /// How much of the damping is undone in the score: higher favours popular items
        popularity_bias: 0.75 in 0.0..=2.0 by 0.25,
        /// How far items that the factors hold badly are favoured
        niche_boost: 0.1 in 0.0..=1.0 by 0.12,
        /// The standardised rating that is no vote either way
        indifference: -1.4 in -3.0..=1.0 by 0.5,
        /// The strongest vote against, where a like is 1
        dislike: 0.7 in 0.0..=2.0 by 0.3,
        /// The penalty on interest: higher suits sparse or noisy data, and lower many small niches
        ridge: 2.5 in 0.01..=200.0 by 2.5,
        /// The number of nearest neighbours for ten ratings
        neighbours: 150.0 in 10.0..=1200.0 by 2.0,
        /// The neighbours' prior variance, beside the factors'
        neighbour_variance: 0.9 in 0.01..=100.0 by 2.0,
        /// How far a neighbour with a short history is doubted
        size_prior: 0.5 in 0.0..=10.0 by 0.5,
        /// Steps of conjugate gradients for the neighbours' weights, each of which costs time
        steps: 1.0 in 1.0..=9.0 by 3.0,
        /// The weight of the neighbours' term, where 1 is the regression's own
        neighbour_weight: 0.65 in 0.0..=2.0 by 0.2,
        /// Extra weight of the neighbours' term for short histories
        short_boost: 0.35 in 0.0..=5.0 by 0.4,
        /// The weight of the packed lists of what goes together, beside the rows', for ten ratings
        pair_weight: 0.2 in 0.01..=100.0 by 1.5,
        /// How steeply the chance of liking rises with the predicted rating
        like_slope: 1.8 in 0.0..=6.0 by 0.5,
        /// The standardised rating at which that chance is a half
        like_midpoint: -0.4 in -3.0..=3.0 by 0.6,
        /// How far a list follows the eras, genres, languages and tags that were voted for
        content_lift: 0.19 in 0.0..=3.0 by 0.12,
        /// How far it follows their series and people
        series_lift: 0.27 in 0.0..=3.0 by 0.15,
        /// How much a mixed taste lowers a genre's quota in the list
        calibration_slack: 0.85 in 0.0..=10.0 by 0.3,
        /// The power of popularity that an item takes from its expected one
        popularity_power: 0.8 in 0.0..=2.0 by 0.2,
    }
    Ratings {
        /// Imaginary average ratings behind each user's and item's bias
        bias_prior: 3.2 in 0.5..=50.0 by 1.5,
        /// The variance of a rating that nothing accounts for, not even its series
        noise: 0.36 in 0.05..=5.0 by 1.4,
        /// The variance that the advisors' opinions account for
        opinion_variance: 0.76 in 0.0..=5.0 by 0.2,
        /// The sum of squared residuals at which an item's opinions count by half
        opinion_prior: 280.0 in 1.0..=2000.0 by 1.6,
        /// The variance that who rated the item accounts for
        seen_variance: 0.45 in 0.0..=5.0 by 0.12,
        /// The variance that the latent factors account for
        factor_variance: 0.19 in 0.0..=5.0 by 0.06,
        /// The variance that each of genres, makers, cast and tags accounts for
        feature_variance: 0.05 in 0.0..=1.0 by 0.02,
        /// The variance that the series accounts for
        series_variance: 0.4 in 0.0..=1.0 by 0.1,
        /// The variance of how closely a visitor follows the items' biases
        bias_variance: 0.2 in 0.0..=2.0 by 0.08,
        /// The raters at which an item is half its own and half its related items
        borrowing_prior: 5.0 in 0.5..=100.0 by 2.0,
        /// The raters that an expected rating is worth
        expectation_prior: 10.0 in 0.5..=100.0 by 2.0,
    }
}

/// The changes from the defaults as `--set` takes them, between spaces.
impl std::fmt::Display for Params {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let changes: Vec<String> = self.changes().iter().map(|(name, value)| format!("{name}={value}")).collect();
        formatter.write_str(&if changes.is_empty() { "the defaults".into() } else { changes.join(" ") })
    }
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

    /// [`with`](Self::with) for each pair of a name and a number as text.
    #[inline(always)]
    pub fn with_all(self, settings: &[(String, String)]) -> Result<Self> {
        let mut params = self;
        for (name, value) in settings {
            params = params.with(name, value.parse().unwrap_or(f32::NAN))?;
        }
        Ok(params)
    }

    /// These parameters with one moved by so many steps of a search, and held to its range.
    #[cfg(feature = "files")]
    pub(crate) fn moved(mut self, name: &str, steps: i8) -> Self {
        for (value, param) in self.slots().into_iter().zip(Self::ALL).filter(|(_, param)| param.name == name) {
            let (Param { range: [least, most], step, .. }, steps) = (*param, f32::from(steps));
            let moved = if least > 0.0 { *value * step.powf(steps) } else { *value + step * steps };
            // Three decimals keep a sum of steps readable.
            *value = ((moved * 1000.0).round() / 1000.0).clamp(least, most);
        }
        self
    }

    /// The names and values of those that are not at their defaults.
    pub fn changes(mut self) -> Vec<(String, f32)> {
        let changed = Self::ALL.iter().zip(self.slots()).filter(|(param, value)| **value != param.default);
        changed.map(|(param, value)| (param.name.into(), *value)).collect()
    }

    /// The defaults, but for those that were chosen for `data` when it was packed. A file may name one that this
    /// release lacks.
    pub fn of(data: &crate::Dataset) -> Self {
        data.tuning.iter().fold(Self::default(), |params, (name, value)| params.with(name, *value).unwrap_or(params))
    }
}
