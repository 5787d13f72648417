//! The matrix `A` that interest is learnt from: who watched what, and how keenly, with prolific users and famous items
//! toned down. It is never stored; a row is worked out when it is needed.

use super::baseline::Baseline;
use super::panel::{Cell, Panel, STEPS};
use crate::ratings::Matrix;

/// How much more a rating counts for each unit that it is above the rater's own average.
const ENTHUSIASM: f32 = 0.25;
/// The power of a history's length by which its user is toned down.
const USER_DAMPING: f32 = 0.1;
/// The same for an item's number of raters. It makes the ridge grow with fame, as suits a sample of a history.
const ITEM_DAMPING: f32 = 0.36;
/// The power of that weight which is taken out of a score again. What stays in makes lists less alike.
const RESTORED: f32 = 0.75;

pub struct Viewing {
    /// What each item's column is multiplied by.
    pub item_weights: Vec<f32>,
    /// What each user's row is multiplied by.
    pub user_weights: Vec<f32>,
    /// What turns an item's entry back into a score.
    pub restorers: Vec<f32>,
}

impl Viewing {
    pub fn of(matrix: &Matrix) -> Self {
        let (raters, prior) = (matrix.raters(), (matrix.user_count() as f32).sqrt());
        let damped = |&count: &u32| ((count as f32 + prior) / (raters[0] as f32 + prior)).powf(-ITEM_DAMPING);
        let item_weights: Vec<f32> = raters.iter().map(damped).collect();
        let mean_length = matrix.rating_count() as f32 / matrix.user_count() as f32;
        Self {
            user_weights: matrix.rows().map(|row| (row.len() as f32 / mean_length).powf(-USER_DAMPING)).collect(),
            restorers: item_weights.iter().map(|weight| weight.powf(-RESTORED)).collect(),
            item_weights,
        }
    }

    /// Puts the entries of `user`'s row in `entries`, and gives their items.
    #[inline(never)]
    pub fn row<'a>(&self, matrix: &'a Matrix, baseline: &Baseline, user: u32, entries: &mut Vec<f32>) -> &'a [u32] {
        let (row, (base, slope)) = (matrix.row(user), self.line(baseline, user, 1.0));
        let (values, item_weights) = (baseline.values.as_slice(), self.item_weights.as_slice());
        entries.resize(row.len(), 0.0);
        for (entry, (item, level)) in entries.iter_mut().zip(row.cells()) {
            *entry = (base + slope * values[level]) * item_weights[item];
        }
        row.items
    }

    /// Adds `factor` times `user`'s row to `sums`, but for the items' weights.
    #[inline(never)]
    pub fn add_row(&self, matrix: &Matrix, baseline: &Baseline, user: u32, factor: f32, sums: &mut [f32]) {
        let (values, (base, slope)) = (baseline.values.as_slice(), self.line(baseline, user, factor));
        matrix.row(user).cells().for_each(|(item, level)| sums[item] += base + slope * values[level]);
    }

    /// `factor` times an entry of `user`'s row, as the base and the slope of a line in the rating.
    fn line(&self, baseline: &Baseline, user: u32, factor: f32) -> (f32, f32) {
        let weight = factor * self.user_weights[user as usize];
        (weight * (1.0 - ENTHUSIASM * baseline.users[user as usize]), weight * ENTHUSIASM)
    }

    /// The panel's entries for `item`, by seat, but for the users' own weights.
    #[inline(always)]
    pub fn column<'a>(
        &self,
        panel: &'a Panel,
        baseline: &Baseline,
        item: u32,
    ) -> impl Iterator<Item = (usize, f32)> + 'a {
        let weight = self.item_weights[item as usize];
        let (base, slope) = (weight * (1.0 + ENTHUSIASM * baseline.items[item as usize]), weight * ENTHUSIASM / STEPS);
        panel
            .column(item)
            .iter()
            .map(move |cell: &Cell| (usize::from(cell.seat), base + slope * f32::from(cell.residual)))
    }
}
