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
/// The detector is too slow for a whole file, so it sees this much on each side of the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 14;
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
    /// Whether no encoding was given, and all so far is ASCII, which would fit any.
    is_open: bool,
    decoder: Decoder,
    /// The first cell that is not ASCII, by which a person can tell if the encoding is right.
    pub example: Option<String>,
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
            is_open: encoding.is_none(),
            decoder: encoding.unwrap_or(UTF_8).new_decoder(),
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

    /// The encoding of what has been read.
    pub fn encoding(&self) -> &'static str {
        self.decoder.encoding().name()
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
        if self.is_open && !bytes.is_ascii() {
            let first = Encoding::ascii_valid_up_to(&bytes);
            let sample = first.saturating_sub(SAMPLE_BYTES)..bytes.len().min(first + SAMPLE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[sample.clone()], self.is_last && sample.end == bytes.len());
            (self.decoder, self.is_open) = (detector.guess(None, Utf8Detection::Allow).new_decoder(), false);
        }
        let mut chunk = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).expect("it is small"));
        let (outcome, _) = self.decoder.decode_to_string_without_replacement(&bytes, &mut chunk, self.is_last);
        if std::mem::replace(&mut self.follows_return, chunk.ends_with('\r')) && chunk.starts_with('\n') {
            chunk.remove(0);
        }
        self.chunk = if memchr::memchr(b'\r', chunk.as_bytes()).is_some() {
            chunk.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            chunk
        };
        self.lines += memchr::memchr_iter(b'\n', self.chunk.as_bytes()).count();
        if outcome != DecoderResult::InputEmpty {
            let (encoding, line) = (self.encoding(), self.lines + 1);
            let fault = format!("is only partly in {encoding} (line {line} is not): save all of it in UTF-8");
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        if self.example.is_none() && !self.chunk.is_ascii() {
            let mut cells = self.chunk.split([',', ';', '|', '"', '\t', '\n']);
            self.example = cells.find(|cell| !cell.is_ascii()).map(|cell| excerpt(&printable(cell)));
        }
        Ok(())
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
