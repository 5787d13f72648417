//! What every version begins with: the magic number and the version.

use super::{Sections, malformed, version1, version2};
use crate::{Error, ErrorCode, Result};

/// The first bytes of every `.rtree` file. They do not survive being taken for text.
pub const MAGIC: &[u8; 8] = b"\x89RTREE\r\n";
/// The version of the format that this release writes.
pub const VERSION: u32 = 2;

pub(super) fn open(bytes: &[u8]) -> Result<Sections<'_>> {
    let refuse = |fault: &str| Err(ErrorCode::BadData.because(fault));
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return match bytes.trim_ascii_start().first() {
            None => refuse("this is an empty file, not a .rtree file"),
            Some(b'<') => refuse("this is a web page, not a .rtree file: check its address"),
            Some(_) if MAGIC.starts_with(bytes) => Err(cut_short()),
            Some(_) => refuse("this is not a .rtree file: make one with `rectree pack`"),
        };
    };
    let Some((&version, body)) = rest.split_first_chunk() else { return Err(cut_short()) };
    match u32::from_le_bytes(version) {
        0 => Err(malformed()),
        1 => version1::open(body),
        2 => version2::open(body),
        later => Err(newer(&format!("format version {later}, and this release reads up to {VERSION}"))),
    }
}

pub(super) fn cut_short() -> Error {
    ErrorCode::BadData.because("the .rtree file is cut short: download or copy it again")
}

pub(super) fn damaged() -> Error {
    ErrorCode::BadData.because("the .rtree file is damaged (its checksum is wrong): download or copy it again")
}

pub(super) fn newer(what_it_has: &str) -> Error {
    ErrorCode::NewerData.because(format!("the .rtree file has {what_it_has}: update RecTree"))
}
