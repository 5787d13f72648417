//! Each user as a short vector, near to those of users who rate the same things in the same way.

use std::array::from_fn;

use rand::RngExt;
use rand::rngs::StdRng;
use wide::f32x8;

use crate::ratings::{Matrix, Row, moments};

const LANES: usize = 8;
const BLOCKS: usize = 5;
const DIMENSIONS: usize = BLOCKS * LANES;
/// Rounds of subspace iteration. The directions need not be exact.
const ROUNDS: usize = 3;
/// The most rated items, which are all that tastes are drawn from.
const ITEMS: usize = 16_384;
/// How much more an item counts when its rating is a standard deviation higher.
const LIKING: f32 = 0.5;
/// A history is divided by this power of its length, so that long ones do not decide everything.
const DAMPING: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub(super) struct Taste([f32x8; BLOCKS]);

impl Taste {
    #[inline]
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other * weight);
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).fold(f32x8::ZERO, |sum, (&own, other)| sum + own * other).reduce_add()
    }

    #[inline]
    pub fn minus(mut self, other: &Self) -> Self {
        self.add(other, -1.0);
        self
    }

    /// The square of the distance.
    #[inline]
    pub fn distance(&self, other: &Self) -> f32 {
        let difference = self.minus(other);
        difference.dot(&difference)
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|block| block * factor))
    }

    pub fn mean<'a>(tastes: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let (mut mean, weight) = (Self::default(), 1.0 / tastes.len() as f32);
        tastes.for_each(|taste| mean.add(taste, weight));
        mean
    }

    fn get(&self, dimension: usize) -> f32 {
        self.0[dimension / LANES].as_array()[dimension % LANES]
    }

    fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        Self(from_fn(|block| from_fn::<f32, LANES, _>(|lane| value(block * LANES + lane)).into()))
    }
}

/// The rows, projected on the directions in which the matrix varies most.
pub(super) fn of(rows: &[Row], matrix: &Matrix, random: &mut StdRng) -> Vec<Taste> {
    let strengths: Vec<f32> =
        standard_levels(rows, matrix).iter().map(|level| (1.0 + LIKING * level).max(0.0)).collect();
    let project = |row: &Row, basis: &[Taste]| {
        let mut taste = Taste::default();
        row.head(ITEMS).cells().for_each(|(item, level)| taste.add(&basis[item], strengths[level]));
        taste.scaled((row.len() as f32).powf(-DAMPING))
    };
    let width = matrix.item_count().min(ITEMS);
    let mut basis: Vec<Taste> = (0..width).map(|_| Taste::from_fn(|_| random.random::<f32>() - 0.5)).collect();
    for _ in 0..ROUNDS {
        let mut next = vec![Taste::default(); width];
        for row in rows {
            let taste = project(row, &basis).scaled((row.len() as f32).powf(-DAMPING));
            row.head(ITEMS).cells().for_each(|(item, level)| next[item].add(&taste, strengths[level]));
        }
        basis = orthonormal(next);
    }
    rows.iter().map(|row| project(row, &basis)).collect()
}

/// For each level, how many standard deviations its rating is above the mean.
fn standard_levels(rows: &[Row], matrix: &Matrix) -> Vec<f32> {
    let (mean, deviation) = moments(rows.iter().copied(), matrix.values());
    matrix.values().iter().map(|value| ((value - mean) / deviation).clamp(-4.0, 4.0) as f32).collect()
}

/// Gram-Schmidt on the columns. One that the earlier ones already span becomes zero.
fn orthonormal(mut rows: Vec<Taste>) -> Vec<Taste> {
    let mut longest = 0.0_f32;
    for column in 0..DIMENSIONS {
        let mut overlaps = Taste::default();
        rows.iter().for_each(|row| overlaps.add(row, row.get(column)));
        let square = overlaps.get(column);
        longest = longest.max(square);
        let is_spent = square <= longest * 1e-10;
        let change = Taste::from_fn(|other| match other.cmp(&column) {
            std::cmp::Ordering::Equal if is_spent => 1.0,
            std::cmp::Ordering::Greater if !is_spent => overlaps.get(other) / square,
            _ => 0.0,
        });
        let scale = Taste::from_fn(|other| if other == column && !is_spent { square.sqrt().recip() } else { 1.0 });
        for row in &mut rows {
            row.add(&change, -row.get(column));
            row.0.iter_mut().zip(scale.0).for_each(|(own, scale)| *own *= scale);
        }
    }
    rows
}
