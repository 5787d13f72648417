use super::{Bearing, Centre, Means, TINY, first_highest, map, ratio, sum_over};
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
#[non_exhaustive]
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

impl KMeansPlus {
    /// The places in `rows`, whose item means are `means`, of up to `count` seeds. `None` if all the filled vectors are
    /// equal.
    pub fn seeds(&self, rows: &[&[Rated]], means: &Means, count: usize) -> Option<Vec<usize>> {
        let by_item = means.by_item(means.values());
        let square = |rated: Rated, _| (rated.value - by_item[rated.item as usize]).powi(2);
        let squares = map(rows.len(), 128, |at| sum_over(rows[at], rows[at], square));
        if squares.iter().all(|&square| square <= TINY * TINY * means.moments()[2]) {
            return None;
        }
        let mut seeds = vec![match self.first_seed {
            FirstSeed::Centroid => first_highest(squares.iter().copied()),
            FirstSeed::Origin => {
                let products = Bearing::new(means, means.values()).products(means, rows);
                first_highest(squares.iter().zip(products).map(|(square, product)| square + 2.0 * product))
            }
        }];
        let mut distances = vec![0.0; rows.len()];
        while seeds.len() < count.min(rows.len()) {
            let last = seeds[seeds.len() - 1];
            let products = Bearing::new(means, alone(means, rows[last]).sums()).products(means, rows);
            for ((distance, square), product) in distances.iter_mut().zip(&squares).zip(&products) {
                *distance += (square - squares[last] - 2.0 * (product - products[last])).max(0.0).sqrt();
            }
            distances[last] = f64::NEG_INFINITY;
            seeds.push(first_highest(distances.iter().copied()));
        }
        Some(seeds)
    }

    /// The cluster of each of `rows`, whose item means are `means`, out of `count` or as many as there are rows. No
    /// cluster is empty. `None` if all the filled vectors are equal.
    pub fn cluster(&self, rows: &[&[Rated]], means: &Means, count: usize) -> Option<Vec<usize>> {
        let mut centres: Vec<_> =
            self.seeds(rows, means, count)?.into_iter().map(|seed| alone(means, rows[seed])).collect();
        let mut homes = Vec::new();
        for _ in 0..self.passes.max(1) {
            let (chosen, sizes) = assign(means, &centres, rows);
            if chosen == homes {
                break;
            }
            let before = centres.clone();
            if homes.is_empty() {
                // Everyone's offsets cancel out, so with all in the largest cluster only the others need adding up.
                let largest = first_highest(sizes.iter().map(|&size| size as f64));
                centres.fill(Centre::at(means, 0));
                (centres[largest], homes) = (Centre::at(means, rows.len()), vec![largest; rows.len()]);
            }
            for at in (0..rows.len()).filter(|&at| chosen[at] != homes[at]) {
                centres[homes[at]].count(means, rows[at], -1);
                centres[chosen[at]].count(means, rows[at], 1);
            }
            homes = chosen;
            if centres.iter().zip(&before).all(|(now, before)| now.distance(before) < MIN_CHANGE) {
                break;
            }
        }
        Some(homes)
    }
}

fn alone(means: &Means, ratings: &[Rated]) -> Centre {
    let mut centre = Centre::at(means, 0);
    centre.count(means, ratings, 1);
    centre
}

/// Each row's best centre, and each centre's number of rows. An empty cluster takes the worst fitting row of a cluster
/// that can spare one.
fn assign(means: &Means, centres: &[Centre], rows: &[&[Rated]]) -> (Vec<usize>, Vec<usize>) {
    let (mut homes, mut leads) = (vec![0; rows.len()], vec![0.0; rows.len()]);
    for (cluster, centre) in centres.iter().enumerate().skip(1) {
        let products = Bearing::towards(means, centre, Some(&centres[0])).products(means, rows);
        for ((home, lead), product) in homes.iter_mut().zip(&mut leads).zip(products) {
            if product > *lead * (1.0 + TINY) {
                (*home, *lead) = (cluster, product);
            }
        }
    }
    let mut sizes = vec![0; centres.len()];
    homes.iter().for_each(|&home| sizes[home] += 1);
    if sizes.contains(&0) {
        let firsts = Bearing::towards(means, &centres[0], None).products(means, rows);
        let fits = map(rows.len(), 128, |at| ratio(firsts[at] + leads[at], means.spread(rows[at])));
        while let Some(empty) = sizes.iter().position(|&size| size == 0) {
            let spare = |(&home, fit): (&usize, &f64)| if sizes[home] > 1 { -fit } else { f64::NEG_INFINITY };
            let misfit = first_highest(homes.iter().zip(&fits).map(spare));
            sizes[homes[misfit]] -= 1;
            (homes[misfit], sizes[empty]) = (empty, 1);
        }
    }
    (homes, sizes)
}
