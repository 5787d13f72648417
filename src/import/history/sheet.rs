//! A history that is a table.

use super::outcome::{Outcome, Verdict};
use super::row::{List, Row};
use super::service::{OWN_IDS, SHEET, Service, is_tv, list_named};
use super::{HistoryOptions, MAX_BATCH_ROWS, MAX_ROWS, Sheet, WHAT_IS_NEEDED, too_many_rows};
use crate::import::cells::{self, id, is_missing, number, truth};
use crate::import::columns::Field;
use crate::import::layout::{Layout, stray_number};
use crate::import::table::{Cells, Table, excerpt};
use crate::{Dataset, ErrorCode, Result};

#[derive(Default)]
struct Places {
    user: Option<usize>,
    item: Option<usize>,
    imdb: Option<usize>,
    tmdb: Option<usize>,
    letterboxd: Option<usize>,
    title: Option<usize>,
    original_title: Option<usize>,
    year: Option<usize>,
    kind: Option<usize>,
    link: Option<usize>,
    time: Option<usize>,
    count: Option<usize>,
    /// Beside ratings, whether an item that has none was liked.
    liked: Option<usize>,
    /// From left to right, each with the best rating that its name implies. The last one that is filled counts.
    ratings: Vec<(usize, Option<f64>)>,
}

pub(super) fn read(
    mut table: Table,
    file_name: &str,
    data: &Dataset,
    options: &HistoryOptions,
    room: usize,
) -> Result<Sheet> {
    let service = Service::of(&table);
    let places = Places::of(&table, service.is_some(), data, options)?;
    let service = service.unwrap_or(&SHEET);
    let has_own_ids = places.item.is_some();
    let stated_list = options.list.or_else(|| list_named(file_name));
    let (list, list_assumed) = match (places.ratings.is_empty(), stated_list) {
        (false, _) => (options.list.or(service.unrated), None),
        (true, Some(list)) => (Some(list), None),
        (true, None) if data.scale().is_none() => (Some(List::Liked), None),
        (true, None) if table.has("watcheddate") => (Some(List::Watched), None),
        (true, None) if has_own_ids => (None, None),
        (true, None) => (Some(List::Watchlist), Some(List::Watchlist)),
    };
    let (name, (room, limit)) =
        (table.name, if places.user.is_some() { (MAX_BATCH_ROWS, MAX_BATCH_ROWS) } else { (room, MAX_ROWS) });
    let mut rows = Vec::new();
    while let Some(cells) = table.next()? {
        if rows.len() == room {
            return Err(too_many_rows(name, limit));
        }
        let (row, fault) = places.row(&cells, list)?;
        rows.push(Outcome::new(rows.len() + 1, cells.line, row, fault));
    }

    let is_bare = |row: &Row| row.rating.is_some() && row.out_of.is_none();
    let bare: Vec<f64> =
        rows.iter().map(|it| &it.source).filter(|row| is_bare(row)).filter_map(|row| row.rating).collect();
    let header = table.shape.header.as_ref().zip(places.ratings.first());
    let stated = options.out_of.or_else(|| best_in_header(&header?.0[header?.1.0]));
    // A sheet for data that runs below zero can only mean the data's scale.
    let is_own_scale = has_own_ids || (service.name == SHEET.name && data.scale().is_some_and(|scale| scale.min < 0.0));
    let is_converted = !bare.is_empty() && (!is_own_scale || options.out_of.is_some());
    let scale = is_converted.then(|| service.scale(&bare, stated));
    for outcome in rows.iter_mut().filter(|outcome| is_bare(&outcome.source)) {
        outcome.source.out_of = scale.map(|scale| scale.out_of);
    }
    Ok(Sheet { service: if has_own_ids { OWN_IDS } else { service.name }, scale, list_assumed, rows })
}

impl Places {
    fn of(table: &Table, is_export: bool, data: &Dataset, options: &HistoryOptions) -> Result<Self> {
        let columns = options.columns.present_in(table);
        if table.shape.header.is_none()
            && columns.user.is_none()
            && let Some(places) = Self::by_place(table, data)
        {
            return Ok(places);
        }
        let column = |field| table.column(field);
        let chosen =
            |choice: &Option<String>, field| choice.as_deref().map_or(column(field), |it| table.chosen(it).map(Some));
        let (user, item) = (chosen(&columns.user, Field::User)?, chosen(&columns.item, Field::Item)?);
        let (thing, year) = (column(Field::Thing)?, column(Field::Year)?);
        let is_table = user.is_some() && (item.is_some() || (thing.is_some() && year.is_none()));
        if table.shape.header.is_none() || (is_table && !is_export) {
            let Layout { user, item, rating, count, time } = Layout::of(table, &columns, false)
                .or_else(|error| if data.scale().is_none() { Layout::of(table, &columns, true) } else { Err(error) })
                .map_err(|error| if table.shape.header.is_none() { unrecognised(table) } else { error })?;
            let ratings = rating.map(|at| (at, None)).into_iter().collect();
            return Ok(Self { user: Some(user), item: Some(item), time, count, ratings, ..Self::default() });
        }
        // Beside "Your Rating", or in TMDB's export at all, a plain "Rating" is everyone else's.
        let rating = chosen(&columns.rating, Field::Rating)?;
        let rating = rating.filter(|&at| table.names[at] != "rating" || !table.has("seasonnumber"));
        let of_ten = column(Field::RatingOfTen)?.map(|at| (at, Some(10.0)));
        let plain = [rating, column(Field::ExactRating)?].into_iter().flatten().map(|at| (at, None));
        let mut ratings: Vec<_> = plain.chain(of_ten).collect();
        ratings.sort_by_key(|&(at, _)| at);
        let (title, imdb) = (column(Field::Title)?.or(thing), column(Field::Imdb)?);
        let places = Self {
            user: user.filter(|_| !is_export),
            item: item.or(column(Field::Key)?.filter(|_| title.is_none())).filter(|_| !is_export && imdb.is_none()),
            imdb,
            tmdb: column(Field::Tmdb)?,
            // The links of a diary, and of reviews, lead to one viewing and not to the film.
            letterboxd: column(Field::Letterboxd)?.filter(|_| !table.has("watcheddate")),
            title,
            original_title: column(Field::OriginalTitle)?,
            year,
            kind: column(Field::Kind)?,
            link: column(Field::Link)?,
            time: chosen(&columns.time, Field::Time)?,
            count: column(Field::Count)?.filter(|_| ratings.is_empty()),
            liked: table.names.iter().position(|name| name == "liked").filter(|_| !ratings.is_empty()),
            ratings,
        };
        if [places.item, imdb, places.tmdb, title, places.original_title].iter().all(Option::is_none) {
            return Err(unrecognised(table));
        }
        match stray_number(table, &[]) {
            Some(stray) if places.ratings.is_empty() && !is_export && options.list.is_none() => {
                Err(table
                    .ambiguity(format!("has no column named rating: if {} is that, rename it", table.label(stray))))
            }
            _ => Ok(places),
        }
    }

    /// One person's list without a header: a title or an id, perhaps a year, and a rating.
    fn by_place(table: &Table, data: &Dataset) -> Option<Self> {
        let is_year = |cell: &str| cell.parse().is_ok_and(|year: i16| (1870..2100).contains(&year));
        let is_rating = |at| table.mostly(at, |cell| rating(cell).is_some_and(|(value, _)| value <= 100.0));
        let mut firsts: Vec<&str> = table.sample(0).collect();
        firsts.sort_unstable();
        firsts.dedup();
        if firsts.len() * 2 <= table.sample(0).count() {
            return None;
        }
        let is_worded = table.mostly(0, |cell| number(cell).is_none());
        let (year, rating) = match table.shape.width {
            2 if data.scale().is_some() && is_rating(1) => (None, 1),
            3.. if is_worded && table.mostly(1, is_year) && is_rating(2) => (Some(1), 2),
            3.. if is_worded && table.mostly(2, is_year) && is_rating(1) => (Some(2), 1),
            _ => return None,
        };
        let has_ids = year.is_none() && table.mostly(0, |cell| data.catalog().find(cell).is_some());
        let (item, title) = (has_ids.then_some(0), (!has_ids).then_some(0));
        Some(Self { item, title, year, ratings: vec![(rating, None)], ..Self::default() })
    }

    fn row(&self, cells: &Cells, list: Option<List>) -> Result<(Row, Option<Verdict>)> {
        let (link, imdb) = (cells.get(self.link), cells.single(self.imdb)?);
        let tv = is_tv(cells.get(self.kind)) || link.contains("/tv/");
        let imdb = cells::imdb(imdb).or_else(|| cells::imdb(link).filter(|_| link.contains("imdb.")));
        let filled = self.ratings.iter().map(|&(at, best)| (cells.get(at), best)).rfind(|(cell, _)| !is_missing(cell));
        let rated = filled.and_then(|(cell, best)| rating(cell).map(|(value, stated)| (value, stated.or(best))));
        let list = if truth(cells.get(self.liked)) == Some(true) { Some(List::Liked) } else { list };
        let row = Row {
            user: id(cells.single(self.user)?).into(),
            item: id(cells.single(self.item)?).into(),
            imdb: imdb.map(|id| id.to_string()).unwrap_or_default(),
            tmdb: cells::whole(cells.get(self.tmdb)).filter(|_| !tv),
            letterboxd: cells::letterboxd(cells.get(self.letterboxd)).unwrap_or_default(),
            title: excerpt(cells.single(self.title)?),
            original_title: excerpt(cells.single(self.original_title)?),
            year: cells::year(cells.get(self.year)),
            tv,
            rating: rated.map(|(value, _)| value),
            out_of: rated.and_then(|(_, best)| best),
            date: excerpt(cells.single(self.time)?),
            list: list.filter(|_| filled.is_none() && self.count.is_none_or(|at| truth(cells.get(at)) == Some(true))),
        };
        let faults = [
            (self.user.is_some() && row.user.is_empty(), Verdict::NotARow),
            (cells.is_too_wide(), Verdict::TooWide),
            (filled.is_some() && rated.is_none(), Verdict::NotANumber),
        ];
        Ok((row, faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| fault)))
    }
}

fn unrecognised(table: &Table) -> crate::Error {
    ErrorCode::BadFile.because(format!("{} is not a history: {}. {WHAT_IS_NEEDED}", table.name, table.describe()))
}

/// A rating as people type it (4.5, "4½", "8/10", "80%", "★★★½", "4 stars"), and the best rating if the cell says.
fn rating(cell: &str) -> Option<(f64, Option<f64>)> {
    let plain = |text: &str| match text.trim().strip_suffix('½') {
        Some("") => Some(0.5),
        Some(whole) => Some(number(whole.trim())? + 0.5),
        None => number(text.trim()),
    };
    if let Some(value) = plain(cell) {
        return Some((value, None));
    }
    if let Some((value, best)) = cell.split_once('/').or_else(|| cell.split_once("out of")) {
        return Some((plain(value)?, Some(plain(best).filter(|&best| best > 0.0)?)));
    }
    if let Some(share) = cell.strip_suffix('%') {
        return Some((plain(share)?, Some(100.0)));
    }
    let weight = |mark| match mark {
        '★' | '⭐' | '*' => Some(1.0),
        '½' => Some(0.5),
        '☆' | '\u{FE0F}' | ' ' => Some(0.0),
        _ => None,
    };
    let counted = cell.to_lowercase().trim_end_matches('s').strip_suffix("star").and_then(plain);
    counted.or_else(|| cell.chars().map(weight).sum()).map(|stars| (stars, None))
}

/// The best rating in a name such as "Rating (1-10)" or "Score /100".
fn best_in_header(name: &str) -> Option<f64> {
    let last = name.rsplit(|mark: char| !mark.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    number(last).filter(|&best| best > 1.0)
}
