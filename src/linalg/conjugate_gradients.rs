//! Preconditioned conjugate gradients, for large symmetric positive definite systems `H·x = b`.

use super::vector::{add_scaled, dot};

/// The method between two steps, for a caller who wants something other than `x` itself.
pub struct Descent {
    /// `b − H·x`.
    pub residual: Vec<f32>,
    /// `p`.
    pub direction: Vec<f32>,
    size: f32,
}

impl Descent {
    /// At `x = 0`.
    pub fn towards(target: Vec<f32>) -> Self {
        Self { residual: target, direction: Vec::new(), size: 1.0 }
    }

    /// Takes the next direction from the `preconditioned` residual. False when nothing is left to gain.
    pub fn turn(&mut self, mut preconditioned: Vec<f32>) -> bool {
        let size = dot(&self.residual, &preconditioned);
        add_scaled(&mut preconditioned, size / self.size, &self.direction);
        (self.direction, self.size) = (preconditioned, size);
        size > 0.0
    }

    /// The multiple of the direction to add to `x`, given `pᵀ·H·p`.
    pub fn step(&self, curvature: f32) -> f32 {
        self.size / curvature
    }

    /// Brings the residual up to date after that `step`, given `H·p`.
    pub fn advance(&mut self, step: f32, image: &[f32]) {
        add_scaled(&mut self.residual, -step, image);
    }
}

/// Solves `multiply(x) = target` without ever forming the matrix, until the residual is `tolerance` of the target.
/// The nearer `preconditioner` is to a multiple of the inverse, the fewer steps it takes.
pub fn conjugate_gradients(
    target: &[f32],
    tolerance: f32,
    preconditioner: impl Fn(&[f32]) -> Vec<f32>,
    multiply: impl Fn(&[f32]) -> Vec<f32>,
) -> Vec<f32> {
    const MAX_STEPS: usize = 100;
    let (mut solution, mut descent) = (vec![0.0; target.len()], Descent::towards(target.to_vec()));
    let goal = dot(target, target) * tolerance * tolerance;
    for _ in 0..MAX_STEPS {
        if dot(&descent.residual, &descent.residual) <= goal || !descent.turn(preconditioner(&descent.residual)) {
            break;
        }
        let image = multiply(&descent.direction);
        let step = descent.step(dot(&descent.direction, &image));
        add_scaled(&mut solution, step, &descent.direction);
        descent.advance(step, &image);
    }
    solution
}
