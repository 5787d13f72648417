//! A history that is a table.

use std::collections::BTreeSet;

use super::outcome::{Outcome, Verdict};
use super::places::Places;
use super::row::{List, Row};
use super::service::{OWN_IDS, SHEET, Service, is_episode, is_not_yet, is_tv, list_named};
use super::{HistoryOptions, MAX_BATCH_ROWS, MAX_ROWS, Sheet, too_many_rows};
use crate::import::cells::{self, id, is_missing, number, truth};
use crate::import::table::{Cells, Table, excerpt};
use crate::{Dataset, Remedy, Result};

/// Netflix's thumbs, with what each is worth out of 5. 0 is none.
const THUMBS: [(f64, f64); 3] = [(1.0, 1.0), (2.0, 4.0), (3.0, 5.0)];

pub(super) fn read(
    mut table: Table,
    file_name: &str,
    data: &Dataset,
    options: &HistoryOptions,
    room: usize,
) -> Result<Sheet> {
    let service = Service::of(&table);
    let places = Places::of(&table, service, data, options)?;
    let service = service.unwrap_or(&SHEET);
    let has_own_ids = places.item.is_some();
    let (list, list_assumed) = unrated_list(&table, &places, service, file_name, data, options);
    let (name, (room, limit)) =
        (table.name, if places.user.is_some() { (MAX_BATCH_ROWS, MAX_BATCH_ROWS) } else { (room, MAX_ROWS) });
    let (mut rows, mut profiles) = (Vec::new(), BTreeSet::new());
    while let Some(cells) = table.next()? {
        if rows.len().max(profiles.len()) == room {
            return Err(too_many_rows(name, limit));
        }
        if let Some(profile) = places.profile.map(|at| cells.get(at)).filter(|profile| !profile.is_empty()) {
            profiles.insert(excerpt(profile));
            if options.profile.as_ref().is_some_and(|wanted| wanted.to_lowercase() != profile.to_lowercase()) {
                continue;
            }
        }
        let (row, fault) = row(&places, service, &cells, list)?;
        rows.push(Outcome::new(rows.len() + 1, cells.line, row, fault));
    }
    let is_unchosen =
        if options.profile.is_some() { rows.is_empty() && !profiles.is_empty() } else { profiles.len() > 1 };
    if is_unchosen {
        let names = excerpt(&Vec::from_iter(profiles).join(", "));
        let fault = table.ambiguity(format!("has the profiles {names}"));
        return Err(fault.suggest(": keep only your own rows, or choose one with ", Remedy::Profile));
    }
    let mut notes = table.notes(&places.roles());
    let foreign = places.foreign.map(|at| table.label(at));
    notes.extend(
        foreign.map(|ids| format!("{ids} does not fit the catalogue's ids and titles, so titles were matched")),
    );

    let is_bare = |row: &Row| row.rating.is_some() && row.out_of.is_none();
    let bare: Vec<f64> =
        rows.iter().map(|it| &it.source).filter(|row| is_bare(row)).filter_map(|row| row.rating).collect();
    let header = table.shape.header.as_ref().zip(places.ratings.first()).map(|(header, &(at, _))| header[at].as_str());
    let stated = options.out_of.or_else(|| best_in_header(header?));
    // A sheet for data that runs below zero can only mean the data's scale.
    let is_own_scale = has_own_ids || (service.name == SHEET.name && data.scale().is_some_and(|scale| scale.min < 0.0));
    let is_converted = !bare.is_empty() && (!is_own_scale || options.out_of.is_some());
    let scale = is_converted.then(|| service.scale(&bare, stated));
    // Stars and marks out of ten start above 0, unless the header says otherwise: "Rating (0-10)".
    let has_zero =
        header.is_some_and(|name| name.split(|mark: char| !mark.is_ascii_digit()).any(|digits| digits == "0"));
    let is_zero_unrated =
        !has_zero && !has_own_ids && service.name != "Criticker" && scale.is_some_and(|scale| scale.out_of <= 10.0);
    let mut zeros = 0;
    for row in rows.iter_mut().map(|outcome| &mut outcome.source) {
        if is_bare(row) && is_zero_unrated && row.rating == Some(0.0) {
            (row.rating, zeros) = (None, zeros + 1);
        } else if is_bare(row) {
            row.out_of = scale.map(|scale| scale.out_of);
        }
        row.list = row.list.filter(|_| row.rating.is_none());
    }
    if zeros > 0 {
        notes.push(format!("0 is taken as \"not rated\", in {zeros} of the rows"));
    }
    Ok(Sheet { service: if has_own_ids { OWN_IDS } else { service.name }, scale, list_assumed, notes, rows })
}

/// Where a row goes that has neither a rating nor a status, and the same again if that is a guess.
fn unrated_list(
    table: &Table,
    places: &Places,
    service: &Service,
    file_name: &str,
    data: &Dataset,
    options: &HistoryOptions,
) -> (Option<List>, Option<List>) {
    let (sure, guess) = (|list| (list, None), |list| (Some(list), Some(list)));
    match list_named(file_name) {
        _ if options.list.is_some() => sure(options.list),
        named if places.has_ratings() => sure(service.unrated.map(|usual| named.unwrap_or(usual))),
        _ if is_not_yet(file_name) => guess(List::Watchlist),
        Some(list) => sure(Some(list)),
        None if data.scale().is_none() => sure(Some(List::Liked)),
        None if table.has("watcheddate") || table.has("watchedat") || places.trailer.is_some() => {
            sure(Some(List::Watched))
        }
        None if places.status.or(places.seen).is_some() => sure(Some(List::Watchlist)),
        None if places.item.is_some() && table.shape.width > 1 => sure(None),
        // Netflix's short viewing history has these columns alone.
        None if table.names == ["title", "date"] => guess(List::Watched),
        None => guess(List::Watchlist),
    }
}

/// What a row says. It has its list even if it has a rating, which may yet turn out to mean none.
fn row(places: &Places, service: &Service, cells: &Cells, list: Option<List>) -> Result<(Row, Option<Verdict>)> {
    let text = |column| Ok::<_, crate::Error>(excerpt(&html_escape::decode_html_entities(cells.single(column)?)));
    let (mut title, mut original_title) = (text(places.title)?, text(places.original_title)?);
    if let Some((own, others)) = title.split_once('/').filter(|_| service.has_double_titles) {
        (title, original_title) = (own.trim().into(), others.split('/').next().unwrap_or_default().trim().into());
    }
    let (link, imdb, year) = (cells.get(places.link), cells.single(places.imdb)?, cells::year(cells.get(places.year)));
    let tv = is_tv(cells.get(places.kind)) || link.contains("/tv/") || (places.year.is_none() && is_episode(&title));
    let imdb = cells::imdb(imdb).or_else(|| cells::imdb(link).filter(|_| link.contains("imdb.")));
    let filled = places.ratings.iter().map(|&(at, best)| (cells.get(at), best)).rfind(|(cell, _)| !is_missing(cell));
    let rated = filled.and_then(|(cell, best)| rating(cell).map(|(value, stated)| (value, stated.or(best))));
    let thumb = Some(cells.get(places.thumbs)).filter(|cell| !is_missing(cell) && number(cell) != Some(0.0));
    let thumbs = thumb.and_then(|cell| THUMBS.iter().find(|&&(code, _)| number(cell) == Some(code)));
    let rated = thumbs.map(|&(_, stars)| (stars, Some(5.0))).or(rated);
    let counts =
        places.count.is_none_or(|at| truth(cells.get(at)) == Some(true)) && cells.get(places.trailer).is_empty();
    let is_unreadable = (filled.is_some() || thumb.is_some()) && rated.is_none();
    let row = Row {
        user: cells::user(cells.single(places.user)?).into(),
        item: id(cells.single(places.item)?).into(),
        imdb: imdb.map(|id| id.to_string()).unwrap_or_default(),
        tmdb: cells::whole(cells.get(places.tmdb)).filter(|_| !tv),
        letterboxd: cells::letterboxd(cells.get(places.letterboxd)).unwrap_or_default(),
        title,
        original_title,
        year,
        tv,
        rating: rated.map(|(value, _)| value),
        out_of: rated.and_then(|(_, best)| best),
        date: excerpt(cells.single(places.time)?),
        list: own_list(places, cells).or(list).filter(|_| counts && !is_unreadable),
    };
    let faults = [
        (places.user.is_some() && row.user.is_empty(), Verdict::NotARow),
        (cells.is_too_wide(), Verdict::TooWide),
        (is_unreadable, Verdict::NotANumber),
    ];
    Ok((row, faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| fault)))
}

/// The list that a row's own cells put it on.
fn own_list(places: &Places, cells: &Cells) -> Option<List> {
    let filled = |column| Some(cells.get(column)).filter(|cell| !is_missing(cell));
    let liked = filled(places.liked).and_then(truth).and_then(|is_liked| is_liked.then_some(List::Liked));
    // A date says yes.
    let seen = filled(places.seen).map(|cell| if truth(cell) == Some(false) { List::Watchlist } else { List::Watched });
    liked.or_else(|| filled(places.status).and_then(list_named)).or(seen)
}

/// A rating as people type it (4.5, "4½", "8/10", "80%", "★★★½", "4 stars"), and the best rating if the cell says.
pub(super) fn rating(cell: &str) -> Option<(f64, Option<f64>)> {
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
