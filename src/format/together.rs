//! For each item, the others that go with it.

use super::columns::{from_bytes, read_numbers, read_starts, to_bytes, write_numbers};
use super::require;
use crate::Result;
use crate::catalog::{Item, Related};

/// Empty where no item has any.
pub(super) fn write(items: &[Item]) -> Vec<u8> {
    if items.iter().all(|item| item.together.is_empty()) {
        return Vec::new();
    }
    // Weights fall along a list, so the steps between them are small.
    let falls = items.iter().flat_map(|item| {
        let fall =
            |last: &mut u8, other: &Related| Some(std::mem::replace(last, other.weight).wrapping_sub(other.weight));
        item.together.iter().scan(u8::MAX, fall)
    });
    to_bytes(&[
        write_numbers(items.iter().map(|item| item.together.len() as u32)),
        write_numbers(items.iter().flat_map(|item| &item.together).map(|other| other.item)),
        write_numbers(falls.map(u32::from)),
    ])
}

#[inline(never)]
pub(super) fn read(section: &[u8], items: &mut [Item]) -> Result<()> {
    if section.is_empty() {
        return Ok(());
    }
    let ([counts, others, falls], count): ([&[u8]; 3], _) = (from_bytes(section)?, items.len());
    let starts = read_starts(counts, count)?;
    let others = read_numbers(others, starts[count] as usize)?;
    let falls = read_numbers(falls, others.len())?;
    require(others.iter().all(|&other| (other as usize) < count))?;
    for (item, ends) in items.iter_mut().zip(starts.windows(2)) {
        let mut weight = u8::MAX;
        let other = |at: usize| {
            weight = weight.wrapping_sub(falls[at] as u8);
            Related { item: others[at], weight }
        };
        item.together = (ends[0] as usize..ends[1] as usize).map(other).collect();
    }
    Ok(())
}
