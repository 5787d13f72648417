//! A stream of bytes as a stream of UTF-8 whose lines end in `\n`.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Decoder;

use super::source::{megabytes, too_large, unreadable};
use crate::{ErrorCode, Result};

/// How much is decoded at a time, and so the longest line of a table.
const CHUNK_BYTES: usize = 1 << 20;
/// How many chunks may pass without a row, as they do after a quote that is never closed.
const MAX_IDLE_CHUNKS: usize = 64;

pub(super) struct Text<'a> {
    pub name: &'a str,
    /// The last line of the last row that was read, and how many chunks have come since.
    pub last_row: (u32, usize),
    bytes: &'a mut dyn Read,
    limit: u64,
    seen: u64,
    /// `None` for as long as everything is ASCII, which says nothing about the encoding.
    decoder: Option<Decoder>,
    chunk: String,
    given: usize,
    follows_return: bool,
    is_last: bool,
}

impl<'a> Text<'a> {
    pub fn new(name: &'a str, bytes: &'a mut dyn Read, limit: u64) -> Result<Self> {
        let (chunk, follows_return, is_last) = (String::new(), false, false);
        let mut text = Self {
            name,
            last_row: (0, 0),
            bytes,
            limit,
            seen: 0,
            decoder: None,
            chunk,
            given: 0,
            follows_return,
            is_last,
        };
        text.advance()?;
        Ok(text)
    }

    /// The first megabyte, until reading starts.
    pub fn head(&self) -> &str {
        &self.chunk
    }

    pub fn into_string(mut self) -> Result<String> {
        let mut whole = std::mem::take(&mut self.chunk);
        while !self.is_last {
            self.advance()?;
            whole += &self.chunk;
        }
        Ok(whole)
    }

    fn advance(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.bytes.take(CHUNK_BYTES as u64).read_to_end(&mut bytes).map_err(|error| unreadable(self.name, error))?;
        (self.seen, self.is_last, self.given) = (self.seen + bytes.len() as u64, bytes.len() < CHUNK_BYTES, 0);
        if self.seen > self.limit {
            return Err(too_large(self.name, megabytes(self.limit)));
        }
        let mut chunk = self.decode(bytes)?;
        if chunk.contains('\0') {
            let fault =
                "holds a NUL byte, so it is not text, or is UTF-16 without a byte-order mark: save it as CSV in UTF-8";
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        if std::mem::replace(&mut self.follows_return, chunk.ends_with('\r')) && chunk.starts_with('\n') {
            chunk.remove(0);
        }
        self.chunk = if chunk.contains('\r') { chunk.replace("\r\n", "\n").replace('\r', "\n") } else { chunk };
        Ok(())
    }

    fn decode(&mut self, bytes: Vec<u8>) -> Result<String> {
        if self.decoder.is_none() && bytes.is_ascii() {
            return Ok(String::from_utf8(bytes).expect("ASCII is UTF-8"));
        }
        let decoder = self.decoder.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, self.is_last);
            detector.guess(None, Utf8Detection::Allow).new_decoder()
        });
        let mut chunk = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small"));
        if let (.., true) = decoder.decode_to_string(&bytes, &mut chunk, self.is_last) {
            let fault = format!("is only partly in {}: save all of it as CSV in UTF-8", decoder.encoding().name());
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        Ok(chunk)
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.given == self.chunk.len() && !self.is_last {
            self.advance().map_err(io::Error::other)?;
            self.last_row.1 += 1;
        }
        if let (line, MAX_IDLE_CHUNKS..) = self.last_row {
            let limit = format!("{MAX_IDLE_CHUNKS} MB of empty rows or open quotes after line {line}");
            return Err(io::Error::other(too_large(self.name, limit)));
        }
        if self.given == 0 && !self.is_last && !self.chunk.contains('\n') {
            return Err(io::Error::other(too_large(self.name, "1 MB in one line")));
        }
        let count = (&self.chunk.as_bytes()[self.given..]).read(buffer)?;
        self.given += count;
        Ok(count)
    }
}
