use rectree::ratings::Rated;

use super::*;

/// The first `length` ratings of the user with the longest history, as a visitor's.
fn long_history(length: usize) -> Vec<Rated> {
    ENGINE.data().matrix().row(0).iter().take(length).collect()
}

#[test]
fn shares_add_up_to_the_prediction() {
    for length in [1, 20, 400] {
        let explanation = ENGINE.explain(&History::new(long_history(length)), "5618");
        assert_eq!(explanation.shares.len(), length);
        assert!(explanation.shares.is_sorted_by(|a, b| a.share.abs() >= b.share.abs()));
        let sum = explanation.baseline.unwrap() + explanation.shares.iter().map(|reason| reason.share).sum::<f64>();
        assert!((sum - explanation.prediction.estimate.prediction.unwrap()).abs() < 1e-3);
    }
}

#[test]
fn accuracy_is_the_error_of_leaving_each_rating_out() {
    let ratings = long_history(25);
    let error_without = |left_out: &Rated| {
        let others = History::new(ratings.iter().copied().filter(|rated| rated != left_out));
        let id = &ENGINE.data().catalog().item(left_out.item).id;
        (ENGINE.predict(&others, &[id])[0].estimate.prediction.unwrap() - left_out.value).abs()
    };
    let expected = ratings.iter().map(error_without).sum::<f64>() / 25.0;
    assert!((ENGINE.accuracy(&History::new(ratings)).unwrap().error - expected).abs() < 1e-3);
    assert_eq!(ENGINE.accuracy(&history(&[(&["1"], 4.0)])), None);
}

#[test]
fn a_very_long_history_is_known_better_than_the_crowd_knows_it() {
    let accuracy = ENGINE.accuracy(&History::new(long_history(700))).unwrap();
    assert!(accuracy.count == 700 && accuracy.error > 0.1 && accuracy.error < accuracy.crowd_error, "{accuracy:?}");
}

#[test]
fn an_unknown_item_is_predicted_from_the_visitor_alone() {
    let of = |stars| ENGINE.predict(&history(&[(&ACTION, stars)]), &["not a film"])[0].estimate.prediction.unwrap();
    assert!(of(5.0) > 3.8 && of(1.0) < 2.5);
}

#[test]
fn an_erratic_visitor_gets_a_wider_range() {
    let width = |stars: fn(usize) -> f64| {
        let ratings = long_history(40).into_iter().enumerate().map(|(at, rated)| Rated { value: stars(at), ..rated });
        let [low, high] = ENGINE.predict(&History::new(ratings), &["5618"])[0].estimate.range.unwrap();
        high - low
    };
    assert!(width(|at| [1.0, 5.0][at % 2]) > 1.5 * width(|_| 3.0));
}

#[test]
fn a_rating_says_most_about_the_rest_of_its_series() {
    // Police Academy moves its fifth part, which few have rated, further than it moves Spaceballs.
    let of = |stars| ENGINE.predict(&history(&[(&ACTION, 3.5), (&["2378"], stars)]), &["2382", "3033"]);
    let (loved, hated) = (of(5.0), of(0.5));
    let [sequel, other] =
        [0, 1].map(|at| loved[at].estimate.prediction.unwrap() - hated[at].estimate.prediction.unwrap());
    assert!(sequel > other + 0.5, "{sequel} against {other}");
}
