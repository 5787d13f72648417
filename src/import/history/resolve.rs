//! From what rows say to what they mean for one data set.

use foldhash::HashSet;

use super::outcome::{Import, Outcome, Verdict};
use super::row::{List, Row};
use super::service::SHEET;
use crate::catalog::Title;
use crate::identity::{Mention, identify};
use crate::import::ids::Ids;
use crate::import::latest::{Dates, replaced};
use crate::ratings::{Entry, GivenRating, LIKE, Scale};
use crate::{Dataset, ErrorCode, Result};

/// Matches rows that were kept from earlier imports against `data`, which may be a later catalogue. The result has an
/// outcome for each row, in order.
pub fn match_rows(rows: Vec<Row>, data: &Dataset) -> Result<Import> {
    let mut rows: Vec<_> = (1..).zip(rows).map(|(at, row)| Outcome::new(at, at as u32, row, None)).collect();
    resolve(&mut rows, data).map_err(|fault| ErrorCode::AmbiguousFile.because(format!("the history {fault}")))?;
    Ok(Import { service: SHEET, rows, ..Import::default() })
}

/// Gives each sound row its item, its rating and its verdict.
pub(super) fn resolve(rows: &mut [Outcome], data: &Dataset) -> std::result::Result<(), String> {
    let sound: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].verdict == Verdict::NotFound).collect();
    let (mentions, places) = distinct_mentions(sound.iter().map(|&at| &rows[at].source), data);
    let identities = identify(&mentions, data);
    let latest_year = data.catalog().items().iter().filter_map(|item| item.year).max();
    let mut groups = vec![0; rows.len()];
    for (at, place) in sound.into_iter().zip(places) {
        let (outcome, identity) = (&mut rows[at], &identities[place as usize]);
        let (applied, rating) = meaning(&outcome.source, data.scale());
        (outcome.item, outcome.rating, groups[at]) = (identity.item, rating, identity.group);
        outcome.verdict = if !applied.is_applied() || identity.item.is_some() {
            applied
        } else if identity.candidates.is_empty() {
            why_missing(&outcome.source, latest_year)
        } else {
            outcome.candidates.clone_from(&identity.candidates);
            Verdict::Ambiguous
        };
    }
    drop_repeats(rows, &groups, mentions.len())
}

/// Each way in which `rows` name an item, and which of them each row has. A table of many people names an item again
/// and again.
fn distinct_mentions<'a>(rows: impl Iterator<Item = &'a Row>, data: &Dataset) -> (Vec<Mention>, Vec<u32>) {
    let (mut mentions, mut names) = (Vec::new(), Ids::default());
    let place_of = |row: &Row| {
        let Row { item, imdb, tmdb, letterboxd, title, original_title, year, tv, .. } = row;
        let place = if item.is_empty() {
            let numbers = format!("{} {} {}", tmdb.unwrap_or(0), year.unwrap_or(0), u8::from(*tv));
            names.number(&["", imdb, letterboxd, title, original_title, &numbers].join("\0"))
        } else {
            names.number(item)
        };
        if place as usize == mentions.len() {
            mentions.push(row.mention(data));
        }
        place
    };
    let places = rows.map(place_of).collect();
    (mentions, places)
}

fn why_missing(row: &Row, latest_year: Option<i16>) -> Verdict {
    match (row.year.or(Title::dated(&row.title).1), latest_year) {
        _ if row.tv => Verdict::Tv,
        (Some(year), Some(latest)) if year > latest => Verdict::TooNew,
        _ => Verdict::NotFound,
    }
}

/// What a row gives if its item is found, and its rating on the data's scale.
fn meaning(row: &Row, scale: Option<Scale>) -> (Verdict, Option<f64>) {
    let value = match (row.rating, row.out_of, scale) {
        (None, _, None) if row.list == Some(List::Liked) => LIKE,
        (None, ..) => {
            let verdict = |list| if list == List::Watchlist { Verdict::Watchlist } else { Verdict::Watched };
            return (row.list.map_or(Verdict::NoRating, verdict), None);
        }
        (Some(rating), Some(best), _) if !(best > 0.0 && (0.0..=best).contains(&rating)) => {
            return (Verdict::OffScale, None);
        }
        (Some(value), Some(max), _) => match (GivenRating { value, min: 0.0, max }).counted(scale) {
            Some(value) => value,
            None => return (Verdict::Watched, None),
        },
        (Some(_), None, None) => LIKE,
        (Some(rating), None, Some(scale)) if scale.contains(rating) => rating,
        (Some(_), None, Some(_)) => return (Verdict::OffScale, None),
    };
    (Verdict::Imported, Some(value))
}

/// Of several rows about one item, keeps the latest rating, or else the first entry of a list. `groups` numbers each row's
/// item, from 0 to under `count`.
fn drop_repeats(rows: &mut [Outcome], groups: &[u32], count: usize) -> std::result::Result<(), String> {
    let (mut users, mut dates) = (Ids::default(), Dates::default());
    let (mut entries, mut rated, mut unrated) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for (at, outcome) in rows.iter().enumerate().filter(|(_, outcome)| outcome.verdict.is_usable()) {
        let (user, item) = (users.number(&outcome.source.user), groups[at]);
        // A rating that is too low for a like still replaces an earlier one.
        if let Some(value) = outcome.rating.or(outcome.source.rating) {
            entries.push(Entry { user, item, value });
            dates.push(&outcome.source.date);
            rated.push(at);
        } else {
            // What has been seen is no longer wanted, so the watchlist comes last.
            unrated[usize::from(outcome.source.list == Some(List::Watchlist))].push((at, user, item));
        }
    }
    let is_replaced = replaced(&entries, [users.len(), count], &dates).map_err(|(pair, fault)| {
        let [first, second] = pair.map(|at| &rows[rated[at]]);
        format!("rates {} on lines {} and {}, and {fault}", first.source.label(), first.line, second.line)
    })?;
    rated.iter().zip(is_replaced).filter(|(_, lost)| *lost).for_each(|(&at, _)| rows[at].verdict = Verdict::Replaced);
    let unrated = unrated.concat();
    if !unrated.is_empty() {
        let mut known: HashSet<_> = entries.iter().map(|entry| (entry.user, entry.item)).collect();
        for (at, user, item) in unrated {
            if !known.insert((user, item)) {
                rows[at].verdict = Verdict::NoRating;
            }
        }
    }
    Ok(())
}
