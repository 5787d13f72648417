//! A stream of bytes as a stream of UTF-8 whose lines end in `\n`.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult};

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
    place: Place,
    /// `None` for as long as everything is ASCII, which says nothing about the encoding. With it, the first line
    /// that is not UTF-8.
    decoder: Option<(Decoder, Option<usize>)>,
    chunk: String,
    given: usize,
    is_last: bool,
}

impl<'a> Text<'a> {
    pub fn new(name: &'a str, bytes: &'a mut dyn Read, limit: u64) -> Result<Self> {
        let mut text = Self {
            name,
            last_row: (0, 0),
            bytes,
            limit,
            seen: 0,
            place: Place::default(),
            decoder: None,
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
        let chunk = self.decode(bytes)?;
        if chunk.contains('\0') {
            let fault =
                "holds a NUL byte, so it is not text, or is UTF-16 without a byte-order mark: save it as CSV in UTF-8";
            return Err(ErrorCode::BadFile.because(format!("{} {fault}", self.name)));
        }
        self.chunk = self.place.pass(chunk);
        Ok(())
    }

    fn decode(&mut self, bytes: Vec<u8>) -> Result<String> {
        if self.decoder.is_none() && bytes.is_ascii() {
            return Ok(String::from_utf8(bytes).expect("ASCII is UTF-8"));
        }
        let (decoder, first_other) = self.decoder.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // In a file that has other lines, those in UTF-8 would only mislead it.
            lines(&bytes).filter(|line| is_other(line)).for_each(|line| _ = detector.feed(line, false));
            detector.feed(&[], self.is_last);
            let decoder = detector.guess(None, Utf8Detection::Allow).new_decoder();
            (decoder, self.place.line_of(&bytes, is_other))
        });
        let mut chunk = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small"));
        let (outcome, _) = decoder.decode_to_string_without_replacement(&bytes, &mut chunk, self.is_last);
        // Any bytes are sound in a one-byte encoding, so its decoder would take UTF-8 for other letters.
        let is_utf8 = |line: &[u8]| !line.is_ascii() && !is_other(line);
        let stray = decoder.encoding().is_single_byte().then(|| self.place.line_of(&bytes, is_utf8)).flatten();
        let fault = match stray.zip(*first_other) {
            Some((utf8, other)) => format!("UTF-8 (line {utf8} is, and line {other} is not)"),
            None if outcome == DecoderResult::InputEmpty => return Ok(chunk),
            None => {
                self.place.pass(chunk);
                format!("{} (line {} is not)", decoder.encoding().name(), self.place.lines + 1)
            }
        };
        Err(ErrorCode::BadFile.because(format!("{} is only partly in {fault}: save all of it in UTF-8", self.name)))
    }
}

/// How far a text has been read.
#[derive(Clone, Copy, Default)]
struct Place {
    lines: usize,
    follows_return: bool,
}

impl Place {
    /// Moves past `chunk`, and gives it with `\n` for every line end.
    fn pass(&mut self, mut chunk: String) -> String {
        if std::mem::replace(&mut self.follows_return, chunk.ends_with('\r')) && chunk.starts_with('\n') {
            chunk.remove(0);
        }
        if chunk.contains('\r') {
            chunk = chunk.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.lines += memchr::memchr_iter(b'\n', chunk.as_bytes()).count();
        chunk
    }

    /// The number of the first line that passes `test`, among `bytes`, which come next.
    fn line_of(mut self, bytes: &[u8], test: impl Fn(&[u8]) -> bool) -> Option<usize> {
        let before = lines(bytes).take(lines(bytes).position(test)?).map(<[u8]>::len).sum();
        self.pass(String::from_utf8_lossy(&bytes[..before]).into());
        Some(self.lines + 1)
    }
}

fn is_other(line: &[u8]) -> bool {
    str::from_utf8(line).is_err()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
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
