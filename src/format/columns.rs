//! Deflated columns of numbers, texts and other values.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{malformed, require};
use crate::order::running_sums;
use crate::{ErrorCode, Result};

/// The most that one column may inflate to.
const MAX_COLUMN_BYTES: usize = 128 << 20;
/// The most entries of all the lists in one column together.
const MAX_LISTED: u32 = 20_000_000;

pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always serialises")
}

pub(super) fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| malformed())
}

pub(super) fn squeeze(value: &impl Serialize) -> Vec<u8> {
    compress_to_vec(&to_bytes(value), 9)
}

#[inline(never)]
pub(super) fn expand<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    from_bytes(&inflate(bytes)?)
}

#[inline(never)]
fn inflate(bytes: &[u8]) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(bytes, MAX_COLUMN_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            ErrorCode::TooLarge.because("a column of the .rtree file is over 128 MB, which is the limit")
        }
        _ => malformed(),
    })
}

/// Ends each text. UTF-8 never has this byte, and it deflates better than a length in front.
const END: u8 = 0xff;

pub(super) fn write_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<u8> {
    compress_to_vec(&texts.flat_map(|text| text.bytes().chain([END])).collect::<Vec<u8>>(), 9)
}

/// A column of texts that are not yet known to be UTF-8.
pub(super) struct Texts {
    bytes: Vec<u8>,
    /// Where each text starts, and where the next would.
    starts: Vec<u32>,
}

impl Texts {
    #[inline(never)]
    pub fn read(column: &[u8], count: usize) -> Result<Self> {
        let (bytes, mut starts) = (inflate(column)?, vec![0]);
        starts.extend((1..).zip(&bytes).filter_map(|(after, &byte)| (byte == END).then_some(after)).take(count + 1));
        require(starts.len() == count + 1).map(|()| Self { bytes, starts })
    }

    #[inline(never)]
    pub fn get(&self, at: usize) -> Option<&str> {
        let text = &self.bytes[self.starts[at] as usize..self.starts[at + 1] as usize - 1];
        if text.is_empty() { Some("") } else { str::from_utf8(text).ok() }
    }
}

/// All the lowest bytes, then all the next, and so on, since the high ones are nearly alike.
pub(super) fn write_numbers(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
    let numbers: Vec<[u8; 4]> = numbers.map(u32::to_le_bytes).collect();
    to_bytes(
        &[0, 1, 2, 3].map(|plane| compress_to_vec(&numbers.iter().map(|bytes| bytes[plane]).collect::<Vec<u8>>(), 9)),
    )
}

#[inline(never)]
pub(super) fn read_numbers(column: &[u8], count: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::new();
    for (plane, shift) in from_bytes::<[&[u8]; 4]>(column)?.into_iter().zip([0, 8, 16, 24]) {
        let plane = inflate(plane)?;
        require(plane.len() == count)?;
        numbers.resize(count, 0);
        add_plane(&mut numbers, &plane, shift);
    }
    Ok(numbers)
}

#[inline(never)]
fn add_plane(numbers: &mut [u32], plane: &[u8], shift: u32) {
    numbers.iter_mut().zip(plane).for_each(|(number, &byte)| *number |= u32::from(byte) << shift);
}

/// Where each of the lists starts whose lengths are in `column`, and where the next would.
#[inline(never)]
pub(super) fn read_starts(column: &[u8], count: usize) -> Result<Vec<u32>> {
    let starts = running_sums(&read_numbers(column, count)?);
    require(starts[count] <= MAX_LISTED).map(|()| starts)
}
