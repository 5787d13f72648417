//! The `.rtree` file: ratings, catalogue, scale and licence, compressed. `docs/format.md` gives the layout.

mod coder;
mod columns;
mod details;
mod envelope;
mod fields;
mod gaps;
mod items;
mod levels;
mod related;
mod rows;
mod version1;
mod version2;

use serde::{Deserialize, Serialize};

pub use envelope::{MAGIC, VERSION};

use self::columns::{expand, squeeze};
use self::envelope::Arrived;
use self::items::Items;
use crate::catalog::Catalog;
use crate::dataset::by_popularity;
use crate::ratings::{LIKE, MAX_LEVELS, Matrix, Scale};
use crate::{About, Dataset, Error, ErrorCode, Result};

/// The parts of a file of any version, each compressed in its own way. One that the file lacks is empty.
///
/// Files in people's hands depend on each part's coding, so a new coding takes a new part.
#[derive(Default)]
struct Sections<'a> {
    header: &'a [u8],
    catalog: &'a [u8],
    counts: &'a [u8],
    gaps: &'a [u8],
    levels: &'a [u8],
    tuning: &'a [u8],
    related: &'a [u8],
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
}

/// The file for `data`. The same data gives the same bytes.
pub fn write(data: &Dataset) -> Vec<u8> {
    let (matrix, catalog) = (data.matrix(), data.catalog());
    let lengths: Vec<u32> = matrix.rows().map(|row| row.len() as u32).collect();
    let counts = Counts {
        raters: catalog.by_id().iter().map(|&item| matrix.raters()[item as usize]).collect(),
        lengths: lengths.chunk_by(u32::eq).map(|run| (run[0], run.len() as u32)).collect(),
    };
    let About { name, noun, plural, credit, licence, currency } = data.about.clone();
    let about = [name, noun, plural, credit, licence];
    version2::seal(Sections {
        header: &squeeze(&Header { about, scale: data.scale(), values: matrix.values().to_vec() }),
        catalog: &items::write(catalog),
        counts: &squeeze(&counts),
        gaps: &gaps::write(matrix),
        levels: &levels::write(matrix),
        tuning: &if data.tuning.is_empty() { Vec::new() } else { squeeze(&data.tuning) },
        related: &related::write(catalog.items()),
        facts: &details::write_facts(catalog.items()),
        prices: &fields::write_prices(catalog.items(), currency.as_deref()),
        images: &details::write_lines(catalog.items(), |item| &item.image),
        fields: &fields::write_fields(catalog.items()),
        summaries: &details::write_lines(catalog.items(), |item| &item.summary),
    })
}

/// The data in a file. Anything but a whole, undamaged file of a known version is an error.
pub fn read(bytes: &[u8]) -> Result<Dataset> {
    read_with(envelope::open_whole(bytes)?, rows::read)
}

/// The data in as much of a file as has arrived, or `None` until its ratings have. Items lack the fields that come
/// later in the file.
pub fn read_start(bytes: &[u8]) -> Result<Option<Dataset>> {
    let Arrived { sections, is_whole } = envelope::open(bytes)?;
    (is_whole || version2::has_ratings(&sections)).then(|| read_with(sections, rows::read)).transpose()
}

/// The data without its users, which is all that importing a history needs. Items keep their numbers of raters.
#[cfg(all(target_arch = "wasm32", feature = "wasm-importer"))]
pub(crate) fn read_without_users(bytes: &[u8]) -> Result<Dataset> {
    read_with(envelope::open_whole(bytes)?, |_, _, raters, values| {
        Ok(Matrix::from_parts(vec![0], Vec::new(), Vec::new(), values, raters))
    })
}

/// `matrix` is given what [`rows::read`] is.
fn read_with(
    sections: Sections,
    matrix: impl FnOnce(&Sections, Vec<u32>, Vec<u32>, Vec<f64>) -> Result<Matrix>,
) -> Result<Dataset> {
    let Header { about: [name, noun, plural, credit, licence], scale, values } = expand(sections.header)?;
    let about = About { name, noun, plural, credit, licence, currency: fields::read_currency(sections.prices) };
    let scale = scale.map(Scale::checked).transpose().map_err(|_| malformed())?;
    let is_on_scale = |&value: &f64| scale.map_or(value == LIKE, |scale| scale.contains(value));
    require(
        (1..=MAX_LEVELS).contains(&values.len()) && values.is_sorted_by(f64::lt) && values.iter().all(is_on_scale),
    )?;

    let Counts { raters, lengths } = expand(sections.counts)?;
    let starts = rows::starts(&lengths, raters.len())?;
    let (catalog, raters) = read_catalog(&sections, &raters)?;
    let matrix = matrix(&sections, starts, raters, values)?;
    let tuning = if sections.tuning.is_empty() { Vec::new() } else { expand(sections.tuning)? };
    Ok(Dataset { about, scale, catalog, matrix, tuning })
}

/// The catalogue in order of popularity, and the `raters` in that order.
#[inline(never)]
fn read_catalog(sections: &Sections, raters: &[u32]) -> Result<(Catalog, Vec<u32>)> {
    let columns = Items::read(sections.catalog, raters.len())?;
    let (mut items, by_id, raters) = by_popularity(raters, &mut |at| columns.get(at)).ok_or_else(malformed)?;
    related::read(sections.related, &mut items)?;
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
    let Sections { catalog, counts, gaps, levels, related, facts, prices, images, fields, summaries, .. } =
        envelope::open_whole(bytes)?;
    let catalog = [catalog, related, facts, prices, images, fields, summaries].map(<[u8]>::len).iter().sum();
    Ok(Sizes { total: bytes.len(), catalog, pairs: counts.len() + gaps.len(), ratings: levels.len() })
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(malformed()) }
}

/// For a file whose checksum holds but whose parts contradict each other.
fn malformed() -> Error {
    ErrorCode::BadData.because("the .rtree file is malformed: pack it again")
}
