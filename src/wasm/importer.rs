//! The visitors' second wasm build: importing a history.

use wasm_bindgen::prelude::*;

use super::options::read_options;
use super::{from_js, refusal};
use crate::catalog::Item;
use crate::import::{Import, Row, Source, match_rows, read_history_showing};
use crate::wasm_views::importer::{ImportView, RowView};
use crate::{Dataset, ErrorCode, Listing, Result, format};

/// Matches histories against the catalogue of one `.rtree` file.
#[wasm_bindgen]
pub struct Importer(Dataset);

#[wasm_bindgen]
impl Importer {
    /// An importer for the bytes of a `.rtree` file.
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8]) -> Result<Importer> {
        format::read_without_users(data).map(Self)
    }

    /// What each row of a history would become. `name` is the file's.
    #[wasm_bindgen(js_name = importRatings)]
    pub fn import_ratings(&self, name: &str, bytes: &[u8], options: JsValue) -> std::result::Result<String, JsValue> {
        let (source, mut previews) = (Source::from_bytes(name, bytes), Vec::new());
        let import = read_history_showing(&source, &self.0, &read_options(&options)?, &mut previews);
        Ok(self.view(&import.map_err(|error| refusal(error, &previews))?))
    }

    /// The same for the `source` of rows that earlier imports could not match.
    #[wasm_bindgen(js_name = matchRows)]
    pub fn match_rows(&self, rows: JsValue) -> Result<String> {
        Ok(self.view(&match_rows(from_js(rows, ErrorCode::BadOption, "the rows")?, &self.0)?))
    }

    /// As JSON: one text leaves the wasm and the worker several times quicker than an object for each row.
    fn view(&self, import: &Import) -> String {
        let rows = import.rows.iter().zip(import.times()).map(|(outcome, seconds)| {
            let item = outcome.item.map(|item| self.0.catalog().item(item));
            let Row { title, original_title, year, .. } = &outcome.source;
            let own_title = if title.is_empty() { original_title } else { title };
            RowView {
                row: outcome.row,
                file: outcome.file,
                line: outcome.line,
                result: outcome.verdict,
                reason: outcome.verdict.to_string(),
                pending: outcome.verdict.is_pending(),
                label: outcome.source.label(),
                key: outcome.source.key(),
                item: item.map(|item| item.id.as_str()),
                imdb: item.and_then(|item| item.imdb).map(|id| id.to_string()),
                title: item.map_or(own_title.as_str(), Item::name),
                year: item.map_or(*year, |item| item.year),
                rating: outcome.rating,
                at: seconds.map(|seconds| (seconds * 1e3) as i64),
                candidates: outcome.candidates.iter().map(|&item| Listing::of(&self.0, item)).collect(),
                source: &outcome.source,
            }
        });
        let Import { service, scale, list_assumed, ref files, ref unused, ref previews, ref notes, .. } = *import;
        let view = ImportView {
            service,
            scale,
            list_assumed,
            files,
            unused,
            previews,
            notes,
            counts: import.counts(),
            rows: rows.collect(),
        };
        serde_json::to_string(&view).expect("every key is text")
    }
}
