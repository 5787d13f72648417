//! K-means and partitions.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectree::classic::parts::{KMeans, KMeansPlus, Means, Method, Partition};
use rectree::ratings::Rated;

use crate::support::{cells, films, random_rows};

fn points<R: AsRef<[f64]>>(rows: &[R]) -> Vec<Vec<Rated>> {
    rows.iter().map(|row| cells(row.as_ref()).collect()).collect()
}

fn borrowed(points: &[Vec<Rated>]) -> Vec<&[Rated]> {
    points.iter().map(Vec::as_slice).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bounds_leave_the_clusters_as_they_are(seed: u64, width in 1..30_usize, count in 1..12_usize) {
        let points = points(&random_rows(seed, 80, width, 0.5));
        let [plain, bounded] = [false, true].map(|is_bounded| with!(KMeans::default(), seed = seed, is_bounded = is_bounded).cluster(&points, width, count));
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
    let data = films();
    let points: Vec<Vec<Rated>> = data.matrix().rows().map(|row| row.head(500).iter().collect()).collect();
    let [plain, bounded] =
        [false, true].map(|is_bounded| with!(KMeans::default(), is_bounded = is_bounded).cluster(&points, 500, 20));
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
