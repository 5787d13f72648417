use std::sync::Arc;

use rectree::ratings::Rating;
use rectree::{Engine, Listing, RecommendOptions, Sort};

use crate::{ENGINE, asking, has, list};

const ACTION: [&str; 5] = ["2571", "589", "1036", "1200", "2916"];
const ROMANCE: [&str; 5] = ["597", "539", "2671", "339", "4246"];

fn count(list: &[Listing], genre: &str) -> usize {
    list.iter().filter(|item| has(&item.genres, genre)).count()
}

#[test]
fn a_list_is_like_its_example_and_still_the_visitors_own() {
    let options = asking("like Spirited Away", 20);
    let [of_action, of_romance] = [ACTION, ROMANCE].map(|loved| list(&loved, &options));
    assert!(count(&of_action, "Animation") >= 12 && count(&of_romance, "Animation") >= 12);
    assert!(of_action.iter().all(|item| item.title != "Spirited Away"));
    assert_ne!(of_action, of_romance);
    assert_eq!(list(&ACTION, &asking("like Spirited Away", 7)), of_action[..7]);
}

#[test]
fn each_of_several_examples_counts() {
    let both = list(&[], &asking("like Toy Story and Unforgiven", 30));
    assert!(count(&both, "Animation") >= 3 && count(&both, "Western") >= 3);
}

#[test]
fn an_example_narrows_a_search_and_an_unknown_one_gives_nothing() {
    let found = ENGINE.search("the", &asking("like Toy Story", 10)).unwrap();
    let nearest = ENGINE.similar("1", &asking("", 100)).unwrap();
    assert!(found.len() == 10 && found.iter().all(|item| nearest.contains(item)));
    assert_eq!(list(&ACTION, &with!(RecommendOptions::default(), like = vec!["nope".into()])), []);
}

#[test]
fn sorting_by_prediction_gives_the_highest_of_all_with_any_algorithm() {
    let other = Engine::with_algorithm(Arc::new(ENGINE.data().clone()), "rectree-2000", &[]).unwrap();
    let ratings: Vec<_> =
        [(ACTION, 5.0), (ROMANCE, 2.0)].iter().flat_map(|(ids, stars)| ids.map(|id| Rating::new(id, *stars))).collect();
    for engine in [&*ENGINE, &other] {
        let history = engine.history(&ratings).unwrap();
        let predictions = |options: &RecommendOptions| -> Vec<f64> {
            engine.recommend(&history, options).unwrap().iter().filter_map(|place| place.estimate.prediction).collect()
        };
        let mut all = predictions(&asking("westerns", 1000));
        all.sort_by(|a, b| b.total_cmp(a));
        assert_eq!(predictions(&with!(asking("westerns", 10), sort = Sort::Predicted)), all[..10]);
    }
}
