use std::sync::Arc;

use super::{Means, TINY, inner, map, scatter, sum_over};
use crate::ratings::Rated;

/// Some of a set's filled vectors, added up. Each is the set's means plus a sparse offset, so only offsets are summed.
#[derive(Clone, Debug)]
pub(crate) struct Centre {
    /// By place in the set's means.
    sums: Vec<f64>,
    size: usize,
}

impl Centre {
    /// The centre of `size` vectors whose offsets cancel out: of nobody, or of the whole set.
    pub fn at(means: &Means, size: usize) -> Self {
        Self { sums: vec![0.0; means.values().len()], size }
    }

    /// The centre of `size` users whose own means are `part`, within the set whose means are `whole`.
    pub fn of_part(whole: &Means, part: &Means, size: usize) -> Self {
        let mut centre = Self::at(whole, size);
        for (place, total) in part.totals().iter().filter_map(|total| Some((whole.place(total.item)?, total))) {
            centre.sums[place] = total.sum - f64::from(total.count) * whole.values()[place];
        }
        centre
    }

    /// Counts a user in (`sign` 1) or out (-1).
    pub fn count(&mut self, means: &Means, ratings: &[Rated], sign: i8) {
        means.offsets(ratings).for_each(|offset| self.sums[offset.item as usize] += f64::from(sign) * offset.value);
        self.size = self.size.wrapping_add_signed(sign.into());
    }

    /// The summed offsets.
    pub fn sums(&self) -> &[f64] {
        &self.sums
    }

    /// The Euclidean distance to `other`.
    pub fn distance(&self, other: &Self) -> f64 {
        let (share, other_share) = (1.0 / self.size as f64, 1.0 / other.size as f64);
        sum_over(&self.sums, &other.sums, |own, other| (own * share - other * other_share).powi(2)).sqrt()
    }

    /// The centre less its own mean and scaled to length one, or zeros if it is constant.
    fn direction(&self, means: &Means) -> Vec<f64> {
        let share = 1.0 / self.size as f64;
        let mut values: Vec<f64> =
            means.values().iter().zip(&self.sums).map(|(mean, sum)| mean + sum * share).collect();
        let (count, sum) = (values.len() as f64, sum_over(&values, &values, |value, _| value));
        let length = scatter(count, sum, inner(&values, &values)).sqrt();
        let (middle, shrink) = (sum / count, if length > 0.0 { 1.0 / length } else { 0.0 });
        values.iter_mut().for_each(|value| *value = (*value - middle) * shrink);
        values
    }
}

/// A dense vector, kept so that its product with any filled vector of a set costs only that user's ratings.
#[derive(Clone, Debug)]
pub(crate) struct Bearing {
    /// By place: the set's mean, and the vector's value.
    terms: Arc<[[f64; 2]]>,
    /// A copy of [`Means::unbroken`], which spares most products a look at the means.
    unbroken: usize,
    /// The product with the means themselves.
    base: f64,
    /// A smaller product is rounding, and counts as zero.
    noise: f64,
}

impl Bearing {
    /// The bearing of `values`, by place in `means`.
    pub fn new(means: &Means, values: &[f64]) -> Self {
        let terms = means.values().iter().zip(values).map(|(&mean, &value)| [mean, value]).collect();
        let noise = TINY * (means.moments()[2] * inner(values, values).max(1.0)).sqrt();
        Self { terms, unbroken: means.unbroken, base: inner(means.values(), values), noise }
    }

    /// Its product with a vector is the vector's correlation with `centre`, less that with `rival`, times the vector's
    /// own spread. So one product settles which of the two a user belongs with.
    pub fn towards(means: &Means, centre: &Centre, rival: Option<&Centre>) -> Self {
        let mut values = centre.direction(means);
        if let Some(rival) = rival {
            values.iter_mut().zip(rival.direction(means)).for_each(|(own, other)| *own -= other);
        }
        Self::new(means, &values)
    }

    /// The product with the filled vector of `ratings`. Items that the set has not rated are passed over.
    pub fn product(&self, means: &Means, ratings: &[Rated]) -> f64 {
        let place = |item: u32| if (item as usize) < self.unbroken { Some(item as usize) } else { means.place(item) };
        let term = |rated: &Rated| place(rated.item).map_or(0.0, |place| term(self.terms[place], rated));
        self.total(ratings.iter().map(term).sum())
    }

    /// [`Self::product`] for each of the set's own users.
    pub fn products(&self, means: &Means, rows: &[&[Rated]]) -> Vec<f64> {
        let by_item = means.by_item(&self.terms);
        let of_row = |row: &[Rated]| sum_over(row, row, |rated, _| term(by_item[rated.item as usize], &rated));
        map(rows.len(), 128, |at| self.total(of_row(rows[at])))
    }

    fn total(&self, of_offsets: f64) -> f64 {
        let total = self.base + of_offsets;
        if total.abs() > self.noise { total } else { 0.0 }
    }
}

fn term([mean, value]: [f64; 2], rated: &Rated) -> f64 {
    (rated.value - mean) * value
}
