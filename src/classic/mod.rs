//! The thesis's and the lecture's filters and the modern baselines, by name, and the parts that they are composed of.
//!
//! ```
//! use rectree::classic::rectree::{Config, RecTree};
//! use rectree::ratings::Rating;
//!
//! let data = rectree::format::read(rectree::DEFAULT_DATA)?;
//! let mut tree = RecTree::new(data.matrix(), Config::new(data.scale()));
//! let user = tree.insert(&data.history(&[Rating::new("2571", 5.0), Rating::new("597", 1.5)])?);
//! assert!(tree.predict_user(user, &[0])[0].is_some());
//! assert!(tree.remove(user));
//! # Ok::<(), rectree::Error>(())
//! ```
//!
//! Without the `study` feature there is only the thesis's RecTree, as written, which keeps the wasm small.

#[cfg(feature = "study")]
mod algorithm;
#[cfg(feature = "study")]
mod filters;
mod lists;
pub mod parts;
pub mod rectree;
#[cfg(feature = "study")]
mod settings;

use std::sync::Arc;

pub use lists::with_lists;
#[cfg(feature = "study")]
pub use {
    algorithm::{Algorithm, algorithms, find},
    settings::{Setting, Values},
};

use crate::scorer::Scorer;
use crate::{Dataset, Result};

const THESIS: &str = "rectree-2000";

/// The algorithm called `name`, fitted to `data`. An unknown name, setting or value is refused with the known ones.
#[cfg(feature = "study")]
pub fn fit(name: &str, settings: &[(String, String)], data: Arc<Dataset>) -> Result<Box<dyn Scorer>> {
    find(name)?.fit(settings, &data)
}

/// The thesis's RecTree as written, fitted to `data`. Any other name, and any setting, is refused.
#[cfg(not(feature = "study"))]
pub fn fit(name: &str, settings: &[(String, String)], data: Arc<Dataset>) -> Result<Box<dyn Scorer>> {
    let fault = match (name, settings) {
        (THESIS, []) => return Ok(Box::new(rectree::RecTree::new(data.matrix(), rectree::Config::new(data.scale())))),
        (THESIS, [(key, _), ..]) => format!("{THESIS} has no setting \"{key}\"; this build has none"),
        _ => format!("there is no algorithm \"{name}\"; there are rectree, {THESIS}"),
    };
    Err(crate::ErrorCode::BadOption.because(fault))
}
