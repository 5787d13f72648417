//! Splits and metrics.

use std::collections::BTreeSet;

use rectree::Dataset;
use rectree::evaluate::{Contender, Metric, Protocol, Rules, Scores, Split, trial};
use rectree::ratings::{Entry, Rated};

use crate::support::{Grid, STARS, X, assert_near, random_rows};

const PROTOCOLS: [Protocol; 8] = [
    Protocol::Folds(3),
    Protocol::Given { users: 30, ratings: 40 },
    Protocol::Interactive(30),
    Protocol::Visitors(10),
    Protocol::Visitors(0),
    Protocol::Batch(30),
    Protocol::Joining(30),
    Protocol::VisitorsFrom { given: 1, shortest: 2 },
];

/// Data in which no two ratings are equal, so that each can be traced.
fn traceable() -> Grid {
    let mut rows = random_rows(1, 40, 140, 0.85);
    for (at, cell) in rows.iter_mut().flatten().enumerate().filter(|(_, cell)| !cell.is_nan()) {
        *cell = 1.0 + at as f64 / 2048.0;
    }
    Grid::new(&rows)
}

fn marks(ratings: impl IntoIterator<Item = Rated>, data: &Dataset) -> BTreeSet<(String, u64)> {
    ratings.into_iter().map(|rated| (data.catalog().item(rated.item).id.clone(), rated.value.to_bits())).collect()
}

fn trained(data: &Dataset) -> BTreeSet<(String, u64)> {
    marks(data.matrix().entries().map(|Entry { item, value, .. }| Rated { item, value }), data)
}

#[test]
fn no_test_rating_reaches_training_or_a_history() {
    let data = traceable().data;
    for protocol in PROTOCOLS {
        for index in 0..protocol.count(&data).unwrap() {
            let Split { train, cases, .. } = protocol.split(&data, 1, index).unwrap();
            let training = trained(&train);
            assert!(!cases.is_empty() && training.is_subset(&trained(&data)), "{protocol}");
            for case in cases {
                let (whole, withheld) =
                    (marks(data.matrix().row(case.user).iter(), &data), marks(case.withheld, &train));
                let known = marks(case.history.ratings().iter().copied(), &train);
                assert!(withheld.is_subset(&whole) && known.is_subset(&whole), "{protocol}");
                assert!(withheld.is_disjoint(&training) && withheld.is_disjoint(&known), "{protocol}");
                assert_eq!(case.history.member().is_none(), whole.is_disjoint(&training), "{protocol}");
            }
        }
    }
}

#[test]
fn each_protocol_has_its_sizes_and_follows_its_seed() {
    let data = traceable().data;
    let shape = |protocol: Protocol| {
        let Split { train, cases, .. } = protocol.split(&data, 1, 0).unwrap();
        let sizes = BTreeSet::from_iter(cases.iter().map(|case| (case.history.ratings().len(), case.withheld.len())));
        (train.matrix().user_count(), train.matrix().rating_count(), cases.len(), Vec::from_iter(sizes))
    };
    assert_eq!(shape(PROTOCOLS[1]), (30, 1200, 30, vec![(40, 20)]));
    assert_eq!(shape(PROTOCOLS[2]), (10, 800, 20, vec![(10, 20)]));
    assert!(matches!(shape(PROTOCOLS[3]), (32, _, 8, sizes) if sizes.iter().all(|size| size.0 == 10)));
    for protocol in PROTOCOLS {
        let training = |seed| trained(&protocol.split(&data, seed, 0).unwrap().train);
        assert!(training(1) == training(1) && training(1) != training(2), "{protocol}");
    }
    let tested = (0..3)
        .map(|fold| PROTOCOLS[0].split(&data, 1, fold).unwrap())
        .flat_map(|Split { train, cases, .. }| marks(cases.into_iter().flat_map(|case| case.withheld), &train));
    let mut tested: Vec<_> = tested.collect();
    tested.sort();
    assert_eq!(tested, Vec::from_iter(trained(&data)));
}

#[test]
fn a_given_test_set_is_taken_out_of_the_training_data() {
    let (whole, test) = (Grid::new(&[[5.0, 4.0, 3.0], [1.0, 2.0, X]]), Grid::new(&[[X, 4.0, X, 2.0], [1.0, X, X, X]]));
    let ids = |grid: &Grid, names: [&str; 2]| {
        let mut ids = names.map(String::from);
        ids.swap(0, grid.user(0) as usize);
        ids
    };
    let split =
        Split::of_pair((&whole.data, &ids(&whole, ["ann", "bob"])), (&test.data, &ids(&test, ["ann", "cy"]))).unwrap();
    let values: Vec<f64> = split.train.matrix().values().into();
    assert_eq!(values, [1.0, 2.0, 3.0, 5.0]);
    let shapes: Vec<_> = split.cases.iter().map(|case| (case.history.ratings().len(), case.withheld.len())).collect();
    assert_eq!(shapes, [(2, 2), (0, 1)]);
    // Ann's 4 is predicted as 2, Cy's 1 as 3, and nobody rated the new item.
    let scores = trial(&split, &"popavg".parse().unwrap(), &Rules::new(Some(STARS))).unwrap();
    assert_near(scores.get(Metric::Mae), 2.0);
    assert_near(scores.get(Metric::Coverage), 2.0 / 3.0);
    // Ann's list is the one item that she likes. Cy likes nothing, and gets none.
    assert_near(scores.get(Metric::Ndcg), 1.0);
    assert_near(scores.get(Metric::Catalogue), 1.0 / 4.0);
}

#[test]
fn the_metrics_are_as_worked() {
    let requests =
        [(Some(4.0), 5.0), (Some(4.0), 1.0), (Some(2.0), 4.0), (Some(1.0), 1.0), (Some(4.0), 4.0), (None, 5.0)];
    let scores = Scores::of_predictions(&requests, 3.0, &Rules::new(Some(STARS)));
    for (metric, expected) in [
        (Metric::Mae, 6.0 / 5.0),
        (Metric::Mse, 14.0 / 5.0),
        (Metric::Rmse, 2.8_f64.sqrt()),
        (Metric::FilledRmse, 3_f64.sqrt()),
        (Metric::Correlation, 4.0 / (8.0 * 14_f64).sqrt()),
        (Metric::Coverage, 5.0 / 6.0),
        (Metric::Reversals, 1.0 / 5.0),
        (Metric::Precision, 2.0 / 3.0),
        (Metric::Recall, 2.0 / 3.0),
        (Metric::F, 2.0 / 3.0),
        (Metric::Roc, 4.0 / 6.0),
    ] {
        println!("{metric:?}");
        assert_near(scores.get(metric), expected);
    }

    let unanswered = Scores::of_predictions(&[(None, 5.0)], 3.0, &Rules::new(Some(STARS)));
    assert_eq!(
        [Metric::Mae, Metric::Roc, Metric::Coverage].map(|metric| unanswered.get(metric)),
        [None, None, Some(0.0)]
    );
}

#[test]
fn predictions_are_held_to_the_scale_unless_that_is_turned_off() {
    let (whole, test) = (Grid::new(&[[1.0, 2.0, 5.0, 4.0], [4.0, 5.0, X, X]]), Grid::new(&[[X, X, 5.0]]));
    let ids = ["ann", "bob"].map(String::from);
    let split = Split::of_pair((&whole.data, &ids), (&test.data, &ids[1..])).unwrap();
    let error = |clamps| {
        let rules = with!(Rules::new(Some(STARS)), clamps = clamps);
        trial(&split, &"corrcf".parse::<Contender>().unwrap(), &rules).unwrap().get(Metric::Mae)
    };
    assert_eq!([true, false].map(error), [Some(0.0), Some(1.5)]);
}
