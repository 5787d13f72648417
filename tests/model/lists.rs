use super::*;

const MORE_GHIBLI: [&str; 8] = [
    "Ponyo",
    "Laputa: Castle in the Sky",
    "Kiki's Delivery Service",
    "Porco Rosso",
    "Grave of the Fireflies",
    "The Wind Rises",
    "The Secret World of Arrietty",
    "Whisper of the Heart",
];

fn top_ten(groups: &[(&[&str], f64)]) -> Vec<Recommendation> {
    list(&history(groups), RecommendOptions::default())
}

fn has_genre(place: &Recommendation, genre: &str) -> bool {
    place.listing.genres.iter().any(|own| own == genre)
}

#[test]
fn opposite_tastes_share_at_most_one_film() {
    let (action, romance) = (top_ten(&[(&ACTION, 5.0), (&ROMANCE, 1.0)]), top_ten(&[(&ACTION, 1.0), (&ROMANCE, 5.0)]));
    assert_eq!((action.len(), romance.len()), (10, 10));
    assert!(titles(&action).iter().filter(|title| titles(&romance).contains(title)).count() <= 1);
}

#[test]
fn ghibli_brings_ghibli_only_when_liked() {
    let count = |list: Vec<Recommendation>| titles(&list).iter().filter(|title| MORE_GHIBLI.contains(title)).count();
    assert!(count(top_ten(&[(&GHIBLI, 5.0)])) >= 3);
    assert_eq!(count(top_ten(&[(&GHIBLI, 2.0)])), 0);
    assert_eq!(count(top_ten(&[(&GHIBLI, 2.0), (&ACTION, 5.0)])), 0);
}

#[test]
fn a_small_genre_brings_its_own() {
    assert!(top_ten(&[(&WESTERNS, 5.0)]).iter().filter(|place| has_genre(place, "Western")).count() >= 3);
}

#[test]
fn no_ratings_give_labelled_favourites() {
    let favourites = top_ten(&[]);
    assert!(titles(&favourites)[..3].contains(&"The Shawshank Redemption"));
    assert!(favourites.iter().all(|place| place.listing.raters > 150 && place.estimate.prediction > Some(3.6)));
    assert!(favourites.iter().all(|place| place.basis == Basis::Favourite && place.because.is_empty()));
    assert_eq!(top_ten(&[(&["not a film"], 5.0)]), favourites);
}

#[test]
fn reasons_are_the_liked_films_that_resemble_the_recommended_one() {
    let list = list(
        &history(&[(&GHIBLI, 5.0), (&ACTION, 5.0), (&ROMANCE, 1.0)]),
        with!(RecommendOptions::default(), count = 60),
    );
    let reasons = |title: &str| &list.iter().find(|place| place.listing.title == title).unwrap().because;
    for (title, source) in [("Ponyo", GHIBLI), ("The Terminator", ACTION)] {
        assert!(!reasons(title).is_empty());
        assert!(reasons(title).iter().all(|reason| source.contains(&reason.item.as_str())), "{:?}", reasons(title));
    }
    assert!(
        list.iter().flat_map(|place| &place.because).all(|reason| reason.rating == Some(5.0) && reason.share <= 1.0)
    );
}

#[test]
fn a_series_takes_at_most_three_of_ten_places() {
    let list = list(&history(&[(&["1371", "1375", "1373"], 5.0)]), with!(RecommendOptions::default(), count = 40));
    let treks =
        |places: &[Recommendation]| titles(places).iter().filter(|title| title.starts_with("Star Trek")).count();
    assert_eq!(treks(&list[..10]), 3);
    assert!(treks(&list) > 3, "the others are put off, not dropped");
}

#[test]
fn a_longer_list_starts_with_the_shorter_one() {
    let visitor = history(&[(&ACTION, 4.5), (&GHIBLI, 3.0)]);
    let of = |count| list(&visitor, with!(RecommendOptions::default(), count = count));
    let all = of(usize::MAX);
    assert_eq!(all.len(), 9125 - 10);
    for count in [0, 1, 10, 35] {
        assert_eq!(of(count), all[..count]);
    }
}

#[test]
fn filters_hold() {
    let visitor = history(&[(&ACTION, 5.0)]);
    let options = with!(
        RecommendOptions::default(),
        count = 30,
        genres = vec!["comedy".into(), "Crime".into()],
        exclude_genres = vec!["Drama".into()],
        from_year = Some(1980),
        to_year = Some(1989)
    );
    let filtered = list(&visitor, options);
    assert_eq!(filtered.len(), 30);
    for place in &filtered {
        assert!(has_genre(place, "Comedy") && has_genre(place, "Crime") && !has_genre(place, "Drama"));
        assert!((1980..=1989).contains(&place.listing.year.unwrap()));
    }
    let only = ["597", "tt0080684", "2571", "1", "unknown"].map(String::from).to_vec();
    let watchlist = list(&visitor, with!(RecommendOptions::default(), only = Some(only), exclude = vec!["1".into()]));
    assert_eq!(titles(&watchlist), ["Star Wars: Episode V - The Empire Strikes Back", "Pretty Woman"]);
}

#[test]
fn senseless_options_are_refused_by_name() {
    let refusal = |options| ENGINE.recommend(&history(&[]), &options).unwrap_err().to_string();
    assert!(refusal(with!(RecommendOptions::default(), genres = vec!["Westren".into()])).contains("\"Westren\""));
    assert!(refusal(with!(RecommendOptions::default(), discovery = f64::NAN)).contains("discovery"));
}

#[test]
fn discovery_trades_fame_and_keeps_the_taste() {
    let of = |discovery| list(&history(&[(&WESTERNS, 5.0)]), with!(RecommendOptions::default(), discovery = discovery));
    let fame =
        [-1.0, 0.0, 0.5, 1.0].map(|discovery| of(discovery).iter().map(|place| place.listing.raters).sum::<u32>());
    assert!(fame.is_sorted_by(|a, b| a > b), "{fame:?}");
    assert!(of(1.0).iter().filter(|place| has_genre(place, "Western")).count() >= 3);
    assert!(of(1.0).iter().all(|place| place.estimate.prediction > Some(3.8)));
}

#[test]
fn a_shared_list_suits_the_less_keen_better_than_either_own_list() {
    let pair = [history(&[(&ACTION, 5.0), (&ROMANCE, 1.5)]), history(&[(&ACTION, 1.5), (&ROMANCE, 5.0)])];
    let least = |ids: Vec<String>| -> f64 {
        let [one, other] = pair.each_ref().map(|history| ENGINE.predict(history, &ids));
        one.iter()
            .zip(other)
            .map(|(one, other)| one.estimate.prediction.unwrap().min(other.estimate.prediction.unwrap()))
            .sum()
    };
    let shared = ENGINE.recommend_together(&pair, &RecommendOptions::default()).unwrap();
    for place in &shared {
        assert_eq!(
            place.predictions,
            pair.each_ref().map(|history| ENGINE.predict(history, &[&place.listing.item]).remove(0))
        );
    }
    let together = least(shared.into_iter().map(|place| place.listing.item).collect());
    for history in &pair {
        assert!(
            together
                > least(
                    list(history, RecommendOptions::default()).into_iter().map(|place| place.listing.item).collect()
                )
        );
    }
}

#[test]
fn hating_part_of_a_series_keeps_the_rest_away() {
    let potters = |stars| {
        let list = top_ten(&[(&["4896", "5816"], stars), (&GHIBLI[..2], 5.0)]);
        titles(&list).iter().filter(|title| title.starts_with("Harry Potter")).count()
    };
    assert!(potters(5.0) >= 2);
    assert_eq!(potters(1.0), 0);
}

#[test]
fn the_top_pick_is_not_below_the_visitors_own_mean_while_better_ones_wait() {
    let mut promoted = 0;
    for visitor in (300..400).map(history_of_user) {
        let mean = visitor.ratings().iter().map(|rated| rated.value).sum::<f64>() / visitor.ratings().len() as f64;
        let list = TODAY.recommend(&visitor, &RecommendOptions::default()).unwrap();
        let is_above = |place: &Recommendation| place.estimate.prediction.unwrap() > mean - 0.01;
        assert!(is_above(&list[0]) || !list.iter().any(is_above), "{mean} {:?}", titles(&list));
        promoted += usize::from(is_above(&list[0]) && !is_above(&list[1]));
    }
    assert!(promoted > 0);
}

#[test]
fn hidden_gems_have_evidence() {
    let options = with!(RecommendOptions::default(), discovery = 1.0);
    for visitor in [ACTION, ROMANCE, GHIBLI, WESTERNS].map(|ids| history(&[(&ids, 5.0)])) {
        let gems = list(&visitor, options.clone());
        assert!(count(&gems, |film| film.raters <= 5) <= 1, "{:?}", titles(&gems));
    }
}
