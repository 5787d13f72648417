//! Each user as a short vector, near to those of users who rate the same things in the same way: their row of the
//! weighted interaction matrix A, projected on an orthonormal basis of its leading right singular vectors.

use crate::linalg::{Block, Range, SparseRows, Square};
use crate::ratings::{Matrix, Row, moments};

/// How much more an item counts when its rating is a standard deviation higher.
const LIKING: f32 = 0.5;

struct Interactions<'a> {
    rows: &'a [Row<'a>],
    items: usize,
    /// For each level, the weight of a rating.
    weights: Vec<f32>,
}

impl Interactions<'_> {
    /// A history is divided by the fourth root of its length, so that long ones do not decide everything.
    fn cells(&self, row: u32) -> impl Iterator<Item = (usize, f32)> {
        let row = self.rows[row as usize];
        let damping = (row.len() as f32).sqrt().sqrt().recip();
        row.cells().map(move |(item, level)| (item, damping * self.weights[level]))
    }
}

impl SparseRows for Interactions<'_> {
    fn shape(&self) -> [usize; 3] {
        [self.rows.len(), self.items, self.rows.iter().map(Row::len).sum()]
    }

    fn gather(&self, row: u32, columns: &[Block]) -> Block {
        let mut sum = Block::ZERO;
        self.cells(row).for_each(|(item, weight)| sum.add(weight, &columns[item]));
        sum
    }

    fn scatter(&self, row: u32, weights: &Block, columns: &mut [Block]) {
        self.cells(row).for_each(|(item, weight)| columns[item].add(weight, weights));
    }
}

/// The taste of each of `rows`, whose items are the first `items` of `matrix`.
pub(super) fn of(rows: &[Row], items: usize, matrix: &Matrix) -> Vec<Block> {
    let (mean, deviation) = moments(rows.iter().copied(), matrix.values());
    let weight = |value: &f64| (1.0 + LIKING * ((value - mean) / deviation).clamp(-4.0, 4.0) as f32).max(0.0);
    let interactions = Interactions { rows, items, weights: matrix.values().iter().map(weight).collect() };
    let (_, mut basis) = Range::find(&interactions);
    let gram = Square::sum_of_outers(basis.iter().map(|&factors| [factors]));
    // The small ridge is for a matrix whose rank is less than a block.
    let ridge = gram.trace() * 1e-6 + 1e-12;
    let whitening = gram.invert(ridge);
    basis.iter_mut().for_each(|factors| [*factors] = whitening.whiten(&[*factors]));
    (0..rows.len() as u32).map(|row| interactions.gather(row, &basis)).collect()
}
