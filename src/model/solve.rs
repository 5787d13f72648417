//! Solving symmetric, positive definite systems.

use super::vector::{add_scaled, dot};

/// A symmetric matrix, of which the lower triangle is kept row by row.
#[derive(Clone)]
pub struct Symmetric {
    size: usize,
    cells: Vec<f32>,
}

impl Symmetric {
    pub fn zeros(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * (size + 1) / 2] }
    }

    /// Row `at`, up to and with the diagonal.
    pub fn row(&self, at: usize) -> &[f32] {
        &self.cells[at * (at + 1) / 2..][..=at]
    }

    pub fn row_mut(&mut self, at: usize) -> &mut [f32] {
        &mut self.cells[at * (at + 1) / 2..][..=at]
    }

    /// Adds `weight` times the outer product of `vector` with itself.
    pub fn add_outer(&mut self, weight: f32, vector: &[f32]) {
        for (at, &value) in vector.iter().enumerate() {
            if value != 0.0 {
                add_scaled(self.row_mut(at), weight * value, vector);
            }
        }
    }

    /// The sum of the vectors' outer products with themselves.
    pub fn sum_of_outers<const SIZE: usize>(vectors: impl Iterator<Item = [f32; SIZE]>) -> Self {
        // A long sum in f32 drifts by more than a small ridge, and a matrix of low rank could not then be factored.
        const BATCH: usize = 32;
        let mut batch = Self::zeros(SIZE);
        let mut totals = vec![0.0_f64; batch.cells.len()];
        for (at, vector) in vectors.enumerate() {
            batch.add_outer(1.0, &vector);
            if at % BATCH == BATCH - 1 {
                totals
                    .iter_mut()
                    .zip(&mut batch.cells)
                    .for_each(|(total, cell)| *total += f64::from(std::mem::take(cell)));
            }
        }
        batch.cells.iter_mut().zip(totals).for_each(|(cell, total)| *cell += total as f32);
        batch
    }

    pub fn trace(&self) -> f32 {
        (0..self.size).map(|at| self.row(at)[at]).sum()
    }

    /// Factors the matrix with `ridge`, which must be positive, added to its diagonal.
    pub fn factor(mut self, ridge: f32) -> Cholesky {
        for at in 0..self.size {
            let (above, rest) = self.cells.split_at_mut(at * (at + 1) / 2);
            let (row, diagonal) = rest.split_at_mut(at);
            forward(above, row);
            // No true pivot is below the ridge, so this undoes only rounding.
            diagonal[0] = (diagonal[0] + ridge - dot(row, row)).max(ridge).sqrt();
        }
        Cholesky(self)
    }
}

/// Solves `lower · x = vector` in place.
fn forward(lower: &[f32], vector: &mut [f32]) {
    for at in 0..vector.len() {
        let row = &lower[at * (at + 1) / 2..][..=at];
        vector[at] = (vector[at] - dot(&row[..at], vector)) / row[at];
    }
}

/// The lower triangle `L` of a matrix `L·Lᵀ`.
pub struct Cholesky(Symmetric);

impl Cholesky {
    /// Multiplies `vector` by the inverse of `L`.
    pub fn whiten(&self, vector: &mut [f32]) {
        forward(&self.0.cells, vector);
    }

    /// Multiplies `vector` by the inverse of the matrix.
    pub fn solve(&self, vector: &mut [f32]) {
        self.whiten(vector);
        for at in (0..vector.len()).rev() {
            let row = self.0.row(at);
            vector[at] /= row[at];
            let solved = vector[at];
            add_scaled(&mut vector[..at], -solved, row);
        }
    }

    /// The diagonal of the matrix's inverse.
    pub fn inverse_diagonal(&self) -> Vec<f32> {
        let of = |at: usize| {
            let mut column = vec![0.0; self.0.size];
            column[at] = 1.0;
            self.whiten(&mut column);
            dot(&column, &column)
        };
        (0..self.0.size).map(of).collect()
    }
}

/// Solves `multiply(x) = target` without ever forming the matrix, until the residual is `tolerance` of the target.
/// The nearer `guess` is to a multiple of the inverse, the fewer steps it takes.
pub fn conjugate_gradients(
    target: &[f32],
    tolerance: f32,
    guess: impl Fn(&[f32]) -> Vec<f32>,
    multiply: impl Fn(&[f32]) -> Vec<f32>,
) -> Vec<f32> {
    const MAX_STEPS: usize = 100;
    let (mut solution, mut residual) = (vec![0.0; target.len()], target.to_vec());
    let (mut direction, mut size) = (Vec::new(), 1.0);
    let goal = dot(target, target) * tolerance * tolerance;
    for _ in 0..MAX_STEPS {
        if dot(&residual, &residual) <= goal {
            break;
        }
        let mut next = guess(&residual);
        let next_size = dot(&residual, &next);
        // Only rounding can make it so, when nothing is left to gain.
        if next_size <= 0.0 {
            break;
        }
        add_scaled(&mut next, next_size / size, &direction);
        (direction, size) = (next, next_size);
        let image = multiply(&direction);
        let step = size / dot(&direction, &image);
        add_scaled(&mut solution, step, &direction);
        add_scaled(&mut residual, -step, &image);
    }
    solution
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `[[5, 2, 0], [2, 6, 3], [0, 3, 10]]`, less the identity.
    fn example() -> Symmetric {
        let mut matrix = Symmetric::zeros(3);
        [[2.0, 1.0, 0.0], [0.0, 1.0, 3.0]].iter().for_each(|vector| matrix.add_outer(1.0, vector));
        matrix.add_outer(3.0, &[0.0, 1.0, 0.0]);
        matrix
    }

    fn assert_near(found: &[f32], expected: [f32; 3]) {
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
    }

    #[test]
    fn both_solvers_find_a_known_solution() {
        let mut vector = [1.0, -1.0, 24.0];
        let rows = [[5.0, 2.0, 0.0], [2.0, 6.0, 3.0], [0.0, 3.0, 10.0]];
        assert_near(
            &conjugate_gradients(&vector, 1e-6, <[f32]>::to_vec, |x| rows.iter().map(|row| dot(row, x)).collect()),
            [1.0, -2.0, 3.0],
        );
        example().factor(1.0).solve(&mut vector);
        assert_near(&vector, [1.0, -2.0, 3.0]);
    }

    #[test]
    fn the_inverse_diagonal_is_the_minors_over_the_determinant() {
        assert_near(&example().factor(1.0).inverse_diagonal(), [51.0 / 215.0, 50.0 / 215.0, 26.0 / 215.0]);
    }
}
