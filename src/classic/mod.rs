//! The thesis's and the lecture's filters, by name, and the parts that they are composed of.

#[cfg(feature = "study")]
mod filters;
pub mod parts;
pub mod rectree;
mod settings;

use std::sync::Arc;

use settings::Settings;
pub use settings::{Setting, Values};

use crate::scorer::Scorer;
use crate::{Dataset, ErrorCode, Result};

/// An algorithm that [`fit`] knows.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    /// What `--algorithm` calls it.
    pub name: &'static str,
    /// What it does, and where the thesis or the lecture describes it.
    pub summary: &'static str,
    settings: &'static [&'static [Setting]],
    fit: fn(&Settings, &Dataset) -> Box<dyn Scorer>,
}

impl Algorithm {
    /// Its parameters.
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> {
        self.settings.iter().copied().flatten()
    }
}

const RECTREE_2000: Algorithm = Algorithm {
    name: "rectree-2000",
    summary: "RecTree as the thesis defines it (3.4)",
    settings: &[&settings::TREE, &settings::advice("correlation+", "deviation", "0")],
    fit: |settings, data| Box::new(rectree::RecTree::new(data.matrix(), settings.tree(data))),
};

/// Every algorithm but the default. Without the `study` feature, that is `rectree-2000` alone.
pub fn algorithms() -> impl Iterator<Item = &'static Algorithm> {
    let tree = [&RECTREE_2000].into_iter();
    #[cfg(feature = "study")]
    let tree = tree.chain(filters::ALL);
    tree
}

/// The algorithm called `name`, fitted to `data`. An unknown name, setting or value is refused with the known ones.
pub fn fit(name: &str, settings: &[(String, String)], data: Arc<Dataset>) -> Result<Box<dyn Scorer>> {
    let Some(algorithm) = algorithms().find(|algorithm| algorithm.name == name) else {
        let known = algorithms().map(|algorithm| algorithm.name).collect::<Vec<_>>().join(", ");
        return Err(
            ErrorCode::BadOption.because(format!("there is no algorithm \"{name}\"; there are rectree, {known}"))
        );
    };
    Ok((algorithm.fit)(&Settings::read(algorithm, settings)?, &data))
}
