//! The owners' wasm build: packing a site's tables.

use js_sys::{Array, Function, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::options::Options;
use super::to_js;
use crate::import::{DataFiles, Loaded, Source, Stage, read_data};
use crate::publish::{self, Packed};
use crate::wasm_views::packer::PackView;
use crate::{ErrorCode, Info, Result, format};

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
