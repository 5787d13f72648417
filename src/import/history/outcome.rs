//! What the rows of a history became.

use std::fmt;

use serde::Serialize;

use super::row::Row;
use crate::import::ids::Ids;
use crate::import::latest::Dates;
use crate::import::preview::Preview;
use crate::import::report::{Dropped, NO_RATING, NOT_A_NUMBER, REPLACED, TableReport};
use crate::import::table::TOO_WIDE;
use crate::ratings::{History, Rated};

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RowResult"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It gives a rating.
    Imported,
    /// It goes on the watchlist.
    Watchlist,
    /// It was seen, but not rated.
    Watched,
    /// It may be one of several items, or is only like one.
    Ambiguous,
    /// It came out after everything in the catalogue.
    TooNew,
    /// The catalogue lacks it.
    NotFound,
    /// It is a series or an episode that the catalogue lacks.
    Tv,
    /// Another row rates the same item later.
    Replaced,
    /// It has no rating, and adds nothing to a list.
    NoRating,
    /// Its rating is outside the scale.
    OffScale,
    /// Its rating cannot be read.
    NotANumber,
    /// It has more cells than the table has columns.
    TooWide,
    /// It names no item.
    NotARow,
}

impl Verdict {
    /// Whether the row is sound and its item is still to be found, so that it is worth keeping for a later catalogue.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Ambiguous | Self::TooNew | Self::NotFound | Self::Tv)
    }

    pub(super) fn is_applied(self) -> bool {
        matches!(self, Self::Imported | Self::Watchlist | Self::Watched)
    }

    pub(super) fn is_usable(self) -> bool {
        self.is_applied() || self.is_pending()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Imported => "imported",
            Self::Watchlist => "no rating: on the watchlist",
            Self::Watched => "no rating: watched",
            Self::Ambiguous => "ambiguous",
            Self::TooNew => "newer than the catalogue",
            Self::NotFound => "not in the catalogue",
            Self::Tv => "a TV series or episode",
            Self::Replaced => REPLACED,
            Self::NoRating => NO_RATING,
            Self::OffScale => "the rating is off the scale",
            Self::NotANumber => NOT_A_NUMBER,
            Self::TooWide => TOO_WIDE,
            Self::NotARow => "not a row of data",
        })
    }
}

/// One row, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Counted from 1, without the header and empty rows.
    pub row: u32,
    /// Its file's place in [`Import::files`].
    pub file: u32,
    /// The line of its file, as an editor counts; for JSON, its place in the array.
    pub line: u32,
    /// Whether it is from a list that came in the same zip as the ratings.
    pub is_extra: bool,
    /// What the file says.
    pub source: Row,
    /// What became of it.
    pub verdict: Verdict,
    /// The item's index, where one was found.
    pub item: Option<u32>,
    /// The rating on the data's scale, whether or not the item was found.
    pub rating: Option<f64>,
    /// For an ambiguous row, the items that it may be, best known first.
    pub candidates: Vec<u32>,
}

impl Outcome {
    /// A row that is still to be matched, unless it has a `fault`.
    pub(super) fn new(row: usize, line: u32, source: Row, fault: Option<Verdict>) -> Self {
        let verdict = if source.names_nothing() { Verdict::NotARow } else { fault.unwrap_or(Verdict::NotFound) };
        let (row, candidates) = (row as u32, Vec::new());
        Self { row, file: 0, line, is_extra: false, source, verdict, item: None, rating: None, candidates }
    }
}

/// The scale that a file's ratings were read on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScaleTaken {
    /// The best rating.
    pub out_of: f64,
    /// Whether that is a guess from the ratings, which the [options](super::HistoryOptions) can override.
    pub assumed: bool,
}

/// A history, read and matched.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// Where the file is from: a service, such as "Letterboxd" or "IMDb"; "sheet" for titles or ids from anywhere else;
    /// or "table" for the data's own ids.
    pub service: &'static str,
    /// `None` where there are no ratings, or they are on the data's own scale.
    pub scale: Option<ScaleTaken>,
    /// The list that a file without ratings was taken for, where neither its name nor an option said.
    pub list_assumed: Option<super::List>,
    /// The files that were read: several, of a zip.
    pub files: Vec<String>,
    /// The other files of a zip, which were not opened.
    pub unused: Vec<String>,
    /// How each file that is a table was read.
    pub previews: Vec<Preview>,
    /// What else was taken for granted.
    pub notes: Vec<String>,
    /// Every row, in order.
    pub rows: Vec<Outcome>,
}

/// How many rows had each [result](Verdict).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each field is named after its verdict")]
#[non_exhaustive]
pub struct Counts {
    pub imported: usize,
    pub watchlist: usize,
    pub watched: usize,
    pub ambiguous: usize,
    pub too_new: usize,
    pub not_found: usize,
    pub tv: usize,
    /// Rows that repeat an item, or have nothing to say.
    pub redundant: usize,
    /// Rows that cannot be read, or are off the scale.
    pub faulty: usize,
}

/// One person's part of an import.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// Empty where the file has no user column.
    pub user: String,
    /// Their ratings.
    pub history: History,
    /// The items that they want.
    pub watchlist: Vec<u32>,
    /// The items that they have seen and not rated.
    pub watched: Vec<u32>,
}

impl Import {
    /// The rows, counted by what became of them.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for outcome in &self.rows {
            *match outcome.verdict {
                Verdict::Imported => &mut counts.imported,
                Verdict::Watchlist => &mut counts.watchlist,
                Verdict::Watched => &mut counts.watched,
                Verdict::Ambiguous => &mut counts.ambiguous,
                Verdict::TooNew => &mut counts.too_new,
                Verdict::NotFound => &mut counts.not_found,
                Verdict::Tv => &mut counts.tv,
                Verdict::Replaced | Verdict::NoRating => &mut counts.redundant,
                Verdict::OffScale | Verdict::NotANumber | Verdict::TooWide | Verdict::NotARow => &mut counts.faulty,
            } += 1;
        }
        counts
    }

    /// For each row, its date in seconds since 1970, where the file gives one that can be read.
    pub fn times(&self) -> Vec<Option<f64>> {
        let mut dates = Dates::default();
        self.rows.iter().for_each(|outcome| dates.push(&outcome.source.date));
        (0..self.rows.len()).map(|row| dates.seconds(row)).collect()
    }

    /// The rows that add nothing, by reason. A zip's lists, which repeat the rated films, are left out.
    pub fn skipped(&self) -> Vec<Dropped> {
        let mut report = TableReport::default();
        for outcome in self.rows.iter().filter(|outcome| !outcome.is_extra && !outcome.verdict.is_applied()) {
            report.count_row();
            let file = (self.files.len() > 1).then(|| format!(", in {}", self.files[outcome.file as usize]));
            report.drop_row(outcome.line, &format!("{}{}", outcome.verdict, file.unwrap_or_default()));
        }
        report.dropped
    }

    /// Everyone in the file, in the order in which they first come. A file without a user column is one person.
    pub fn people(&self) -> Vec<Person> {
        let mut users = Ids::default();
        let mut people: Vec<(Person, Vec<Rated>)> = Vec::new();
        for Outcome { source, verdict, item, rating, .. } in
            self.rows.iter().filter(|it| it.verdict != Verdict::NotARow)
        {
            let at = users.number(&source.user) as usize;
            if at == people.len() {
                people.push((Person { user: source.user.clone(), ..Person::default() }, Vec::new()));
            }
            match (verdict, *item, *rating) {
                (Verdict::Imported, Some(item), Some(value)) => people[at].1.push(Rated { item, value }),
                (Verdict::Watchlist, Some(item), _) => people[at].0.watchlist.push(item),
                (Verdict::Watched, Some(item), _) => people[at].0.watched.push(item),
                _ => {}
            }
        }
        people.resize_with(people.len().max(1), Default::default);
        people.into_iter().map(|(person, ratings)| Person { history: History::new(ratings), ..person }).collect()
    }
}
