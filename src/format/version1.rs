//! Version 1, which is only read, and never changes: a length, a checksum, and five sections.

use xxhash_rust::xxh32::xxh32;

use super::Sections;
use super::columns::from_bytes;
use super::envelope::{cut_short, damaged};
use crate::Result;

pub(super) fn open(bytes: &[u8]) -> Result<Sections<'_>> {
    let Some((fields, body)) = bytes.split_first_chunk::<8>() else { return Err(cut_short()) };
    let [length, checksum] = [0, 1].map(|at| u32::from_le_bytes(fields.as_chunks().0[at]));
    if body.len() < length as usize {
        return Err(cut_short());
    }
    if body.len() > length as usize || xxh32(body, 0) != checksum {
        return Err(damaged());
    }
    let [header, catalog, counts, gaps, levels] = from_bytes(body)?;
    Ok(Sections { header, catalog, counts, gaps, levels, ..Sections::default() })
}
