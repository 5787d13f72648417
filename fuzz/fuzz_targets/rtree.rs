//! Any bytes as a `.rtree` file. Its length and checksum are put right first, or nothing would get past them.

#![no_main]

use rectree::format::{MAGIC, VERSION, read, write};

const ENVELOPE_BYTES: usize = MAGIC.len() + 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read(bytes);
    let body = bytes.get(ENVELOPE_BYTES..).unwrap_or_default();
    let fields = [VERSION, body.len() as u32, xxhash_rust::xxh32::xxh32(body, 0)].map(u32::to_le_bytes);
    if let Ok(data) = read(&[MAGIC, fields.as_flattened(), body].concat()) {
        assert_eq!(read(&write(&data)).unwrap().matrix(), data.matrix());
    }
});
