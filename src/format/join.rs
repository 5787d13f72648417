//! Taking a file's start out of the whole data, so that no rating or title is stored twice, and putting it back.

use serde::{Deserialize, Serialize};

use super::columns::{from_bytes, read_numbers, to_bytes, write_numbers};
use super::start::Start;
use super::{malformed, require};
use crate::catalog::{Catalog, Item};
use crate::order::running_sums;
use crate::ratings::{Cell, GRADES, Matrix};
use crate::{Dataset, Result};

#[derive(Serialize, Deserialize)]
struct Columns<'a> {
    /// For each item in order of id, 1 if the start has it.
    items: &'a [u8],
    users: &'a [u8],
}

pub(super) fn write(start: &Start, catalog: &Catalog) -> Vec<u8> {
    to_bytes(&Columns {
        items: &write_numbers(catalog.by_id().iter().map(|&item| start.has_item[item as usize].into())),
        users: &write_numbers(start.users.iter().copied()),
    })
}

/// The ratings that `start` lacks, and for each user the first item that those can be of.
pub(super) fn rest_of(matrix: &Matrix, start: &Start) -> (Matrix, Vec<u32>) {
    let first_lacking = start.has_item.iter().take_while(|&&has| has).count() as u32;
    let (mut firsts, mut is_sampled) = (vec![0; matrix.user_count()], vec![false; matrix.user_count()]);
    start.users.iter().for_each(|&user| (firsts[user as usize], is_sampled[user as usize]) = (first_lacking, true));
    let (mut starts, mut raters) = (vec![0], matrix.raters().to_vec());
    let mut cells = Vec::with_capacity(matrix.rating_count());
    for (row, is_sampled) in matrix.rows().zip(is_sampled) {
        for &cell in row.graded {
            if is_sampled && start.has_item[cell.item()] { raters[cell.item()] -= 1 } else { cells.push(cell) }
        }
        starts.push(cells.len() as u32);
    }
    (Matrix::from_parts(starts, cells, Vec::new(), matrix.values().to_vec(), raters), firsts)
}

/// The start's items, which are known by their places among all the items in order of id.
#[derive(Default)]
pub(super) struct EarlyItems {
    items: Vec<Item>,
    by_id: Vec<u32>,
    /// For each place, and for the end, how many of the items before it are the start's. Empty without a start.
    before: Vec<u32>,
    pub genres: Option<Vec<String>>,
}

/// The start's ratings, in its own numbering.
pub(super) struct EarlyRatings<'a> {
    matrix: Matrix,
    users: &'a [u8],
}

/// Takes a `start` apart, for a whole of `count` items.
pub(super) fn read(section: &[u8], start: Dataset, count: usize) -> Result<(EarlyItems, EarlyRatings<'_>)> {
    let columns: Columns = from_bytes(section)?;
    let (flags, by_id) = (read_numbers(columns.items, count)?, start.catalog.by_id().to_vec());
    let (before, (items, genres)) = (running_sums(&flags), start.catalog.into_parts());
    require(flags.iter().all(|&flag| flag <= 1) && before[count] as usize == items.len())?;
    let ratings = EarlyRatings { matrix: start.matrix, users: columns.users };
    Ok((EarlyItems { items, by_id, before, genres: Some(genres) }, ratings))
}

impl EarlyItems {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The start's own number for the item at a place, or else the item's place among the rest.
    fn find(&self, at: usize) -> std::result::Result<usize, usize> {
        match self.before.get(at..at + 2) {
            Some(&[before, after]) if after > before => Ok(self.by_id[before as usize] as usize),
            span => Err(at - span.map_or(0, |span| span[0] as usize)),
        }
    }

    /// Gives up the item at a place, or takes it from the `rest`.
    pub fn take(&mut self, at: usize, rest: impl Fn(usize) -> Option<Item>) -> Option<Item> {
        self.find(at).map_or_else(rest, |own| Some(std::mem::replace(&mut self.items[own], Item::bare(""))))
    }

    /// For each of the whole's items, which `by_id` has in order of id, its number in the start.
    pub fn numbers(&self, by_id: &[u32]) -> Vec<Option<u32>> {
        let mut numbers = vec![None; by_id.len()];
        (0..).zip(by_id).for_each(|(at, &item)| numbers[item as usize] = self.find(at).ok().map(|own| own as u32));
        numbers
    }
}

/// Puts the start's ratings back into the whole's rows.
pub(super) struct Splicer {
    matrix: Matrix,
    /// For each of the whole's users, their row in the start.
    rows: Vec<Option<u32>>,
    /// The whole's numbers for the start's items, rising; and each one's place among those, by the start's number.
    items: Vec<u32>,
    ranks: Vec<u32>,
    /// The whole's grade for each of the start's.
    grades: [u8; GRADES],
    /// One row by rank: a bit for each item that it has, and their cells.
    present: Vec<u64>,
    cells: Vec<Cell>,
    /// The first item that the start lacks.
    pub first_lacking: usize,
}

impl Splicer {
    /// `numbers` are from [`EarlyItems::numbers`]. The start's ratings are taken off the `raters`.
    #[inline(never)]
    pub fn new(
        early: EarlyRatings,
        numbers: &[Option<u32>],
        users: usize,
        values: &[f64],
        raters: &mut [u32],
    ) -> Result<Self> {
        let EarlyRatings { matrix, users: column } = early;
        let mut rows = vec![None; users];
        for (row, user) in (0..).zip(read_numbers(column, matrix.user_count())?) {
            require(rows.get_mut(user as usize).is_some_and(|own| own.replace(row).is_none()))?;
        }
        let (mut items, mut ranks) = (Vec::new(), vec![0; matrix.item_count()]);
        for (item, (own, raters)) in (0..).zip(numbers.iter().zip(raters)) {
            let &Some(own) = own else { continue };
            *raters = raters.checked_sub(matrix.raters()[own as usize]).ok_or_else(malformed)?;
            ranks[own as usize] = items.len() as u32;
            items.push(item);
        }
        let mut grades = [0; GRADES];
        require(values.len() <= GRADES)?;
        for (at, value) in matrix.values().iter().enumerate() {
            // The start's values all differ, so there are no more of them than can be found.
            let grade = values.iter().position(|own| own == value).ok_or_else(malformed)?;
            grades[at] = grade as u8;
        }
        let (present, cells) = (vec![0; items.len().div_ceil(64)], vec![Cell::default(); items.len()]);
        let first_lacking = numbers.iter().take_while(|own| own.is_some()).count();
        Ok(Self { matrix, rows, items, ranks, grades, present, cells, first_lacking })
    }

    /// How many of `user`'s ratings the start has.
    pub fn length(&self, user: usize) -> usize {
        self.rows[user].map_or(0, |row| self.matrix.row(row).len())
    }

    /// Merges those into `row`, which has room for them before its other ratings. `None` if an item is in both.
    #[inline(never)]
    pub fn splice(&mut self, user: usize, row: &mut [Cell]) -> Option<()> {
        let early = self.matrix.row(self.rows[user]?).graded;
        for cell in early {
            let rank = self.ranks[cell.item()] as usize;
            self.present[rank / 64] |= 1 << (rank % 64);
            self.cells[rank] = Cell::new(self.items[rank] as usize, self.grades[cell.grade()]);
        }
        let (mut filled, mut late) = (0, early.len());
        for (word, bits) in self.present.iter_mut().enumerate() {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let cell = self.cells[64 * word + bits.trailing_zeros() as usize];
                while let Some(&next) = row.get(late).filter(|next| next.item() <= cell.item()) {
                    (next.item() < cell.item()).then_some(())?;
                    (row[filled], filled, late) = (next, filled + 1, late + 1);
                }
                (row[filled], filled, bits) = (cell, filled + 1, bits & (bits - 1));
            }
        }
        Some(())
    }
}
