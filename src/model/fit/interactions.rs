//! The weighted interaction matrix `A` that interest is learnt from. It is never stored: a row is worked out when needed.
//!
//! ```text
//! A_ui = w_i · (1 + enthusiasm · (z_ui − b_u))
//! w_i  = ((n_i + √U) / (max n_i + √U)) ^ −item_damping
//! ```
//!
//! A user with one item says nothing of which items go together, so `A` and its counts leave such users out.

use std::sync::Arc;

use super::biases::Biases;
use crate::Dataset;
use crate::linalg::{Block, SparseRows, each, multiply, raise};
use crate::model::Params;
use crate::ratings::{Cell, GRADES};

pub struct Interactions {
    data: Arc<Dataset>,
    /// `U`. The matrix has them first, as it has its users from the longest history down.
    pub user_count: usize,
    pub entry_count: usize,
    /// `n_i`.
    pub support: Vec<u32>,
    /// `max n_i`, and at least one.
    pub max_support: f32,
    /// `mean n_u`.
    pub mean_length: f32,
    pub item_weights: Vec<f32>,
    enthusiasm: f32,
    values: [f32; GRADES],
    user_biases: Vec<f32>,
    item_biases: Vec<f32>,
}

/// One user's row of `A`.
#[derive(Clone, Copy)]
pub struct InteractionRow<'a> {
    cells: &'a [Cell],
    values: &'a [f32; GRADES],
    item_weights: &'a [f32],
    /// But for its item's weight, an entry is a line in the rating.
    base: f32,
    slope: f32,
}

impl Interactions {
    #[inline(never)]
    pub fn of(data: &Arc<Dataset>, biases: &Biases, params: &Params) -> Self {
        let matrix = data.matrix();
        let (mut support, mut user_count) = (matrix.raters().to_vec(), matrix.user_count());
        for row in matrix.rows().rev().take_while(|row| row.len() == 1) {
            support[row.graded[0].item()] -= 1;
            user_count -= 1;
        }
        let entry_count = matrix.rating_count() - (matrix.user_count() - user_count);
        let max_support = support.iter().fold(1, |most, &count| count.max(most)) as f32;
        let (users, mean_length) = (user_count.max(1) as f32, entry_count.max(1) as f32 / user_count.max(1) as f32);
        let prior = users.sqrt();
        let mut item_weights: Vec<f32> =
            support.iter().map(|&count| (count as f32 + prior) / (max_support + prior)).collect();
        raise(&mut item_weights, -params.item_damping);
        Self {
            data: Arc::clone(data),
            user_count,
            entry_count,
            support,
            max_support,
            mean_length,
            item_weights,
            enthusiasm: params.enthusiasm,
            values: biases.values,
            user_biases: biases.users.clone(),
            item_biases: biases.items.clone(),
        }
    }

    /// Also for a user whom `A` leaves out.
    #[inline]
    pub fn row(&self, user: u32) -> InteractionRow<'_> {
        InteractionRow {
            cells: self.data.matrix().row(user).graded,
            values: &self.values,
            item_weights: &self.item_weights,
            base: 1.0 - self.enthusiasm * self.user_biases[user as usize],
            slope: self.enthusiasm,
        }
    }

    /// All the users, with those whom `A` leaves out.
    pub fn all_users(&self) -> usize {
        self.user_biases.len()
    }

    /// The sum of the rows of `users`, each times its amount.
    pub fn combine(&self, users: &[u32], amounts: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; self.item_weights.len()];
        let (grades, mut terms) = (self.data.matrix().values().len().min(GRADES), [0.0; GRADES]);
        for (&user, &amount) in users.iter().zip(amounts) {
            let row = self.row(user);
            let (base, slope) = (amount * row.base, amount * row.slope);
            terms.iter_mut().zip(&self.values[..grades]).for_each(|(term, value)| *term = base + slope * value);
            add_terms(row.cells, &terms, &mut sums);
        }
        multiply(&mut sums, &self.item_weights);
        sums
    }

    /// `factor · A_ui`, as the base and the slope of a line in the residual `z_ui − b_u − b_i`.
    pub fn line(&self, item: u32, factor: f32) -> [f32; 2] {
        let weight = factor * self.item_weights[item as usize];
        [weight * (1.0 + self.enthusiasm * self.item_biases[item as usize]), weight * self.enthusiasm]
    }
}

impl SparseRows for Interactions {
    fn shape(&self) -> [usize; 3] {
        [self.user_count, self.support.len(), self.entry_count]
    }

    fn gather(&self, row: u32, columns: &[Block]) -> Block {
        self.row(row).gather(columns).0
    }

    #[inline(never)]
    fn scatter(&self, row: u32, weights: &Block, columns: &mut [Block]) {
        let (row, weights) = (self.row(row), *weights);
        let columns = &mut columns[..row.item_weights.len()];
        row.cells.iter().for_each(|&cell| columns[cell.item()].add(row.entry(cell), &weights));
    }
}

impl InteractionRow<'_> {
    #[inline(always)]
    fn entry(self, cell: Cell) -> f32 {
        (self.base + self.slope * self.values[cell.grade()]) * self.item_weights[cell.item()]
    }

    /// The entry for `item`, if they rated it, and `z`.
    pub fn find(self, item: u32) -> Option<(f32, f32)> {
        let cell = self.cells[self.cells.binary_search_by_key(&(item as usize), |cell| cell.item()).ok()?];
        Some((self.entry(cell), self.values[cell.grade()]))
    }

    /// The row's product with a block for each item, and its own squared length.
    #[inline(never)]
    pub fn gather(self, items: &[Block]) -> (Block, f32) {
        let (items, mut sum, mut square) = (&items[..self.item_weights.len()], Block::ZERO, 0.0);
        for &cell in self.cells {
            let entry = self.entry(cell);
            sum.add(entry, &items[cell.item()]);
            square += entry * entry;
        }
        (sum, square)
    }

    /// The product with a block for each item of at most `most` of its entries, evenly spaced.
    #[inline(never)]
    pub fn sampled(self, items: &[Block], most: usize) -> Block {
        let (cells, mut sum) = (self.cells.iter().step_by(self.cells.len().div_ceil(most).max(1)), Block::ZERO);
        cells.for_each(|&cell| sum.add(self.entry(cell), &items[cell.item()]));
        sum
    }

    /// The row's product with a value for each item.
    #[inline(never)]
    pub fn dot(self, values: &[f32]) -> f32 {
        let mut sum = 0.0;
        each(self.cells, |cell| sum += self.entry(cell) * values[cell.item()]);
        sum
    }
}

/// Adds to each cell's item the term for its grade.
#[inline(never)]
fn add_terms(cells: &[Cell], terms: &[f32; GRADES], sums: &mut [f32]) {
    each(cells, |cell| sums[cell.item()] += terms[cell.grade()]);
}
