//! Any bytes as a `.rtree` file. Its checksums are put right first, or nothing would get past them.

#![no_main]

use rectree::format::{MAGIC, read, start, write};
use xxhash_rust::xxh32::xxh32;

/// `body` as that of a file of version 1.
fn version_1(body: &[u8]) -> Vec<u8> {
    [MAGIC, [1, body.len() as u32, xxh32(body, 0)].map(u32::to_le_bytes).as_flattened(), body].concat()
}

/// `sections` as those of a file of version 2.
fn version_2(mut sections: &[u8]) -> Vec<u8> {
    let mut file = [&MAGIC[..], &2_u32.to_le_bytes()].concat();
    while let Some((fields, rest)) = sections.split_first_chunk::<12>() {
        let [tag, length] = [0, 1].map(|at| u32::from_le_bytes(fields.as_chunks().0[at]));
        let (body, rest) = rest.split_at(rest.len().min(length as usize));
        file.extend([tag, body.len() as u32, xxh32(body, tag)].map(u32::to_le_bytes).as_flattened());
        file.extend(body);
        sections = rest;
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let after = |envelope: usize| bytes.get(MAGIC.len() + envelope..).unwrap_or_default();
    for file in [bytes.to_vec(), version_1(after(12)), version_2(after(4))] {
        assert!(start(&file).is_none_or(|body| body.start == 24));
        if let Ok(data) = read(&file) {
            assert_eq!(read(&write(&data)).unwrap().matrix(), data.matrix());
        }
    }
});
