//! `rectree unpack` and `rectree inspect`: what a .rtree file holds.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectree::catalog::{Audience, Catalog, Item};
use rectree::import::guard_id;
use rectree::{Dataset, Engine, ErrorCode, Info, Params, Shape, format};

use crate::data::source_or_default;
use crate::output;

/// Print the ratings of a .rtree file as CSV: user,item,rating
///
/// The file holds no user ids, so users are numbered from 1. Every rating of positive-only data is 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rectree unpack films.rtree > ratings.csv\n  rectree unpack films.rtree --catalogue > items.csv"
)]
pub struct Unpack {
    /// Print the catalogue instead, as `pack --items` reads it
    #[arg(long, alias = "catalog")]
    catalogue: bool,
    /// A .rtree file [default: the built-in films]
    file: Option<PathBuf>,
}

/// Describe a .rtree file: counts, scale, sizes, the shape of its tree, and its licence
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectree inspect films.rtree")]
pub struct Inspect {
    /// A .rtree file [default: the built-in films]
    file: Option<PathBuf>,
}

fn open(file: Option<&Path>) -> rectree::Result<(Arc<[u8]>, Dataset)> {
    let source = source_or_default(file)?;
    let fault = || format!("{} is not a .rtree file: make one with `rectree pack`", source.name());
    let bytes = source.packed()?.ok_or_else(|| ErrorCode::BadData.because(fault()))?;
    Ok((bytes.clone(), format::read(&bytes)?))
}

impl Unpack {
    pub fn run(self) -> anyhow::Result<()> {
        let (_, data) = open(self.file.as_deref())?;
        if self.catalogue {
            return print_catalogue(data.catalog(), data.about.currency.as_deref());
        }
        // Each id is quoted once, and not once for each of its ratings.
        let mut cells = output::csv_style().terminator(csv::Terminator::Any(b',')).from_writer(Vec::new());
        let mut ends = vec![0];
        for item in data.catalog().items() {
            cells.write_record([&*guard_id(&item.id)])?;
            cells.flush()?;
            ends.push(cells.get_ref().len());
        }
        let values: Vec<String> = data.matrix().values().iter().map(|value| format!("{value}\n")).collect();
        let mut out = output::stdout();
        out.write_all(b"user,item,rating\n")?;
        for (user, row) in (1_u32..).zip(data.matrix().rows()) {
            let user = format!("{user},");
            for (item, level) in row.cells() {
                out.write_all(user.as_bytes())?;
                out.write_all(&cells.get_ref()[ends[item]..ends[item + 1]])?;
                out.write_all(values[level].as_bytes())?;
            }
        }
        Ok(out.flush()?)
    }
}

fn print_catalogue(catalog: &Catalog, currency: Option<&str>) -> anyhow::Result<()> {
    // A list of one name keeps a bar after it if it has a comma, which would otherwise be read as a separator.
    let list = |names: &str| {
        if names.contains([',', ';']) && !names.contains('|') { format!("{names}|") } else { names.into() }
    };
    let genres =
        |item: &Item| item.genres.iter().map(|&at| &*catalog.genres()[usize::from(at)]).collect::<Vec<_>>().join("|");
    let like =
        |item: &Item| item.related.iter().map(|other| &*catalog.item(other.item).id).collect::<Vec<_>>().join("|");
    let fields = Item::field_names(catalog.items());
    let cells = |item: &Item| {
        let mut cells = vec![
            ("item", item.id.clone()),
            ("title", item.title.clone()),
            ("other titles", item.aliases.join("|")),
            ("year", output::cell(item.year)),
            ("genres", list(&genres(item))),
            ("creator", item.creator.clone()),
            ("cast", list(&item.cast)),
            ("tags", list(&item.tags)),
            ("minutes", output::cell(item.minutes)),
            ("language", list(&item.language)),
            ("audience", output::cell(item.audience.map(Audience::as_str))),
            ("summary", item.summary.clone()),
            ("link", item.link.clone()),
            ("available", if item.available { "yes" } else { "no" }.into()),
            ("imdb", output::cell(item.imdb)),
            ("tmdb", output::cell(item.tmdb)),
            ("like", like(item)),
            ("expected rating", output::cell(item.expected_rating)),
            ("expected popularity", output::cell(item.expected_popularity)),
            ("price", output::cell(item.price)),
            ("currency", output::cell(item.price.and(currency))),
            ("image", item.image.clone()),
        ];
        cells.extend(fields.iter().map(|&name| (name, output::cell(item.field(name)))));
        cells
    };
    let names: Vec<_> = cells(&Item::bare("")).into_iter().map(|(name, _)| guard_id(name)).collect();
    let mut csv = output::csv(&names.iter().map(|name| &**name).collect::<Vec<_>>())?;
    for &item in catalog.by_id() {
        csv.write_record(cells(catalog.item(item)).into_iter().map(|(_, cell)| guard_id(&cell).into_owned()))?;
    }
    Ok(csv.flush()?)
}

impl Inspect {
    pub fn run(self) -> anyhow::Result<()> {
        let (bytes, data) = open(self.file.as_deref())?;
        let engine = Engine::new(Arc::new(data));
        let (data, Shape { leaves, depth, smallest_leaf, largest_leaf, .. }) = (engine.data(), engine.shape());
        let format::Sizes { total, catalog, pairs, ratings, start, .. } = format::sizes(&bytes)?;
        let (about, matrix, items) = (&data.about, data.matrix(), data.catalog().items());
        let rated = matrix.raters().partition_point(|&raters| raters > 0);
        let bits = (pairs + ratings) as f64 * 8.0 / matrix.rating_count() as f64;
        let scale = data.scale().map_or("positive-only".into(), |scale| match scale.step {
            Some(step) => format!("{scale}, in steps of {step}"),
            None => format!("{scale}, continuous"),
        });
        let facts = [
            ("Name", about.name.clone()),
            ("Users", matrix.user_count().to_string()),
            ("Items", format!("{} {}, {rated} of them rated", items.len(), about.plural)),
            ("Ratings", matrix.rating_count().to_string()),
            ("Scale", scale),
            ("Years", output::cell(Info::of(data).years.map(|[first, last]| format!("{first} to {last}")))),
            ("Genres", data.catalog().genres().join(", ")),
            ("Fields", fields(items)),
            ("Currency", output::cell(about.currency.as_ref())),
            ("Size", format!("{total} bytes: catalogue {catalog}, who rated what {pairs}, ratings {ratings}")),
            ("Start", if start > 0 { format!("{start} bytes, usable before the rest") } else { "none".into() }),
            ("Density", format!("{bits:.2} bits a rating")),
            ("Tree", format!("{leaves} leaves of {smallest_leaf} to {largest_leaf} users, {depth} levels deep")),
            ("Tuning", Params::of(data).to_string()),
            ("Credit", about.credit.clone()),
            ("Licence", if about.licence.is_empty() { "none stated".into() } else { about.licence.clone() }),
        ];
        let mut out = output::stdout();
        for (label, fact) in facts.iter().filter(|(_, fact)| !fact.is_empty()) {
            writeln!(out, "{label:9}{}", output::lines(fact).replace('\n', "\n         "))?;
        }
        Ok(out.flush()?)
    }
}

/// How many items have each of the fields that any has.
fn fields(items: &[Item]) -> String {
    let count = |has: fn(&Item) -> bool| items.iter().filter(|item| has(item)).count();
    let counts = [
        ("creator", count(|item| !item.creator.is_empty())),
        ("cast", count(|item| !item.cast.is_empty())),
        ("tags", count(|item| !item.tags.is_empty())),
        ("minutes", count(|item| item.minutes.is_some())),
        ("language", count(|item| !item.language.is_empty())),
        ("audience", count(|item| item.audience.is_some())),
        ("price", count(|item| item.price.is_some())),
        ("link", count(|item| !item.link.is_empty())),
        ("image", count(|item| !item.image.is_empty())),
        ("summary", count(|item| !item.summary.is_empty())),
        ("related items", count(|item| !item.related.is_empty())),
    ];
    let own = |name| (name, items.iter().filter(|item| item.field(name).is_some()).count());
    let filled =
        counts.into_iter().chain(Item::field_names(items).into_iter().map(own)).filter(|(_, count)| *count > 0);
    filled.map(|(field, count)| format!("{field} {count}")).collect::<Vec<_>>().join(", ")
}
