//! What JavaScript gives and gets, where that differs from the crate's own types. Unlike the binding, these also
//! compile for the tests, which declare them in TypeScript.
#![cfg_attr(test, allow(dead_code, reason = "only the binding makes these"))]

#[cfg(any(test, feature = "wasm-engine"))]
pub mod engine;
#[cfg(feature = "import")]
#[cfg(any(test, feature = "wasm-importer"))]
pub mod importer;
#[cfg(feature = "files")]
pub mod packer;
#[cfg(all(test, feature = "files"))]
mod typescript;
