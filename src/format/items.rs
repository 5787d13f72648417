//! The catalogue, stored column by column in order of id, because like values deflate best together.

use serde::{Deserialize, Serialize};

use super::columns::{expand, read_numbers, read_texts, squeeze, write_numbers, write_texts};
use super::container::{from_bytes, to_bytes};
use super::require;
use crate::Result;
use crate::catalog::{Catalog, ImdbId, Item, compare_ids};

/// In a column of numbers, 0 stands for none.
#[derive(Serialize, Deserialize)]
struct Columns<'a> {
    genre_names: &'a [u8],
    /// For an id that is a number, how much it rose from the last such.
    id_rises: &'a [u8],
    other_ids: &'a [u8],
    titles: &'a [u8],
    alias_counts: &'a [u8],
    aliases: &'a [u8],
    years: &'a [u8],
    genre_counts: &'a [u8],
    genres: &'a [u8],
    imdb: &'a [u8],
    tmdb: &'a [u8],
    creators: &'a [u8],
    links: &'a [u8],
    unavailable: &'a [u8],
}

/// Added to a year, so that every year is above 0.
const YEAR_OFFSET: i32 = 1 << 16;
/// The most aliases, and the most genres, of all the items together.
const MAX_LISTED: u64 = 20_000_000;

/// The number above 0 that `id` spells, if that number is spelt no other way.
fn as_number(id: &str) -> Option<u32> {
    id.parse().ok().filter(|&number: &u32| number > 0 && number.to_string() == id)
}

pub(super) fn write(catalog: &Catalog) -> Vec<u8> {
    let items = || catalog.by_id().iter().map(|&index| catalog.item(index));
    let numbers = |of: fn(&Item) -> u32| write_numbers(items().map(of));
    let texts = |of: fn(&Item) -> &str| write_texts(items().map(of));
    let mut last = 0;
    let rise = |item: &Item| as_number(&item.id).map_or(0, |number| number - std::mem::replace(&mut last, number));
    to_bytes(&Columns {
        genre_names: &squeeze(&catalog.genres()),
        id_rises: &write_numbers(items().map(rise)),
        other_ids: &texts(|item| if as_number(&item.id).is_some() { "" } else { &item.id }),
        titles: &texts(|item| &item.title),
        alias_counts: &numbers(|item| item.aliases.len() as u32),
        aliases: &write_texts(items().flat_map(|item| &item.aliases).map(String::as_str)),
        years: &numbers(|item| item.year.map_or(0, |year| (i32::from(year) + YEAR_OFFSET) as u32)),
        genre_counts: &numbers(|item| item.genres.len() as u32),
        genres: &write_numbers(items().flat_map(|item| &item.genres).map(|&genre| genre.into())),
        imdb: &numbers(|item| item.imdb.map_or(0, |id| id.0)),
        tmdb: &numbers(|item| item.tmdb.unwrap_or(0)),
        creators: &texts(|item| &item.creator),
        links: &texts(|item| &item.link),
        unavailable: &numbers(|item| (!item.available).into()),
    })
}

/// The `count` items in order of id, and the names of the genres.
pub(super) fn read(bytes: &[u8], count: usize) -> Result<(Vec<Item>, Vec<String>)> {
    let columns: Columns = from_bytes(bytes)?;
    let genre_names: Vec<String> = expand(columns.genre_names)?;
    let numbers = |column| read_numbers(column, count);
    let (rises, years, unavailable) =
        (numbers(columns.id_rises)?, numbers(columns.years)?, numbers(columns.unavailable)?);
    let (imdb, tmdb) = (numbers(columns.imdb)?, numbers(columns.tmdb)?);
    let (alias_counts, genre_counts) = (numbers(columns.alias_counts)?, numbers(columns.genre_counts)?);
    let mut aliases = read_texts(columns.aliases, total(&alias_counts)?)?.into_iter();
    let genres = read_numbers(columns.genres, total(&genre_counts)?)?;
    require(genres.iter().all(|&genre| (genre as usize) < genre_names.len()))?;

    let (mut items, mut number, mut genres) = (Vec::with_capacity(count), 0_u32, genres.iter());
    for (at, other_id) in read_texts(columns.other_ids, count)?.into_iter().enumerate() {
        number = number.wrapping_add(rises[at]);
        items.push(Item {
            aliases: aliases.by_ref().take(alias_counts[at] as usize).collect(),
            year: (years[at] > 0).then(|| (years[at] as i32).wrapping_sub(YEAR_OFFSET) as i16),
            genres: genres.by_ref().take(genre_counts[at] as usize).map(|&genre| genre as u16).collect(),
            imdb: (imdb[at] > 0).then_some(ImdbId(imdb[at])),
            tmdb: (tmdb[at] > 0).then_some(tmdb[at]),
            available: unavailable[at] == 0,
            ..Item::bare(if rises[at] > 0 { number.to_string() } else { other_id })
        });
    }
    let mut fill = |column, field: fn(&mut Item) -> &mut String| {
        read_texts(column, count).map(|texts| items.iter_mut().zip(texts).for_each(|(item, text)| *field(item) = text))
    };
    fill(columns.titles, |item| &mut item.title)?;
    fill(columns.creators, |item| &mut item.creator)?;
    fill(columns.links, |item| &mut item.link)?;
    require(items.is_sorted_by(|a, b| compare_ids(&a.id, &b.id).is_lt()))?;
    Ok((items, genre_names))
}

fn total(counts: &[u32]) -> Result<usize> {
    let total: u64 = counts.iter().map(|&count| u64::from(count)).sum();
    require(total <= MAX_LISTED).map(|()| total as usize)
}
