//! The owners' wasm build: packing a site's tables.

use js_sys::{Array, Function, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::options::Options;
use super::{refusal, to_js};
use crate::import::{
    DataFiles, Loaded, Preview, Source, Stage, check_permission, printable, read_data_showing, read_lists,
};
use crate::publish::{self, PackOptions, Packed};
use crate::wasm_views::packer::PackView;
use crate::{ErrorCode, Info, Result, format};

/// A `.rtree` file from `files`: an array of `{ name, bytes }`, told apart by their names, or an object with one such
/// file under `ratings`, perhaps under `links`, `licence` and `keep`, and any number under `items` and `lists`. A folder is
/// `{ name, files }`. Gives `{ bytes, info, tables, report, text }`.
#[wasm_bindgen]
pub fn pack(files: JsValue, options: JsValue, on_progress: Option<Function>) -> std::result::Result<JsValue, JsValue> {
    let mut previews = Vec::new();
    packed(files, options, on_progress, &mut previews).map_err(|error| refusal(error, &previews))
}

fn packed(
    files: JsValue,
    options: JsValue,
    on_progress: Option<Function>,
    previews: &mut Vec<Preview>,
) -> Result<JsValue> {
    let told = std::cell::Cell::new(None);
    let progress = |stage: Stage, share: f64| {
        let step = Some((stage, (share * 100.0) as u32));
        if let Some(listener) = on_progress.as_ref().filter(|_| told.replace(step) != step) {
            // A listener that throws must not stop the work.
            let _ = listener.call2(&JsValue::NULL, &to_js(&stage).unwrap_or_default(), &share.into());
        }
    };
    let mut options = Options::of(&options)?;
    let mut pack_options: PackOptions = options.take()?;
    let (tables, options) = (data_files(&files)?, options.finish()?);
    check_permission(&tables, &options)?;
    let Loaded { data, mut reports, .. } = read_data_showing(&tables, &options, &progress, previews)?;
    drop(tables);
    let (lists, list_reports) = read_lists(&sources(&property(&files, "lists"))?, data.catalog())?;
    let (keep, keep_report) = read_lists(&sources(&property(&files, "keep"))?, data.catalog())?;
    reports.extend(list_reports.into_iter().chain(keep_report));
    pack_options.keep = keep.concat();
    let Packed { bytes, report } = publish::pack_with_lists(&data, &lists, &pack_options, &progress)?;
    drop(data);
    let text: String = reports.iter().map(|table| format!("{table}\n")).chain([report.to_string()]).collect();
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    let result = to_js(&PackView { info: Info::of(&format::read(&bytes)?), tables: reports, report, text })?;
    // Setting a property of a fresh, ordinary object cannot fail.
    let _ = Reflect::set(&result, &"bytes".into(), &Uint8Array::from(&bytes[..]));
    Ok(result)
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn data_files(files: &JsValue) -> Result<DataFiles> {
    if files.is_array() {
        return match &sources(files)?[..] {
            [only] => Ok(DataFiles::of(only.clone())),
            several => DataFiles::among(several),
        };
    }
    let part = |role| Some(property(files, role)).filter(JsValue::is_truthy).as_ref().map(source).transpose();
    let ratings = source(&property(files, "ratings"))?;
    let mut catalogs = sources(&property(files, "items"))?.into_iter();
    let (items, overlays) = (catalogs.next(), catalogs.collect());
    Ok(DataFiles { items, overlays, links: part("links")?, licence: part("licence")?, ..DataFiles::of(ratings) })
}

/// An array of files, one file, or none.
fn sources(files: &JsValue) -> Result<Vec<Source>> {
    match files.dyn_ref::<Array>() {
        Some(files) => files.iter().map(|file| source(&file)).collect(),
        None => files.is_truthy().then(|| source(files)).into_iter().collect(),
    }
}

fn source(file: &JsValue) -> Result<Source> {
    let members = property(file, "files");
    match (property(file, "name").as_string(), property(file, "bytes").dyn_into::<Uint8Array>()) {
        (Some(name), _) if members.is_array() => Ok(Source::from_files(name, sources(&members)?)),
        (Some(name), Ok(bytes)) => Ok(Source::from_bytes(name, bytes.to_vec())),
        _ => Err(ErrorCode::BadOption.because("a file must be { name: string, bytes: Uint8Array }")),
    }
}
