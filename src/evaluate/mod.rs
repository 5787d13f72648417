//! Experiments: splits, metrics, the thesis's own study, and reports of them.
//!
//! ```
//! use rectree::evaluate::{Metric, Protocol, Study};
//!
//! let data = rectree::format::read(rectree::DEFAULT_DATA)?;
//! let study = Study::of(&data);
//! let scores = study.score(&[Protocol::Given { users: 200, ratings: 80 }], &["corrcf".parse()?])?;
//! assert!(scores[0][0].get(Metric::Mae).is_some_and(|error| error < 0.8));
//! # Ok::<(), rectree::Error>(())
//! ```
//!
//! [`Contender::own`] enters a [`Scorer`](crate::scorer::Scorer) of your own.

mod answers;
#[cfg(feature = "files")]
mod baskets;
mod clusters;
mod compare;
mod contender;
mod growth;
mod lists;
mod metric;
#[cfg(feature = "files")]
mod newcomers;
mod protocol;
mod replay;
pub mod report;
mod split;
mod thesis;
mod trial;
mod tuning;

pub use answers::Answers;
pub use contender::Contender;
pub use metric::{Metric, Rules, Scores};
pub use protocol::{Protocol, RATING_COUNTS, USER_COUNTS, thesis_sizes};
pub use split::{Case, Split};
pub use trial::trial;

use self::growth::Fit;
use crate::Dataset;

/// What every experiment starts from. The same study gives the same figures, apart from times.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Study<'a> {
    /// The ratings to split.
    pub data: &'a Dataset,
    /// Fixes the splits.
    pub seed: u64,
    /// How many times each experiment is run, with the seeds that follow `seed`.
    pub runs: usize,
    /// How answers are judged.
    pub rules: Rules,
    /// Is told the share of the work that is done.
    pub progress: &'a dyn Fn(f64),
}

impl<'a> Study<'a> {
    /// One run with the seed 1, under the usual rules for the data's scale.
    pub fn of(data: &'a Dataset) -> Self {
        Self { data, seed: 1, runs: 1, rules: Rules::new(data.scale()), progress: &|_| () }
    }
}

#[cfg(test)]
#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "found {found}, expected {expected}");
}
