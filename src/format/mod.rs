//! The `.rtree` file: ratings, catalogue, scale and licence, compressed. `docs/format.md` gives the layout.

mod coder;
mod columns;
mod container;
mod gaps;
mod items;
mod levels;
mod rows;

use serde::{Deserialize, Serialize};

pub use container::{MAGIC, VERSION};

use self::columns::{expand, squeeze};
use self::items::Items;
use crate::catalog::Catalog;
use crate::dataset::by_popularity;
use crate::ratings::{LIKE, MAX_LEVELS, Matrix, Scale};
use crate::{About, Dataset, Error, ErrorCode, Result};

/// The parts of a file, each compressed in its own way.
#[derive(Serialize, Deserialize)]
struct Sections<'a> {
    header: &'a [u8],
    catalog: &'a [u8],
    counts: &'a [u8],
    gaps: &'a [u8],
    levels: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct Header {
    about: About,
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
pub struct Sizes {
    /// The whole file.
    pub total: usize,
    /// Ids, titles, genres and links.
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
    container::seal(&Sections {
        header: &squeeze(&Header { about: data.about.clone(), scale: data.scale(), values: matrix.values().to_vec() }),
        catalog: &items::write(catalog),
        counts: &squeeze(&counts),
        gaps: &gaps::write(matrix),
        levels: &levels::write(matrix),
    })
}

/// The data in a file. Anything but a whole, undamaged file of a known version is an error.
pub fn read(bytes: &[u8]) -> Result<Dataset> {
    read_with(bytes, rows::read)
}

/// The data without its users, which is all that importing a history needs. Items keep their numbers of raters.
#[cfg(all(target_arch = "wasm32", feature = "wasm-files"))]
pub(crate) fn read_without_users(bytes: &[u8]) -> Result<Dataset> {
    read_with(bytes, |_, _, raters, values| Ok(Matrix::from_parts(vec![0], Vec::new(), Vec::new(), values, raters)))
}

/// `matrix` is given what [`rows::read`] is.
fn read_with(
    bytes: &[u8],
    matrix: impl FnOnce(&Sections, Vec<u32>, Vec<u32>, Vec<f64>) -> Result<Matrix>,
) -> Result<Dataset> {
    let sections: Sections = container::open(bytes)?;
    let Header { about, scale, values } = expand(sections.header)?;
    let scale = scale.map(Scale::checked).transpose().map_err(|_| malformed())?;
    let is_on_scale = |&value: &f64| scale.map_or(value == LIKE, |scale| scale.contains(value));
    require(
        (1..=MAX_LEVELS).contains(&values.len()) && values.is_sorted_by(f64::lt) && values.iter().all(is_on_scale),
    )?;

    let Counts { raters, lengths } = expand(sections.counts)?;
    let starts = rows::starts(&lengths, raters.len())?;
    let (catalog, raters) = read_catalog(sections.catalog, &raters)?;
    let matrix = matrix(&sections, starts, raters, values)?;
    Ok(Dataset { about, scale, catalog, matrix })
}

/// The catalogue in order of popularity, and the `raters` in that order.
#[inline(never)]
fn read_catalog(bytes: &[u8], raters: &[u32]) -> Result<(Catalog, Vec<u32>)> {
    let items = Items::read(bytes, raters.len())?;
    let (catalog, raters) =
        by_popularity(raters, items.genre_names.clone(), &mut |at| items.get(at)).ok_or_else(malformed)?;
    require(catalog.has_rising_ids()).map(|()| (catalog, raters))
}

/// How the bytes of a file are spent.
pub fn sizes(bytes: &[u8]) -> Result<Sizes> {
    let Sections { catalog, counts, gaps, levels, .. } = container::open(bytes)?;
    Ok(Sizes { total: bytes.len(), catalog: catalog.len(), pairs: counts.len() + gaps.len(), ratings: levels.len() })
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(malformed()) }
}

/// For a file whose checksum holds but whose parts contradict each other.
fn malformed() -> Error {
    ErrorCode::BadData.because("the .rtree file is malformed: pack it again")
}
