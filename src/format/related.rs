//! What stands in for ratings: each item's related items, and the rating and popularity expected of it.

use serde::{Deserialize, Serialize};

use super::columns::{from_bytes, read_numbers, read_starts, to_bytes, write_numbers};
use super::require;
use crate::Result;
use crate::catalog::{Item, Related};

#[derive(Serialize, Deserialize)]
struct Columns<'a> {
    counts: &'a [u8],
    items: &'a [u8],
    weights: &'a [u8],
    expected_ratings: &'a [u8],
    expected_popularities: &'a [u8],
}

/// The complement of a number's bits, which is never 0, as that would be the complement of a NaN.
fn encode(number: Option<f32>) -> u32 {
    number.map_or(0, |number| !number.to_bits())
}

fn decode(bits: u32) -> Option<f32> {
    Some(f32::from_bits(!bits)).filter(|number| number.is_finite())
}

/// Empty where no item has any of it.
pub(super) fn write(items: &[Item]) -> Vec<u8> {
    if items.iter().all(|item| item.related.is_empty() && item.expected_rating.or(item.expected_popularity).is_none()) {
        return Vec::new();
    }
    let numbers = |of: fn(&Item) -> u32| write_numbers(items.iter().map(of));
    let related = || items.iter().flat_map(|item| &item.related);
    to_bytes(&Columns {
        counts: &numbers(|item| item.related.len() as u32),
        items: &write_numbers(related().map(|other| other.item)),
        weights: &write_numbers(related().map(|other| other.weight.into())),
        expected_ratings: &numbers(|item| encode(item.expected_rating)),
        expected_popularities: &numbers(|item| encode(item.expected_popularity)),
    })
}

#[inline(never)]
pub(super) fn read(section: &[u8], items: &mut [Item]) -> Result<()> {
    if section.is_empty() {
        return Ok(());
    }
    let (columns, count): (Columns, _) = (from_bytes(section)?, items.len());
    let starts = read_starts(columns.counts, count)?;
    let others = read_numbers(columns.items, starts[count] as usize)?;
    let weights = read_numbers(columns.weights, others.len())?;
    require(others.iter().all(|&other| (other as usize) < count))?;
    let ratings = read_numbers(columns.expected_ratings, count)?;
    let popularities = read_numbers(columns.expected_popularities, count)?;
    for (at, item) in items.iter_mut().enumerate() {
        let related = |at: usize| Related { item: others[at], weight: weights[at] as u8 };
        item.related = (starts[at] as usize..starts[at + 1] as usize).map(related).collect();
        (item.expected_rating, item.expected_popularity) = (decode(ratings[at]), decode(popularities[at]));
    }
    Ok(())
}
