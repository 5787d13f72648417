//! A stream of bytes as a stream of UTF-8 whose lines end in `\n`.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::cells::printable;
use super::source::{megabytes, too_large, unreadable};
use super::table::excerpt;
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
    lines: usize,
    follows_return: bool,
    /// `None` for as long as everything is ASCII, which says nothing about the encoding.
    decoder: Option<Decoder>,
    /// The first cell that is not ASCII, by which a person can tell if the encoding is right.
    example: Option<String>,
    chunk: String,
    given: usize,
    is_last: bool,
}

impl<'a> Text<'a> {
    pub fn new(
        name: &'a str,
        bytes: &'a mut dyn Read,
        limit: u64,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let mut text = Self {
            name,
            last_row: (0, 0),
            bytes,
            limit,
            seen: 0,
            lines: 0,
            follows_return: false,
            decoder: encoding.map(Encoding::new_decoder),
            example: None,
            chunk: String::new(),
            given: 0,
            is_last: false,
        };
        text.advance()?;
        Ok(text)
    }

    /// The first megabyte, until reading starts.
    pub fn head(&self) -> &str {
        &self.chunk
    }

    /// The encoding of what has been read, unless that is UTF-8.
    pub fn note(&self) -> Option<String> {
        let encoding = self.decoder.as_ref()?.encoding();
        let example = self.example.as_ref().filter(|_| encoding != UTF_8)?;
        Some(format!("read as {}, which gives \"{example}\"", encoding.name()))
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
        let mut bytes = Vec::with_capacity(CHUNK_BYTES);
        self.bytes.take(CHUNK_BYTES as u64).read_to_end(&mut bytes).map_err(|error| unreadable(self.name, error))?;
        (self.seen, self.is_last, self.given) = (self.seen + bytes.len() as u64, bytes.len() < CHUNK_BYTES, 0);
        if self.seen > self.limit {
            return Err(too_large(self.name, megabytes(self.limit)));
        }
        let (mut chunk, outcome) = self.decode(bytes);
        if chunk.contains('\0') {
            let fault =
                "holds a NUL byte, so it is not text, or is UTF-16 without a byte-order mark: save it as CSV in UTF-8";
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        if std::mem::replace(&mut self.follows_return, chunk.ends_with('\r')) && chunk.starts_with('\n') {
            chunk.remove(0);
        }
        self.chunk = if chunk.contains('\r') { chunk.replace("\r\n", "\n").replace('\r', "\n") } else { chunk };
        self.lines += memchr::memchr_iter(b'\n', self.chunk.as_bytes()).count();
        let Some(decoder) = &self.decoder else { return Ok(()) };
        if outcome != DecoderResult::InputEmpty {
            let (encoding, line) = (decoder.encoding().name(), self.lines + 1);
            let fault = format!("is only partly in {encoding} (line {line} is not): save all of it in UTF-8");
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        if self.example.is_none() && decoder.encoding() != UTF_8 {
            let mut cells = self.chunk.split([',', ';', '|', '"', '\t', '\n']);
            self.example = cells.find(|cell| !cell.is_ascii()).map(|cell| excerpt(&printable(cell)));
        }
        Ok(())
    }

    fn decode(&mut self, bytes: Vec<u8>) -> (String, DecoderResult) {
        if self.decoder.is_none() && bytes.is_ascii() {
            return (String::from_utf8(bytes).expect("ASCII is UTF-8"), DecoderResult::InputEmpty);
        }
        let decoder = self.decoder.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // The detector is slow, and says UTF-8 for any bytes that are sound in it, as for none at all.
            let is_other = str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_some() || self.is_last);
            detector.feed(if is_other { &bytes } else { &[] }, self.is_last);
            detector.guess(None, Utf8Detection::Allow).new_decoder()
        });
        let mut chunk = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small"));
        let (outcome, _) = decoder.decode_to_string_without_replacement(&bytes, &mut chunk, self.is_last);
        (chunk, outcome)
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
