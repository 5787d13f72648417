//! The `.rtree` file: ratings, catalogue, scale and licence, compressed. `docs/format.md` gives the layout.

mod coder;
mod columns;
mod container;
mod gaps;
mod levels;

use serde::{Deserialize, Serialize};

pub use container::{MAGIC, VERSION};

use self::columns::{expand, squeeze};
use crate::catalog::Catalog;
use crate::dataset::{by_popularity, check_size};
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
        catalog: &columns::write_catalog(catalog),
        counts: &squeeze(&counts),
        gaps: &gaps::write(matrix),
        levels: &levels::write(matrix),
    })
}

/// The data in a file. Anything but a whole, undamaged file of a known version is an error.
pub fn read(bytes: &[u8]) -> Result<Dataset> {
    let sections: Sections = container::open(bytes)?;
    let Header { about, scale, values } = expand(sections.header)?;
    let scale = scale.map(Scale::checked).transpose().map_err(|_| malformed())?;
    let is_on_scale = |&value: &f64| scale.map_or(value == LIKE, |scale| scale.contains(value));
    require(
        (1..=MAX_LEVELS).contains(&values.len()) && values.is_sorted_by(f64::lt) && values.iter().all(is_on_scale),
    )?;

    let Counts { mut raters, lengths } = expand(sections.counts)?;
    let starts = row_starts(&lengths, raters.len())?;
    let (items, genres) = columns::read_catalog(sections.catalog, raters.len())?;
    let catalog = Catalog::new(by_popularity(items, &raters).0, genres);
    raters.sort_unstable_by(|a, b| b.cmp(a));

    let items = gaps::read(sections.gaps, &starts, &raters)?;
    let levels = levels::read(sections.levels, &starts, &items, raters.len(), values.len())?;
    let matrix = Matrix::from_rows(starts, items, levels, values, raters.len());
    require(matrix.raters() == raters)?;
    Ok(Dataset { about, scale, catalog, matrix })
}

/// How the bytes of a file are spent.
pub fn sizes(bytes: &[u8]) -> Result<Sizes> {
    let Sections { catalog, counts, gaps, levels, .. } = container::open(bytes)?;
    Ok(Sizes { total: bytes.len(), catalog: catalog.len(), pairs: counts.len() + gaps.len(), ratings: levels.len() })
}

/// Where each user's ratings start, and where the last one's end.
fn row_starts(lengths: &[(u32, u32)], items: usize) -> Result<Vec<u32>> {
    let total = |of: fn(usize, usize) -> usize| {
        lengths.iter().fold(0_usize, |sum, &(length, users)| sum.saturating_add(of(length as usize, users as usize)))
    };
    let users = total(|_, users| users);
    check_size(users, items, total(usize::saturating_mul))?;
    let is_possible = |&(length, _): &(u32, u32)| (1..=items).contains(&(length as usize));
    require(users > 0 && lengths.is_sorted_by(|a, b| a.0 > b.0) && lengths.iter().all(is_possible))?;
    let each = lengths.iter().flat_map(|&(length, users)| std::iter::repeat_n(length, users as usize));
    let ends = each.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    Ok(std::iter::once(0).chain(ends).collect())
}

/// Room for `count` ratings, or a refusal in place of an abort.
fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    let refusal = |_| ErrorCode::TooLarge.because(format!("there is not enough memory for the file's {count} ratings"));
    room.try_reserve_exact(count).map_err(refusal)?;
    Ok(room)
}

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(malformed()) }
}

/// For a file whose checksum holds but whose parts contradict each other.
fn malformed() -> Error {
    ErrorCode::BadData.because("the .rtree file is malformed: pack it again")
}
