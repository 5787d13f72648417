//! From what rows say to what they mean for one data set.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::outcome::{Import, Outcome, Verdict};
use super::row::{List, Row};
use super::service::SHEET;
use crate::catalog::{Catalog, Found, Matcher, Title};
use crate::import::latest::Dates;
use crate::import::ratings::{Ids, replaced};
use crate::ratings::{Entry, LIKE, Scale};
use crate::{Dataset, ErrorCode, Result};

/// The share of the best rating from which a rating counts as a like in positive-only data.
const LIKED_FROM: f64 = 0.7;

/// Matches rows that were kept from earlier imports against `data`, which may be a later catalogue. The result has an
/// outcome for each row, in order.
pub fn match_rows(rows: Vec<Row>, data: &Dataset) -> Result<Import> {
    let mut rows: Vec<_> = (1..).zip(rows).map(|(at, row)| Outcome::new(at, at as u32, row, None)).collect();
    resolve(&mut rows, data).map_err(|fault| ErrorCode::AmbiguousFile.because(format!("the history {fault}")))?;
    Ok(Import { service: SHEET.name, scale: None, list_assumed: None, rows })
}

/// Gives each sound row its item, its rating and its verdict.
pub(super) fn resolve(rows: &mut [Outcome], data: &Dataset) -> std::result::Result<(), String> {
    let mut finder = Finder::new(data.catalog());
    for outcome in rows.iter_mut().filter(|outcome| outcome.verdict == Verdict::NotFound) {
        let (applied, rating) = meaning(&outcome.source, data.scale());
        let found = finder.find(&outcome.source);
        outcome.rating = rating;
        outcome.item = if let Found::Item(item) = found { Some(item) } else { None };
        outcome.verdict = match found {
            _ if !applied.is_applied() => applied,
            Found::Item(_) => applied,
            Found::Perhaps(candidates) => {
                outcome.candidates = candidates;
                Verdict::Ambiguous
            }
            Found::Nothing => finder.why_missing(&outcome.source),
        };
    }
    drop_repeats(rows, data.catalog().items().len())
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
        (Some(rating), Some(best), None) if rating < best * LIKED_FROM => return (Verdict::Watched, None),
        (Some(_), _, None) => LIKE,
        (Some(rating), Some(best), Some(scale)) => converted(rating, best, scale),
        (Some(rating), None, Some(scale)) if scale.contains(rating) => rating,
        (Some(_), None, Some(_)) => return (Verdict::OffScale, None),
    };
    (Verdict::Imported, Some(value))
}

/// A rating out of `best` on `scale`, at the nearest step, ties going up.
fn converted(rating: f64, best: f64, scale: Scale) -> f64 {
    // "Out of 5" counts from zero although the lowest rating is a star, or half of one.
    let floor = if (0.0..=1.0).contains(&scale.min) { 0.0 } else { scale.min };
    let value = floor + rating * (scale.max - floor) / best;
    let stepped = scale.step.map_or(value, |step| scale.min + ((value - scale.min) / step + 0.5 + 1e-9).floor() * step);
    scale.clamp((stepped * 1e6).round() / 1e6)
}

/// Of several rows about one item, keeps the latest rating, and each list's first entry.
fn drop_repeats(rows: &mut [Outcome], listed: usize) -> std::result::Result<(), String> {
    let (mut users, mut unlisted, mut dates) = (Ids::default(), Ids::default(), Dates::default());
    let (mut entries, mut rated, mut unrated) = (Vec::new(), Vec::new(), Vec::new());
    for (at, outcome) in rows.iter().enumerate().filter(|(_, outcome)| outcome.verdict.is_usable()) {
        let user = users.number(&outcome.source.user);
        let item = outcome.item.unwrap_or_else(|| listed as u32 + unlisted.number(&outcome.source.key()));
        if let Some(value) = outcome.rating {
            entries.push(Entry { user, item, value });
            dates.push(&outcome.source.date);
            rated.push(at);
        } else {
            unrated.push((at, user, item));
        }
    }
    let is_replaced = replaced(&entries, [users.len(), listed + unlisted.len()], &dates).map_err(|(pair, fault)| {
        let [first, second] = pair.map(|at| &rows[rated[at]]);
        format!("rates {} on lines {} and {}, and {fault}", first.source.label(), first.line, second.line)
    })?;
    rated.iter().zip(is_replaced).filter(|(_, lost)| *lost).for_each(|(&at, _)| rows[at].verdict = Verdict::Replaced);
    if !unrated.is_empty() {
        let mut seen: HashSet<_> = entries.iter().map(|entry| (entry.user, entry.item, false)).collect();
        for (at, user, item) in unrated {
            if !seen.insert((user, item, rows[at].source.list == Some(List::Watchlist))) {
                rows[at].verdict = Verdict::NoRating;
            }
        }
    }
    Ok(())
}

struct Finder<'a> {
    catalog: &'a Catalog,
    matcher: OnceCell<Matcher>,
    by_tmdb: HashMap<u32, Vec<u32>>,
    ids: Ids,
    /// The item of each of `ids`.
    by_id: Vec<Option<u32>>,
    has_imdb: bool,
    latest_year: Option<i16>,
}

impl<'a> Finder<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        let items = catalog.items();
        let mut by_tmdb: HashMap<u32, Vec<u32>> = HashMap::default();
        for (at, tmdb) in (0..).zip(items).filter_map(|(at, item)| Some((at, item.tmdb?))) {
            by_tmdb.entry(tmdb).or_default().push(at);
        }
        let (has_imdb, latest_year) =
            (items.iter().any(|it| it.imdb.is_some()), items.iter().filter_map(|it| it.year).max());
        Self {
            catalog,
            matcher: OnceCell::new(),
            by_tmdb,
            ids: Ids::default(),
            by_id: Vec::new(),
            has_imdb,
            latest_year,
        }
    }

    /// An id that the catalogue lacks is not tried again by title, unless the catalogue has no such ids at all.
    fn find(&mut self, row: &Row) -> Found {
        if !row.item.is_empty() {
            // A table of many people names each item again and again.
            let number = self.ids.number(&row.item) as usize;
            if number == self.by_id.len() {
                self.by_id.push(self.catalog.find(&row.item));
            }
            return self.by_id[number].map_or(Found::Nothing, Found::Item);
        }
        let imdb = row.imdb.parse().ok().filter(|_| self.has_imdb);
        if let Some(item) = imdb.and_then(|id| self.catalog.find_imdb(id)) {
            return Found::Item(item);
        }
        let tmdb = row.tmdb.filter(|_| !self.by_tmdb.is_empty() && !row.tv);
        match tmdb.and_then(|id| self.by_tmdb.get(&id)).map(Vec::as_slice) {
            Some(&[item]) => Found::Item(item),
            Some(several) => Found::Perhaps(several.into()),
            None if imdb.is_some() || tmdb.is_some() || row.tv => Found::Nothing,
            None => self
                .matcher
                .get_or_init(|| Matcher::new(self.catalog))
                .find(&[&row.title, &row.original_title], row.year),
        }
    }

    fn why_missing(&self, row: &Row) -> Verdict {
        match (row.year.or(Title::dated(&row.title).1), self.latest_year) {
            _ if row.tv => Verdict::Tv,
            (Some(year), Some(latest)) if year > latest => Verdict::TooNew,
            _ => Verdict::NotFound,
        }
    }
}
