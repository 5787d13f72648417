//! `rectree import`.

use std::path::PathBuf;

use rectree::import::{Verdict, guard_id};

use crate::data::DataArgs;
use crate::options::HistoryArgs;
use crate::output::{self, cell};

/// Show what each row of a history becomes, as CSV: row,item,imdb_id,rating,result
///
/// Rows count from 1, without the header. The result is "imported", or the reason for the skip. Of a zip, the rows of
/// its ratings are shown; its watchlist and watched films are counted on standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rectree import letterboxd-export.zip\n  rectree import films.csv --out-of 10")]
pub struct Import {
    /// An export from Letterboxd, IMDb, Netflix or another service, a sheet of titles, or a table of ids
    file: PathBuf,
    #[command(flatten)]
    history: HistoryArgs,
    #[command(flatten)]
    data: DataArgs,
}

impl Import {
    pub fn run(self) -> anyhow::Result<()> {
        let data = self.data.load()?.data;
        let import = self.history.read(&self.file, &data, self.data.columns())?;
        let mut csv = output::csv(&["row", "item", "imdb_id", "rating", "result"])?;
        for outcome in import.rows.iter().filter(|outcome| !outcome.is_extra) {
            let item = outcome.item.map(|item| data.catalog().item(item));
            csv.write_record([
                outcome.row.to_string(),
                cell(item.map(|item| guard_id(&item.id))),
                cell(item.and_then(|item| item.imdb)),
                cell(outcome.rating.filter(|_| outcome.verdict == Verdict::Imported)),
                outcome.verdict.to_string(),
            ])?;
        }
        Ok(csv.flush()?)
    }
}
