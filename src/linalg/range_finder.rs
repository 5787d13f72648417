//! The randomised range finder, with one step of subspace iteration.
//!
//! ```text
//! Y = A·Aᵀ·Ω      Q = Y·L⁻ᵀ, where Yᵀ·Y = L·Lᵀ      F = Aᵀ·Q
//! ```
//!
//! `Ω` has random signs, so the orthonormal columns of `Q` span most of what `A`'s leading left singular vectors do, and
//! `F·Fᵀ` is a low-rank approximation of `Aᵀ·A`.

use std::sync::OnceLock;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::cholesky::{Inverse, Square};
use super::vector::Block;

/// About how many entries the sketch `Aᵀ·Ω`, and then `F`, are made from. Past that, rows are sampled.
const SKETCHED_ENTRIES: usize = 250_000;
const PROJECTED_ENTRIES: usize = 2_500_000;
const SEED: u64 = 2000;

/// A sparse matrix that is read row by row.
pub trait SparseRows {
    /// The numbers of rows, of columns and of entries.
    fn shape(&self) -> [usize; 3];
    /// The row's product with a block for each column.
    fn gather(&self, row: u32, columns: &[Block]) -> Block;
    /// Adds the row's outer product with `weights` to the columns' blocks.
    fn scatter(&self, row: u32, weights: &Block, columns: &mut [Block]);
}

/// `Q`, whose rows are worked out when they are asked for.
pub struct Range {
    /// One in how many rows of `A` took part.
    stride: usize,
    whitening: Inverse,
    /// Made again if a row of `Q` is asked for, which is seldom.
    sketch: OnceLock<Vec<Block>>,
}

impl Range {
    /// `Q` and `F`.
    #[inline(never)]
    pub fn find(matrix: &impl SparseRows) -> (Self, Vec<Block>) {
        let [rows, columns, entries] = matrix.shape();
        let (sketch, stride) = (sketch(matrix), entries.div_ceil(PROJECTED_ENTRIES).max(1));
        let mut projected = vec![Block::ZERO; columns];
        let project = |row: u32| {
            let weights = matrix.gather(row, &sketch);
            matrix.scatter(row, &weights, &mut projected);
            [weights]
        };
        let gram = Square::sum_of_outers((0..rows as u32).step_by(stride).map(project));
        // The small ridge is for a matrix whose rank is less than a block.
        let ridge = gram.trace() * 1e-6 + 1e-12;
        let range = Self { stride, whitening: gram.invert(ridge), sketch: OnceLock::new() };
        let used = projected.iter_mut().filter(|column| column.dot(column) > 0.0);
        used.for_each(|column| *column = range.whiten(*column));
        (range, projected)
    }

    /// One row of `Q`: what each unit of that row of `matrix` added to `F`.
    pub fn row(&self, matrix: &impl SparseRows, row: u32) -> Block {
        if !(row as usize).is_multiple_of(self.stride) || row as usize >= matrix.shape()[0] {
            return Block::ZERO;
        }
        self.whiten(matrix.gather(row, self.sketch.get_or_init(|| sketch(matrix))))
    }

    fn whiten(&self, block: Block) -> Block {
        self.whitening.whiten(&[block])[0] * (self.stride as f32).sqrt()
    }
}

/// `Aᵀ·Ω`.
#[inline(never)]
fn sketch(matrix: &impl SparseRows) -> Vec<Block> {
    let [rows, columns, entries] = matrix.shape();
    let (mut sketch, mut random) = (vec![Block::ZERO; columns], Pcg32::seed_from_u64(SEED));
    for row in (0..rows as u32).step_by(entries.div_ceil(SKETCHED_ENTRIES).max(1)) {
        let bits = random.next_u32();
        matrix.scatter(row, &Block::from_fn(|at| (bits >> at & 1) as f32 * -2.0 + 1.0), &mut sketch);
    }
    sketch
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Dense(Vec<Vec<f32>>);

    impl SparseRows for Dense {
        fn shape(&self) -> [usize; 3] {
            [self.0.len(), self.0[0].len(), self.0.len() * self.0[0].len()]
        }

        fn gather(&self, row: u32, columns: &[Block]) -> Block {
            let mut sum = Block::ZERO;
            self.0[row as usize].iter().zip(columns).for_each(|(&entry, column)| sum.add(entry, column));
            sum
        }

        fn scatter(&self, row: u32, weights: &Block, columns: &mut [Block]) {
            self.0[row as usize].iter().zip(columns).for_each(|(&entry, column)| column.add(entry, weights));
        }
    }

    #[test]
    fn a_matrix_of_low_rank_keeps_its_columns_products() {
        let entry =
            |row: usize, column: usize| (1..6).map(|k| ((row * k) as f32).sin() * ((column * k) as f32).cos()).sum();
        let matrix = Dense((0..60).map(|row| (0..45).map(|column| entry(row, column)).collect()).collect());
        let (range, projected) = Range::find(&matrix);
        for (one, other) in [(0, 0), (3, 17), (44, 9)] {
            let exact: f32 = matrix.0.iter().map(|row| row[one] * row[other]).sum();
            assert!((projected[one].dot(&projected[other]) - exact).abs() < 0.1, "{exact}");
        }
        assert!((range.row(&matrix, 7).dot(&projected[11]) - entry(7, 11)).abs() < 0.01);
    }
}
