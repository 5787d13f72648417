//! K-means, partitions, and the measures of a clustering.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectree::classic::parts::{KMeans, KMeansPlus, Means, Method, Partition, borrowed};
use rectree::evaluate::clusters::{Quality, best_cluster_precision, best_match, pair_agreement};
use rectree::ratings::Rated;

use crate::support::{assert_near, cells, default_data, random_rows};

fn points<R: AsRef<[f64]>>(rows: &[R]) -> Vec<Vec<Rated>> {
    rows.iter().map(|row| cells(row.as_ref()).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bounds_leave_the_clusters_as_they_are(seed: u64, width in 1..30_usize, count in 1..12_usize) {
        let points = points(&random_rows(seed, 80, width, 0.5));
        let [plain, bounded] = [false, true].map(|is_bounded| KMeans { passes: 100, seed, is_bounded }.cluster(&points, width, count));
        prop_assert_eq!(&plain.homes, &bounded.homes);
        for (point, &home) in points.iter().zip(&bounded.homes) {
            prop_assert_eq!(bounded.nearest(point), home);
        }
    }

    #[test]
    fn kmeans_plus_leaves_no_cluster_empty(seed: u64, width in 1..6_usize, count in 1..12_usize) {
        let points = points(&random_rows(seed, 12, width, 0.5));
        let rows = borrowed(&points);
        let homes = KMeansPlus::default().cluster(&rows, &Means::of(&rows), count).unwrap();
        prop_assert!((0..count).all(|cluster| homes.contains(&cluster)));
    }
}

#[test]
fn bounds_save_distances_on_real_ratings() {
    let data = default_data();
    let points: Vec<Vec<Rated>> = data.matrix().rows().map(|row| row.head(500).iter().collect()).collect();
    let [plain, bounded] =
        [false, true].map(|is_bounded| KMeans { passes: 100, seed: 1, is_bounded }.cluster(&points, 500, 20));
    assert_eq!(plain.homes, bounded.homes);
    assert!(bounded.distances * 2 < plain.distances, "{} against {}", bounded.distances, plain.distances);
}

#[test]
fn random_partitions_are_even_and_follow_the_seed() {
    let points = points(&random_rows(1, 10, 3, 1.0));
    let [first, second] = [1, 2].map(|seed| Partition::new(&borrowed(&points), Method::Random(seed), 3));
    assert_eq!(first.parts().iter().map(Vec::len).collect::<Vec<_>>(), [4, 3, 3]);
    assert_ne!(first.homes(), second.homes());
}

#[test]
fn quality_is_as_worked_for_three_points_of_a_circle() {
    // Once scaled: east, north and west in one cluster, and south alone.
    let quality = Quality::of(&points(&[[2.0, 0.0], [-1.0, 0.0], [0.0, 3.0], [0.0, -1.0]]), &[0, 0, 0, 7]);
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
