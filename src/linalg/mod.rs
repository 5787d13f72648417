//! The numerical building blocks, in `f32` and SIMD. They know nothing of ratings.

mod bisection;
mod cholesky;
mod conjugate_gradients;
mod range_finder;
mod top;
mod vector;

pub use bisection::{Hyperplane, bisect};
pub use cholesky::{Inverse, Square};
pub use conjugate_gradients::{Descent, conjugate_gradients};
pub use range_finder::{Range, SparseRows};
pub use top::{Scored, descending, highest, lazily_rescored, top};
pub use vector::*;
