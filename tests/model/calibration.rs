//! Lists follow the taste that was shown, and no one maker fills them.

use rectree::catalog::Audience;

use super::*;

#[test]
fn five_films_of_a_genre_bring_six_more_and_no_more_than_four_by_one_maker() {
    for engine in [&*ENGINE, &*TODAY] {
        let catalog = engine.data().catalog();
        let mut genres = 0;
        for (id, genre) in (0..).zip(catalog.genres()) {
            let own: Vec<&Item> = catalog.items().iter().filter(|item| item.genres.contains(&id)).collect();
            // The best known, some that are less so, and a spread.
            for (first, stride) in [(0, 1), (20, 1), (3, 9)].into_iter().filter(|_| own.len() >= 50) {
                let five = own[first..].iter().step_by(stride).take(5).map(|item| Rating::new(&item.id, 5.0));
                let history = engine.history(&five.collect::<Vec<_>>()).unwrap();
                let list = engine.recommend(&history, &RecommendOptions::default()).unwrap();
                assert!(count(&list, |film| film.genres.contains(genre)) >= 6, "{genre}: {:?}", titles(&list));
                for maker in list.iter().flat_map(|place| &place.listing.creators) {
                    assert!(count(&list, |film| film.creators.contains(maker)) <= 4, "{maker}: {:?}", titles(&list));
                }
                genres += usize::from(first == 0);
            }
        }
        assert!(genres >= 10);
    }
}

#[test]
fn a_lover_of_indian_films_is_offered_more() {
    let list = for_lover_of(&[("3 Idiots", 2009), ("Dangal", 2016), ("RRR", 2022), ("Andhadhun", 2018)]);
    let is_indian = |film: &rectree::Listing| {
        matches!(film.language.as_deref(), Some("Hindi" | "Tamil" | "Telugu" | "Malayalam" | "Kannada"))
    };
    assert!(count(&list, is_indian) >= 6, "{:?}", titles(&list));
}

#[test]
fn a_lover_of_films_for_children_is_offered_nothing_else() {
    let list = for_lover_of(&[("My Neighbor Totoro", 1988), ("Toy Story", 1995)]);
    let suits = |film: &rectree::Listing| matches!(film.audience, Some(Audience::Kids | Audience::Family));
    assert_eq!(count(&list, suits), 10, "{:?}", titles(&list));
}

#[test]
fn one_studio_does_not_fill_the_list() {
    let history = TODAY.history(&GHIBLI.map(|id| Rating::new(id, 5.0))).unwrap();
    let list = TODAY.recommend(&history, &RecommendOptions::default()).unwrap();
    let by_ghibli = count(&list, |film| film.tags.iter().any(|tag| tag.to_lowercase().contains("ghibli")));
    assert!((2..=4).contains(&by_ghibli), "{:?}", titles(&list));
}

#[test]
fn a_few_low_ratings_do_not_flatten_the_predictions() {
    for place in list(&history(&[(&ACTION[..3], 1.0)]), RecommendOptions::default()) {
        let (prediction, [low, high]) = (place.estimate.prediction.unwrap(), place.estimate.range.unwrap());
        assert!(prediction > 3.1 && high - low < 3.5, "{place:?}");
    }
}

#[test]
fn a_thumb_down_is_a_vote_against_where_half_are_up() {
    let thumbs = changed(Some(Scale::spanning(0.0, 1.0, &[0.0, 1.0]).unwrap()), |_, entries| {
        entries.iter_mut().for_each(|entry| entry.value = f64::from(entry.value >= 4.0));
    });
    let sequels = |thumb| {
        let history = thumbs.history(&["260", "1196", "4993"].map(|id| Rating::new(id, thumb))).unwrap();
        let list = thumbs.recommend(&history, &RecommendOptions::default()).unwrap();
        count(&list, |film| film.title.starts_with("Star Wars") || film.title.starts_with("The Lord of the Rings"))
    };
    assert!(sequels(1.0) >= 3);
    assert_eq!(sequels(0.0), 0);
}

#[test]
fn no_place_among_similar_films_is_kept_for_an_unrated_one() {
    // Casablanca, Titanic and Good Will Hunting.
    for id in ["912", "1721", "1704"] {
        let similar = ENGINE.similar(id, &RecommendOptions::default()).unwrap();
        assert!(similar.len() == 10 && similar.iter().all(|film| film.raters > 0), "{similar:?}");
    }
}
