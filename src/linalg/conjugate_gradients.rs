//! Preconditioned conjugate gradients, for large symmetric positive definite systems.

use super::vector::{add_scaled, dot};

/// Solves `multiply(x) = target` without ever forming the matrix, until the residual is `tolerance` of the target.
/// The nearer `preconditioner` is to a multiple of the inverse, the fewer steps it takes.
pub fn conjugate_gradients(
    target: &[f32],
    tolerance: f32,
    preconditioner: impl Fn(&[f32]) -> Vec<f32>,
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
        let mut next = preconditioner(&residual);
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
