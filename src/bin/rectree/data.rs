//! The options that say which data to use, and how to read it.

use std::path::{Path, PathBuf};

use rectree::import::{Choice, Columns, DataFiles, DataOptions, Loaded, Source, parse_scale, read_data, read_times};
use rectree::publish::{as_if_packed, relate, tuned};
use rectree::{DEFAULT_DATA, Dataset, ErrorCode};

use crate::output::note;
use crate::progress;
use crate::target::check_input;

#[derive(clap::Args)]
#[command(next_help_heading = "Data")]
pub struct DataArgs {
    /// A .rtree file, a table of ratings, or a MovieLens folder or zip [default: the built-in films]
    #[arg(long, value_name = "SOURCE")]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Data")]
pub struct TableArgs {
    /// The table's catalogue: id and title, and perhaps year, genres, creator, cast, tags, summary and more. If it is
    /// repeated, the later tables are laid over the first
    #[arg(long, value_name = "FILE")]
    items: Vec<PathBuf>,
    /// Another column of the catalogue to publish, show and filter by. May be repeated
    #[arg(long = "field", value_name = "NAME")]
    fields: Vec<String>,
    /// Make each item's link from the catalogue's columns, such as "/products/{Handle}"
    #[arg(long, value_name = "PATTERN")]
    link_pattern: Option<String>,
    /// The same for its image, such as "/posters/{id}.jpg"
    #[arg(long, value_name = "PATTERN")]
    image_pattern: Option<String>,
    /// The prices' currency, such as EUR [default: as the catalogue shows it]
    #[arg(long, value_name = "CODE")]
    currency: Option<String>,
    /// Take a later table's row for an earlier item that has its IMDb id, or its title and year
    #[arg(long)]
    join: bool,
    /// The items' ids at IMDb and TMDB
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
    /// The table's scale, such as 1..10, where its lowest and highest rating don't show it
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_scale, allow_hyphen_values = true)]
    scale: Option<[f64; 2]>,
    /// Take every row as a like, as for purchases or plays
    #[arg(long, conflicts_with_all = ["scale", "rating_column"])]
    positive_only: bool,
    /// Who rated: a column's name, or its number from 1
    #[arg(long, value_name = "COLUMN")]
    user_column: Option<String>,
    /// What they rated
    #[arg(long, value_name = "COLUMN")]
    item_column: Option<String>,
    /// The rating
    #[arg(long, value_name = "COLUMN")]
    rating_column: Option<String>,
    /// When they rated; of a repeated pair the latest counts
    #[arg(long, value_name = "COLUMN")]
    time_column: Option<String>,
    /// The item's id in the catalogue
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The item's title in the catalogue
    #[arg(long, value_name = "COLUMN")]
    title_column: Option<String>,
    /// Any role for any column, such as year=Jahr, unused=Notes or items.csv:title=Name. May be repeated
    #[arg(long = "role", value_name = "[FILE:]ROLE=COLUMN")]
    roles: Vec<Choice>,
    /// The tables' encoding, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl DataArgs {
    /// Reads the data, and reports on standard error what was kept and dropped. A table's items are related as `pack` would.
    pub fn load(&self) -> anyhow::Result<Loaded> {
        let mut loaded = self.load_unrelated()?;
        if loaded.users.is_some() {
            loaded.data = relate(loaded.data);
        }
        Ok(loaded)
    }

    /// The data for the default algorithm's lists. A table gives what an exact `pack` would, tuned if it `needs_tuning`.
    pub fn load_as_packed(&self, needs_tuning: bool) -> anyhow::Result<Dataset> {
        let Loaded { data, users, .. } = self.load_unrelated()?;
        Ok(match users {
            None => data,
            Some(_) => as_if_packed(if needs_tuning { tuned(data, &progress::bar())? } else { data }),
        })
    }

    /// The data without finding related items, for a study that must find them from its training data alone.
    pub fn load_unrelated(&self) -> anyhow::Result<Loaded> {
        let (files, options) = self.table.describe(source_or_default(self.data.as_deref())?)?;
        load(&files, &options)
    }

    /// That, with the time of each rating.
    pub fn load_timed(&self) -> anyhow::Result<(Loaded, Vec<f64>)> {
        let (files, options) = self.table.describe(source_or_default(self.data.as_deref())?)?;
        let loaded = load(&files, &options)?;
        let times = read_times(&files, &options, &loaded)?;
        Ok((loaded, times))
    }

    /// The columns that were named, which other tables in the data's ids may have too.
    pub fn columns(&self) -> Columns {
        self.table.columns()
    }
}

impl TableArgs {
    fn columns(&self) -> Columns {
        let mut columns = Columns::default();
        (columns.user, columns.item) = (self.user_column.clone(), self.item_column.clone());
        (columns.rating, columns.time) = (self.rating_column.clone(), self.time_column.clone());
        (columns.id, columns.title) = (self.id_column.clone(), self.title_column.clone());
        columns
    }

    pub fn describe(&self, ratings: Source) -> anyhow::Result<(DataFiles, DataOptions)> {
        let mut catalogs = self.items.iter().map(|path| source(path));
        let (mut files, mut options) = (DataFiles::of(ratings), DataOptions::default());
        (files.items, files.overlays) = (catalogs.next().transpose()?, catalogs.collect::<Result<_, _>>()?);
        files.links = self.links.as_deref().map(source).transpose()?;
        (options.scale, options.positive_only, options.columns) = (self.scale, self.positive_only, self.columns());
        options.columns.roles.clone_from(&self.roles);
        options.join = self.join;
        options.encoding.clone_from(&self.encoding);
        (options.fields, options.currency) = (self.fields.clone(), self.currency.clone());
        (options.link_pattern, options.image_pattern) = (self.link_pattern.clone(), self.image_pattern.clone());
        Ok((files, options))
    }
}

pub fn load(files: &DataFiles, options: &DataOptions) -> anyhow::Result<Loaded> {
    files.paths_in_folder()?.iter().try_for_each(|path| check_input(path))?;
    let loaded = read_data(files, options, &progress::bar())?;
    loaded.reports.iter().for_each(note);
    Ok(loaded)
}

/// A data set that needs no options.
pub fn load_plain(path: &Path) -> anyhow::Result<Dataset> {
    Ok(load(&DataFiles::of(source(path)?), &DataOptions::default())?.data)
}

/// A file or folder, or standard input for `-`.
pub fn source(path: &Path) -> rectree::Result<Source> {
    check_input(path)?;
    if path == Path::new("-") {
        Source::from_reader("standard input", std::io::stdin().lock())
    } else {
        Source::open(path)
    }
}

pub fn source_or_default(path: Option<&Path>) -> rectree::Result<Source> {
    match path {
        Some(path) => source(path),
        None if cfg!(feature = "films") => Ok(Source::from_bytes("the built-in data", DEFAULT_DATA)),
        None => Err(ErrorCode::BadOption.because("this build has no films of its own: name the data to use")),
    }
}
