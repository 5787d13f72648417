//! `rectree pack`.

use std::path::{Path, PathBuf};

use rectree::catalog::Catalog;
use rectree::import::{Columns, read_pairs};
use rectree::publish::{PackOptions, Packed, pack_with_lists};

use crate::data::{TableArgs, load, source};
use crate::output::note;
use crate::progress;
use crate::target::Target;

const EXAMPLES: &str = "\
Examples:
  rectree pack orders.csv.gz --items books.csv --noun book -o books.rtree
  rectree pack jokes.tsv --scale -10..10 --rating-column laughs -o jokes.rtree
  rectree pack ml-32m.zip --exact --max-size 2MB -o films.rtree";

/// Make a .rtree file, which a site can publish, from a table of ratings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Pack {
    /// A table of ratings (gzipped or not), a MovieLens folder or zip, or a .rtree file
    source: PathBuf,
    /// The file to write. If packing fails, it stays as it was
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Keep every history as it is. Only for data that is public already: a history identifies its owner
    #[arg(long)]
    exact: bool,
    /// Cut the data to this size, such as 2MB or 500kB, keeping what helps visitors most
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_size: Option<usize>,
    /// Curated lists as extra advisors: a file of ids, or a table with the columns list and item. May be repeated
    #[arg(long, value_name = "FILE")]
    lists: Vec<PathBuf>,
    /// The name under which browsers store ratings; keep it when you pack again [default: the source's name]
    #[arg(long)]
    name: Option<String>,
    /// What one item is called, such as "book"
    #[arg(long)]
    noun: Option<String>,
    /// What several are called
    #[arg(long)]
    plural: Option<String>,
    /// One line of credit, which the page shows
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// The data's terms of use [default: those in the source's folder or zip]
    #[arg(long, alias = "license", value_name = "FILE")]
    licence: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

impl Pack {
    pub fn run(self) -> anyhow::Result<()> {
        let target = Target::prepare(&self.output)?;
        let (mut files, mut options) = self.table.describe(source(&self.source)?)?;
        files.licence = self.licence.as_deref().map(source).transpose()?;
        let Self { name, noun, plural, credit, output, exact, max_size, lists, .. } = self;
        anyhow::ensure!(!is_table(&output), "{} is a table: give a name that ends in .rtree", output.display());
        (options.name, options.noun, options.plural, options.credit) = (name, noun, plural, credit);
        let data = load(&files, &options)?.data;
        let lists = read_lists(&lists, data.catalog())?;
        let mut packing = PackOptions::new(exact);
        packing.max_size = max_size;
        let Packed { bytes, report, .. } = pack_with_lists(&data, &lists, &packing, &progress::bar())?;
        target.replace(&bytes)?;
        note(format!("{report}\nwrote {}: {} bytes", output.display(), bytes.len()));
        Ok(())
    }
}

fn read_lists(paths: &[PathBuf], catalog: &Catalog) -> anyhow::Result<Vec<Vec<String>>> {
    let (mut lists, mut columns) = (Vec::new(), Columns::default());
    columns.user = Some("list".into());
    for path in paths {
        let pairs = read_pairs(&source(path)?, &columns)?;
        let unknown: Vec<&String> = pairs.items.iter().filter(|id| catalog.find(id).is_none()).collect();
        anyhow::ensure!(unknown.len() < pairs.items.len(), "{} has no id that the catalogue knows", path.display());
        note(format!("{}: {} lists of {} items in all", path.display(), pairs.users.len(), pairs.items.len()));
        if let Some(first) = unknown.first() {
            note(format!("  {} passed over: not in the catalogue, such as \"{first}\"", unknown.len()));
        }
        let start = lists.len();
        lists.resize(start + pairs.users.len(), Vec::new());
        for (list, item) in pairs.rows {
            lists[start + list as usize].push(pairs.items[item as usize].clone());
        }
    }
    Ok(lists)
}

fn size(text: &str) -> Result<usize, &'static str> {
    let (count, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_lowercase().as_str() {
        "" | "b" => 1.0,
        "k" | "kb" => 1e3,
        "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "kib" => 1024.0,
        "mib" => 1024.0 * 1024.0,
        _ => f64::NAN,
    };
    let bytes = count.trim().parse().ok().map(|count: f64| count * unit).filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as usize).ok_or("give a size such as 2MB, 1.5MB or 500kB")
}

/// Whether `path` is someone's table, going by its name.
fn is_table(path: &Path) -> bool {
    let endings = ["csv", "tsv", "dat", "data", "item", "gz", "zip"];
    path.is_file() && path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}
