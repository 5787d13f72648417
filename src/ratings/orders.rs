//! What a shop's log says beyond who has what: which items came in one order, when, and how much each was wanted.

use crate::order::order_by_small;

/// The strength of a mere look at an item, where a purchase is 1.
pub const VIEW: f32 = 0.1;

/// One item in one order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// A row of the matrix.
    pub user: u32,
    /// The order's number from 1, or 0 for all that the user did outside orders.
    pub order: u32,
    /// A place in the catalogue.
    pub item: u32,
    /// Seconds since 1970, or 0 where the log does not say.
    pub time: u32,
    /// 1 for a purchase, less for a basket or a [`VIEW`], and the logarithm of a play count.
    pub strength: f32,
}

/// A log's lines. They are for packing to learn from, and are never written to a `.rtree` file.
#[derive(Clone, Debug)]
pub struct Orders {
    /// By user, order and item, with no such triple twice.
    lines: Vec<Line>,
}

impl Orders {
    /// Of repeated lines, the strongest counts, and then the latest.
    pub fn new(lines: Vec<Line>) -> Self {
        let users = lines.iter().map(|line| line.user);
        let by_user = order_by_small(users.clone(), users.max().map_or(0, |last| last as usize + 1));
        let mut lines: Vec<Line> = by_user.iter().map(|&at| lines[at as usize]).collect();
        // Many short sorts, of which the first mostly finds nothing to do, take half the time of one.
        for own in lines.chunk_by_mut(|a, b| a.user == b.user) {
            own.sort_unstable_by_key(|line| line.order);
            own.chunk_by_mut(|a, b| a.order == b.order)
                .for_each(|basket| basket.sort_unstable_by_key(|line| line.item));
        }
        lines.dedup_by(|line, kept| {
            let is_repeated = (line.item, line.order, line.user) == (kept.item, kept.order, kept.user);
            if is_repeated && (line.strength, line.time) > (kept.strength, kept.time) {
                *kept = *line;
            }
            is_repeated
        });
        Self { lines }
    }

    /// Every line.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Each order's lines, with one user's orders together.
    pub fn baskets(&self) -> impl Iterator<Item = &[Line]> + Clone {
        self.lines.chunk_by(|a, b| (a.user, a.order) == (b.user, b.order))
    }

    /// Whether the log tells one user's orders apart.
    pub fn are_numbered(&self) -> bool {
        self.lines.iter().any(|line| line.order > 0)
    }
}
