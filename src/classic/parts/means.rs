use super::{inner, scatter, sum_over};
use crate::ratings::Rated;

/// One item's ratings within a set of users.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    pub item: u32,
    pub count: u32,
    pub sum: f64,
}

/// The item means of a set of users: the thesis's default vector, rating centroid and PopAvg.
///
/// Only the items that someone in the set rated take room. They have *places*, in order of item, and a user's *filled
/// vector* has their rating or else the mean at each place.
#[derive(Clone, Debug)]
pub struct Means {
    /// For each 64 items, which of them have a place, and how many places come before.
    index: Vec<(u64, u32)>,
    /// The items before the first that has no place. The most rated come first, so most ratings are of these.
    pub(super) unbroken: usize,
    totals: Vec<Total>,
    values: Vec<f64>,
    sum: f64,
    squares: f64,
}

impl Means {
    /// The means of `rows`.
    pub fn of(rows: &[&[Rated]]) -> Self {
        Self::from_dense(Vec::new()).changed(rows, 1)
    }

    /// The means after the users with `rows` have joined (`sign` 1) or left (-1).
    pub(crate) fn changed(&self, rows: &[&[Rated]], sign: i32) -> Self {
        let mut dense = self.by_item(&self.totals);
        for row in rows {
            dense.resize(row.last().map_or(0, |rated| rated.item as usize + 1).max(dense.len()), Total::default());
            for rated in *row {
                let total = &mut dense[rated.item as usize];
                total.count = total.count.wrapping_add_signed(sign);
                total.sum += f64::from(sign) * rated.value;
            }
        }
        Self::from_dense(dense)
    }

    fn from_dense(dense: Vec<Total>) -> Self {
        let (mut index, mut totals) = (Vec::new(), Vec::with_capacity(dense.len()));
        for (first, chunk) in (0..).step_by(64).zip(dense.chunks(64)) {
            let (mut bits, before) = (0, totals.len() as u32);
            for (bit, total) in (0..).zip(chunk).filter(|(_, total)| total.count > 0) {
                bits |= 1 << bit;
                totals.push(Total { item: first + bit, ..*total });
            }
            index.push((bits, before));
        }
        totals.shrink_to_fit();
        let values: Vec<f64> = totals.iter().map(|total| total.sum / f64::from(total.count)).collect();
        let (sum, squares) = (sum_over(&values, &values, |mean, _| mean), inner(&values, &values));
        let unbroken = (0..).zip(&totals).take_while(|(place, total)| *place == total.item).count();
        Self { index, unbroken, totals, values, sum, squares }
    }

    /// The mean rating of `item`, if anyone in the set rated it.
    pub fn get(&self, item: u32) -> Option<f64> {
        self.place(item).map(|place| self.values[place])
    }

    #[inline]
    pub(crate) fn place(&self, item: u32) -> Option<usize> {
        if (item as usize) < self.unbroken {
            return Some(item as usize);
        }
        let &(bits, before) = self.index.get(item as usize / 64)?;
        let bit = 1 << (item % 64);
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }

    /// Something that there is one of at each place, as a table by item: quicker than [`Self::place`] for many ratings.
    pub(crate) fn by_item<T: Copy + Default>(&self, by_place: &[T]) -> Vec<T> {
        let mut table = vec![T::default(); self.index.len() * 64];
        self.totals.iter().zip(by_place).for_each(|(total, &value)| table[total.item as usize] = value);
        table
    }

    /// The count and sum at each place.
    pub(crate) fn totals(&self) -> &[Total] {
        &self.totals
    }

    /// The mean at each place.
    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    /// The number of means, their sum, and the sum of their squares.
    pub(crate) fn moments(&self) -> [f64; 3] {
        [self.values.len() as f64, self.sum, self.squares]
    }

    /// A filled vector as its sparse difference from the means, by place. Items without a place are passed over.
    pub(crate) fn offsets<'a>(&'a self, ratings: &'a [Rated]) -> impl Iterator<Item = Rated> + 'a {
        let offset = |place: usize, value| Rated { item: place as u32, value: value - self.values[place] };
        ratings.iter().filter_map(move |rated| Some(offset(self.place(rated.item)?, rated.value)))
    }

    /// [`Self::offsets`] for each of `rows`.
    #[cfg(feature = "study")]
    pub(crate) fn offsets_of(&self, rows: &[&[Rated]]) -> Vec<Vec<Rated>> {
        super::map(rows.len(), 128, |user| self.offsets(rows[user]).collect())
    }

    /// The length of a filled vector about its own mean: the denominator of its correlations.
    pub(crate) fn spread(&self, ratings: &[Rated]) -> f64 {
        let (mut sum, mut squares) = (self.sum, self.squares);
        for offset in self.offsets(ratings) {
            sum += offset.value;
            squares += offset.value * (offset.value + 2.0 * self.values[offset.item as usize]);
        }
        scatter(self.values.len() as f64, sum, squares).sqrt()
    }
}
