//! The recommender as its users see it: ids and titles in and out, whatever the algorithm.

mod answers;
mod asking;
mod browse;
mod lists;
mod options;
mod people;
mod predictions;
mod reasons;
mod related;
mod shelves;
mod taste;

use std::sync::{Arc, OnceLock};

pub use answers::*;
pub use options::RecommendOptions;
pub use people::Referral;
pub use related::Mode;
pub use shelves::{Shelf, ShelfKind};
pub use taste::{Disagreement, Leaning, Taste};

pub use crate::rank::conditions::{Condition, Term};
pub use crate::rank::request::{Understanding, Wish};
pub use crate::rank::steering::Sort;

use crate::model::{Model, Params};
use crate::rank::request::Lexicon;
use crate::ratings::{History, Rating};
use crate::scorer::Scorer;
use crate::{Dataset, Result, format};

/// The name of the default algorithm.
pub const DEFAULT_ALGORITHM: &str = "rectree";

/// Fits the algorithm called `name` to `data`. `settings` are pairs of a parameter's name and its value.
pub fn fit(name: &str, settings: &[(String, String)], data: Arc<Dataset>) -> Result<Box<dyn Scorer>> {
    if name != DEFAULT_ALGORITHM {
        return crate::classic::fit(name, settings, data);
    }
    let params = Params::of(&data).with_all(settings)?;
    Ok(Box::new(Model::fit(data, params)))
}

/// A recommender for one data set. A query takes a bare history, and the engine keeps nothing that changes an answer.
///
/// Lists and predictions come from the chosen algorithm. Everything else comes from the default one, which is fitted
/// when it is first needed.
pub struct Engine {
    data: Arc<Dataset>,
    model: OnceLock<Model>,
    /// `None` where the default algorithm was chosen.
    other: Option<Box<dyn Scorer>>,
    /// For each item, whether it may be recommended.
    available: Vec<bool>,
    branches: OnceLock<Vec<Branch>>,
    lexicon: Lexicon,
}

impl Engine {
    /// The default algorithm, fitted to `data`.
    pub fn new(data: Arc<Dataset>) -> Self {
        let params = Params::of(&data);
        Self::with_params(data, params)
    }

    /// The default algorithm with other parameters than the data's own.
    pub fn with_params(data: Arc<Dataset>, params: Params) -> Self {
        Self { model: Model::fit(Arc::clone(&data), params).into(), ..Self::lazy(data) }
    }

    /// The default algorithm, fitted when it is first needed. Searching and looking items up never need it.
    pub fn lazy(data: Arc<Dataset>) -> Self {
        let available = data.catalog().items().iter().map(|item| item.available).collect();
        Self {
            data,
            model: OnceLock::new(),
            other: None,
            available,
            branches: OnceLock::new(),
            lexicon: Lexicon::default(),
        }
    }

    /// The default algorithm, fitted to the bytes of a `.rtree` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(Arc::new(format::read(bytes)?)))
    }

    /// The algorithm called `name`, as [`fit`] takes it.
    // Inlined, so that the wasm, which gives no settings, goes without the 12 kB that parse their numbers.
    #[inline(always)]
    pub fn with_algorithm(data: Arc<Dataset>, name: &str, settings: &[(String, String)]) -> Result<Self> {
        if name == DEFAULT_ALGORITHM {
            return Params::of(&data).with_all(settings).map(|params| Self::with_params(data, params));
        }
        Ok(Self { other: Some(crate::classic::fit(name, settings, Arc::clone(&data))?), ..Self::lazy(data) })
    }

    /// The data that the engine was fitted to.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// A visitor's ratings as a query: see [`Dataset::history`].
    pub fn history(&self, ratings: &[Rating]) -> Result<History> {
        self.data.history(ratings)
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| Model::fit(Arc::clone(&self.data), Params::of(&self.data)))
    }

    fn listings(&self, items: impl IntoIterator<Item = u32>) -> Vec<Listing> {
        items.into_iter().map(|item| Listing::of(&self.data, item)).collect()
    }
}
