//! The matrix `A` that interest is learnt from: who watched what, and how keenly, with prolific users and famous items
//! toned down. It is never stored; a row is worked out when it is needed.

use super::baseline::Baseline;
use super::panel::STEPS;
use crate::linalg::{Block, SparseRows, each, raise};
use crate::ratings::{Cell, GRADES, Matrix};

/// How much more a rating counts for each unit that it is above the rater's own average.
const ENTHUSIASM: f32 = 0.25;
/// The power of a history's length by which its user is toned down.
const USER_DAMPING: f32 = 0.1;
/// The same for an item's number of raters. It makes the ridge grow with fame, as suits a sample of a history.
const ITEM_DAMPING: f32 = 0.36;

pub struct Viewing {
    /// What each item's column is multiplied by.
    pub item_weights: Vec<f32>,
    /// What each user's row is multiplied by.
    pub user_weights: Vec<f32>,
}

/// One user's row of `A`.
#[derive(Clone, Copy)]
pub struct ViewingRow<'a> {
    cells: &'a [Cell],
    values: &'a [f32; GRADES],
    item_weights: &'a [f32],
    /// But for its item's weight, an entry is a line in the rating.
    base: f32,
    slope: f32,
}

impl Viewing {
    #[inline(never)]
    pub fn of(matrix: &Matrix) -> Self {
        let (raters, prior) = (matrix.raters(), (matrix.user_count() as f32).sqrt());
        let mut item_weights: Vec<f32> =
            raters.iter().map(|&count| (count as f32 + prior) / (raters[0] as f32 + prior)).collect();
        raise(&mut item_weights, -ITEM_DAMPING);
        let mean_length = matrix.rating_count() as f32 / matrix.user_count() as f32;
        let mut user_weights: Vec<f32> = matrix.rows().map(|row| row.len() as f32 / mean_length).collect();
        raise(&mut user_weights, -USER_DAMPING);
        Self { item_weights, user_weights }
    }

    #[inline]
    pub fn row<'a>(&'a self, matrix: &'a Matrix, baseline: &'a Baseline, user: u32) -> ViewingRow<'a> {
        let weight = self.user_weights[user as usize];
        ViewingRow {
            cells: matrix.row(user).graded,
            values: &baseline.values,
            item_weights: &self.item_weights,
            base: weight * (1.0 - ENTHUSIASM * baseline.users[user as usize]),
            slope: weight * ENTHUSIASM,
        }
    }

    /// `factor` times an entry of `item`'s column, but for its user's weight, as the base and the slope of a line in
    /// the panel's residual.
    pub fn line(&self, baseline: &Baseline, item: u32, factor: f32) -> [f32; 2] {
        let weight = factor * self.item_weights[item as usize];
        [weight * (1.0 + ENTHUSIASM * baseline.items[item as usize]), weight * ENTHUSIASM / STEPS]
    }
}

impl ViewingRow<'_> {
    #[inline(always)]
    fn entry(self, cell: Cell) -> f32 {
        (self.base + self.slope * self.values[cell.grade()]) * self.item_weights[cell.item()]
    }

    /// The entry for `item`, if they rated it, and the rating.
    pub fn find(self, item: u32) -> Option<(f32, f32)> {
        let cell = self.cells[self.cells.binary_search_by_key(&(item as usize), |cell| cell.item()).ok()?];
        Some((self.entry(cell), self.values[cell.grade()]))
    }

    /// The row's product with a block for each item, and its own squared length.
    #[inline(never)]
    pub fn gather(self, items: &[Block]) -> (Block, f32) {
        let (items, mut sum, mut size) = (&items[..self.item_weights.len()], Block::ZERO, 0.0);
        for &cell in self.cells {
            let entry = self.entry(cell);
            sum.add(entry, &items[cell.item()]);
            size += entry * entry;
        }
        (sum, size)
    }

    /// Adds the row's outer product with `weights` to the items' blocks.
    #[inline(never)]
    pub fn scatter(self, weights: &Block, items: &mut [Block]) {
        let (items, weights) = (&mut items[..self.item_weights.len()], *weights);
        self.cells.iter().for_each(|&cell| items[cell.item()].add(self.entry(cell), &weights));
    }

    pub fn times(self, factor: f32) -> Self {
        Self { base: factor * self.base, slope: factor * self.slope, ..self }
    }

    /// Adds the row to `sums`, but for the items' weights.
    #[inline(never)]
    pub fn add_to(self, sums: &mut [f32]) {
        each(self.cells, |cell| sums[cell.item()] += self.base + self.slope * self.values[cell.grade()]);
    }
}

impl SparseRows for (&Matrix, &Baseline, &Viewing) {
    fn shape(&self) -> [usize; 3] {
        [self.0.user_count(), self.0.item_count(), self.0.rating_count()]
    }

    fn gather(&self, row: u32, columns: &[Block]) -> Block {
        self.2.row(self.0, self.1, row).gather(columns).0
    }

    fn scatter(&self, row: u32, weights: &Block, columns: &mut [Block]) {
        self.2.row(self.0, self.1, row).scatter(weights, columns);
    }
}
