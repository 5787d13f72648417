//! The algorithms by name.

use super::settings::{self, Setting, Settings};
use super::{THESIS, filters, rectree};
use crate::scorer::Scorer;
use crate::{Dataset, ErrorCode, Result};

/// An algorithm that [`fit`](super::fit) knows.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    /// What `--algorithm` calls it.
    pub name: &'static str,
    /// What it does, and where the thesis or the lecture describes it.
    pub summary: &'static str,
    /// Whether it predicts ratings, or only makes lists.
    pub predicts: bool,
    /// Whether it works from the catalogue's genres, and so refuses data without any.
    pub needs_genres: bool,
    settings: &'static [&'static [Setting]],
    fit: Fit,
}

pub(super) type Fit = fn(&Settings, &Dataset) -> Box<dyn Scorer>;

impl Algorithm {
    pub(super) const fn new(
        name: &'static str,
        summary: &'static str,
        settings: &'static [&'static [Setting]],
        fit: Fit,
    ) -> Self {
        Self { name, summary, predicts: true, needs_genres: false, settings, fit }
    }

    /// Refuses settings or data that it cannot work with.
    pub fn check(&self, settings: &[(String, String)], data: &Dataset) -> Result<()> {
        self.checked(settings, data).map(drop)
    }

    fn checked(&self, settings: &[(String, String)], data: &Dataset) -> Result<Settings> {
        if self.needs_genres && data.catalog().genres().is_empty() {
            let fault = "works from genres, and the data has no catalogue with any";
            return Err(ErrorCode::BadOption.because(format!("{} {fault}", self.name)));
        }
        Settings::read(self, settings)
    }

    pub(super) const fn lists_only(self) -> Self {
        Self { predicts: false, ..self }
    }

    pub(super) const fn by_genre(self) -> Self {
        Self { needs_genres: true, ..self }
    }

    pub(super) fn fit(&self, settings: &[(String, String)], data: &Dataset) -> Result<Box<dyn Scorer>> {
        let settings = self.checked(settings, data)?;
        // From a thread of the pool, each parallel step starts without waking one and waiting for it.
        Ok(rayon::scope(|_| (self.fit)(&settings, data)))
    }

    /// Its parameters.
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> {
        self.settings.iter().copied().flatten()
    }
}

const RECTREE_2000: Algorithm = Algorithm::new(
    THESIS,
    "RecTree as the thesis defines it (3.4)",
    &[&settings::TREE, &settings::advice("correlation+", "deviation", "0")],
    |settings, data| Box::new(rectree::RecTree::new(data.matrix(), settings.tree(data))),
);

/// Every algorithm but the default.
pub fn algorithms() -> impl Iterator<Item = &'static Algorithm> {
    [&RECTREE_2000].into_iter().chain(filters::FAMILIES.into_iter().flatten())
}

/// The algorithm called `name`. An unknown name is refused with the known ones.
pub fn find(name: &str) -> Result<&'static Algorithm> {
    algorithms().find(|algorithm| algorithm.name == name).ok_or_else(|| {
        let known = algorithms().map(|algorithm| algorithm.name).collect::<Vec<_>>().join(", ");
        ErrorCode::BadOption.because(format!("there is no algorithm \"{name}\"; there are rectree, {known}"))
    })
}
