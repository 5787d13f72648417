//! The users who advise a visitor, with their ratings turned round so that they can be read item by item.

use super::baseline::Baseline;
use crate::ratings::Matrix;

/// The most users and ratings of a branch that sit on a panel. They bound the cost of a query.
const BRANCH_USERS: usize = 32_000;
const BRANCH_RATINGS: usize = 1_250_000;
/// The most experienced raters sit on every panel, up to this many users and ratings.
const EXPERT_USERS: usize = 700;
const EXPERT_RATINGS: usize = 400_000;
/// Steps of a stored residual in one of the model's units.
pub const STEPS: f32 = 2048.0;

/// One advisor's rating of one item.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The advisor's place on the panel.
    pub seat: u16,
    /// The rating less the item's and the advisor's offsets, in [`STEPS`].
    pub residual: i16,
}

/// One in how many of a branch's users a panel has room for.
pub fn stride(matrix: &Matrix, branch: &[u32]) -> usize {
    let ratings: usize = branch.iter().map(|&user| matrix.row(user).len()).sum();
    ratings.div_ceil(BRANCH_RATINGS).max(branch.len().div_ceil(BRANCH_USERS))
}

pub struct Panel {
    /// The user in each seat, rising.
    pub users: Vec<u32>,
    starts: Vec<u32>,
    cells: Vec<Cell>,
    /// For each item, the sum of its squared residuals, in the model's units.
    pub disagreement: Vec<f32>,
    /// The mean squared residual.
    pub usual_disagreement: f32,
}

impl Panel {
    /// The users of `branch`, and the experts.
    pub fn seat(matrix: &Matrix, baseline: &Baseline, branch: impl Iterator<Item = u32>) -> Self {
        let mut ratings = 0;
        let experts = matrix.rows().take(EXPERT_USERS).take_while(|row| {
            ratings += row.len();
            ratings <= EXPERT_RATINGS
        });
        let experts = experts.count() as u32;
        let users: Vec<u32> = (0..experts).chain(branch.filter(|&user| user >= experts)).collect();

        let mut counts = matrix.raters().to_vec();
        if users.len() < matrix.user_count() {
            counts.fill(0);
            users.iter().flat_map(|&user| matrix.row(user).items).for_each(|&item| counts[item as usize] += 1);
        }
        let mut starts = vec![0; counts.len() + 1];
        counts.iter().enumerate().for_each(|(item, count)| starts[item + 1] = starts[item] + count);

        let (cells, disagreement) = (vec![Cell::default(); starts[counts.len()] as usize], vec![0.0; counts.len()]);
        let mut next = starts.clone();
        let mut panel = Self { users, starts, cells, disagreement, usual_disagreement: 0.0 };
        (0..panel.users.len()).for_each(|seat| panel.fill_seat(matrix, baseline, seat, &mut next));
        panel.usual_disagreement = panel.disagreement.iter().sum::<f32>() / panel.cells.len() as f32 + 1e-6;
        panel
    }

    /// Writes one advisor's ratings at the `next` free cell of each item.
    #[inline(never)]
    fn fill_seat(&mut self, matrix: &Matrix, baseline: &Baseline, seat: usize, next: &mut [u32]) {
        let (user, cells, disagreement) = (self.users[seat], &mut self.cells[..], &mut self.disagreement[..]);
        let (offset, values, items) = (baseline.users[user as usize], &baseline.values[..], &baseline.items[..]);
        for (item, level) in matrix.row(user).cells() {
            let residual = values[level] - offset - items[item];
            cells[next[item] as usize] = Cell { seat: seat as u16, residual: (residual * STEPS) as i16 };
            next[item] += 1;
            disagreement[item] += residual * residual;
        }
    }

    /// The advisors' ratings of `item`, in order of seat.
    #[inline(always)]
    pub fn column(&self, item: u32) -> &[Cell] {
        &self.cells[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    pub fn seat_of(&self, user: u32) -> Option<usize> {
        self.users.binary_search(&user).ok()
    }
}
