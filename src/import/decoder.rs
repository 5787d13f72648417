//! Bytes to text, by Firefox's libraries.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding};

/// The likeliest encoding of a text that has `sample` in it, perhaps as its end.
pub(super) fn detect(sample: &[u8], is_end: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_end);
    detector.guess(None, Utf8Detection::Allow)
}

pub(super) struct Decoder(encoding_rs::Decoder);

impl Decoder {
    /// A byte-order mark overrides `encoding`.
    pub fn new(encoding: &'static Encoding) -> Self {
        Self(encoding.new_decoder())
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.0.encoding()
    }

    /// The text of the next `bytes`, and whether that is all of them: it stops at the first that is malformed.
    pub fn decode(&mut self, bytes: &[u8], is_end: bool) -> (String, bool) {
        let mut text = String::with_capacity(self.0.max_utf8_buffer_length(bytes.len()).expect("a chunk is small"));
        let (outcome, _) = self.0.decode_to_string_without_replacement(bytes, &mut text, is_end);
        (text, outcome == DecoderResult::InputEmpty)
    }
}
