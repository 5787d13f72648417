//! The panel: the users who advise a visitor, with their residuals `e_ui = z_ui − b_u − b_i` stored item by item.

use super::biases::Biases;
use crate::linalg::each;
use crate::order::running_sums;
use crate::ratings::{Cell, GRADES, Matrix};

/// The most users and ratings of a branch that sit on a panel. They bound the cost of a query.
const BRANCH_USERS: usize = 32_000;
const BRANCH_RATINGS: usize = 1_250_000;
/// Steps of a stored residual in one of the model's units.
pub const STEPS: f32 = 64.0;
/// The largest residual, in steps. A whole panel's products of two of them add up within an `i32`.
const FARTHEST: i32 = 255;

/// One advisor's rating of one item: their seat in the low half, and the residual in the high one.
#[derive(Clone, Copy)]
pub struct Opinion(i32);

impl Opinion {
    /// The advisor's place on the panel.
    #[inline(always)]
    pub fn seat(self) -> usize {
        usize::from(self.0 as u16)
    }

    /// The rating less the item's and the advisor's biases, in [`STEPS`]. It is odd, so zero can stand for no rating.
    #[inline(always)]
    pub fn residual(self) -> i32 {
        self.0 >> 16
    }
}

/// `value` as the high half of an [`Opinion`], held to where three of them cannot overflow.
fn high_half(value: f32) -> i32 {
    ((value.clamp(-160.0, 160.0) * STEPS).round_ties_even() as i32) << 16
}

/// One in how many of a branch's users a panel has room for.
#[inline(never)]
pub fn stride(matrix: &Matrix, branch: &[u32]) -> usize {
    let ratings: usize = branch.iter().map(|&user| matrix.row(user).len()).sum();
    ratings.div_ceil(BRANCH_RATINGS).max(branch.len().div_ceil(BRANCH_USERS)).max(1)
}

pub struct Panel {
    /// The user in each seat, rising.
    pub users: Vec<u32>,
    /// For each seat, what turns its overlap with a visitor into their similarity.
    pub similarity_scales: Vec<f32>,
    starts: Vec<u32>,
    opinions: Vec<Opinion>,
    /// For each item, the sum of its squared residuals, in the model's units.
    pub squares: Vec<f32>,
    /// The mean squared residual.
    pub mean_square: f32,
}

/// Where an item's next opinion goes, and the item's bias as a high half.
struct Slot {
    next: u32,
    bias: i32,
}

impl Panel {
    #[inline(never)]
    pub fn seat(matrix: &Matrix, biases: &Biases, users: Vec<u32>, similarity_scale: impl Fn(u32) -> f32) -> Self {
        let mut counts = matrix.raters().to_vec();
        if users.len() < matrix.user_count() {
            counts.fill(0);
            users.iter().for_each(|&user| count_raters(matrix.row(user).graded, &mut counts));
        }
        let starts = running_sums(&counts);

        // Panels all ask for the same room, so that each fits where the last was. A wasm memory never shrinks.
        let (length, room) = (starts[counts.len()] as usize, BRANCH_RATINGS + BRANCH_RATINGS / 20);
        let mut opinions = Vec::with_capacity(room.min(matrix.rating_count()).max(length));
        opinions.resize(length, Opinion(0));
        let slot = |(&next, &bias)| Slot { next, bias: high_half(bias) };
        let mut slots: Vec<Slot> = starts.iter().zip(&biases.items).map(slot).collect();
        let values = biases.values.map(high_half);
        for (seat, &user) in (0..).zip(&users) {
            let own = seat - high_half(biases.users[user as usize]);
            fill_seat(matrix.row(user).graded, own, &values, &mut slots, &mut opinions);
        }
        let squares: Vec<f32> =
            starts.windows(2).map(|span| settle(&mut opinions[span[0] as usize..span[1] as usize])).collect();
        let mean_square = squares.iter().sum::<f32>() / opinions.len().max(1) as f32 + 1e-6;
        let similarity_scales = users.iter().map(|&user| similarity_scale(user)).collect();
        Self { users, similarity_scales, starts, opinions, squares, mean_square }
    }

    /// The advisors' ratings of `item`, in order of seat.
    #[inline(always)]
    pub fn column(&self, item: u32) -> &[Opinion] {
        &self.opinions[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    pub fn seat_of(&self, user: u32) -> Option<usize> {
        self.users.binary_search(&user).ok()
    }
}

#[inline(never)]
fn count_raters(row: &[Cell], counts: &mut [u32]) {
    each(row, |cell| counts[cell.item()] += 1);
}

/// Writes one advisor's ratings into their items' slots. `own` is their seat less their bias.
#[inline(never)]
fn fill_seat(row: &[Cell], own: i32, values: &[i32; GRADES], slots: &mut [Slot], opinions: &mut [Opinion]) {
    each(row, |cell| {
        let Slot { next, bias } = &mut slots[cell.item()];
        opinions[*next as usize] = Opinion(own + values[cell.grade()] - *bias);
        *next += 1;
    });
}

/// Makes a column's residuals odd and no larger than [`FARTHEST`], and gives the sum of their squares.
#[inline(never)]
fn settle(column: &mut [Opinion]) -> f32 {
    let mut squares = 0;
    for opinion in column {
        let residual = opinion.residual().clamp(-FARTHEST, FARTHEST) | 1;
        *opinion = Opinion(residual << 16 | opinion.seat() as i32);
        squares += residual * residual;
    }
    squares as f32 / (STEPS * STEPS)
}
