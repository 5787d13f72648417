//! The envelope: magic number, version, length and checksum.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh32::xxh32;

use super::{malformed, require};
use crate::{ErrorCode, Result};

/// The first bytes of every `.rtree` file. They do not survive being taken for text.
pub const MAGIC: &[u8; 8] = b"\x89RTREE\r\n";
/// The version of the format that this release writes.
pub const VERSION: u32 = 1;

pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always serialises")
}

pub(super) fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| malformed())
}

pub(super) fn seal(body: &impl Serialize) -> Vec<u8> {
    let body = to_bytes(body);
    let fields = [VERSION, body.len() as u32, xxh32(&body, 0)].map(u32::to_le_bytes);
    [MAGIC, fields.as_flattened(), &body].concat()
}

pub(super) fn open<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let refuse = |fault: &str| Err(ErrorCode::BadData.because(fault));
    let cut_short = || refuse("the .rtree file is cut short: download or copy it again");
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return match bytes.trim_ascii_start().first() {
            None => refuse("this is an empty file, not a .rtree file"),
            Some(b'<') => refuse("this is a web page, not a .rtree file: check its address"),
            Some(_) if MAGIC.starts_with(bytes) => cut_short(),
            Some(_) => refuse("this is not a .rtree file: make one with `rectree pack`"),
        };
    };
    let Some((fields, body)) = rest.split_first_chunk::<12>() else { return cut_short() };
    let [version, length, checksum] = [0, 1, 2].map(|at| u32::from_le_bytes(fields.as_chunks().0[at]));
    if version > VERSION {
        let message = format!(
            "the .rtree file has format version {version}, and this release reads up to {VERSION}: update RecTree"
        );
        return Err(ErrorCode::NewerData.because(message));
    }
    require(version == VERSION)?;
    if body.len() < length as usize {
        return cut_short();
    }
    if body.len() > length as usize || xxh32(body, 0) != checksum {
        return refuse("the .rtree file is damaged (its checksum is wrong): download or copy it again");
    }
    from_bytes(body)
}
