//! Rating: would the visitor enjoy it? Kernel ridge (Gaussian-process) regression of their residuals.
//!
//! ```text
//! y_j = clamp(z_j − b_j, ±(1.5 + n / 8))      α = (K + noise·I)⁻¹·y      ẑ_i = b_i + Σ_j α_j·k(i, j)
//! ```
//!
//! The clamp is for short histories: a few loathed classics would otherwise be read as a loathing of everything.

use std::cell::Cell;

use super::kernel::{Basis, Kernel, Weights};
use crate::linalg::{Block, Square, add_blocks, conjugate_gradients, dot, dot_blocks, multiply};

/// The largest residual, and how much each rating adds to that.
const FARTHEST: f32 = 1.5;
const FARTHER_BY_RATING: f32 = 0.125;
/// The most sources that are solved for directly. Past that, conjugate gradients are quicker.
const DIRECT_LIMIT: usize = 100;
const TOLERANCE: f32 = 0.03;
/// About what the preconditioner's features leave of `k(i, i)`.
const UNCONDITIONED: f32 = 0.85;
/// The most sources for which ratings are left out one at a time. Past that, a tenth is left out at a time.
const LEAVE_ONE_OUT_LIMIT: usize = 500;
const FOLDS: usize = 10;

pub struct Regression<'a> {
    kernel: Kernel<'a>,
    basis: Basis,
    /// `y`.
    pub residuals: Vec<f32>,
    /// `α`.
    duals: Vec<f32>,
    /// `Σ_j α_j·φ_j`.
    weights: Weights,
    /// Some items whose values were asked for, since a list asks twice.
    recent: [Cell<Option<(u32, f32)>>; 256],
}

/// `y`, where the regression is to have `count` ratings.
fn residuals(kernel: &Kernel, items: &[u32], values: &[f32], count: usize) -> Vec<f32> {
    let limit = FARTHEST + FARTHER_BY_RATING * count as f32;
    items.iter().zip(values).map(|(&item, value)| (value - kernel.bias(item)).clamp(-limit, limit)).collect()
}

fn duals(kernel: &Kernel, basis: &Basis, residuals: &[f32], noise: f32) -> Vec<f32> {
    if basis.sources.len().max(basis.len()) <= DIRECT_LIMIT {
        return kernel.gram(basis).invert(noise).solve_numbers(residuals);
    }
    // The preconditioner is the same regression on the dense part of φ alone, by the Woodbury identity.
    let dense = basis.dense();
    let inverse = Square::sum_of_outers(dense.iter().copied()).invert(noise + UNCONDITIONED);
    let precondition = |target: &[f32]| {
        let mut sum = [Block::ZERO; 2];
        dense.iter().zip(target).for_each(|(own, &amount)| add_blocks(&mut sum, amount, own));
        let weights = inverse.solve(&sum);
        dense.iter().zip(target).map(|(own, amount)| amount - dot_blocks(own, &weights)).collect()
    };
    conjugate_gradients(residuals, TOLERANCE, precondition, |amounts| {
        let mut image = kernel.products(basis, &kernel.combine(basis, amounts));
        let own = amounts.iter().zip(&basis.lone_variances).map(|(amount, lone)| amount * (noise + lone));
        image.iter_mut().zip(own).for_each(|(image, own)| *image += own);
        image
    })
}

impl<'a> Regression<'a> {
    pub fn fit(kernel: Kernel<'a>, items: &[u32], values: &[f32], noise: f32) -> Self {
        let (basis, residuals) = (kernel.basis(items), residuals(&kernel, items, values, items.len()));
        let duals = duals(&kernel, &basis, &residuals, noise);
        let weights = kernel.combine(&basis, &duals);
        Self { kernel, basis, residuals, duals, weights, recent: [const { Cell::new(None) }; _] }
    }

    /// `ẑ`.
    pub fn value(&self, item: u32) -> f32 {
        let recent = &self.recent[item as usize % self.recent.len()];
        let known = recent.get().filter(|known| known.0 == item).map(|known| known.1);
        let value = known.unwrap_or_else(|| self.kernel.bias(item) + self.kernel.product(item, &self.weights));
        recent.set(Some((item, value)));
        value
    }

    /// Close to the sum of the squared leave-one-out errors, without the inverse that those would need.
    pub fn squared_error(&self) -> f32 {
        dot(&self.residuals, &self.duals).powi(2) / (dot(&self.duals, &self.duals) + 1e-9)
    }

    /// `α_j·k(i, j)` for each rating `j`.
    pub fn shares(&self, item: u32) -> Vec<f32> {
        let weights = self.kernel.combine(&self.kernel.basis(&[item]), &[1.0]);
        let mut shares = self.kernel.products(&self.basis, &weights);
        multiply(&mut shares, &self.duals);
        shares
    }
}

/// `ẑ` for each of the rated `items`, from the other ratings.
pub fn left_out_values(kernel: &Kernel, items: &[u32], values: &[f32], noise: f32) -> Vec<f32> {
    let (basis, residuals) = (kernel.basis(items), residuals(kernel, items, values, items.len().saturating_sub(1)));
    if basis.sources.len().max(basis.len()) <= LEAVE_ONE_OUT_LIMIT {
        // The error of leaving rating i out is α_i / [(K + noise·I)⁻¹]_ii.
        let inverse = kernel.gram(&basis).invert(noise);
        let errors = inverse
            .solve_numbers(&residuals)
            .into_iter()
            .zip(inverse.diagonal())
            .map(|(dual, precision)| dual / precision);
        let fitted = residuals.iter().zip(errors).map(|(residual, error)| residual - error);
        return items.iter().zip(fitted).map(|(&item, fitted)| kernel.bias(item) + fitted).collect();
    }
    let mut expected = vec![0.0; items.len()];
    for fold in 0..FOLDS {
        let kept = (0..items.len()).filter(|at| at % FOLDS != fold);
        let (kept, theirs): (Vec<u32>, Vec<f32>) = kept.map(|at| (items[at], residuals[at])).unzip();
        let kept = kernel.basis(&kept);
        let weights = kernel.combine(&kept, &duals(kernel, &kept, &theirs, noise));
        for at in (fold..items.len()).step_by(FOLDS) {
            expected[at] = kernel.bias(items[at]) + kernel.product(items[at], &weights);
        }
    }
    expected
}
