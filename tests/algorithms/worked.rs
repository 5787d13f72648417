//! The thesis's video store.

use rectree::classic::parts::{FirstSeed, Group, KMeansPlus, Levels, Means, Measure, Predictor, Similarity};
use rectree::classic::rectree::{Config, Kind, RecTree, Unit, split_limit};
use rectree::ratings::Rated;
use rectree::tree::ROOT;
use serde_json::{Value, json};

use crate::support::{Grid, STARS, X, assert_near, cells};

const USERS: [&str; 6] = ["Sammy", "Beatrice", "Dylan", "Mathew", "Gum-Fat", "Basil"];
const WITHHELD: [(&str, &str, usize); 4] =
    [("Sammy", "Matrix", 3), ("Sammy", "Titanic", 4), ("Basil", "Matrix", 3), ("Basil", "Titanic", 4)];

fn example(path: &str) -> Value {
    let all: Value = serde_json::from_str(include_str!("../fixtures/worked-examples.json")).unwrap();
    all.pointer(path).unwrap().clone()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap_or(X)).collect()
}

fn training(name: &str) -> Vec<f64> {
    numbers(&example("/data/training")[name])
}

fn ratings(name: &str) -> Vec<Rated> {
    cells(&training(name)).collect()
}

fn row(name: &str) -> usize {
    USERS.iter().position(|user| *user == name).unwrap()
}

fn store() -> Grid {
    Grid::new(&USERS.map(training))
}

fn group(names: &[&str]) -> Group {
    let rows: Vec<_> = names.iter().map(|name| ratings(name)).collect();
    Group::new(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn example_tree(store: &Grid) -> RecTree {
    let config = with!(Config::new(Some(STARS)), beta = 15, outlier_size = 0, unit = Unit::Ratings);
    RecTree::new(store.data.matrix(), config)
}

#[test]
fn each_filter_predicts_the_withheld_ratings() {
    let store = store();
    for (spec, path) in [
        ("popavg", "/expected/popavg_predictions"),
        ("corrcf", "/expected/corrcf_predictions"),
        ("rectree-2000 unit=ratings beta=15 outlier-size=0 g=6", "/expected/rectree/predictions"),
        ("rectree-2000 unit=ratings beta=15 outlier-size=13", "/expected/rectree/predictions"),
        ("rectree-2000 beta=3 outlier-size=0", "/expected/rectree/predictions"),
        ("rectree-2000 beta=1 outlier-size=0 g=1", "/expected/rectree/predictions"),
        ("rectree-2000 unit=ratings beta=26 outlier-size=0", "/expected/rectree_single_leaf/predictions"),
        ("rectree-2000 unit=ratings beta=15 outlier-size=14", "/expected/rectree_outliers/predictions"),
        ("rectree-2000 beta=3 outlier-size=0 similarity=pearson", "/expected/kmeanscorr_predictions"),
        (
            "rectree-2000 beta=3 outlier-size=0 fill=root",
            "/variants/correlation_plus_as_written_with_whole_set_default/rectree_predictions",
        ),
        (
            "rectree-2000 beta=3 outlier-size=0 fill=root similarity=filled-pearson",
            "/variants/filled_pearson_with_whole_set_default/rectree_predictions",
        ),
    ] {
        println!("{spec}");
        let (scorer, expected) = (store.fit(spec), example(path));
        for (user, film, column) in WITHHELD {
            let found = scorer.predict(&store.member(row(user)), &[store.item(column)]);
            assert_near(found[0], expected[user][film].as_f64().unwrap());
        }
    }
}

#[test]
fn each_similarity_gives_the_worked_weights() {
    for (measure, path) in [
        (Measure::Pearson, "/expected/pearson/all_users"),
        (Measure::CorrelationPlus, "/expected/correlation_plus_all_users/weights"),
        (Measure::CorrelationPlus, "/expected/rectree/root/children/0/correlation_plus"),
        (Measure::CorrelationPlus, "/expected/rectree/root/children/1/correlation_plus"),
        (Measure::FilledPearson, "/variants/filled_pearson_with_whole_set_default/weights"),
        (Measure::FilledPearson, "/variants/filled_pearson_with_leaf_default/weights/0"),
    ] {
        let (expected, similarity) = (example(path), Similarity::new(measure, Levels::of(Some(STARS))));
        let names: Vec<&str> = expected.as_object().unwrap().keys().map(String::as_str).collect();
        for (slot, name) in names.iter().enumerate() {
            let others: Vec<&str> = names.iter().copied().filter(|other| other != name).collect();
            let mut as_member = similarity.weights(&group(&names), &ratings(name), Some(slot));
            assert_eq!(as_member.remove(slot), 0.0);
            let as_visitor = similarity.weights(&group(&others), &ratings(name), None);
            for (at, other) in others.iter().enumerate() {
                assert_near(as_member[at], expected[name][other].as_f64().unwrap());
                assert_near(as_visitor[at], expected[name][other].as_f64().unwrap());
            }
        }
    }
}

#[test]
fn the_random_partitions_of_example_4_predict_as_worked() {
    let (expected, levels) = (example("/expected/randneighcorr/predictions"), Levels::of(Some(STARS)));
    for (user, film, column) in WITHHELD {
        let others = group(if user == "Sammy" { &["Dylan", "Mathew"] } else { &["Beatrice", "Gum-Fat"] });
        let weights = Similarity::new(Measure::Pearson, levels).weights(&others, &ratings(user), None);
        let found = Predictor::new(levels).predict(&others, weights, &ratings(user), &[column as u32]);
        assert_near(found[0], expected[user][film].as_f64().unwrap());
    }
}

#[test]
fn kmeans_plus_finds_the_worked_seeds_and_clusters() {
    let rows = USERS.map(ratings);
    let rows = rows.each_ref().map(Vec::as_slice);
    let means = Means::of(&rows);
    let seeds = |first_seed, count| {
        let seeds = with!(KMeansPlus::default(), first_seed = first_seed).seeds(&rows, &means, count).unwrap();
        json!(seeds.iter().map(|&seed| USERS[seed]).collect::<Vec<_>>())
    };
    assert_eq!(seeds(FirstSeed::Centroid, 2), example("/expected/seeds/k2"));
    assert_eq!(seeds(FirstSeed::Centroid, 3), example("/expected/seeds/k3"));
    assert_eq!(seeds(FirstSeed::Origin, 2), example("/variants/kmeans_plus_from_example_6_seeds/seeds"));
    assert_eq!(KMeansPlus::default().cluster(&rows, &means, 2).unwrap(), [0, 0, 0, 1, 1, 1]);
    assert_eq!(KMeansPlus::default().cluster(&[rows[1]; 2], &Means::of(&[rows[1]; 2]), 2), None);
}

#[test]
fn the_tree_has_the_worked_nodes_and_descent() {
    let store = store();
    let (mut tree, root) = (example_tree(&store), example("/expected/rectree/root"));
    let children = tree.tree().node(ROOT).children.unwrap();
    for (id, node) in [(ROOT, &root), (children[0], &root["children"][0]), (children[1], &root["children"][1])] {
        assert_eq!(tree.kind(id), if node["kind"] == "leaf" { Kind::Leaf } else { Kind::Internal });
        for (column, mean) in numbers(&node["item_means"]).into_iter().enumerate() {
            assert_near(tree.means(id).get(store.item(column)), mean);
        }
    }
    let descent = example("/expected/rectree_descent");
    let user = tree.insert(&store.visitor(&numbers(&descent["ratings"])));
    let entered = children[descent["child_index"].as_u64().unwrap() as usize];
    assert!(tree.tree().node(entered).members.contains(&user));
}

#[test]
fn the_split_limit_follows_the_heuristic() {
    for case in example("/expected/g_heuristic/cases").as_array().unwrap() {
        let [size, beta, limit] = ["n", "beta", "g"].map(|key| case[key].as_u64().unwrap() as usize);
        assert_eq!(split_limit(size, beta), limit);
    }
    assert_eq!(split_limit(300, 300), 0);
}
