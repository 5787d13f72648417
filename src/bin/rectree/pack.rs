//! `rectree pack`.

use std::path::{Path, PathBuf};

use rectree::import::{check_permission, parse_size, read_lists};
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
    /// Pack a MovieLens set whose terms forbid redistribution, because GroupLens has given you permission
    #[arg(long)]
    permitted: bool,
    /// Cut the data to this size, such as 2MB or 500kB, keeping what helps visitors most
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_size: Option<usize>,
    /// A file of ids, one a line, of items that --max-size must not drop
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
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
        options.permitted = self.permitted;
        let Self { name, noun, plural, credit, output, exact, max_size, keep, lists, .. } = self;
        anyhow::ensure!(!is_table(&output), "{} is a table: give a name that ends in .rtree", output.display());
        (options.name, options.noun, options.plural, options.credit) = (name, noun, plural, credit);
        check_permission(&files, &options)?;
        let data = load(&files, &options)?.data;
        let lists: Vec<_> = lists.iter().map(|path| source(path)).collect::<Result<_, _>>()?;
        let (lists, reports) = read_lists(&lists, data.catalog())?;
        let (keep, keep_report) = read_lists(keep.as_deref().map(source).transpose()?.as_slice(), data.catalog())?;
        reports.iter().chain(&keep_report).for_each(note);
        let mut packing = PackOptions::new(exact);
        (packing.max_size, packing.keep) = (max_size, keep.concat());
        let Packed { bytes, report, .. } = pack_with_lists(&data, &lists, &packing, &progress::bar())?;
        target.replace(&bytes)?;
        note(format!("{report}\nwrote {}: {} bytes", output.display(), bytes.len()));
        Ok(())
    }
}

/// Whether `path` is someone's table, going by its name.
fn is_table(path: &Path) -> bool {
    let endings = ["csv", "tsv", "dat", "data", "item", "gz", "zip"];
    path.is_file() && path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}
