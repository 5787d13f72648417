//! Cold start: an item with few ratings is a weighted mean of itself and the rated items that it is related to.
//!
//! ```text
//! S_ii = n_i / (n_i + k)      S_ij ∝ weight_ij · n_j / (n_j + k)      Σ_j S_ij = 1      k = borrowing_prior
//! ```
//!
//! The items `j` of a row are its sources. An item with no rated relation is its own only source.

use std::ops::Range;

use wide::f32x4;

use crate::catalog::Item;
use crate::model::Params;
use crate::order::order_by;

/// An item that is this much its own is taken to be wholly so.
const INDEPENDENT: f32 = 0.9;

#[derive(Default)]
pub struct Borrowing {
    borrowers: Vec<u32>,
    /// Where each item's sources start, and where the next would. Empty if nothing borrows.
    starts: Vec<u32>,
    sources: Vec<(u32, f32)>,
    /// The same rows in sliced ELLPACK form, for multiplying four at a time.
    quartets: Vec<Quartet>,
    columns: Vec<([u32; 4], f32x4)>,
}

struct Quartet {
    items: [u32; 4],
    columns: Range<usize>,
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
        borrowing.sliced()
    }

    #[inline(never)]
    fn sliced(mut self) -> Self {
        let by_length = order_by(self.borrowers.iter().map(|&item| self.borrowed(item).len() as u32));
        for places in by_length.chunks(4) {
            let items = [0, 1, 2, 3].map(|lane| self.borrowers[places[lane.min(places.len() - 1)] as usize]);
            let start = self.columns.len();
            for at in 0..self.borrowed(items[3]).len() {
                let entries = items.map(|item| self.borrowed(item).get(at).copied().unwrap_or_default());
                self.columns.push((entries.map(|entry| entry.0), entries.map(|entry| entry.1).into()));
            }
            self.quartets.push(Quartet { items, columns: start..self.columns.len() });
        }
        self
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
        let own = values.to_vec();
        for Quartet { items, columns } in &self.quartets {
            let mut sums = f32x4::ZERO;
            for (sources, shares) in &self.columns[columns.clone()] {
                sums += *shares * f32x4::from(sources.map(|source| own[source as usize]));
            }
            items.iter().zip(sums.to_array()).for_each(|(&item, sum)| values[item as usize] = sum);
        }
    }

    #[inline]
    fn borrowed(&self, item: u32) -> &[(u32, f32)] {
        match self.starts.get(item as usize..item as usize + 2) {
            Some(&[start, end]) => &self.sources[start as usize..end as usize],
            _ => &[],
        }
    }
}
