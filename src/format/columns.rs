//! The catalogue, stored column by column because like values deflate best together.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::container::{from_bytes, to_bytes};
use super::{malformed, require};
use crate::catalog::{Catalog, ImdbId, Item, compare_ids};
use crate::{ErrorCode, Result};

/// The most that one column may inflate to.
const MAX_COLUMN_BYTES: usize = 128 << 20;

pub(super) fn squeeze(value: &impl Serialize) -> Vec<u8> {
    compress_to_vec(&to_bytes(value), 9)
}

pub(super) fn expand<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    from_bytes(&inflate(bytes)?)
}

fn inflate(bytes: &[u8]) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(bytes, MAX_COLUMN_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            ErrorCode::TooLarge.because("a column of the .rtree file is over 128 MB, which is the limit")
        }
        _ => malformed(),
    })
}

/// One value for each item, one after another with no count in front.
fn column<T: Serialize>(values: impl Iterator<Item = T>) -> Vec<u8> {
    compress_to_vec(&values.flat_map(|value| to_bytes(&value)).collect::<Vec<u8>>(), 9)
}

fn fill<T: DeserializeOwned>(items: &mut [Item], column: &[u8], mut set: impl FnMut(&mut Item, T)) -> Result<()> {
    let bytes = inflate(column)?;
    let mut rest = bytes.as_slice();
    for item in items {
        let value;
        (value, rest) = postcard::take_from_bytes(rest).map_err(|_| malformed())?;
        set(item, value);
    }
    require(rest.is_empty())
}

/// The number that `id` spells, if that number is spelt no other way.
fn as_number(id: &str) -> Option<u64> {
    id.parse().ok().filter(|number: &u64| number.to_string() == id)
}

pub(super) fn write_catalog(catalog: &Catalog) -> Vec<u8> {
    let items = || catalog.by_id().iter().map(|&index| catalog.item(index));
    let (mut last_number, mut last_imdb) = (0, 0);
    let columns = [
        squeeze(&catalog.genres()),
        column(
            items().map(|item| as_number(&item.id).map(|number| number - std::mem::replace(&mut last_number, number))),
        ),
        column(items().map(|item| if as_number(&item.id).is_some() { "" } else { item.id.as_str() })),
        column(items().map(|item| &item.title)),
        column(items().map(|item| &item.aliases)),
        column(items().map(|item| item.year)),
        column(items().map(|item| &item.genres)),
        column(
            items().map(|item| item.imdb.map(|id| id.0.wrapping_sub(std::mem::replace(&mut last_imdb, id.0)) as i32)),
        ),
        column(items().map(|item| item.tmdb)),
        column(items().map(|item| &item.creator)),
        column(items().map(|item| &item.link)),
        column(items().map(|item| item.available)),
    ];
    to_bytes(&columns)
}

/// The `count` items in order of id, and the names of the genres.
pub(super) fn read_catalog(bytes: &[u8], count: usize) -> Result<(Vec<Item>, Vec<String>)> {
    let [genre_names, numbers, ids, titles, aliases, years, genres, imdb, tmdb, creators, links, available]: [&[u8];
        12] = from_bytes(bytes)?;
    let genre_names: Vec<String> = expand(genre_names)?;
    let mut items = vec![Item::bare(""); count];
    let (mut last_number, mut last_imdb) = (0_u64, 0_u32);
    fill(&mut items, ids, |item, id| item.id = id)?;
    fill(&mut items, numbers, |item, rise: Option<u64>| {
        if let Some(rise) = rise {
            last_number = last_number.wrapping_add(rise);
            item.id = last_number.to_string();
        }
    })?;
    fill(&mut items, titles, |item, title| item.title = title)?;
    fill(&mut items, aliases, |item, aliases| item.aliases = aliases)?;
    fill(&mut items, years, |item, year| item.year = year)?;
    fill(&mut items, genres, |item, genres| item.genres = genres)?;
    fill(&mut items, imdb, |item, change: Option<i32>| {
        last_imdb = last_imdb.wrapping_add_signed(change.unwrap_or(0));
        item.imdb = change.map(|_| ImdbId(last_imdb));
    })?;
    fill(&mut items, tmdb, |item, tmdb| item.tmdb = tmdb)?;
    fill(&mut items, creators, |item, creator| item.creator = creator)?;
    fill(&mut items, links, |item, link| item.link = link)?;
    fill(&mut items, available, |item, available| item.available = available)?;
    require(items.is_sorted_by(|a, b| compare_ids(&a.id, &b.id).is_lt()))?;
    require(items.iter().flat_map(|item| &item.genres).all(|&genre| usize::from(genre) < genre_names.len()))?;
    Ok((items, genre_names))
}
