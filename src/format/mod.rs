//! The `.rtree` file: ratings, catalogue, scale and licence, compressed. `docs/format.md` gives the layout.

mod coder;
mod columns;
mod details;
mod envelope;
mod fields;
mod gaps;
mod items;
mod join;
mod levels;
mod related;
mod rows;
mod start;
mod together;
mod version1;
mod version2;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use envelope::{MAGIC, VERSION};
pub use start::MAX_START_BYTES;

use self::columns::{expand, squeeze};
use self::items::Items;
use self::join::EarlyItems;
use self::rows::Shape;
use self::start::Start;
use crate::catalog::Catalog;
use crate::dataset::by_popularity;
use crate::ratings::{LIKE, MAX_LEVELS, Matrix, Scale};
use crate::{About, Dataset, Error, ErrorCode, Result};

/// Data with this many ratings is large enough for a start, and for the few bytes that it adds.
const SURELY_LARGE: usize = 1_500_000;
/// Other data gets one if it adds at most one byte in this many.
const LEAST_BYTES_FOR_EACH_ADDED: usize = 20;

/// The parts of a file of any version, each compressed in its own way. One that the file lacks is empty.
///
/// Files in people's hands depend on each part's coding, so a new coding takes a new part.
#[derive(Default)]
struct Sections<'a> {
    start: &'a [u8],
    join: &'a [u8],
    header: &'a [u8],
    catalog: &'a [u8],
    counts: &'a [u8],
    gaps: &'a [u8],
    levels: &'a [u8],
    tuning: &'a [u8],
    related: &'a [u8],
    together: &'a [u8],
    facts: &'a [u8],
    prices: &'a [u8],
    images: &'a [u8],
    fields: &'a [u8],
    summaries: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct Header {
    /// The name, noun, plural, credit and licence.
    about: [String; 5],
    scale: Option<Scale>,
    values: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Counts {
    /// For each item in order of id, how many users rated it.
    raters: Vec<u32>,
    /// Each length that a history has, longest first, with how many users have it.
    lengths: Vec<(u32, u32)>,
}

/// How a file's bytes are spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sizes {
    /// The whole file.
    pub total: usize,
    /// Ids, titles and all else that is known about the items.
    pub catalog: usize,
    /// Who rated what.
    pub pairs: usize,
    /// The ratings that they gave.
    pub ratings: usize,
    /// The [`start`], whose parts are counted above too.
    pub start: usize,
}

/// The file for `data`, with a [`start`] unless it is small. The same data gives the same bytes.
pub fn write(data: &Dataset) -> Vec<u8> {
    let with_start = || Start::of(data).map(|start| write_after(Some(&start), data));
    if data.matrix().rating_count() >= SURELY_LARGE {
        return with_start().unwrap_or_else(|| write_without_start(data));
    }
    let plain = write_without_start(data);
    let most = plain.len() + plain.len() / LEAST_BYTES_FOR_EACH_ADDED;
    let staged = (plain.len() > 2 * MAX_START_BYTES).then(with_start).flatten();
    staged.filter(|staged| staged.len() <= most).unwrap_or(plain)
}

/// A slightly smaller file, which is of no use until all of it has arrived.
pub fn write_without_start(data: &Dataset) -> Vec<u8> {
    write_after(None, data)
}

fn write_after(start: Option<&Start>, data: &Dataset) -> Vec<u8> {
    let (matrix, catalog) = (data.matrix(), data.catalog());
    let lengths: Vec<u32> = matrix.rows().map(|row| row.len() as u32).collect();
    let counts = Counts {
        raters: catalog.by_id().iter().map(|&item| matrix.raters()[item as usize]).collect(),
        lengths: lengths.chunk_by(u32::eq).map(|run| (run[0], run.len() as u32)).collect(),
    };
    let is_late = |item: u32| start.is_none_or(|start| !start.has_item[item as usize]);
    let rest = start.map(|start| join::rest_of(matrix, start));
    let (late_ratings, firsts) = rest.as_ref().map_or((matrix, &[][..]), |(rest, firsts)| (rest, firsts));
    let untold = start.map(|start| start::untold(catalog.items(), &start.has_item));
    let untold = untold.as_deref().unwrap_or(catalog.items());
    let About { name, noun, plural, credit, licence, currency } = data.about.clone();
    let about = [name, noun, plural, credit, licence];
    version2::seal(Sections {
        start: start.map_or(&[], |start| &start.bytes),
        join: &start.map_or_else(Vec::new, |start| join::write(start, catalog)),
        header: &squeeze(&Header { about, scale: data.scale(), values: matrix.values().to_vec() }),
        catalog: &items::write(catalog, &is_late),
        counts: &squeeze(&counts),
        gaps: &gaps::write(late_ratings, firsts),
        levels: &levels::write(late_ratings),
        tuning: &if data.tuning.is_empty() { Vec::new() } else { squeeze(&data.tuning) },
        related: &related::write(catalog.items()),
        together: &together::write(catalog.items()),
        facts: &details::write_facts(untold),
        prices: &fields::write_prices(catalog.items(), currency.as_deref()),
        images: &details::write_lines(untold, |item| &item.image),
        fields: &fields::write_fields(catalog.items()),
        summaries: &details::write_lines(catalog.items(), |item| &item.summary),
    })
}

/// The data in a file. Anything but a whole, undamaged file of a known version is an error.
pub fn read(bytes: &[u8]) -> Result<Dataset> {
    read_with(envelope::open(bytes)?, rows::read)
}

/// Where a file has its start, going by its `first` bytes, of which 24 are enough. `None` if it has none.
///
/// The start is a small `.rtree` file itself, with the best known items and a sample of the users. It can be [`read`]
/// while the rest is on its way.
///
/// ```
/// use rectree::{DEFAULT_DATA, format};
///
/// let start = format::start(&DEFAULT_DATA[..24]).expect("the default file is large enough to have one");
/// assert!(format::read(&DEFAULT_DATA[start])?.catalog().items().len() > 1000);
/// # Ok::<(), rectree::Error>(())
/// ```
pub fn start(first: &[u8]) -> Option<Range<usize>> {
    version2::start(first)
}

/// The data without its users, which is all that importing a history needs. Items keep their numbers of raters.
#[cfg(all(target_arch = "wasm32", feature = "wasm-importer"))]
pub(crate) fn read_without_users(bytes: &[u8]) -> Result<Dataset> {
    read_with(envelope::open(bytes)?, |_, Shape { raters, values, .. }| {
        Ok(Matrix::from_parts(vec![0], Vec::new(), Vec::new(), values, raters))
    })
}

fn read_with(sections: Sections, read_matrix: fn(&Sections, Shape) -> Result<Matrix>) -> Result<Dataset> {
    let Header { about: [name, noun, plural, credit, licence], scale, values } = expand(sections.header)?;
    let about = About { name, noun, plural, credit, licence, currency: fields::read_currency(sections.prices) };
    let scale = scale.map(Scale::checked).transpose().map_err(|_| malformed())?;
    let is_on_scale = |&value: &f64| scale.map_or(value == LIKE, |scale| scale.contains(value));
    require(
        (1..=MAX_LEVELS).contains(&values.len()) && values.is_sorted_by(f64::lt) && values.iter().all(is_on_scale),
    )?;

    let Counts { raters, lengths } = expand(sections.counts)?;
    let starts = rows::starts(&lengths, raters.len())?;
    let (mut early_items, early_ratings) = match sections.start {
        [] => (EarlyItems::default(), None),
        start => {
            let start = envelope::open(start)?;
            require(start.start.is_empty())?;
            let (items, ratings) = join::read(sections.join, read_with(start, read_matrix)?, raters.len())?;
            (items, Some(ratings))
        }
    };
    let (catalog, raters) = read_catalog(&sections, &raters, &mut early_items)?;
    let early = early_ratings.map(|ratings| (ratings, early_items.numbers(catalog.by_id())));
    let matrix = read_matrix(&sections, Shape { starts, raters, values, early })?;
    let tuning = if sections.tuning.is_empty() { Vec::new() } else { expand(sections.tuning)? };
    Ok(Dataset { about, scale, catalog, matrix, tuning, orders: None })
}

/// The catalogue in order of popularity, and the `raters` in that order.
#[inline(never)]
fn read_catalog(sections: &Sections, raters: &[u32], early: &mut EarlyItems) -> Result<(Catalog, Vec<u32>)> {
    let columns = Items::read(sections.catalog, raters.len() - early.len())?;
    require(early.genres.as_ref().is_none_or(|genres| *genres == columns.genre_names))?;
    let mut item = |at| early.take(at, |at| columns.get(at));
    let (mut items, by_id, raters) = by_popularity(raters, &mut item).ok_or_else(malformed)?;
    related::read(sections.related, &mut items)?;
    together::read(sections.together, &mut items)?;
    details::read_facts(sections.facts, &mut items)?;
    fields::read_prices(sections.prices, &mut items)?;
    details::read_lines(sections.images, &mut items, |item| &mut item.image)?;
    fields::read_fields(sections.fields, &mut items)?;
    details::read_lines(sections.summaries, &mut items, |item| &mut item.summary)?;
    let catalog = Catalog::indexed(items, columns.genre_names, by_id, &raters);
    require(catalog.has_rising_ids()).map(|()| (catalog, raters))
}

/// How the bytes of a file are spent.
pub fn sizes(bytes: &[u8]) -> Result<Sizes> {
    let whole = envelope::open(bytes)?;
    let start = if whole.start.is_empty() { Sections::default() } else { envelope::open(whole.start)? };
    let mut sizes = Sizes { total: bytes.len(), catalog: 0, pairs: 0, ratings: 0, start: whole.start.len() };
    for Sections {
        catalog, counts, gaps, levels, related, together, facts, prices, images, fields, summaries, ..
    } in [start, whole]
    {
        sizes.catalog += [catalog, related, together, facts, prices, images, fields, summaries]
            .map(<[u8]>::len)
            .iter()
            .sum::<usize>();
        sizes.pairs += counts.len() + gaps.len();
        sizes.ratings += levels.len();
    }
    Ok(sizes)
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(malformed()) }
}

/// For a file whose checksum holds but whose parts contradict each other.
fn malformed() -> Error {
    ErrorCode::BadData.because("the .rtree file is malformed: pack it again")
}
