//! The sparse rating matrix, its scale, and one person's history.

mod given;
mod history;
mod matrix;
mod moments;
mod orders;
mod row;
mod scale;

pub use given::GivenRating;
pub use history::{History, Rated, Rating};
pub use matrix::{Entry, MAX_ITEMS, MAX_LEVELS, MAX_RATINGS, MAX_USERS, Matrix};
pub(crate) use moments::moments;
pub use orders::{Line, Orders, VIEW};
pub use row::Row;
pub(crate) use row::{Cell, GRADES, spare_bits};
pub use scale::Scale;

/// The value of every entry of positive-only data.
pub const LIKE: f64 = 1.0;
