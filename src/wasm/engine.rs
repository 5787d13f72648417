//! The first build's binding: the engine, as `www/engine/types.ts` describes it.

use std::sync::Arc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::from_js;
use super::json::to_js;
use super::options::{Options, read_options};
use crate::ErrorCode::{BadOption, BadRating};
use crate::ratings::{History, Rating};
use crate::wasm_views::engine::{Answers, Relation, Saved};
use crate::{DEFAULT_ALGORITHM, Info, Result, format};

#[wasm_bindgen]
pub struct Engine(pub(super) crate::Engine);

/// A rating that is not yet known to be a number, so that a wrong one can be refused by its item's id.
#[derive(Deserialize)]
struct LooseRating {
    item: String,
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    rating: JsValue,
    #[serde(default)]
    weight: Option<f64>,
}

/// What comes in small pieces: a catalogue takes more than this many times its bytes in the file, and the thesis's
/// algorithm more than this for each rating.
const CATALOG_EXPANSION: usize = 8;
const THESIS_BYTES_A_RATING: usize = 96;

/// Makes room for `bytes` more in one step, if there is any. The allocator would take 64 kB at a time, and each step
/// can set off JavaScript's garbage collector.
fn grow_memory(bytes: usize) {
    let mut room = Vec::<u8>::new();
    std::hint::black_box((room.try_reserve_exact(bytes).is_ok(), room));
}

fn read_text(text: JsValue, name: &str) -> Result<String> {
    from_js(text, BadOption, name)
}

impl Engine {
    fn history(&self, ratings: Vec<LooseRating>) -> Result<History> {
        let firm = |LooseRating { item, rating, weight }| Rating {
            item,
            weight,
            rating: (!rating.is_null_or_undefined()).then(|| rating.as_f64().unwrap_or(f64::NAN)),
        };
        self.0.history(&ratings.into_iter().map(firm).collect::<Vec<_>>())
    }

    fn read_history(&self, ratings: JsValue) -> Result<History> {
        self.history(from_js(ratings, BadRating, "the ratings")?)
    }
}

/// Where the start begins and ends in a file with these `first` bytes. Empty if it has none.
#[wasm_bindgen(js_name = findStart)]
pub fn find_start(first: Vec<u8>) -> Result<JsValue> {
    to_js(&format::start(&first).map_or_else(Vec::new, |start| vec![start.start, start.end]))
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, algorithm: Option<String>) -> Result<Self> {
        grow_memory(format::sizes(&bytes)?.catalog.saturating_mul(CATALOG_EXPANSION));
        let data = Arc::new(format::read(&bytes)?);
        // Wasm memory never shrinks, so the model is given the file's room.
        drop(bytes);
        let algorithm = algorithm.as_deref().unwrap_or(DEFAULT_ALGORITHM);
        if algorithm != DEFAULT_ALGORITHM {
            grow_memory(data.matrix().rating_count().saturating_mul(THESIS_BYTES_A_RATING));
        }
        crate::Engine::with_algorithm(data, algorithm, &[]).map(Self)
    }

    pub fn info(&self) -> Result<JsValue> {
        to_js(&Info::of(self.0.data()))
    }

    pub fn recommend(&self, ratings: JsValue, options: JsValue) -> Result<JsValue> {
        to_js(&self.0.recommend(&self.read_history(ratings)?, &read_options(&options)?)?)
    }

    #[wasm_bindgen(js_name = recommendTogether)]
    pub fn recommend_together(&self, histories: JsValue, options: JsValue) -> Result<JsValue> {
        let histories: Vec<Vec<LooseRating>> = from_js(histories, BadRating, "the histories")?;
        let histories: Vec<History> =
            histories.into_iter().map(|ratings| self.history(ratings)).collect::<Result<_>>()?;
        to_js(&self.0.recommend_together(&histories, &read_options(&options)?)?)
    }

    pub fn shelves(&self, ratings: JsValue, options: JsValue) -> Result<JsValue> {
        let mut options = Options::of(&options)?;
        let Saved { watchlist } = options.take()?;
        to_js(&self.0.shelves(&self.read_history(ratings)?, &watchlist, &options.finish()?)?)
    }

    pub fn predict(&self, ratings: JsValue, items: JsValue) -> Result<JsValue> {
        to_js(&self.0.predict(&self.read_history(ratings)?, &from_js::<Vec<String>>(items, BadOption, "the ids")?))
    }

    pub fn explain(&self, ratings: JsValue, item: JsValue) -> Result<JsValue> {
        to_js(&self.0.explain(&self.read_history(ratings)?, &read_text(item, "the id")?))
    }

    pub fn chain(&self, ratings: JsValue, item: JsValue) -> Result<JsValue> {
        to_js(&self.0.chain(&self.read_history(ratings)?, &read_text(item, "the id")?))
    }

    pub fn ask(&self, ratings: JsValue, options: JsValue) -> Result<JsValue> {
        let mut options = Options::of(&options)?;
        let Answers { unseen } = options.take()?;
        to_js(&self.0.ask(&self.read_history(ratings)?, &unseen, &options.finish()?)?)
    }

    pub fn similar(&self, items: JsValue, options: JsValue) -> Result<JsValue> {
        let ids = items.as_string().map_or_else(|| from_js(items, BadOption, "the ids"), |id| Ok(vec![id]))?;
        let mut options = Options::of(&options)?;
        let Relation { mode } = options.take()?;
        to_js(&self.0.related(&ids, mode, &options.finish()?)?)
    }

    pub fn trending(&self, options: JsValue) -> Result<JsValue> {
        to_js(&self.0.trending(&read_options(&options)?)?)
    }

    pub fn search(&self, text: JsValue, options: JsValue) -> Result<JsValue> {
        to_js(&self.0.search_with_reasons(&read_text(text, "the search")?, &read_options(&options)?)?)
    }

    pub fn understand(&self, text: JsValue) -> Result<JsValue> {
        to_js(&self.0.understand(&read_text(text, "the request")?))
    }

    pub fn items(&self, ids: JsValue) -> Result<JsValue> {
        let ids: Vec<String> = from_js(ids, BadOption, "the ids")?;
        to_js(&ids.iter().map(|id| self.0.item(id)).collect::<Vec<_>>())
    }

    pub fn accuracy(&self, ratings: JsValue) -> Result<JsValue> {
        to_js(&self.0.accuracy(&self.read_history(ratings)?))
    }

    pub fn taste(&self, ratings: JsValue) -> Result<JsValue> {
        to_js(&self.0.taste(&self.read_history(ratings)?))
    }

    pub fn tree(&self, ratings: JsValue) -> Result<JsValue> {
        to_js(&self.0.tree(&self.read_history(ratings)?))
    }

    pub fn favourites(&self, branch: JsValue, options: JsValue) -> Result<JsValue> {
        to_js(&self.0.favourites(from_js(branch, BadOption, "the branch")?, &read_options(&options)?)?)
    }
}
