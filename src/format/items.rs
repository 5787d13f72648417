//! The catalogue, stored column by column in order of id, because like values deflate best together.

use serde::{Deserialize, Serialize};

use super::columns::{
    Texts, expand, from_bytes, read_numbers, read_starts, squeeze, to_bytes, write_numbers, write_texts,
};
use crate::Result;
use crate::catalog::{Catalog, ImdbId, Item};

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

/// The number above 0 that `id` spells, if that number is spelt no other way.
fn as_number(id: &str) -> Option<u32> {
    id.parse().ok().filter(|&number: &u32| number > 0 && number.to_string() == id)
}

/// The columns of the items that `keeps` passes.
pub(super) fn write(catalog: &Catalog, keeps: &dyn Fn(u32) -> bool) -> Vec<u8> {
    let items = || catalog.by_id().iter().filter(|&&index| keeps(index)).map(|&index| catalog.item(index));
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

/// The columns, inflated, with the items in order of id.
pub(super) struct Items {
    pub genre_names: Vec<String>,
    /// Zero for an id that is among the others.
    numbers: Vec<u32>,
    other_ids: Texts,
    titles: Texts,
    alias_starts: Vec<u32>,
    aliases: Texts,
    years: Vec<u32>,
    genre_starts: Vec<u32>,
    genres: Vec<u32>,
    imdb: Vec<u32>,
    tmdb: Vec<u32>,
    creators: Texts,
    links: Texts,
    unavailable: Vec<u32>,
}

impl Items {
    #[inline(never)]
    pub fn read(bytes: &[u8], count: usize) -> Result<Self> {
        let columns: Columns = from_bytes(bytes)?;
        let (numbers, texts) = (|column| read_numbers(column, count), |column| Texts::read(column, count));
        let alias_starts = read_starts(columns.alias_counts, count)?;
        let genre_starts = read_starts(columns.genre_counts, count)?;
        Ok(Self {
            genre_names: expand(columns.genre_names)?,
            numbers: risen(numbers(columns.id_rises)?),
            other_ids: texts(columns.other_ids)?,
            titles: texts(columns.titles)?,
            aliases: Texts::read(columns.aliases, alias_starts[count] as usize)?,
            alias_starts,
            years: numbers(columns.years)?,
            genres: read_numbers(columns.genres, genre_starts[count] as usize)?,
            genre_starts,
            imdb: numbers(columns.imdb)?,
            tmdb: numbers(columns.tmdb)?,
            creators: texts(columns.creators)?,
            links: texts(columns.links)?,
            unavailable: numbers(columns.unavailable)?,
        })
    }

    /// `None` if the item is malformed.
    #[inline(never)]
    pub fn get(&self, at: usize) -> Option<Item> {
        let span = |starts: &[u32]| starts[at] as usize..starts[at + 1] as usize;
        let (number, genres) = (self.numbers[at], &self.genres[span(&self.genre_starts)]);
        genres.iter().all(|&genre| (genre as usize) < self.genre_names.len()).then_some(())?;
        Some(Item {
            id: if number > 0 { number.to_string() } else { self.other_ids.get(at)?.into() },
            title: self.titles.get(at)?.into(),
            aliases: span(&self.alias_starts)
                .map(|alias| self.aliases.get(alias).map(String::from))
                .collect::<Option<_>>()?,
            year: (self.years[at] > 0).then(|| (self.years[at] as i32).wrapping_sub(YEAR_OFFSET) as i16),
            genres: genres.iter().map(|&genre| genre as u16).collect(),
            imdb: (self.imdb[at] > 0).then_some(ImdbId(self.imdb[at])),
            tmdb: (self.tmdb[at] > 0).then_some(self.tmdb[at]),
            creator: self.creators.get(at)?.into(),
            link: self.links.get(at)?.into(),
            available: self.unavailable[at] == 0,
            ..Item::bare("")
        })
    }
}

/// The numbers that rise by `rises`, with zeros left as they are.
#[inline(never)]
fn risen(mut rises: Vec<u32>) -> Vec<u32> {
    let mut number = 0_u32;
    for rise in rises.iter_mut().filter(|rise| **rise > 0) {
        number = number.wrapping_add(*rise);
        *rise = number;
    }
    rises
}
