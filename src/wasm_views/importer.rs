//! For the importer.

use serde::Serialize;

use crate::Listing;
use crate::import::{Counts, List, Preview, Row, ScaleTaken, Verdict};

/// A history, read and matched.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MatchedHistory"))]
#[serde(rename_all = "camelCase")]
pub struct ImportView<'a> {
    /// "sheet" is titles or ids from anywhere else, and "table" the data's own ids.
    #[cfg_attr(
        test,
        ts(
            type = r#""Letterboxd" | "IMDb" | "MovieLens" | "Trakt" | "Criticker" | "TMDB" | "Simkl" | "Netflix" | "Goodreads" | "iCheckMovies" | "Douban" | "Kinopoisk" | "Plex" | "sheet" | "table""#
        )
    )]
    pub service: &'a str,
    /// `None` where there are no ratings, or they are on the data's own scale.
    pub scale: Option<ScaleTaken>,
    /// What a file without ratings was taken for, where nothing said. The option `list` overrides it.
    pub list_assumed: Option<List>,
    /// The files that were read: several, of a zip.
    pub files: &'a [String],
    /// The other files of a zip, which were not opened.
    pub unused: &'a [String],
    /// How each file that is a table was read. The options `columns`, `encoding` and `profile` change that.
    pub previews: &'a [Preview],
    /// What else was taken for granted.
    pub notes: &'a [String],
    pub counts: Counts,
    pub rows: Vec<RowView<'a>>,
}

/// One row, and what became of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportedRow"))]
pub struct RowView<'a> {
    /// Counted from 1, without the header and empty rows.
    pub row: u32,
    /// Its file's place in `files`.
    pub file: u32,
    /// As an editor counts; for JSON, the place in the array.
    pub line: u32,
    pub result: Verdict,
    /// `result` in words.
    pub reason: String,
    /// The row is sound but its item was not found, so `source` is worth keeping for a later catalogue.
    pub pending: bool,
    /// The row's item as the file names it.
    pub label: String,
    /// The same for any two rows that name their item alike.
    pub key: String,
    pub item: Option<&'a str>,
    pub imdb: Option<String>,
    /// The catalogue's, or the file's where no item was found.
    pub title: &'a str,
    pub year: Option<i16>,
    /// On the data's scale, whether or not the item was found. A like is 1.
    pub rating: Option<f64>,
    /// The row's date in milliseconds since 1970; `None` where it has none that can be read.
    pub at: Option<i64>,
    /// What an ambiguous row may be, best known first.
    pub candidates: Vec<Listing>,
    pub source: &'a Row,
}
