use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::{add, dot, first_highest, inner};
use crate::ratings::Rated;

/// Room for rounding, so that a bound never rules out a centre that is as near as the nearest.
const SLACK: f64 = 1e-6;

/// K-means of sparse points by Euclidean distance, from random seeds (thesis 3.3.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KMeans {
    /// The most passes.
    pub passes: usize,
    /// Picks the seeds.
    pub seed: u64,
    /// Takes the lecture's two short cuts, which leave the clusters as they are: a centre is updated from the points
    /// that came and went, and a distance is skipped while bounds show that it cannot be the least.
    pub is_bounded: bool,
}

/// What [`KMeans`] found.
#[derive(Clone, Debug)]
pub struct Clustering {
    /// Each point's cluster. A cluster may be empty.
    pub homes: Vec<usize>,
    /// How many distances from a point to a centre were computed.
    pub distances: usize,
    centres: Vec<Centre>,
}

#[derive(Clone, Debug)]
struct Centre {
    values: Vec<f64>,
    square: f64,
}

/// A point's cluster, an overestimate of its distance to that centre, and an underestimate for each centre.
///
/// The lecture keeps one such pair of bounds for a whole cluster. Ratings have too many dimensions for that: a
/// cluster's radius always reaches past the others' centres. So each point keeps its own.
struct Bounds {
    square: f64,
    home: usize,
    radius: f64,
    least: Vec<f64>,
}

impl Centre {
    fn new(sums: &[f64], size: usize) -> Self {
        let values: Vec<f64> = sums.iter().map(|sum| sum / size as f64).collect();
        Self { square: inner(&values, &values), values }
    }

    /// The squared distance to `point`, less the point's own square.
    fn gap(&self, point: &[Rated]) -> f64 {
        self.square - 2.0 * dot(point, &self.values)
    }
}

impl Clustering {
    /// The number of clusters.
    pub fn count(&self) -> usize {
        self.centres.len()
    }

    /// The cluster with members whose centre is nearest to `point`.
    pub fn nearest(&self, point: &[Rated]) -> usize {
        first_highest(self.centres.iter().map(|centre| -centre.gap(point)))
    }
}

impl Default for KMeans {
    fn default() -> Self {
        Self { passes: 100, seed: 1, is_bounded: true }
    }
}

impl KMeans {
    /// `points`, whose indexes are under `width`, in `count` clusters or as many as there are points.
    pub fn cluster(&self, points: &[Vec<Rated>], width: usize, count: usize) -> Clustering {
        let count = count.min(points.len());
        let seeds = rand::seq::index::sample(&mut Pcg64::seed_from_u64(self.seed), points.len(), count);
        let seeded = |seed: usize| {
            let mut dense = vec![0.0; width];
            add(&mut dense, &points[seed], 1.0);
            Centre::new(&dense, 1)
        };
        let mut centres: Vec<Centre> = seeds.into_iter().map(seeded).collect();
        let unbounded = |point: &Vec<Rated>| {
            let square = point.iter().map(|cell| cell.value.powi(2)).sum();
            Bounds { square, home: 0, radius: f64::INFINITY, least: vec![0.0; count] }
        };
        let mut bounds: Vec<Bounds> = points.iter().map(unbounded).collect();
        let (mut homes, mut sums) = (vec![usize::MAX; points.len()], vec![(vec![0.0; width], 0); count]);
        let (mut shifts, mut distances) = (vec![0.0; count], 0);
        for _ in 0..self.passes.max(1) {
            let pairs = bounds.par_iter_mut().zip(points).with_min_len(128);
            distances += pairs.map(|(bounds, point)| self.assign(bounds, point, &centres, &shifts)).sum::<usize>();
            if bounds.iter().zip(&homes).all(|(bounds, &home)| bounds.home == home) {
                break;
            }
            if !self.is_bounded {
                homes.fill(usize::MAX);
                sums.fill((vec![0.0; width], 0));
            }
            for ((bounds, home), point) in bounds.iter().zip(&mut homes).zip(points) {
                if bounds.home != *home {
                    if let Some((sum, size)) = sums.get_mut(*home) {
                        add(sum, point, -1.0);
                        *size -= 1;
                    }
                    *home = bounds.home;
                    add(&mut sums[*home].0, point, 1.0);
                    sums[*home].1 += 1;
                }
            }
            shifts =
                centres.par_iter_mut().zip(&sums).map(|(centre, (sum, size))| recentre(centre, sum, *size)).collect();
        }
        for (centre, _) in centres.iter_mut().zip(&sums).filter(|(_, (_, size))| *size == 0) {
            centre.square = f64::INFINITY;
        }
        Clustering { homes, distances, centres }
    }

    /// Finds a point's nearest centre, after the centres moved by `shifts`. Gives the number of distances computed.
    fn assign(&self, bounds: &mut Bounds, point: &[Rated], centres: &[Centre], shifts: &[f64]) -> usize {
        let Bounds { square, home, radius, least } = bounds;
        if !self.is_bounded {
            *home = first_highest(centres.iter().map(|centre| -centre.gap(point)));
            return centres.len();
        }
        *radius += shifts[*home];
        least.iter_mut().zip(shifts).for_each(|(least, shift)| *least -= shift);
        let is_out_of_reach = |least: f64, radius: f64| least > radius + SLACK * (1.0 + radius);
        if least.iter().enumerate().all(|(other, &least)| other == *home || is_out_of_reach(least, *radius)) {
            return 0;
        }
        let distance = |gap: f64| (*square + gap).max(0.0).sqrt();
        let (own, mut computed) = (centres[*home].gap(point), 0);
        *radius = distance(own);
        let nearest = first_highest(centres.iter().zip(least.iter_mut()).enumerate().map(|(at, (centre, least))| {
            if at != *home && is_out_of_reach(*least, *radius) {
                return f64::NEG_INFINITY;
            }
            let gap = if at == *home { own } else { centre.gap(point) };
            (*least, computed) = (distance(gap), computed + 1);
            -gap
        }));
        (*home, *radius) = (nearest, least[nearest]);
        computed
    }
}

/// Moves a centre to the mean of its points, if it has any, and gives how far it went.
fn recentre(centre: &mut Centre, sums: &[f64], size: usize) -> f64 {
    if size == 0 {
        return 0.0;
    }
    let before = std::mem::replace(centre, Centre::new(sums, size));
    centre.values.iter().zip(before.values).map(|(now, before)| (now - before).powi(2)).sum::<f64>().sqrt()
}
