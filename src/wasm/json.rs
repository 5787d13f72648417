//! The engine's answers, as JSON text. Parsing that is quicker than making each object from wasm, field by field, and
//! than copying objects from a worker.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;
use wasm_bindgen::JsValue;

use crate::Result;

/// Writes numbers with the standard library's code, which the wasm has anyway. `serde_json`'s own has large tables.
struct PlainNumbers;

impl Formatter for PlainNumbers {
    fn write_f32<W: ?Sized + Write>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        self.write_f64(writer, value.into())
    }

    #[inline(never)]
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        writer.write_all(value.to_string().as_bytes())
    }
}

/// Appends out of line: a copy at every key and comma would add kilobytes to the wasm.
struct Text(Vec<u8>);

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        append(&mut self.0, bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[inline(never)]
fn append(text: &mut Vec<u8>, bytes: &[u8]) {
    // Most are one mark of punctuation, for which a copy costs a call out of the wasm.
    if let &[mark] = bytes { text.push(mark) } else { text.extend_from_slice(bytes) }
}

/// A JavaScript string, with `null` for `None`.
pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue> {
    let mut text = Text(Vec::with_capacity(1 << 13));
    let written = value.serialize(&mut Serializer::with_formatter(&mut text, PlainNumbers));
    Ok(written.ok().and_then(|()| str::from_utf8(&text.0).ok()).expect("plain data always converts").into())
}
