//! The JavaScript binding: conversion only.

#[cfg(feature = "wasm-engine")]
mod engine;
#[cfg(feature = "wasm-importer")]
mod importer;
#[cfg(feature = "wasm-engine")]
mod json;
mod options;
#[cfg(feature = "wasm-packer")]
mod packer;
#[cfg(feature = "wasm-engine")]
mod profile;

use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::{Error, ErrorCode, Result};

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        // Setting a property of a fresh, ordinary object cannot fail.
        let _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.code().as_str().into());
        thrown.into()
    }
}

/// The same, with how the tables were read until then.
#[cfg(feature = "import")]
fn refusal(error: Error, previews: &[crate::import::Preview]) -> JsValue {
    let (thrown, json) = (error.into(), serde_json::to_string(previews).expect("every key is text"));
    let _ = js_sys::Reflect::set(&thrown, &"previews".into(), &js_sys::JSON::parse(&json).unwrap_or_default());
    thrown
}

/// The Rust value for an argument, or an error of kind `code` that names the argument.
#[cfg_attr(feature = "wasm-packer", allow(dead_code, reason = "the builds share this module"))]
fn from_js<T: DeserializeOwned>(value: JsValue, code: ErrorCode, name: &str) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| code.because(format!("{name} cannot be read: {error}")))
}

/// Plain objects and arrays, with `null` for `None`.
#[cfg(feature = "wasm-packer")]
fn to_js(value: &impl serde::Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("plain data always converts"))
}
