use super::scatter;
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
    totals: Vec<Total>,
    values: Vec<f64>,
    sum: f64,
    squares: f64,
}

impl Means {
    /// The means of `rows`.
    pub fn of(rows: &[&[Rated]]) -> Self {
        let width = rows.iter().filter_map(|row| row.last()).map(|rated| rated.item as usize + 1).max();
        let mut dense = vec![Total::default(); width.unwrap_or(0)];
        for row in rows {
            tally(&mut dense, row, 1);
        }
        Self::from_dense(dense)
    }

    /// The means after a user with `ratings` has joined (`sign` 1) or left (-1).
    pub(crate) fn changed(&self, ratings: &[Rated], sign: i32) -> Self {
        let width = ratings.last().map_or(0, |rated| rated.item as usize + 1).max(self.index.len() * 64);
        let mut dense = vec![Total::default(); width];
        for total in &self.totals {
            dense[total.item as usize] = *total;
        }
        tally(&mut dense, ratings, sign);
        Self::from_dense(dense)
    }

    fn from_dense(dense: Vec<Total>) -> Self {
        let (mut index, mut totals) = (Vec::new(), Vec::new());
        for (first, chunk) in (0..).step_by(64).zip(dense.chunks(64)) {
            let (mut bits, before) = (0, totals.len() as u32);
            for (bit, total) in (0..).zip(chunk).filter(|(_, total)| total.count > 0) {
                bits |= 1 << bit;
                totals.push(Total { item: first + bit, ..*total });
            }
            index.push((bits, before));
        }
        let values: Vec<f64> = totals.iter().map(|total| total.sum / f64::from(total.count)).collect();
        let (sum, squares) = (values.iter().sum(), values.iter().map(|mean| mean * mean).sum());
        Self { index, totals, values, sum, squares }
    }

    /// The mean rating of `item`, if anyone in the set rated it.
    pub fn get(&self, item: u32) -> Option<f64> {
        self.place(item).map(|place| self.values[place])
    }

    #[inline]
    pub(crate) fn place(&self, item: u32) -> Option<usize> {
        let &(bits, before) = self.index.get(item as usize / 64)?;
        let bit = 1 << (item % 64);
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }

    /// Each item's place, as a table that is quicker than [`Self::place`] for the set's own ratings.
    pub(crate) fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.index.len() * 64];
        for (place, total) in (0..).zip(&self.totals) {
            places[total.item as usize] = place;
        }
        places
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
        ratings.iter().filter_map(|rated| Some(self.offset(self.place(rated.item)? as u32, rated.value)))
    }

    /// [`Self::offsets`] for each of the set's own users.
    pub(crate) fn offsets_of(&self, rows: &[&[Rated]]) -> Vec<Vec<Rated>> {
        let places = self.places();
        let offset = |rated: &Rated| self.offset(places[rated.item as usize], rated.value);
        super::map(rows.len(), 256, |user| rows[user].iter().map(offset).collect())
    }

    fn offset(&self, place: u32, value: f64) -> Rated {
        Rated { item: place, value: value - self.values[place as usize] }
    }

    /// The length of a filled vector about its own mean: the denominator of its correlations.
    pub(crate) fn spread(&self, offsets: &[Rated]) -> f64 {
        let (mut sum, mut squares) = (self.sum, self.squares);
        for offset in offsets {
            sum += offset.value;
            squares += offset.value * (offset.value + 2.0 * self.values[offset.item as usize]);
        }
        scatter(self.values.len() as f64, sum, squares).sqrt()
    }
}

fn tally(dense: &mut [Total], ratings: &[Rated], sign: i32) {
    for rated in ratings {
        let total = &mut dense[rated.item as usize];
        total.count = total.count.wrapping_add_signed(sign);
        total.sum += f64::from(sign) * rated.value;
    }
}
