//! A history that is a table.

use super::outcome::{Import, Outcome, Verdict};
use super::row::{List, Row};
use super::scale::Clues;
use super::service::{OWN_IDS, Service, is_episode, is_not_yet, is_tv, list_named};
use super::{HistoryOptions, MAX_BATCH_ROWS, MAX_ROWS, WHAT_IS_NEEDED};
use crate::import::cells::{self, id, is_missing, is_total, number, rating, truth, unnumbered};
use crate::import::evidence::{Context, are_ratings, stray_numbers};
use crate::import::reading::settle;
use crate::import::roles::{Kind, Role};
use crate::import::source::too_large;
use crate::import::table::{Cells, Table, excerpt};
use crate::{Dataset, ErrorCode, Remedy, Result};

const RATINGS: [Role; 4] = [Role::Rating, Role::RatingOfTen, Role::ExactRating, Role::Thumbs];
const MAX_PROFILES: usize = 100;
/// Netflix's thumbs, with what each is worth out of 5. 0 is none.
const THUMBS: [(f64, f64); 3] = [(1.0, 1.0), (2.0, 4.0), (3.0, 5.0)];

pub(super) fn read(
    table: &mut Table,
    file_name: &str,
    data: &Dataset,
    options: &HistoryOptions,
    room: usize,
) -> Result<Import> {
    let service = Service::of(table);
    let mut notes = Vec::from_iter(lay_out(table, &service, data, options)?);
    let has_own_ids = table.has_any(&[Role::Item]);
    let (list, list_assumed) = unrated_list(table, &service, file_name, data, options);
    let (name, (room, limit)) =
        (table.name, if table.has_any(&[Role::User]) { (MAX_BATCH_ROWS, MAX_BATCH_ROWS) } else { (room, MAX_ROWS) });
    // From left to right. The last one that is filled counts.
    let ratings: Vec<Role> = table.roles.iter().copied().filter(|role| RATINGS[..3].contains(role)).collect();
    let is_numbered = table.column(Role::Title).is_some_and(|at| table.mostly(at, |it| unnumbered(it).is_some()));
    let (mut rows, mut profiles, mut tmdb_sum) = (Vec::new(), Vec::new(), 0);
    while let Some(cells) = table.next()? {
        if rows.len() == room {
            return Err(too_large(name, format!("{limit} rows")));
        }
        if let Some(profile) = Some(cells.get(Role::Profile)).filter(|profile| !profile.is_empty()) {
            if let (Err(place), ..MAX_PROFILES) = (profiles.binary_search(&excerpt(profile)), profiles.len()) {
                profiles.insert(place, excerpt(profile));
            }
            if options.profile.as_ref().is_some_and(|wanted| wanted.to_lowercase() != profile.to_lowercase()) {
                continue;
            }
        }
        let (mut row, fault) = row(&ratings, &service, &cells, list)?;
        if is_numbered && let Some(title) = unnumbered(&row.title) {
            row.title = title.into();
        }
        let tmdb = row.tmdb.map_or(0, u64::from);
        // A row of totals has a number in the ids' column too, which may well be some film's.
        let is_sum = rows.len() > 1 && tmdb > 0 && tmdb == tmdb_sum && row.title.is_empty();
        let is_totals =
            !cells.has(Role::User) && !cells.get(Role::Imdb).contains("tt") && (is_sum || is_total(cells.first()));
        tmdb_sum += tmdb;
        let fault = is_totals.then_some(Verdict::NotARow).or(fault);
        rows.push(Outcome::new(rows.len() + 1, cells.line, row, fault));
    }
    table.profiles = profiles;
    if options.profile.as_ref().map_or(table.profiles.len() > 1, |_| rows.is_empty() && !table.profiles.is_empty()) {
        let fault = table.ambiguity(format!("has the profiles {}", excerpt(&table.profiles.join(", "))));
        return Err(fault.suggest(": choose yours with ", Remedy::Profile));
    }

    let header = ratings.first().and_then(|&role| table.column(role)).map(|at| table.header()[at]);
    let clues = Clues { service: &service, header, given: options.out_of, has_own_ids };
    let scale = clues.apply(&mut rows, data, &mut notes);
    let service = if has_own_ids { OWN_IDS } else { service.name };
    Ok(Import { service, scale, list_assumed, notes, rows, ..Import::default() })
}

/// Gives the columns their roles, and a note if ids were passed over.
fn lay_out(table: &mut Table, service: &Service, data: &Dataset, options: &HistoryOptions) -> Result<Option<String>> {
    // An export's users and ids are its service's.
    let barred: &[Role] = if service.is_export { &[Role::User, Role::Item] } else { &[] };
    let knows = |id: &str| data.catalog().find(id).is_some();
    let context =
        Context { barred, ignored: service.ignored, knows: &knows, data: Some(data), ..Context::of(Kind::History) };
    settle(table, &options.columns, &context)?;
    if !table.has_any(&[Role::Item, Role::Imdb, Role::Tmdb, Role::Title, Role::OriginalTitle]) {
        let fault = format!("{} is not a history: {}. {WHAT_IS_NEEDED}", table.name, table.describe());
        return Err(ErrorCode::BadFile.because(fault));
    }
    let is_batch = table.has_any(&[Role::User]) && table.has_any(&[Role::Item]);
    if is_batch {
        table.retain(|role| {
            matches!(role, Role::User | Role::Item | Role::Rating | Role::Liked | Role::Count | Role::Time)
        });
    }
    // A thumb down is a low rating, where a mere "no" is none.
    if let Some(column) = table.column(Role::Liked).filter(|&at| !is_batch && context.passes(table, at, "thumbs")) {
        table.retain(|role| !matches!(role, Role::Liked | Role::Thumbs));
        table.set(Role::Thumbs, column);
    }
    if table.has_any(&RATINGS) || table.has_any(&[Role::Liked]) {
        table.retain(|role| role != Role::Count);
    }
    let needs_no_rating = is_batch && (data.scale().is_none() || table.has_any(&[Role::Liked, Role::Count]));
    // An export has many numbers, of which only small ones can be its ratings under a new name.
    let is_suspect = |&at: &usize| !service.is_export || (service.ignored != "rating" && are_ratings(table, at));
    if !(table.has_any(&RATINGS) || needs_no_rating || options.list.is_some())
        && let Some(stray) = stray_numbers(table).find(is_suspect)
    {
        return Err(table.doubts_rating(stray));
    }
    let is_passed_over = |&at: &usize| table.roles[at] == Role::Unused && table.chosen.iter().all(|it| it.1 != at);
    let ids = table.named_for(Role::Item).find(is_passed_over);
    let ids = ids.filter(|_| !service.is_export && !table.has_any(&[Role::Item, Role::Imdb]));
    Ok(ids.map(|at| format!("{} is not taken for the catalogue's ids, so titles were matched", table.label(at))))
}

/// Where a row goes that has neither a rating nor a status, and the same again if that is a guess.
fn unrated_list(
    table: &Table,
    service: &Service,
    file_name: &str,
    data: &Dataset,
    options: &HistoryOptions,
) -> (Option<List>, Option<List>) {
    let (sure, guess) = (|list| (list, None), |list| (Some(list), Some(list)));
    match list_named(file_name) {
        _ if options.list.is_some() => sure(options.list),
        named if table.has_any(&RATINGS) => sure(service.unrated.map(|usual| named.unwrap_or(usual))),
        _ if is_not_yet(file_name) => guess(List::Watchlist),
        Some(list) => sure(Some(list)),
        None if data.scale().is_none() => sure(Some(List::Liked)),
        None if table.has("watcheddate") || table.has("watchedat") || table.has_any(&[Role::Trailer]) => {
            sure(Some(List::Watched))
        }
        None if table.has_any(&[Role::Status, Role::Seen]) => sure(Some(List::Watchlist)),
        None if table.has_any(&[Role::Item]) && table.shape.width > 1 => sure(None),
        // Netflix's short viewing history has these columns alone.
        None if table.names == ["title", "date"] => guess(List::Watched),
        None => guess(List::Watchlist),
    }
}

/// A Chinese title and the original one, from "变脸/Face/Off/夺面双雄", "盗火线 / Heat / Fuego" or "盗火线 Heat".
fn double_title(text: &str) -> Option<(&str, &str)> {
    let is_han = |letter: char| ('\u{3400}'..='\u{9fff}').contains(&letter);
    let (at, _) = text.match_indices(['/', ' ']).find(|&(at, mark)| match (mark, &text[..at]) {
        ("/", own) => own.contains(is_han) || !own.contains(char::is_alphabetic),
        (_, own) => own.contains(is_han) && text[at + 1..].starts_with(|next: char| next.is_ascii_alphanumeric()),
    })?;
    let others = text[at + 1..].split(" / ").next()?;
    let end = others.match_indices('/').find(|&(at, _)| others[at + 1..].starts_with(is_han));
    Some((text[..at].trim(), others[..end.map_or(others.len(), |(at, _)| at)].trim()))
}

/// What a row says. It has its list even if it has a rating, which may yet turn out to mean none.
fn row(ratings: &[Role], service: &Service, cells: &Cells, list: Option<List>) -> Result<(Row, Option<Verdict>)> {
    let text = |role| Ok::<_, crate::Error>(excerpt(&html_escape::decode_html_entities(cells.single(role)?)));
    let (mut title, mut original_title) = (text(Role::Title)?, text(Role::OriginalTitle)?);
    if let Some((own, original)) = double_title(&title).filter(|_| service.quirk == "double-titles") {
        (title, original_title) = (own.into(), original.into());
    }
    let (link, imdb, year) = (cells.get(Role::Link), cells.single(Role::Imdb)?, cells::year(cells.get(Role::Year)));
    let tv = is_tv(cells.get(Role::Kind)) || link.contains("/tv/") || (!cells.has(Role::Year) && is_episode(&title));
    let imdb = cells::imdb(imdb).or_else(|| cells::imdb(link).filter(|_| link.contains("imdb.")));
    let filled = ratings.iter().map(|&role| (cells.get(role), role)).rfind(|(cell, _)| !is_missing(cell));
    let implied = filled.and_then(|(_, role)| (role == Role::RatingOfTen).then_some(10.0));
    let rated = filled.and_then(|(cell, _)| rating(cell)).map(|(value, stated)| (value, stated.or(implied)));
    let thumb = Some(cells.get(Role::Thumbs)).filter(|cell| !is_missing(cell) && number(cell) != Some(0.0));
    let thumbs = thumb.and_then(|cell| THUMBS.iter().find(|&&(code, _)| cells::thumb(cell) == Some(code)));
    let rated = thumbs.map(|&(_, stars)| (stars, Some(5.0))).or(rated);
    let says_yes = |role| !cells.has(role) || truth(cells.get(role)) == Some(true);
    let counts =
        says_yes(Role::Count) && (says_yes(Role::Liked) || !ratings.is_empty()) && cells.get(Role::Trailer).is_empty();
    let is_unreadable = (filled.is_some() || thumb.is_some()) && rated.is_none();
    let row = Row {
        user: cells::user(cells.single(Role::User)?).into(),
        item: id(cells.single(Role::Item)?).into(),
        imdb: imdb.map(|id| id.to_string()).unwrap_or_default(),
        tmdb: cells::whole(cells.get(Role::Tmdb)).filter(|_| !tv),
        letterboxd: cells::letterboxd(cells.get(Role::Letterboxd)).unwrap_or_default(),
        title,
        original_title,
        year,
        tv,
        rating: rated.map(|(value, _)| value),
        out_of: rated.and_then(|(_, best)| best),
        date: excerpt(cells.single(Role::Time)?),
        list: own_list(cells).or(list).filter(|_| counts && !is_unreadable),
    };
    let faults = [
        (cells.has(Role::User) && row.user.is_empty(), Verdict::NotARow),
        // No title has the first control characters.
        (row.title.bytes().any(|byte| byte < b'\t'), Verdict::NotARow),
        (cells.is_too_wide(), Verdict::TooWide),
        (is_unreadable, Verdict::NotANumber),
    ];
    Ok((row, faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| fault)))
}

/// The list that a row's own cells put it on.
fn own_list(cells: &Cells) -> Option<List> {
    let filled = |role| Some(cells.get(role)).filter(|cell| !is_missing(cell));
    let liked = filled(Role::Liked).and_then(truth).and_then(|is_liked| is_liked.then_some(List::Liked));
    // A date says yes.
    let seen = filled(Role::Seen).map(|cell| if truth(cell) == Some(false) { List::Watchlist } else { List::Watched });
    liked.or_else(|| filled(Role::Status).and_then(list_named)).or(seen)
}
