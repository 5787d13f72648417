//! Cold start: an item with few ratings is a weighted mean of itself and the rated items that it is related to.
//!
//! ```text
//! S_ii = n_i / (n_i + k)      S_ij ∝ weight_ij · n_j / (n_j + k)      Σ_j S_ij = 1      k = borrowing_prior
//! ```
//!
//! The items `j` of a row are its sources. An item with no rated relation is its own only source.

use crate::catalog::Item;
use crate::model::Params;

/// An item that is this much its own is taken to be wholly so.
const INDEPENDENT: f32 = 0.9;

#[derive(Default)]
pub struct Borrowing {
    borrowers: Vec<u32>,
    /// Where each item's sources start, and where the next would. Empty if nothing borrows.
    starts: Vec<u32>,
    sources: Vec<(u32, f32)>,
}

impl Borrowing {
    #[inline(never)]
    pub fn of(items: &[Item], raters: &[u32], params: &Params) -> Self {
        if items.iter().all(|item| item.related.is_empty()) {
            return Self::default();
        }
        let own = |item: u32| raters[item as usize] as f32 / (raters[item as usize] as f32 + params.borrowing_prior);
        let mut borrowing = Self { starts: vec![0], ..Self::default() };
        for (at, item) in (0..).zip(items) {
            let weighed = item.related.iter().map(|other| (other.item, f32::from(other.weight) * own(other.item)));
            let total: f32 = weighed.clone().map(|(_, weight)| weight).sum();
            if total > 0.0 && own(at) < INDEPENDENT {
                let borrowed = weighed.map(|(other, weight)| (other, weight / total * (1.0 - own(at))));
                borrowing.sources.extend(borrowed.chain([(at, own(at))]).filter(|&(_, share)| share > 0.0));
                borrowing.borrowers.push(at);
            }
            borrowing.starts.push(borrowing.sources.len() as u32);
        }
        borrowing
    }

    /// The items that have a source other than themselves, rising.
    pub fn borrowers(&self) -> &[u32] {
        &self.borrowers
    }

    /// `item`'s row of `S`.
    #[inline]
    pub fn sources(&self, item: u32) -> impl Iterator<Item = (u32, f32)> + Clone {
        let borrowed = self.borrowed(item);
        borrowed.iter().copied().chain(borrowed.is_empty().then_some((item, 1.0)))
    }

    /// The product of a borrower's row of `S` with a value for each item.
    #[inline]
    pub fn blend(&self, borrower: u32, values: &[f32]) -> f32 {
        self.borrowed(borrower).iter().map(|&(source, share)| share * values[source as usize]).sum()
    }

    /// `S` times a value for each item.
    #[inline(never)]
    pub fn spread(&self, values: &mut [f32]) {
        let blends: Vec<f32> = self.borrowers.iter().map(|&item| self.blend(item, values)).collect();
        self.borrowers.iter().zip(blends).for_each(|(&item, blend)| values[item as usize] = blend);
    }

    #[inline]
    fn borrowed(&self, item: u32) -> &[(u32, f32)] {
        match self.starts.get(item as usize..item as usize + 2) {
            Some(&[start, end]) => &self.sources[start as usize..end as usize],
            _ => &[],
        }
    }
}
