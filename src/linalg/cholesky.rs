//! Cholesky factorisation, `M + ρI = L·Lᵀ`, for small symmetric positive definite systems.

use std::ops::{Index, IndexMut};

use super::vector::{BLOCK, Block, add_blocks, dot, dot_blocks};

/// A square matrix with its rows in whole blocks. Of a symmetric one, only the upper triangle counts.
#[derive(Clone)]
pub struct Square {
    size: usize,
    /// The blocks in a row.
    width: usize,
    blocks: Vec<Block>,
}

impl Index<[usize; 2]> for Square {
    type Output = f32;

    #[inline(always)]
    fn index(&self, [row, column]: [usize; 2]) -> &f32 {
        &self.blocks[row * self.width + column / BLOCK][column % BLOCK]
    }
}

impl IndexMut<[usize; 2]> for Square {
    #[inline(always)]
    fn index_mut(&mut self, [row, column]: [usize; 2]) -> &mut f32 {
        &mut self.blocks[row * self.width + column / BLOCK][column % BLOCK]
    }
}

impl Square {
    pub fn zeros(size: usize) -> Self {
        let width = size.div_ceil(BLOCK);
        Self { size, width, blocks: vec![Block::ZERO; size * width] }
    }

    /// The sum of the vectors' outer products with themselves.
    #[inline(never)]
    pub fn sum_of_outers<const WIDTH: usize>(vectors: impl Iterator<Item = [Block; WIDTH]>) -> Self {
        const BATCH: usize = 64;
        let mut sum = Self::zeros(WIDTH * BLOCK);
        let (mut batch, mut lost) = (Vec::with_capacity(BATCH * WIDTH), sum.blocks.clone());
        for vector in vectors {
            batch.extend(vector);
            if batch.len() == BATCH * WIDTH {
                sum.add_outers(&batch, &mut lost);
                batch.clear();
            }
        }
        sum.add_outers(&batch, &mut lost);
        sum
    }

    /// A long sum in f32 drifts by more than a small ridge, so what rounding has `lost` is carried over, as in Kahan's.
    #[inline(never)]
    fn add_outers(&mut self, vectors: &[Block], lost: &mut [Block]) {
        for row in 0..self.size {
            for part in row / BLOCK..self.width {
                let at = row * self.width + part;
                let mut addend = lost[at];
                for vector in vectors.chunks_exact(self.width) {
                    addend.add(vector[row / BLOCK][row % BLOCK], &vector[part]);
                }
                let mut taken = self.blocks[at];
                self.blocks[at].add(1.0, &addend);
                taken.add(-1.0, &self.blocks[at]);
                addend.add(1.0, &taken);
                lost[at] = addend;
            }
        }
    }

    pub fn trace(&self) -> f32 {
        (0..self.size).map(|at| self[[at, at]]).sum()
    }

    /// Inverts the symmetric matrix with `ridge`, which must be positive, added to its diagonal.
    pub fn invert(mut self, ridge: f32) -> Inverse {
        // Cholesky's elimination, which turns `self` into Lᵀ and the identity into L's inverse.
        let (mut inverse, mut factors) = (Self::zeros(self.size), Vec::with_capacity(self.size));
        for row in 0..self.size {
            factors.clear();
            factors.extend((0..row).map(|above| -self[[above, row]]));
            // No true pivot is below the ridge, so this undoes only rounding.
            let pivot = (self[[row, row]] + ridge - dot(&factors, &factors)).max(ridge).sqrt();
            inverse[[row, row]] = 1.0;
            (row / BLOCK..self.width).for_each(|part| self.eliminate(&factors, 0, part, pivot));
            (0..=row / BLOCK).for_each(|part| inverse.eliminate(&factors, part * BLOCK, part, pivot));
        }
        Inverse(inverse)
    }

    /// In one `part` of the row after those that have `factors`: adds the rows from `first` on, and divides by `pivot`.
    #[inline(never)]
    fn eliminate(&mut self, factors: &[f32], first: usize, part: usize, pivot: f32) {
        let at = factors.len() * self.width + part;
        let mut sum = self.blocks[at];
        for (above, &factor) in factors.iter().enumerate().skip(first) {
            sum.add(factor, &self.blocks[above * self.width + part]);
        }
        self.blocks[at] = sum * (1.0 / pivot);
    }
}

/// The inverse of a matrix `L·Lᵀ`, kept as that of the lower triangle `L`.
///
/// Given a vector of fewer blocks, it acts as the inverse of the matrix's top left corner.
pub struct Inverse(Square);

impl Inverse {
    /// The rows that a vector of `width` blocks meets, each up to the block with the diagonal.
    #[inline(always)]
    fn rows(&self, width: usize) -> impl Iterator<Item = &[Block]> {
        let Square { size, width: stride, ref blocks } = self.0;
        (0..size.min(width * BLOCK)).map(move |row| &blocks[row * stride..][..=row / BLOCK])
    }

    /// The inverse of `L` times `vector`.
    #[inline(never)]
    pub fn whiten<const WIDTH: usize>(&self, vector: &[Block; WIDTH]) -> [Block; WIDTH] {
        let mut whitened = [Block::ZERO; WIDTH];
        for (at, row) in self.rows(WIDTH).enumerate() {
            whitened[at / BLOCK][at % BLOCK] = dot_blocks(row, vector);
        }
        whitened
    }

    /// The inverse times `vector`.
    pub fn solve<const WIDTH: usize>(&self, vector: &[Block; WIDTH]) -> [Block; WIDTH] {
        let mut solution = [Block::ZERO; WIDTH];
        self.add_solution(vector, &mut solution);
        solution
    }

    /// The inverse times a vector of the matrix's own size.
    pub fn solve_numbers(&self, numbers: &[f32]) -> Vec<f32> {
        let block = |chunk: &[f32]| Block::from_fn(|at| chunk.get(at).copied().unwrap_or(0.0));
        let mut solution = vec![Block::ZERO; self.0.width];
        self.add_solution(&numbers.chunks(BLOCK).map(block).collect::<Vec<_>>(), &mut solution);
        self.numbers(&solution)
    }

    #[inline(never)]
    fn add_solution(&self, vector: &[Block], solution: &mut [Block]) {
        self.rows(vector.len()).for_each(|row| add_blocks(solution, dot_blocks(row, vector), row));
    }

    pub fn diagonal(&self) -> Vec<f32> {
        let mut sums = vec![Block::ZERO; self.0.width];
        for row in self.rows(self.0.width) {
            sums.iter_mut().zip(row).for_each(|(sum, block)| sum.add(1.0, &block.times(block)));
        }
        self.numbers(&sums)
    }

    fn numbers(&self, vector: &[Block]) -> Vec<f32> {
        (0..self.0.size).map(|at| vector[at / BLOCK][at % BLOCK]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::conjugate_gradients;

    const ROWS: [[f32; 3]; 3] = [[5.0, 2.0, 0.0], [2.0, 6.0, 3.0], [0.0, 3.0, 10.0]];

    fn example() -> Inverse {
        let mut matrix = Square::zeros(3);
        (0..9).for_each(|at| matrix[[at / 3, at % 3]] = ROWS[at / 3][at % 3] - f32::from(at % 4 == 0));
        matrix.invert(1.0)
    }

    fn assert_near(found: &[f32], expected: [f32; 3]) {
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
    }

    #[test]
    fn both_solvers_find_a_known_solution() {
        let vector = [1.0, -1.0, 24.0];
        let multiply = |x: &[f32]| ROWS.iter().map(|row| dot(row, x)).collect();
        assert_near(&conjugate_gradients(&vector, 1e-6, <[f32]>::to_vec, multiply), [1.0, -2.0, 3.0]);
        assert_near(&example().solve_numbers(&vector), [1.0, -2.0, 3.0]);
    }

    #[test]
    fn the_inverse_diagonal_is_the_minors_over_the_determinant() {
        assert_near(&example().diagonal(), [51.0 / 215.0, 50.0 / 215.0, 26.0 / 215.0]);
    }

    #[test]
    fn a_system_of_two_blocks_and_its_corner_are_solved() {
        fn check<const WIDTH: usize>(inverse: &Inverse, vectors: &[[Block; 2]]) {
            let known = [Block::from_fn(|at| at as f32 - 9.0); WIDTH];
            let mut image = known.map(|block| block * 2.0);
            vectors.iter().for_each(|vector| add_blocks(&mut image, dot_blocks(vector, &known), vector));
            let mut error = inverse.solve(&image);
            add_blocks(&mut error, -1.0, &known);
            assert!(dot_blocks(&error, &error) < 1e-4);
        }
        let vector = |seed: usize| [0, 50].map(|shift| Block::from_fn(|at| (((at + shift) * seed) as f32).sin()));
        let vectors: Vec<[Block; 2]> = (0..150).map(vector).collect();
        let inverse = Square::sum_of_outers(vectors.iter().copied()).invert(2.0);
        check::<2>(&inverse, &vectors);
        check::<1>(&inverse, &vectors);
    }
}
