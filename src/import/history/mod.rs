//! A visitor's history, from any service's export or from a sheet of their own.

mod json;
mod outcome;
mod resolve;
mod row;
mod scale;
mod service;
mod sheet;

use serde::Deserialize;

pub use self::outcome::{Counts, Import, Outcome, Person, ScaleTaken, Verdict};
pub use self::resolve::match_rows;
pub use self::row::{List, Row};
use super::choices::Columns;
use super::dialect::json_keys;
use super::preview::Preview;
use super::source::Source;
use super::table::{Table, is_json};
use crate::order::order_by;
use crate::{Dataset, ErrorCode, Result};

const MAX_BYTES: u64 = 256 << 20;
/// The most rows in one person's history.
const MAX_ROWS: usize = 200_000;
/// The most rows in a table with a user column.
const MAX_BATCH_ROWS: usize = 5_000_000;
const WHAT_IS_NEEDED: &str = "Use Letterboxd's export zip, the ratings export of IMDb, MovieLens, Trakt, Criticker or \
                              TMDB, or a CSV with the columns title, year and rating";

/// What a history's file does not say for itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct HistoryOptions {
    /// The best rating of a sheet or a Criticker export, such as 5, 10 or 100.
    pub out_of: Option<f64>,
    /// What a list without ratings is. Without this, the file's name decides.
    pub list: Option<List>,
    /// Which column is which. Outside `roles`, names that the table lacks are passed over.
    pub columns: Columns,
    /// Whose rows to read, of an account that several people share.
    pub profile: Option<String>,
    /// The file's encoding, such as `windows-1251`, where the one detected is wrong.
    pub encoding: Option<String>,
}

/// Reads a history and matches it against `data`. Nothing is applied: the result says what each row would become.
///
/// ```
/// use rectree::import::{HistoryOptions, Source, read_history};
///
/// let films = rectree::format::read(rectree::DEFAULT_DATA)?;
/// let sheet = Source::from_bytes("films.csv", *b"Title,Year,Rating\nSe7en,1995,9/10\nAn Unmade Premiere,2099,7/10\n");
/// let import = read_history(&sheet, &films, &HistoryOptions::default())?;
/// assert_eq!(import.rows[0].rating, Some(4.5));
/// assert_eq!((import.counts().imported, import.counts().too_new), (1, 1));
/// # Ok::<(), rectree::Error>(())
/// ```
pub fn read_history(source: &Source, data: &Dataset, options: &HistoryOptions) -> Result<Import> {
    read_history_showing(source, data, options, &mut Vec::new())
}

/// The same, and even where it fails, `previews` has the tables that were opened, for a person to set right.
pub fn read_history_showing(
    source: &Source,
    data: &Dataset,
    options: &HistoryOptions,
    previews: &mut Vec<Preview>,
) -> Result<Import> {
    if options.out_of.is_some_and(|best| !(best > 0.0 && best.is_finite())) {
        return Err(ErrorCode::BadOption.because("the best rating must be a number above zero"));
    }
    let members = source.members()?;
    let (main, extra) = members.as_deref().map_or_else(|| (vec![source.clone()], Vec::new()), useful_members);
    let mut import = Import::default();
    for (at, file) in main.iter().chain(&extra).enumerate() {
        let room = MAX_ROWS.saturating_sub(import.rows.len());
        let mut part = file.encoded(options.encoding.as_deref())?.read(MAX_BYTES, &|_| (), |text| {
            if is_json(text.head()) && json_keys(text.head()).is_empty() {
                return json::read(file, &text.into_string()?, room);
            }
            Table::read(text, &options.columns, previews, |table| {
                sheet::read(table, &file.file_name(), data, options, room)
            })
        })?;
        for outcome in &mut part.rows {
            outcome.row += import.rows.len() as u32;
            (outcome.file, outcome.is_extra) = (at as u32, at >= main.len() && !main.is_empty());
        }
        if at == 0 {
            import = part
        } else {
            import.rows.append(&mut part.rows)
        }
        import.files.push(file.name().into());
    }
    options.columns.check_taken(previews)?;
    import.previews.clone_from(previews);
    let names = members.iter().flatten().map(|member| member.name().to_owned());
    import.unused = names.filter(|name| !import.files.contains(name)).collect();
    resolve::resolve(&mut import.rows, data)
        .map_err(|fault| ErrorCode::AmbiguousFile.because(format!("{} {fault}", source.name())))?;
    let is_empty_table = import.rows.is_empty() && import.service == service::OWN_IDS;
    if is_empty_table || import.rows.iter().any(|outcome| outcome.verdict.is_usable()) {
        return Ok(import);
    }
    let reasons: String = import.skipped().iter().map(|skipped| format!("; {skipped}")).collect();
    Err(source.fault(format!("has no rating, watchlist entry or watched film{reasons}. {WHAT_IS_NEEDED}")))
}

/// Of an export's files, those with ratings and those with lists. The rest, such as account details and deleted
/// entries, are never opened.
fn useful_members(members: &[Source]) -> (Vec<Source>, Vec<Source>) {
    let is_current = |member: &&Source| {
        let folder = member.name().rsplit(['/', '\\']).nth(1).unwrap_or_default();
        !["deleted", "orphaned", "likes"].contains(&folder)
            && (folder != "lists" || member.file_name().ends_with(".json"))
    };
    let named = |names: &str| -> Vec<Source> {
        let has_name = |member: &&Source| {
            let file = member.file_name();
            let part = file.strip_suffix(".json").map(|stem| stem.trim_end_matches(|mark: char| mark.is_ascii_digit()));
            names.split(' ').any(|name| name == part.map_or(&*file, |stem| stem.trim_end_matches('-')))
        };
        let found: Vec<&Source> = members.iter().filter(is_current).filter(has_name).collect();
        // So that part 10 follows part 9.
        let order = order_by(found.iter().map(|member| member.name().len() as u32));
        order.iter().map(|&at| found[at as usize].clone()).collect()
    };
    let ratings = [named("ratings.csv ratings-movies simklbackup"), named("diary.csv")];
    let lists = named(
        "watched.csv watchlist.csv watched-movies watchlist-movies lists-watchlist watchlist viewingactivity.csv",
    );
    match (ratings.into_iter().find(|found| !found.is_empty()), members) {
        (None, [only]) if only.file_name() != "profile.csv" => (vec![only.clone()], Vec::new()),
        (ratings, _) => (ratings.unwrap_or_default(), lists),
    }
}
