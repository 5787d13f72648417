//! A collaborative-filtering recommender that needs no server and no refit for a new user.
//!
//! An [`Engine`] is built from other people's ratings, in about the time that it takes to read them. Every query then
//! takes a bare history, so a visitor who is not in the data gets answers at once.
//!
//! ```
//! use rectree::ratings::Rating;
//! use rectree::{DEFAULT_DATA, Engine, RecommendOptions};
//!
//! let engine = Engine::from_bytes(DEFAULT_DATA)?;
//! // The Matrix and Pretty Woman, by the data's own id and by IMDb's.
//! let history = engine.history(&[Rating::new("2571", 5.0), Rating::new("tt0100405", 1.5)])?;
//!
//! for place in engine.recommend(&history, &RecommendOptions::default())? {
//!     println!("{}: {:.1?}", place.listing.title, place.estimate.prediction);
//! }
//! let empire_strikes_back = &engine.predict(&history, &["1196"])[0];
//! assert!(empire_strikes_back.estimate.prediction > Some(3.5));
//! # Ok::<(), rectree::Error>(())
//! ```
//!
//! For ratings of your own, make a [`Dataset`] (see `examples/own_ratings.rs`) or read a file with `import::read_data`.
//!
//! # Making a struct
//!
//! Public structs are `non_exhaustive`, so that a release can add a field. Start from `default()` or the struct's
//! constructor, and assign to what should differ:
//!
//! ```
//! let mut options = rectree::RecommendOptions::default();
//! options.count = 20;
//! options.genres.push("Western".into());
//! ```
//!
//! Only the plain values that can never grow are written as literals: [`ratings::Scale`], [`ratings::Entry`],
//! [`ratings::Rated`], [`ratings::GivenRating`], [`catalog::Related`], [`catalog::ImdbId`] and [`scorer::Ranked`].
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The engine, the `.rtree` [`format`](mod@format), and the thesis's `rectree-2000` |
//! | `import` | `import`: people's tables and exports in |
//! | `files` | That, and `publish`: `.rtree` files out |
//! | `workbooks`, `parquet` | Those formats, wherever `import` reads a table |
//! | `study` | The rest of [`classic`], and `evaluate` |
//! | `cli` (default) | All of those, and the `rectree` command |
//! | `films` (default) | [`DEFAULT_DATA`] as that command's data. Other programs hold it only if they name it. |
//!
//! # Limitations
//!
//! - An engine's data is fixed. To learn from new users, build another.
//! - It knows nothing of when a rating was given.
//! - A data set is held in memory, and has at most [`ratings::MAX_RATINGS`] ratings.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod catalog;
mod dataset;
mod engine;
mod error;
pub mod format;
pub mod identity;
mod linalg;
mod model;
mod order;
mod rank;
pub mod ratings;
pub mod scorer;
pub mod tree;

pub mod classic;
#[cfg(feature = "study")]
pub mod evaluate;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "files")]
pub mod publish;
#[cfg(all(target_arch = "wasm32", any(feature = "wasm-engine", feature = "wasm-importer", feature = "wasm-packer")))]
mod wasm;
#[cfg(any(
    test,
    all(target_arch = "wasm32", any(feature = "wasm-engine", feature = "wasm-importer", feature = "wasm-packer"))
))]
mod wasm_views;

pub use dataset::{About, Dataset};
pub use engine::*;
pub use error::{Error, ErrorCode, Remedy, Result};
pub use model::{Aim, Param, Params};

/// The default films as a `.rtree` file: the ratings of MovieLens `ml-latest-small` of October 2016, with model-labelled
/// fields and later films. GroupLens allows research and other non-commercial use, with credit; [`About::licence`] has
/// the terms.
pub const DEFAULT_DATA: &[u8] = include_bytes!("../data/default.rtree");
