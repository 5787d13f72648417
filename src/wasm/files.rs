//! The second wasm build: importing a history, and packing a site's tables.

use js_sys::{Array, Function, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::options::{Options, read_options};
use super::{from_js, to_js};
use crate::catalog::Item;
use crate::import::{DataFiles, Import, Loaded, Row, Source, Stage, match_rows, read_data, read_history};
use crate::publish::{self, Packed};
use crate::wasm_views::files::{ImportView, PackView, RowView};
use crate::{Dataset, ErrorCode, Info, Listing, Result, format};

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
    pub fn import_ratings(&self, name: &str, bytes: &[u8], options: JsValue) -> Result<String> {
        Ok(self.view(&read_history(&Source::from_bytes(name, bytes), &self.0, &read_options(&options)?)?))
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
        let Import { service, scale, list_assumed, ref notes, .. } = *import;
        let view = ImportView { service, scale, list_assumed, notes, counts: import.counts(), rows: rows.collect() };
        serde_json::to_string(&view).expect("every key is text")
    }
}

/// A `.rtree` file from `files`: an array of `{ name, bytes }`, told apart by their names, or an object with one such
/// file under `ratings` and perhaps under `items`, `links` and `licence`. Gives `{ bytes, info, tables, report }`.
#[wasm_bindgen]
pub fn pack(files: JsValue, options: JsValue, on_progress: Option<Function>) -> Result<JsValue> {
    let told = std::cell::Cell::new(None);
    let progress = |stage: Stage, share: f64| {
        let step = Some((stage, (share * 100.0) as u32));
        if let Some(listener) = on_progress.as_ref().filter(|_| told.replace(step) != step) {
            // A listener that throws must not stop the work.
            let _ = listener.call2(&JsValue::NULL, &to_js(&stage).unwrap_or_default(), &share.into());
        }
    };
    let mut options = Options::of(&options)?;
    let pack_options = options.take()?;
    let Loaded { data, reports, .. } = read_data(&data_files(&files)?, &options.finish()?, &progress)?;
    let Packed { bytes, report } = publish::pack(&data, &pack_options, &progress)?;
    drop(data);
    let result = to_js(&PackView { info: Info::of(&format::read(&bytes)?), tables: reports, report })?;
    // Setting a property of a fresh, ordinary object cannot fail.
    let _ = Reflect::set(&result, &"bytes".into(), &Uint8Array::from(&bytes[..]));
    Ok(result)
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn data_files(files: &JsValue) -> Result<DataFiles> {
    if let Some(files) = files.dyn_ref::<Array>() {
        return match &files.iter().map(|file| source(&file)).collect::<Result<Vec<_>>>()?[..] {
            [only] => Ok(DataFiles::of(only.clone())),
            several => DataFiles::among(several),
        };
    }
    let part = |role| Some(property(files, role)).filter(JsValue::is_truthy).as_ref().map(source).transpose();
    let ratings = source(&property(files, "ratings"))?;
    Ok(DataFiles { items: part("items")?, links: part("links")?, licence: part("licence")?, ..DataFiles::of(ratings) })
}

fn source(file: &JsValue) -> Result<Source> {
    match (property(file, "name").as_string(), property(file, "bytes").dyn_into::<Uint8Array>()) {
        (Some(name), Ok(bytes)) => Ok(Source::from_bytes(name, bytes.to_vec())),
        _ => Err(ErrorCode::BadOption.because("a file must be { name: string, bytes: Uint8Array }")),
    }
}
