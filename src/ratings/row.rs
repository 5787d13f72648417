//! One user's ratings, at four bytes each.

use super::Rated;

/// The most values that a [`Cell`] can tell apart. Data with more keeps the rest of each level beside the cells.
pub(crate) const GRADES: usize = 1 << u8::BITS;

/// A rated item with its grade: the rating's level, or the level's high bits where there are over [`GRADES`] levels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cell(u32);

impl Cell {
    #[inline(always)]
    pub fn new(item: usize, grade: u8) -> Self {
        Self((item as u32) << u8::BITS | u32::from(grade))
    }

    #[inline(always)]
    pub fn item(self) -> usize {
        (self.0 >> u8::BITS) as usize
    }

    #[inline(always)]
    pub fn grade(self) -> usize {
        usize::from(self.0 as u8)
    }
}

/// How many of a level's low bits must go for `levels` to become at most `room` values.
pub(crate) fn spare_bits(levels: usize, room: usize) -> u32 {
    levels.div_ceil(room).next_power_of_two().ilog2()
}

/// One user's ratings, in order of item.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(crate) graded: &'a [Cell],
    /// The low bits of each level; empty where the grade is the whole of it.
    pub(super) fine: &'a [u8],
    pub(super) fine_bits: u32,
    pub(super) values: &'a [f64],
}

impl<'a> Row<'a> {
    /// The number of ratings.
    pub fn len(&self) -> usize {
        self.graded.len()
    }

    /// Whether there are no ratings.
    pub fn is_empty(&self) -> bool {
        self.graded.is_empty()
    }

    /// The ratings.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Rated> + ExactSizeIterator + Clone + 'a {
        self.cells().map(move |(item, level)| Rated { item: item as u32, value: self.values[level] })
    }

    /// Each rating as its item and its level, which is its place in [`Matrix::values`](super::Matrix::values).
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator + Clone + 'a {
        self.graded.iter().enumerate().map(move |(at, cell)| {
            let level = |&fine: &u8| cell.grade() << self.fine_bits | usize::from(fine);
            (cell.item(), self.fine.get(at).map_or(cell.grade(), level))
        })
    }

    /// The part of the row that falls on the `count` most rated items.
    pub fn head(self, count: usize) -> Self {
        Self { graded: &self.graded[..self.graded.partition_point(|cell| cell.item() < count)], ..self }
    }
}
