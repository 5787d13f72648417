//! The rating and the popularity to expect of an item that nobody has rated: ridge regression on its terms.
//!
//! ```text
//! β = argmin Σ_i w_i · (y_i − ȳ − x_i · β)² + λ · |β|²
//! ```

use super::terms::{Terms, Vector};
use crate::linalg::conjugate_gradients;
use crate::model::fit::biases::Biases;
use crate::{Dataset, Params};

/// The regressions learn from an even sample of at most so many items.
const MOST_EXAMPLES: usize = 20_000;
/// The rating of an item with so many raters has half the weight of a certain one.
const TRUSTED_RATERS: f32 = 20.0;
const RATING_RIDGE: f32 = 0.25;
const POPULARITY_RIDGE: f32 = 0.5;
const TOLERANCE: f32 = 0.01;

/// One item to learn from.
struct Example<'a> {
    terms: &'a Vector,
    target: f32,
    weight: f32,
}

/// A linear function of an item's terms.
pub(super) struct Regression {
    mean: f32,
    coefficients: Vec<f32>,
}

impl Regression {
    /// For the mean rating, less its raters' biases.
    pub fn of_ratings(data: &Dataset, terms: &Terms) -> Self {
        let (biases, raters) = (Biases::fit(data, &Default::default(), &Params::default()), data.matrix().raters());
        let example = |at: usize| Example {
            terms: &terms.vectors[at],
            target: biases.rating(biases.items[at]) as f32,
            weight: raters[at] as f32 / (raters[at] as f32 + TRUSTED_RATERS),
        };
        Self::fit((0..raters.partition_point(|&count| count > 0)).map(example).collect(), terms.count, RATING_RIDGE)
    }

    /// For the logarithm of one more than the number of raters, among the `items` that have had their chance.
    pub fn of_popularity(data: &Dataset, terms: &Terms, items: impl Iterator<Item = usize>) -> Self {
        let raters = data.matrix().raters();
        let example =
            |at: usize| Example { terms: &terms.vectors[at], target: (raters[at] as f32).ln_1p(), weight: 1.0 };
        Self::fit(items.map(example).collect(), terms.count, POPULARITY_RIDGE)
    }

    fn fit(examples: Vec<Example>, terms: usize, ridge: f32) -> Self {
        let examples: Vec<&Example> = examples.iter().step_by(examples.len().div_ceil(MOST_EXAMPLES).max(1)).collect();
        let total: f32 = examples.iter().map(|example| example.weight).sum();
        let mean =
            examples.iter().map(|example| example.weight * example.target).sum::<f32>() / total.max(f32::EPSILON);
        // Adds Xᵀ W times a value for each example to `sums`.
        let gathered = |mut sums: Vec<f32>, value: &dyn Fn(&Example) -> f32| {
            for example in &examples {
                let value = example.weight * value(example);
                example.terms.iter().for_each(|&(term, weight)| sums[term as usize] += weight * value);
            }
            sums
        };
        let target = gathered(vec![0.0; terms], &|example| example.target - mean);
        let multiply = |trial: &[f32]| {
            gathered(trial.iter().map(|value| ridge * value).collect(), &|example| dot(example.terms, trial))
        };
        Self { mean, coefficients: conjugate_gradients(&target, TOLERANCE, <[f32]>::to_vec, multiply) }
    }

    pub fn at(&self, terms: &Vector) -> f32 {
        self.mean + dot(terms, &self.coefficients)
    }
}

fn dot(sparse: &Vector, dense: &[f32]) -> f32 {
    sparse.iter().map(|&(term, weight)| weight * dense[term as usize]).sum()
}
