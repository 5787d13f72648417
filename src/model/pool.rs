//! Pooling everyone's viewing into a few dozen tastes.
//!
//! A taste is a weighted sum of the rows of `A`: an advisor made of all the users at once. The weights are orthonormal
//! and come from one step of subspace iteration, so the tastes hold most of what `A`'s leading singular vectors do.

use std::sync::OnceLock;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::baseline::Baseline;
use super::solve::{Inverse, Square};
use super::vector::Block;
use super::viewing::Viewing;
use crate::ratings::Matrix;

/// About how many ratings the first guess, and then the tastes, are made from. Past that, users are sampled.
const GUESS_RATINGS: usize = 250_000;
const POOLED_RATINGS: usize = 2_500_000;
const SEED: u64 = 2000;

/// How the users went into the tastes.
pub struct Pool {
    /// One in how many of them did.
    stride: usize,
    orthonormal: Inverse,
    /// Made again if a user's weights are asked for, which only happens for a member of the data.
    guess: OnceLock<Vec<Block>>,
}

impl Pool {
    /// The pool, and each item in each of its tastes.
    #[inline(never)]
    pub fn of(matrix: &Matrix, baseline: &Baseline, viewing: &Viewing) -> (Self, Vec<Block>) {
        let mut items = vec![Block::ZERO; matrix.item_count()];
        let (guess, stride) = (guess(matrix, baseline, viewing), matrix.rating_count().div_ceil(POOLED_RATINGS));
        let join = |user: u32| {
            let row = viewing.row(matrix, baseline, user);
            let (weights, _) = row.gather(&guess);
            row.scatter(&weights, &mut items);
            [weights]
        };
        let gram = Square::sum_of_outers((0..matrix.user_count() as u32).step_by(stride).map(join));
        // The small ridge is for data with fewer users than there are tastes.
        let ridge = gram.trace() * 1e-6 + 1e-12;
        let pool = Self { stride, orthonormal: gram.invert(ridge), guess: OnceLock::new() };
        items.iter_mut().for_each(|item| *item = pool.finish(*item));
        (pool, items)
    }

    /// What one unit of `user`'s row of `A` added to an item's tastes.
    pub fn weights_of(&self, matrix: &Matrix, baseline: &Baseline, viewing: &Viewing, user: u32) -> Block {
        if !(user as usize).is_multiple_of(self.stride) {
            return Block::ZERO;
        }
        let guess = self.guess.get_or_init(|| guess(matrix, baseline, viewing));
        self.finish(viewing.row(matrix, baseline, user).gather(guess).0)
    }

    fn finish(&self, block: Block) -> Block {
        self.orthonormal.whiten(&[block])[0] * (self.stride as f32).sqrt()
    }
}

/// Each item in tastes whose users are weighed by random signs.
#[inline(never)]
fn guess(matrix: &Matrix, baseline: &Baseline, viewing: &Viewing) -> Vec<Block> {
    let (mut guess, mut random) = (vec![Block::ZERO; matrix.item_count()], Pcg32::seed_from_u64(SEED));
    for user in (0..matrix.user_count() as u32).step_by(matrix.rating_count().div_ceil(GUESS_RATINGS)) {
        let bits = random.next_u32();
        let signs = Block::from_fn(|taste| (bits >> taste & 1) as f32 * -2.0 + 1.0);
        viewing.row(matrix, baseline, user).scatter(&signs, &mut guess);
    }
    guess
}
