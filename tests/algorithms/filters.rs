//! Each filter, on a case worked by hand or on the property that defines it.

use rectree::classic::with_lists;
use rectree::ratings::{Rated, Rating};
use rectree::{Engine, RecommendOptions};

use crate::support::{Grid, STARS, X, assert_near, assert_same, camps, random_rows};

/// Against [`ASKER`], the first correlates at 1, the second at √3/2 and the third at -1.
fn advisors() -> Grid {
    Grid::new(&[[5.0, 3.0, 1.0, 5.0], [4.0, 4.0, 1.0, 2.0], [1.0, 3.0, 5.0, 1.0]])
}

const ASKER: [f64; 3] = [4.0, 3.0, 2.0];

#[test]
fn the_user_filters_give_the_worked_predictions() {
    let second = 3_f64.sqrt() / 2.0;
    let average = |weights: [f64; 2]| (weights[0] * 5.0 + weights[1] * 2.0) / (weights[0] + weights[1]);
    let deviation = |w: [f64; 3]| 3.0 + (w[0] * 1.5 - w[1] * 0.75 - w[2] * 1.5) / (w[0] + w[1] + w[2].abs());
    for (spec, expected) in [
        ("corrcf", deviation([1.0, second, -1.0])),
        ("corrcf advisors=positive", deviation([1.0, second, 0.0])),
        ("ringo-average", average([1.0, second])),
        // The mean squared differences are 2/3, 2/3 and 6, and the threshold is (40% of 4)².
        ("ringo-msd", 3.5),
        ("ringo-msd threshold=100", (46.0 * 5.0 + 46.0 * 2.0 + 30.0) / 122.0),
        // About 3, the asker is (1, 0, -1) and the advisors (2, 0, -2), (1, 1, -2) and (-2, 0, 2).
        ("ringo-constrained", average([1.0, 3.0 / 12_f64.sqrt()])),
        ("cosine", deviation([31.0 / 60_f64.sqrt(), 30.0 / 37_f64.sqrt(), 23.0 / 6.0])),
        // Over whole histories, the deviations are √2.75, √1.6875 and √2.75.
        (
            "corrcf similarity=shared",
            deviation([4.0 / 2.75_f64.sqrt(), 3.0 / 1.6875_f64.sqrt(), -4.0 / 2.75_f64.sqrt()]),
        ),
        ("user-knn neighbours=1", 5.0),
        ("user-knn neighbours=2 predictor=plain", 3.5),
    ] {
        println!("{spec}");
        assert_near(advisors().predict(spec, &ASKER, 3), expected);
    }
    assert_eq!(advisors().predict("corrcf advisors=weak", &ASKER, 3), None);
}

#[test]
fn nobody_advises_themself() {
    let grid = Grid::new(&[[5.0, 3.0, 1.0, 5.0], [4.0, 4.0, 1.0, X]]);
    for spec in ["corrcf", "cosine", "personality", "user-knn"] {
        assert_eq!(grid.fit(spec).predict(&grid.member(0), &[grid.item(3)]), [None], "{spec}");
    }
}

#[test]
fn personality_diagnosis_follows_the_twin_unless_the_noise_drowns_it() {
    let grid = Grid::new(&[[5.0, 1.0, 5.0], [4.0, 2.0, 2.0], [4.0, 2.0, 2.0]]);
    assert_eq!(grid.predict("personality noise=10", &[5.0, 1.0], 2), Some(5.0));
    assert_eq!(grid.predict("personality noise=200", &[5.0, 1.0], 2), Some(2.0));
}

#[test]
fn one_partition_is_corrcf_and_more_answer_less() {
    let (grid, items) = (Grid::new(&random_rows(4, 30, 20, 0.4)), Vec::from_iter(0..20));
    let answers = |spec: &str| {
        let scorer = grid.fit(spec);
        (0..30).flat_map(|row| scorer.predict(&grid.member(row), &items)).collect::<Vec<_>>()
    };
    for name in ["randneighcorr", "kmeans", "kmeanscorr"] {
        assert_same(&answers(&format!("{name} beta=30")), &answers("corrcf"), name);
        assert!(
            answers(&format!("{name} beta=5")).iter().flatten().count() < answers("corrcf").iter().flatten().count()
        );
    }
}

#[test]
fn the_item_filters_give_the_worked_predictions() {
    // Against the last column, the first three correlate at 1, √3/2 and -1.
    let grid = Grid::new(&[[5.0, 4.0, 1.0, 4.0], [3.0, 4.0, 3.0, 3.0], [1.0, 1.0, 5.0, 2.0]]);
    let second = 3_f64.sqrt() / 2.0;
    assert_near(grid.predict("ringo-items", &[5.0, 2.0, 1.0], 3), (5.0 + second * 2.0) / (1.0 + second));
    let cosines = [31.0 / 35_f64.sqrt(), 30.0 / 33_f64.sqrt()];
    let expected = (cosines[0] * 5.0 + cosines[1] * 2.0) / (cosines[0] + cosines[1]);
    assert_near(grid.predict("item-knn neighbours=2", &[5.0, 2.0, 1.0], 3), expected);
}

#[test]
fn item_knn_is_exact_on_duplicated_movies_and_user_knn_is_not() {
    let rows: Vec<_> = random_rows(5, 60, 15, 1.0).iter().map(|row| row.repeat(2)).collect();
    let grid = Grid::new(&rows[..40]);
    let errors = |spec| {
        let is_wrong = |row: &&Vec<f64>| (grid.predict(spec, &row[..29], 29).unwrap() - row[29]).abs() > 1e-9;
        rows[40..].iter().filter(is_wrong).count()
    };
    assert_eq!(errors("item-knn neighbours=1"), 0);
    assert!(errors("user-knn neighbours=1") >= 8);
}

#[test]
fn the_clustering_filters_tell_two_camps_apart() {
    let grid = Grid::new(&camps());
    let (even, odd) = ([5.0, 1.0].repeat(6), [1.0, 5.0].repeat(6));
    for (spec, tolerance) in [
        ("user-clusters user-clusters=2", 1e-9),
        ("item-clusters item-clusters=2", 1e-9),
        ("repeated-clusters user-clusters=2 item-clusters=2", 1e-9),
        ("co-clusters user-clusters=2 item-clusters=2", 1e-9),
        ("kmeans beta=20 predictor=average", 1e-9),
        ("kmeanscorr beta=20 predictor=average", 1e-9),
        ("naive-bayes user-clusters=2", 0.6),
        ("gibbs-clusters", 0.4),
        ("soft-co-clusters", 0.3),
        ("cluster-path", 0.4),
    ] {
        for (visitor, column, expected) in [(&even, 18, 5.0), (&even, 19, 1.0), (&odd, 18, 1.0), (&odd, 19, 5.0)] {
            let found = grid.predict(spec, visitor, column).unwrap();
            assert!((found - expected).abs() < tolerance, "{spec} gives {found} for {expected}");
        }
    }
}

#[test]
fn the_cluster_path_weighs_each_mean_by_inverse_distortion() {
    // The root's means are all 3, and each user is √12 from them. A leaf of one has no distortion. The floor is 1.
    let grid = Grid::new(&[[5.0, 1.0, 5.0], [1.0, 5.0, 1.0]]);
    let root = 1.0 / (12_f64.sqrt() + 1.0);
    assert_near(grid.predict("cluster-path", &[5.0, 1.0], 2), (5.0 + root * 3.0) / (1.0 + root));
}

/// Nobody has rated the last two columns, which are of the genres a and b.
fn shelf() -> Grid {
    Grid::on(Some(STARS), &[[5.0, 1.0, X, X, X, X], [X, X, 1.0, 5.0, X, X]], &["a", "b", "a", "b", "a", "b"])
}

#[test]
fn bots_and_agents_answer_for_items_that_nobody_rated() {
    assert_eq!(shelf().predict("corrcf", &[4.0, 2.0], 4), None);
    // Each bot and each agent correlates at 1 or -1, and rates the column two from its mean.
    for spec in ["genre-bots", "tfidf-agents", "own-agent"] {
        assert_near(shelf().predict(spec, &[4.0, 2.0], 4), 5.0);
        assert_near(shelf().predict(spec, &[4.0, 2.0], 5), 1.0);
    }
}

#[test]
fn an_agent_rates_in_people_s_proportions_and_joins_the_advisors() {
    let grid = Grid::on(Some(STARS), &[[4.0, 2.0, 2.0, 2.0, X, X, X, X]], &["a", "b", "c", "d"].repeat(2));
    let own = |column| grid.predict("own-agent", &[5.0, 1.0], column).unwrap();
    assert_eq!([4, 5, 6, 7].map(own), [4.0, 2.0, 2.0, 2.0]);
    // The bots for a and b deviate by 3 and -1 at weights 1 and -1. The agent adds 1.5 at weight 1.
    assert_near(grid.predict("genre-bots", &[4.0, 2.0], 4), 3.0 + 4.0 / 2.0);
    assert_near(grid.predict("tfidf-agents", &[4.0, 2.0], 4), 3.0 + 5.5 / 3.0);
}

#[test]
fn fab_takes_advice_from_someone_who_shares_no_item() {
    let visitor = [2.0, 4.0];
    assert_eq!(shelf().predict("corrcf", &visitor, 3), None);
    assert_near(shelf().predict("fab", &visitor, 3), 5.0);
}

fn fans() -> Grid {
    let rows = [[5.0, 5.0, 5.0, X, 1.0], [5.0, X, 4.0, 4.0, 1.0], [X, 1.0, 2.0, 5.0, 2.0], [X, X, X, X, 5.0]];
    Grid::on(Some(STARS), &rows, &["a", "a", "a", "b", "b"])
}

#[test]
fn the_counting_filters_give_the_worked_votes() {
    assert_eq!(fans().list("pop", &[5.0, 5.0]), [(4, 4.0), (2, 3.0), (3, 2.0)]);
    assert_eq!(fans().list("phoaks", &[5.0, 5.0]), [(2, 2.0), (3, 2.0), (4, 1.0)]);
    assert_eq!(fans().list("knn-votes neighbours=2", &[5.0, 5.0]), [(2, 2.0), (3, 1.0)]);
    // On its own item the visitor agrees with the second and third users; over all items, with the third alone.
    assert_eq!(fans().list("knn-votes neighbours=2", &[X, X, X, 5.0]), [(2, 1.0), (0, 1.0)]);
    assert_eq!(fans().list("knn-votes neighbours=1 over=all", &[X, X, X, 5.0]), []);
    assert_eq!(fans().list("genre-knn neighbours=1", &[1.0, X, X, 5.0]), [(4, 1.0)]);
    // Only folders of genre a overlap, so the second user's like of column 3 is not heard.
    assert_eq!(fans().list("siteseer", &[5.0]), [(2, 2.0), (1, 1.0)]);
}

#[test]
fn weighted_majority_sums_the_three_kinds_of_expert() {
    // For column 3. Alone: two hits. With column 0: one hit. The second user, who agrees on column 0: one hit.
    for (spec, hit) in [("weighted-majority", 1.5_f64), ("weighted-majority credit=lecturer", 2.0)] {
        let list = fans().list(spec, &[5.0]);
        let score = |column| list.iter().find(|entry| entry.0 == column).unwrap().1.exp();
        assert_near(score(3), hit * hit + hit + hit);
        // For column 4. Alone: a hit and three misses. With column 0: two misses.
        assert_near(score(4), hit / 8.0 + 0.25);
    }
}

#[test]
fn random_lists_are_even_and_follow_the_seed() {
    let grid = Grid::new(&[[1.0, 2.0, 3.0, 4.0]]);
    let mut firsts = [0; 4];
    (0..400).for_each(|seed| firsts[grid.list(&format!("random seed={seed}"), &[])[0].0] += 1);
    assert!(firsts.iter().all(|count| (70..130).contains(count)), "{firsts:?}");
}

#[test]
fn a_curated_list_advises_like_a_user() {
    let grid = Grid::new(&[[5.0, 4.0, X, X, X], [4.0, 5.0, X, X, X]]);
    let lists = [["2", "nope", "4"].map(String::from).to_vec(), vec![]];
    let (data, unknown) = with_lists(&grid.data, &lists).unwrap();
    assert_eq!((unknown, data.matrix().user_count()), (vec!["nope"], 3));
    let listed = Rated { item: data.catalog().find("4").unwrap(), value: 5.0 };
    assert!(data.matrix().rows().any(|row| row.len() == 2 && row.iter().any(|rated| rated == listed)));
    for (name, settings) in [("rectree", vec![]), ("knn-votes", vec![("neighbours".into(), "1".into())])] {
        let engine = Engine::with_algorithm(data.clone().into(), name, &settings).unwrap();
        let history = engine.history(&[Rating::new("2", 5.0)]).unwrap();
        let options = with!(RecommendOptions::default(), exclude = vec!["0".into(), "1".into()]);
        assert_eq!(engine.recommend(&history, &options).unwrap()[0].listing.item, "4", "{name}");
    }
}
