use std::hint::black_box;
use std::sync::Arc;

use super::{Means, mean_and_deviation};
use crate::ratings::Rated;

/// What the similarities need to know of a member's whole history.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub count: f64,
    pub deviation: f64,
    /// The sum of (rating - member's mean) times the filling mean.
    pub lean: f64,
    /// With `offset` for a rating less the filling mean: the sums of offset, of offset times mean, and of offset squared.
    #[cfg(feature = "study")]
    pub offsets: [f64; 3],
}

/// Users who advise each other, with their ratings by item. Members are known by *slot*: their place in the group.
///
/// Weights are worked out for each query from the raters of its items, so no matrix of them is ever stored.
#[derive(Clone, Debug)]
pub struct Group {
    pub(super) means: Arc<Means>,
    pub(super) fill: Arc<Means>,
    pub(super) averages: Vec<f64>,
    pub(super) summaries: Vec<Summary>,
    starts: Vec<usize>,
    slots: Vec<u32>,
    values: Vec<f64>,
}

impl Group {
    /// The group of `rows`, which fills gaps from its own item means.
    pub fn new(rows: &[&[Rated]]) -> Self {
        let means = Arc::new(Means::of(rows));
        Self::filled_from(rows, means.clone(), means)
    }

    /// The group of `rows`, whose item means are `means`. It fills gaps from `fill`, the means of a set that holds it.
    pub fn filled_from(rows: &[&[Rated]], means: Arc<Means>, fill: Arc<Means>) -> Self {
        let mut starts = vec![0];
        for total in means.totals() {
            starts.push(starts[starts.len() - 1] + total.count as usize);
        }
        let size = starts[starts.len() - 1];
        let (mut slots, mut values) = (vec![0; size], vec![0.0; size]);
        let (mut averages, mut summaries) = (Vec::new(), Vec::new());
        let (mut next, fillings) = (means.by_item(&starts), fill.by_item(fill.values()));
        for (slot, row) in (0..).zip(rows) {
            let (average, deviation) = mean_and_deviation(row);
            let mut summary = Summary { count: row.len() as f64, deviation, ..Summary::default() };
            for &Rated { item, value } in *row {
                let at = &mut next[item as usize];
                (slots[*at], values[*at]) = (slot, value);
                *at += 1;
                let mean = fillings[item as usize];
                summary.lean += (value - average) * mean;
                #[cfg(feature = "study")]
                for (sum, factor) in summary.offsets.iter_mut().zip([1.0, mean, value - mean]) {
                    *sum += factor * (value - mean);
                }
            }
            averages.push(average);
            summaries.push(summary);
        }
        Self { means, fill, averages, summaries, starts, slots, values }
    }

    /// The number of members.
    pub fn size(&self) -> usize {
        self.averages.len()
    }

    /// The members' item means.
    pub fn means(&self) -> &Means {
        &self.means
    }

    /// The slot and the rating of each member who rated `item`.
    #[inline]
    pub fn raters(&self, item: u32) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone + '_ {
        let span = self.means.place(item).map_or(0..0, |place| self.starts[place]..self.starts[place + 1]);
        self.slots[span.clone()].iter().zip(&self.values[span]).map(|(&slot, &value)| (slot as usize, value))
    }

    /// Touches what a visitor's query starts with, so that those cache misses overlap. It changes no answer.
    pub(crate) fn fetch(&self, ratings: &[Rated], items: &[u32]) {
        const AHEAD: usize = 32;
        for item in ratings.iter().map(|rated| rated.item).take(AHEAD).chain(items.iter().copied().take(AHEAD)) {
            black_box(self.raters(item).next());
        }
    }

    /// For each member, sums over the items that they share with `ratings`. `terms` gets each of `ratings` and gives
    /// what to add for a member's slot and rating.
    #[inline]
    pub(crate) fn over_shared<const N: usize, T: Fn(usize, f64) -> [f64; N]>(
        &self,
        ratings: &[Rated],
        mut terms: impl FnMut(Rated) -> T,
    ) -> Vec<[f64; N]> {
        let mut sums = vec![[0.0; N]; self.size()];
        for &rated in ratings {
            let terms = terms(rated);
            for (slot, value) in self.raters(rated.item) {
                let (sums, terms) = (&mut sums[slot], terms(slot, value));
                *sums = std::array::from_fn(|at| sums[at] + terms[at]);
            }
        }
        sums
    }
}
