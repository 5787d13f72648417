//! Experiments: splits, metrics, the thesis's own study, and reports of them.
//!
//! ```
//! use rectree::evaluate::{Metric, Protocol, Rules, Study};
//!
//! let data = rectree::format::read(rectree::DEFAULT_DATA)?;
//! let study = Study { data: &data, seed: 1, runs: 1, rules: Rules::new(data.scale()), progress: &|_| () };
//! let scores = study.score(&[Protocol::Given { users: 200, ratings: 80 }], &["corrcf".parse()?])?;
//! assert!(scores[0][0].get(Metric::Mae).is_some_and(|error| error < 0.8));
//! # Ok::<(), rectree::Error>(())
//! ```
//!
//! [`Contender::own`] enters a [`Scorer`](crate::scorer::Scorer) of your own.

mod answers;
pub mod clusters;
mod compare;
mod contender;
mod growth;
mod lists;
mod metric;
mod protocol;
mod replay;
pub mod report;
mod split;
mod thesis;
mod trial;

pub use answers::Answers;
pub use contender::Contender;
pub use growth::Fit;
pub use lists::ndcg;
pub use metric::{Metric, Rules, Scores};
pub use protocol::{Protocol, RATING_COUNTS, USER_COUNTS, thesis_sizes};
pub use replay::replay;
pub use split::{Case, Split};
pub use trial::trial;

use crate::Dataset;

/// What every experiment starts from. The same study gives the same figures, apart from times.
#[derive(Clone, Copy)]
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
