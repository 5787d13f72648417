use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Cell, GRADES, History, Rated, Row, spare_bits};

/// The most ratings in one data set.
pub const MAX_RATINGS: usize = 100_000_000;
/// The most users in one data set.
pub const MAX_USERS: usize = 10_000_000;
/// The most items in one data set.
pub const MAX_ITEMS: usize = 2_000_000;
/// The most different rating values that a matrix keeps exactly.
pub const MAX_LEVELS: usize = 1 << 16;

/// One rating on its way into a [`Matrix`], by the caller's own numbering of users and items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Any small number for the user.
    pub user: u32,
    /// The item's place in the catalogue that comes with the entries.
    pub item: u32,
    /// The rating.
    pub value: f64,
}

/// Who rated what, row by row, at four bytes a rating.
///
/// Items are numbered from the most rated to the least, and users from the longest history to the shortest, so a
/// prefix of either is the part that matters most. The order of users depends on their ratings alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    starts: Vec<u32>,
    cells: Vec<Cell>,
    /// The low bits of each level; empty where the grade is the whole of it.
    fine: Vec<u8>,
    fine_bits: u32,
    values: Vec<f64>,
    raters: Vec<u32>,
}

impl Matrix {
    /// A matrix from parts that agree and are in order already.
    pub(crate) fn from_parts(
        starts: Vec<u32>,
        cells: Vec<Cell>,
        fine: Vec<u8>,
        values: Vec<f64>,
        raters: Vec<u32>,
    ) -> Self {
        Self { starts, cells, fine, fine_bits: spare_bits(values.len(), GRADES), values, raters }
    }

    /// A matrix from entries that are sorted by user, with no pair twice. `places` has each item's final number. Also
    /// gives the caller's number for each row.
    pub(crate) fn from_entries(entries: Vec<Entry>, places: &[u32], raters: Vec<u32>) -> (Self, Vec<u32>) {
        let values = levels_of(&entries);
        let users: Vec<_> = entries.chunk_by(|a, b| a.user == b.user).map(|row| (row[0].user, row.len())).collect();
        // An item above its level, in one number, which is the quickest to sort.
        let key =
            |entry: Entry| u64::from(places[entry.item as usize]) << 16 | u64::from(nearest(&values, entry.value));
        let (item, level) = (|key: u64| (key >> 16) as usize, |key: u64| key & 0xffff);
        let mut keys: Vec<u64> = entries.into_iter().map(key).collect();
        keys.shrink_to_fit();
        let mut level_sums = vec![0_u64; raters.len()];
        keys.iter().for_each(|&key| level_sums[item(key)] += level(key));
        // Made of counts and levels, so that neither ids, nor the unit, nor the source's order moves a user.
        let marks: Vec<u64> =
            raters.iter().zip(level_sums).map(|(&count, sum)| scramble(scramble(0, count.into()), sum)).collect();
        let fingerprint =
            |row: &[u64]| row.iter().fold(0_u64, |sum, &key| sum.wrapping_add(scramble(marks[item(key)], level(key))));
        let (mut cells, mut rest, mut rows) = (Vec::with_capacity(keys.len()), &mut keys[..], Vec::new());
        for (user, length) in users {
            let row = rest.split_off_mut(..length).expect("the lengths add up");
            row.sort_unstable();
            rows.push((Reverse(length), fingerprint(row), &*row, user));
        }
        rows.sort_unstable();

        let (mut starts, mut fine, fine_bits) = (vec![0], Vec::new(), spare_bits(values.len(), GRADES));
        for (_, _, row, _) in &rows {
            cells.extend(row.iter().map(|&key| Cell::new(item(key), (level(key) >> fine_bits) as u8)));
            if fine_bits > 0 {
                fine.extend(row.iter().map(|&key| (level(key) % (1 << fine_bits)) as u8));
            }
            starts.push(cells.len() as u32);
        }
        (Self::from_parts(starts, cells, fine, values, raters), rows.iter().map(|row| row.3).collect())
    }

    /// The number of users. Each has at least one rating.
    pub fn user_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of items, rated or not.
    pub fn item_count(&self) -> usize {
        self.raters.len()
    }

    /// The number of ratings.
    pub fn rating_count(&self) -> usize {
        self.cells.len()
    }

    /// Every different rating, from low to high.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The rating that each [`Cell::grade`] stands for.
    pub(crate) fn grade_values(&self) -> impl Iterator<Item = f64> + '_ {
        self.values.chunks(1 << self.fine_bits).map(|values| values[values.len() / 2])
    }

    /// For each item, how many users rated it. Never rises.
    pub fn raters(&self) -> &[u32] {
        &self.raters
    }

    /// One user's ratings.
    #[inline]
    pub fn row(&self, user: u32) -> Row<'_> {
        let span = self.starts[user as usize] as usize..self.starts[user as usize + 1] as usize;
        let fine = self.fine.get(span.clone()).unwrap_or_default();
        Row { graded: &self.cells[span], fine, fine_bits: self.fine_bits, values: &self.values }
    }

    /// Every user's ratings.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.user_count() as u32).map(|user| self.row(user))
    }

    /// Every rating.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        (0..)
            .zip(self.rows())
            .flat_map(|(user, row)| row.iter().map(move |Rated { item, value }| Entry { user, item, value }))
    }

    /// One user's ratings as a query.
    pub fn history(&self, user: u32) -> History {
        History::of_member(user, self.row(user).iter().collect())
    }
}

/// The different values of `entries`; past [`MAX_LEVELS`] of them, an even grid over their range.
fn levels_of(entries: &[Entry]) -> Vec<f64> {
    let mut seen = BTreeSet::new();
    // Most data has a handful of values, which this remembers more cheaply. No rating has these bits.
    let mut recent = [u64::MAX; 256];
    let is_exact = entries.iter().all(|entry| {
        // Adding zero makes -0 and 0 one value.
        let bits = (entry.value + 0.0).to_bits();
        let is_recent = std::mem::replace(&mut recent[(scramble(0, bits) >> 56) as usize], bits) == bits;
        is_recent || !seen.insert(bits) || seen.len() <= MAX_LEVELS
    });
    if is_exact {
        let mut values: Vec<f64> = seen.into_iter().map(f64::from_bits).collect();
        values.sort_by(f64::total_cmp);
        return values;
    }
    let (low, high) =
        entries.iter().fold((f64::MAX, f64::MIN), |(low, high), entry| (low.min(entry.value), high.max(entry.value)));
    let mut grid: Vec<f64> =
        (0..MAX_LEVELS).map(|level| (low + (high - low) * level as f64 / (MAX_LEVELS - 1) as f64).min(high)).collect();
    grid.dedup();
    grid
}

fn nearest(values: &[f64], value: f64) -> u16 {
    let above = values.partition_point(|&level| level < value).min(values.len() - 1);
    let is_nearer_below = above > 0 && value - values[above - 1] < values[above] - value;
    (above - usize::from(is_nearer_below)) as u16
}

fn scramble(state: u64, part: u64) -> u64 {
    let product = (state ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}
