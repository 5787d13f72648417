//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectree::import::{Choice, Columns, HistoryOptions, Import, List, Person, Verdict, read_history};
use rectree::{DEFAULT_ALGORITHM, Dataset, Engine, RecommendOptions, Remedy};

use crate::conditions::ConditionArgs;
use crate::data::source;
use crate::output::{note, titled};

/// How many doubtful rows a summary names.
const ROWS_NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ListKind {
    Watchlist,
    Watched,
    Liked,
}

#[derive(clap::Args)]
#[command(next_help_heading = "History")]
pub struct HistoryArgs {
    /// The best rating in a sheet or a Criticker export, such as 5, 10 or 100 [default: going by the ratings]
    #[arg(long, value_name = "BEST")]
    out_of: Option<f64>,
    /// What rows without a rating are [default: going by the file]
    #[arg(long, value_name = "LIST")]
    unrated: Option<ListKind>,
    /// Whose rows to read, of a Netflix account that several people share
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// A role for a column of the history, such as rating=Score or unused=Notes. May be repeated
    #[arg(long = "history-role", value_name = "[FILE:]ROLE=COLUMN")]
    history_roles: Vec<Choice>,
    /// The history's encoding, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    history_encoding: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Algorithm")]
pub struct AlgorithmArgs {
    /// rectree, rectree-2000 (the thesis, as written), corrcf, popavg and so on
    #[arg(long, value_name = "NAME", default_value = DEFAULT_ALGORITHM)]
    algorithm: String,
    /// One of the algorithm's parameters; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "List")]
pub struct ListArgs {
    /// How many items to list
    #[arg(short = 'n', long, default_value_t = 10)]
    count: usize,
    /// How to print them
    #[arg(long, default_value = "table")]
    pub format: Format,
    /// Only items of this year or later
    #[arg(long, value_name = "YEAR")]
    from_year: Option<i32>,
    /// Only items of this year or earlier
    #[arg(long, value_name = "YEAR")]
    to_year: Option<i32>,
    /// Leave out the item with this id; may be repeated
    #[arg(long, value_name = "ID")]
    exclude: Vec<String>,
    #[command(flatten)]
    conditions: ConditionArgs,
}

impl ListArgs {
    pub fn options(&self, engine: &Engine) -> anyhow::Result<RecommendOptions> {
        let mut options = RecommendOptions::default();
        (options.count, options.exclude) = (self.count, self.exclude.clone());
        (options.from_year, options.to_year) = (self.from_year, self.to_year);
        self.conditions.add_to(&mut options, engine)?;
        Ok(options)
    }
}

impl AlgorithmArgs {
    pub fn is_default(&self) -> bool {
        self.algorithm == DEFAULT_ALGORITHM
    }

    pub fn fit(&self, data: Dataset) -> rectree::Result<Engine> {
        Engine::with_algorithm(Arc::new(data), &self.algorithm, &self.settings)
    }
}

impl HistoryArgs {
    /// Reads a history, and says on standard error what became of it.
    pub fn read(&self, path: &Path, data: &Dataset, columns: Columns) -> rectree::Result<Import> {
        let list = self.unrated.map(|kind| match kind {
            ListKind::Watchlist => List::Watchlist,
            ListKind::Watched => List::Watched,
            ListKind::Liked => List::Liked,
        });
        let (source, mut options) = (source(path)?, HistoryOptions::default());
        (options.out_of, options.list, options.columns) = (self.out_of, list, columns);
        (options.profile, options.encoding) = (self.profile.clone(), self.history_encoding.clone());
        (options.columns.title, options.columns.roles) = (None, self.history_roles.clone());
        let flag = |remedy: Remedy| match remedy.as_str().strip_suffix(" column") {
            Some(role) => format!("--history-role {role}=COLUMN"),
            None => format!("--{}", remedy.as_str()),
        };
        let import = read_history(&source, data, &options).map_err(|error| error.code().because(error.worded(flag)))?;
        summarise(source.name(), &import, data);
        Ok(import)
    }

    /// Everyone in the file; without a file, one person who has rated nothing.
    pub fn people(&self, path: Option<&PathBuf>, data: &Dataset, columns: Columns) -> rectree::Result<Vec<Person>> {
        path.map_or_else(|| Ok(vec![Person::default()]), |path| Ok(self.read(path, data, columns)?.people()))
    }
}

fn summarise(name: &str, import: &Import, data: &Dataset) {
    let counts = import.counts();
    let lists = [(counts.watchlist, "on the watchlist"), (counts.watched, "watched")];
    let lists: String =
        lists.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}")).collect();
    note(format!("{name} ({}): {} imported{lists}", import.service, counts.imported));
    for preview in &import.previews {
        let file = if preview.file == name { String::new() } else { format!("{}: ", preview.file) };
        preview.to_string().lines().for_each(|line| note(format!("  {file}{line}")));
    }
    if !import.unused.is_empty() {
        note(format!("  files not opened: {}", import.unused.join(", ").replace(&format!("{name}/"), "")));
    }
    import.notes.iter().for_each(|line| note(format!("  {line}")));
    import.skipped().iter().for_each(|skipped| note(format!("  {skipped}")));
    if let Some(scale) = import.scale.filter(|scale| scale.assumed) {
        note(format!("  ratings taken as out of {}; if they are not, give --out-of", scale.out_of));
    }
    if let Some(list) = import.list_assumed {
        let taken = if list == List::Watched { "what was watched" } else { "a watchlist" };
        note(format!("  there are no ratings, so this was taken as {taken}; if it is not, give --unrated"));
    }
    let is_doubtful = |verdict| matches!(verdict, Verdict::Ambiguous | Verdict::OffScale | Verdict::NotANumber);
    for outcome in import.rows.iter().filter(|outcome| is_doubtful(outcome.verdict)).take(ROWS_NAMED) {
        let items = outcome.candidates.iter().map(|&item| data.catalog().item(item));
        let choices: Vec<String> =
            items.map(|item| format!("{} [{}]", titled(item.name(), item.year), item.id)).collect();
        let detail = match outcome.source.rating {
            _ if !choices.is_empty() => format!("may be {}", choices.join(" or ")),
            Some(rating) => format!("has {rating}, which is off the scale"),
            None => "has a rating that is not a number".into(),
        };
        note(format!("  line {}: \"{}\" {detail}", outcome.line, outcome.source.label()));
    }
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("write it as KEY=VALUE")
}
