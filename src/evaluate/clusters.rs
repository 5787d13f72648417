//! The lecture's measures of a clustering, and of two clusterings' agreement. A clustering is each point's cluster.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Study;
use super::report::{Cell, Chart, Column, Report, Section};
use super::trial::timed;
use crate::classic::parts::{
    Group, KMeans, KMeansPlus, Means, Method, Partition, borrowed, normalised, rows_of, transposed,
};
use crate::ratings::Rated;
use crate::{ErrorCode, Result};

/// The measures take every pair in a cluster, so larger data is cut to an even sample of this many users.
const MOST_USERS: usize = 10_000;
const MOST_CLUSTERS: usize = 256;
/// What the report charges for each cluster.
const PENALTY: f64 = 0.001;

/// How tight some clusters are, with every point scaled to length one. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Quality {
    /// The number of clusters that have points.
    pub clusters: usize,
    /// Over clusters, the mean of the greatest distance between two points.
    pub diameter: f64,
    /// The mean distance between two points of one cluster.
    pub pair_distance: f64,
    /// The mean squared distance from a point to its cluster's centroid.
    pub centroid_distance: f64,
    /// Over clusters, the mean of the longest edge of the minimum spanning tree.
    pub longest_edge: f64,
}

impl Quality {
    /// The quality of `points` in the clusters `homes`.
    pub fn of(points: &[Vec<Rated>], homes: &[usize]) -> Self {
        let mut clusters: BTreeMap<usize, Vec<Vec<Rated>>> = BTreeMap::new();
        points.iter().zip(homes).for_each(|(point, &home)| clusters.entry(home).or_default().push(normalised(point)));
        let measured: Vec<_> = clusters.par_iter().map(|(_, members)| measure(members)).collect();
        let total = |at: usize| measured.iter().map(|sums| sums[at]).sum::<f64>();
        let pairs: usize = clusters.values().map(|members| members.len() * (members.len() - 1)).sum();
        Self {
            clusters: clusters.len(),
            diameter: total(0) / clusters.len() as f64,
            pair_distance: total(1) / pairs.max(1) as f64,
            centroid_distance: total(2) / points.len() as f64,
            longest_edge: total(3) / clusters.len() as f64,
        }
    }

    /// The mean squared distance plus a charge for each cluster, for comparing different numbers of clusters.
    pub fn penalised(&self, per_cluster: f64) -> f64 {
        self.centroid_distance + per_cluster * self.clusters as f64
    }
}

/// One cluster's diameter, summed distance over ordered pairs, summed squared distance to the centroid, and longest
/// spanning edge. Prim's algorithm visits each point once, and its distances to the others serve all four.
fn measure(points: &[Vec<Rated>]) -> [f64; 4] {
    let group = Group::new(&borrowed(points));
    let squares: Vec<f64> = points.iter().map(|point| point.iter().map(|cell| cell.value.powi(2)).sum()).collect();
    let ([mut diameter, mut sum, mut spread, mut longest], mut reach) =
        ([0.0_f64; 4], vec![Some(f64::MAX); points.len()]);
    reach[0] = Some(0.0);
    let waiting = |reach: &[Option<f64>]| {
        (0..).zip(reach).filter_map(|(at, edge)| Some((at, (*edge)?))).min_by(|a, b| a.1.total_cmp(&b.1))
    };
    while let Some((next, edge)) = waiting(&reach) {
        (reach[next], longest) = (None, longest.max(edge));
        let products = group.over_shared(&points[next], |mine| move |_, theirs| [mine.value * theirs]);
        for (other, [product]) in products.into_iter().enumerate().filter(|(other, _)| *other != next) {
            let distance = (squares[next] + squares[other] - 2.0 * product).max(0.0).sqrt();
            (diameter, sum, spread) = (diameter.max(distance), sum + distance, spread + distance * distance);
            reach[other] = reach[other].map(|edge| edge.min(distance));
        }
    }
    [diameter, sum, spread / (2 * points.len()) as f64, longest]
}

fn sizes<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut sizes = BTreeMap::new();
    keys.for_each(|key| *sizes.entry(key).or_default() += 1);
    sizes
}

/// The pairs of points that both clusterings put together, over those that either does. One where there are none.
fn pair_agreement(first: &[usize], second: &[usize]) -> f64 {
    fn pairs<K: Ord>(keys: impl Iterator<Item = K>) -> usize {
        sizes(keys).values().map(|size| size * (size - 1) / 2).sum()
    }
    let both = pairs(first.iter().zip(second));
    let either = pairs(first.iter()) + pairs(second.iter()) - both;
    if either == 0 { 1.0 } else { both as f64 / either as f64 }
}

/// Over the clusters of `first`, weighed by size: the overlap (shared points over all) with the closest in `second`.
fn best_match(first: &[usize], second: &[usize]) -> f64 {
    let (own, other, mut best) = (sizes(first.iter()), sizes(second.iter()), BTreeMap::new());
    for ((a, b), shared) in sizes(first.iter().zip(second)) {
        let overlap: &mut f64 = best.entry(a).or_default();
        *overlap = overlap.max(shared as f64 / (own[a] + other[b] - shared) as f64);
    }
    best.iter().map(|(cluster, overlap)| overlap * own[cluster] as f64).sum::<f64>() / first.len() as f64
}

/// The share of relevant points among the first `count` that a reader meets who takes the clusters from the most
/// precise down. With a `count` of one, that is the best cluster's precision.
fn best_cluster_precision(homes: &[usize], is_relevant: &[bool], count: usize) -> f64 {
    let hits = sizes(homes.iter().zip(is_relevant).filter(|(_, is_relevant)| **is_relevant).map(|(home, _)| home));
    let precision = |(home, size)| (hits.get(home).map_or(0.0, |&hits| hits as f64 / size as f64), size);
    let mut clusters: Vec<(f64, usize)> = sizes(homes.iter()).into_iter().map(precision).collect();
    clusters.sort_by(|a, b| b.0.total_cmp(&a.0));
    let met = clusters.into_iter().flat_map(|(precision, size)| std::iter::repeat_n(precision, size));
    met.take(count).sum::<f64>() / count.min(homes.len()) as f64
}

impl Study<'_> {
    /// The users in each of `counts` clusters by each method, and the items' clusters against their genres.
    pub fn clusters(&self, counts: &[usize]) -> Result<Report> {
        if counts.iter().any(|count| !(1..=MOST_CLUSTERS).contains(count)) {
            return Err(
                ErrorCode::BadOption.because(format!("the number of clusters must be from 1 to {MOST_CLUSTERS}"))
            );
        }
        let all = rows_of(self.data.matrix());
        let rows: Vec<&[Rated]> = borrowed(&all).into_iter().step_by(all.len().div_ceil(MOST_USERS)).collect();
        let mut sections = Vec::new();
        for (done, &count) in (1..).zip(counts) {
            sections.push(self.user_clusters(&rows, count));
            sections.extend(self.item_clusters(&rows, count));
            (self.progress)(f64::from(done) / counts.len() as f64);
        }
        Ok(self.report("Clusterings compared", sections))
    }

    fn kmeans(&self, is_bounded: bool) -> KMeans {
        KMeans { passes: 100, seed: self.seed, is_bounded }
    }

    fn user_clusters(&self, rows: &[&[Rated]], count: usize) -> Section {
        let columns =
            [("Method", 0), ("Time (ms)", 1), ("Distances", 0), ("Largest", 0), ("Diameter", 3), ("Pair distance", 3)];
        let more =
            [("To centroid", 3), ("Penalised", 3), ("Longest edge", 3), ("Pair agreement", 3), ("Best match", 3)];
        let mut section = Section::new(
            &format!("Users in {count} clusters"),
            "Distances are between users' offsets from the item means, scaled to length one. Agreement is with plain k-means.",
            columns.into_iter().chain(more).map(|(label, decimals)| Column::new(label, decimals)),
        );
        let means = Means::of(rows);
        let points = means.offsets_of(rows);
        let euclidean = |is_bounded| {
            let found = self.kmeans(is_bounded).cluster(&points, means.values().len(), count);
            (found.homes, Some(found.distances as f64))
        };
        let other = |method| (Partition::new(rows, method, count).homes().to_vec(), None);
        let methods: [(&str, &dyn Fn() -> _); 4] = [
            ("k-means", &|| euclidean(false)),
            ("k-means, bounded", &|| euclidean(true)),
            ("KMeans+", &|| other(Method::KMeansPlus(KMeansPlus::default()))),
            ("Random", &|| other(Method::Random(self.seed))),
        ];
        let mut plain = None;
        for (name, method) in methods {
            let ((homes, distances), time) = timed(method);
            let time = (1..self.runs).map(|_| timed(method).1).fold(time, f64::min);
            let (quality, plain) = (Quality::of(&points, &homes), plain.get_or_insert_with(|| homes.clone()));
            let largest = sizes(homes.iter()).into_values().max().map(|size| size as f64);
            let tightness =
                [quality.diameter, quality.pair_distance, quality.centroid_distance, quality.penalised(PENALTY)];
            let rest = [quality.longest_edge, pair_agreement(&homes, plain), best_match(&homes, plain)];
            let measures = tightness.into_iter().chain(rest).map(Some);
            section.add(Cell::text(name), [Some(time * 1e3), distances, largest].into_iter().chain(measures));
        }
        section.charts = vec![Chart::Bars { column: 1 }, Chart::Bars { column: 6 }];
        section
    }

    fn item_clusters(&self, rows: &[&[Rated]], count: usize) -> Option<Section> {
        const READ: usize = 100;
        let catalog = Some(self.data.catalog()).filter(|catalog| !catalog.genres().is_empty())?;
        let points: Vec<_> = transposed(rows, catalog.items().len()).iter().map(|column| normalised(column)).collect();
        let homes = self.kmeans(true).cluster(&points, rows.len(), count).homes;
        let mut section = Section::new(
            &format!("Items in {count} clusters, against their genres"),
            "The clusters come from ratings alone. Precision is the share of a cluster's items that have the genre.",
            ["Genre", "All items", "Best cluster", "First 100 items"].map(|label| Column::new(label, 3)),
        );
        for (genre, name) in (0..=u16::MAX).zip(catalog.genres()).take(MOST_CLUSTERS) {
            let has_genre: Vec<bool> = catalog.items().iter().map(|item| item.genres.contains(&genre)).collect();
            section.add(
                Cell::text(name),
                [homes.len(), 1, READ].map(|read| Some(best_cluster_precision(&homes, &has_genre, read))),
            );
        }
        section.charts = vec![Chart::Bars { column: 1 }, Chart::Bars { column: 3 }];
        Some(section)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::assert_near;

    #[test]
    fn quality_is_as_worked_for_three_points_of_a_circle() {
        // Once scaled: east, north and west in one cluster, and south alone.
        let points = [(0, 2.0), (0, -1.0), (1, 3.0), (1, -1.0)].map(|(item, value)| vec![Rated { item, value }]);
        let quality = Quality::of(&points, &[0, 0, 0, 7]);
        let side = 2_f64.sqrt();
        assert_near(quality.diameter, 2.0 / 2.0);
        assert_near(quality.pair_distance, (2.0 + 2.0 * side) / 3.0);
        assert_near(quality.centroid_distance, (10.0 + 10.0 + 4.0) / 9.0 / 4.0);
        assert_near(quality.longest_edge, side / 2.0);
        assert_near(quality.penalised(0.1), quality.centroid_distance + 0.2);
    }

    #[test]
    fn agreement_is_as_worked() {
        assert_near(pair_agreement(&[0, 0, 1, 1], &[5, 5, 2, 2]), 1.0);
        assert_near(pair_agreement(&[0, 0, 1, 1], &[0, 1, 0, 1]), 0.0);
        assert_near(pair_agreement(&[0, 0, 0, 1], &[0, 0, 1, 1]), 1.0 / 4.0);
        assert_near(best_match(&[0, 0, 0, 1], &[0, 0, 1, 1]), (3.0 * 2.0 / 3.0 + 0.5) / 4.0);
        let (homes, is_relevant) = ([0, 0, 0, 0, 1, 1], [true, false, false, false, true, false]);
        assert_near(best_cluster_precision(&homes, &is_relevant, 1), 0.5);
        assert_near(best_cluster_precision(&homes, &is_relevant, 4), (1.0 + 0.5) / 4.0);
    }
}
