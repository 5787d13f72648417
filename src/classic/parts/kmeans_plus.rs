use super::{Means, TINY, dot, first_highest, map, ratio, scatter};
use crate::ratings::Rated;

/// A pass in which every centre moves less than this is the last.
const MIN_CHANGE: f64 = 1e-4;

/// What the first seed is farthest from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstSeed {
    /// The item means, as the rule in the thesis's 3.3.3.3 has it.
    Centroid,
    /// The origin, as its Example 6 has it.
    Origin,
}

/// KMeans+ (thesis 3.3.3): k-means of filled vectors, from far-apart seeds, by correlation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KMeansPlus {
    /// The most passes, t. Averaging does not optimise correlation, so without it a run might never end.
    pub passes: usize,
    /// Where seeding starts.
    pub first_seed: FirstSeed,
}

impl Default for KMeansPlus {
    fn default() -> Self {
        Self { passes: 20, first_seed: FirstSeed::Centroid }
    }
}

/// A centre, kept so that a filled vector's correlation with it, times the vector's spread, is one sparse product.
#[derive(Clone, Debug)]
pub(crate) struct Bearing {
    direction: Vec<f64>,
    base: f64,
}

impl Bearing {
    /// The centre of `size` filled vectors whose offsets from `means` add up to `sums`.
    pub fn towards(means: &Means, sums: &[f64], size: usize) -> Self {
        let share = 1.0 / size as f64;
        let mut direction: Vec<f64> = means.values().iter().zip(sums).map(|(mean, sum)| mean + sum * share).collect();
        let count = direction.len() as f64;
        let (sum, squares) = direction.iter().fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
        let length = scatter(count, sum, squares).sqrt();
        let (middle, shrink) = (sum / count, if length > 0.0 { 1.0 / length } else { 0.0 });
        direction.iter_mut().for_each(|value| *value = (*value - middle) * shrink);
        Self { base: direction.iter().zip(means.values()).map(|(x, mean)| x * mean).sum(), direction }
    }

    /// The centre of a part of the set whose means are `whole`: `size` users whose own means are `part`.
    pub fn of_part(whole: &Means, part: &Means, size: usize) -> Self {
        let (mut sums, places) = (vec![0.0; whole.values().len()], whole.places());
        for total in part.totals() {
            let place = places[total.item as usize] as usize;
            sums[place] = total.sum - f64::from(total.count) * whole.values()[place];
        }
        Self::towards(whole, &sums, size)
    }

    /// What measures how much better a vector correlates with this centre than with `other`, in one product.
    pub fn over(mut self, other: &Self) -> Self {
        self.direction.iter_mut().zip(&other.direction).for_each(|(own, other)| *own -= other);
        self.base -= other.base;
        self
    }

    /// The correlation of the filled vector that has these `offsets` and this `spread`.
    pub fn correlation(&self, offsets: &[Rated], spread: f64) -> f64 {
        ratio(self.base + dot(offsets, &self.direction), spread)
    }
}

impl KMeansPlus {
    /// The places in `rows` of up to `count` seeds; `None` if all the filled vectors are equal.
    pub fn seeds(&self, rows: &[&[Rated]], count: usize) -> Option<Vec<usize>> {
        let means = Means::of(rows);
        self.seeds_among(&means, &means.offsets_of(rows), count)
    }

    fn seeds_among(&self, means: &Means, points: &[Vec<Rated>], count: usize) -> Option<Vec<usize>> {
        let squares = map(points.len(), 256, |at| points[at].iter().map(|offset| offset.value.powi(2)).sum::<f64>());
        if squares.iter().all(|&square| square <= TINY * TINY * means.moments()[2]) {
            return None;
        }
        let from_start = points.iter().zip(&squares).map(|(point, square)| match self.first_seed {
            FirstSeed::Centroid => *square,
            FirstSeed::Origin => square + 2.0 * dot(point, means.values()),
        });
        let (mut seeds, mut distances) = (vec![first_highest(from_start)], vec![0.0; points.len()]);
        while seeds.len() < count.min(points.len()) {
            let (last, mut dense) = (seeds[seeds.len() - 1], vec![0.0; means.values().len()]);
            add(&mut dense, &points[last], 1.0);
            distances = map(points.len(), 256, |at| {
                distances[at] + (squares[at] + squares[last] - 2.0 * dot(&points[at], &dense)).max(0.0).sqrt()
            });
            distances[last] = f64::NEG_INFINITY;
            seeds.push(first_highest(distances.iter().copied()));
        }
        Some(seeds)
    }

    /// Each row's cluster, out of `count` or as many as there are rows. No cluster is empty. `None` if all the filled
    /// vectors are equal.
    pub fn cluster(&self, rows: &[&[Rated]], count: usize) -> Option<Vec<usize>> {
        let means = Means::of(rows);
        let points = means.offsets_of(rows);
        let seeds = self.seeds_among(&means, &points, count)?;
        let spreads = map(points.len(), 256, |at| means.spread(&points[at]));
        let mut centres = vec![(vec![0.0; means.values().len()], 0); seeds.len()];
        let mut homes = vec![usize::MAX; points.len()];
        let rehome = |centres: &mut [(Vec<f64>, usize)], at: usize, from: usize, to: usize| {
            if let Some((sums, size)) = centres.get_mut(from) {
                add(sums, &points[at], -1.0);
                *size -= 1;
            }
            add(&mut centres[to].0, &points[at], 1.0);
            centres[to].1 += 1;
        };
        for (cluster, &seed) in seeds.iter().enumerate() {
            rehome(&mut centres, seed, usize::MAX, cluster);
            homes[seed] = cluster;
        }
        for _ in 0..self.passes.max(1) {
            let bearings: Vec<_> = centres.iter().map(|(sums, size)| Bearing::towards(&means, sums, *size)).collect();
            let (chosen, before) = (assign(&bearings, &points, &spreads), centres.clone());
            for at in (0..points.len()).filter(|&at| chosen[at] != homes[at]) {
                rehome(&mut centres, at, homes[at], chosen[at]);
            }
            homes = chosen;
            // A pass in which nobody moved leaves every centre still, too.
            if centres.iter().zip(&before).all(|(now, before)| shift(now, before) < MIN_CHANGE) {
                break;
            }
        }
        Some(homes)
    }
}

/// Each point's best centre. An empty cluster takes the worst fitting point of a cluster that can spare one.
fn assign(bearings: &[Bearing], points: &[Vec<Rated>], spreads: &[f64]) -> Vec<usize> {
    let leads: Vec<_> = bearings[1..].iter().map(|bearing| bearing.clone().over(&bearings[0])).collect();
    let mut homes = map(points.len(), 256, |at| {
        first_highest([0.0].into_iter().chain(leads.iter().map(|lead| lead.correlation(&points[at], spreads[at]))))
    });
    let mut sizes = vec![0; bearings.len()];
    homes.iter().for_each(|&home| sizes[home] += 1);
    while let Some(empty) = sizes.iter().position(|&size| size == 0) {
        let misfit = first_highest(homes.iter().enumerate().map(|(at, &home)| match sizes[home] {
            1 => f64::NEG_INFINITY,
            _ => -bearings[home].correlation(&points[at], spreads[at]),
        }));
        sizes[homes[misfit]] -= 1;
        (homes[misfit], sizes[empty]) = (empty, 1);
    }
    homes
}

/// The distance between two centres, each given as its members' sum and their number.
fn shift((now, size): &(Vec<f64>, usize), (before, old_size): &(Vec<f64>, usize)) -> f64 {
    let (share, old_share) = (1.0 / *size as f64, 1.0 / *old_size as f64);
    now.iter().zip(before).map(|(now, before)| (now * share - before * old_share).powi(2)).sum::<f64>().sqrt()
}

/// Adds `times` a sparse vector to a dense one.
pub(crate) fn add(dense: &mut [f64], sparse: &[Rated], times: f64) {
    for cell in sparse {
        dense[cell.item as usize] += times * cell.value;
    }
}
