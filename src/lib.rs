//! A collaborative-filtering recommender that needs no server and no refit for a new user.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod catalog;
mod dataset;
mod engine;
mod error;
pub mod format;
mod model;
mod order;
pub mod ratings;
pub mod scorer;
pub mod tree;

pub mod classic;
#[cfg(feature = "study")]
pub mod evaluate;
#[cfg(feature = "files")]
pub mod import;
#[cfg(feature = "files")]
pub mod publish;
#[cfg(all(target_arch = "wasm32", any(feature = "wasm-engine", feature = "wasm-files")))]
mod wasm;

pub use dataset::{About, Dataset};
pub use engine::*;
pub use error::{Error, ErrorCode, Result};
