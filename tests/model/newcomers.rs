//! Items that nobody in the data has rated.

use rectree::catalog::Related;

use super::*;

/// The released films, and two new ones: one like the Ghibli films, and one like the westerns.
static WITH_NEW: LazyLock<Engine> = LazyLock::new(|| {
    changed(Some(Scale::HALF_STARS), |items, _| {
        for (id, like) in [("anime", GHIBLI), ("western", WESTERNS)] {
            let related = like.map(|id| items.iter().position(|item| item.id == id).unwrap() as u32);
            let first = items[related[0] as usize].clone();
            items.push(with!(
                Item::bare(id),
                genres = first.genres,
                related = related.map(|item| Related { item, weight: 1 }).to_vec(),
                expected_rating = Some(4.0),
                expected_popularity = Some(60.0),
            ));
        }
    })
});

fn rated(groups: &[(&[&str], f64)]) -> History {
    let ratings = groups.iter().flat_map(|&(ids, stars)| ids.iter().map(move |&id| Rating::new(id, stars)));
    WITH_NEW.history(&ratings.collect::<Vec<_>>()).unwrap()
}

fn top_twenty(history: &History) -> Vec<Recommendation> {
    WITH_NEW.recommend(history, &with!(RecommendOptions::default(), count = 20)).unwrap()
}

#[test]
fn it_is_predicted_and_recommended_by_what_it_is_like() {
    let visitor = rated(&[(&GHIBLI, 5.0), (&WESTERNS, 2.0)]);
    let [anime, western] = [0, 1].map(|at| WITH_NEW.predict(&visitor, &["anime", "western"])[at].estimate.prediction);
    assert!(anime.unwrap() > western.unwrap() + 1.0, "{anime:?} {western:?}");
    let list = top_twenty(&visitor);
    let place = list.iter().find(|place| place.listing.item == "anime").unwrap();
    assert!(place.listing.estimated && GHIBLI.contains(&place.because[0].item.as_str()));
    assert_eq!(count(&list, |film| film.item == "western"), 0);
}

#[test]
fn its_range_is_wider_than_those_of_what_it_is_like() {
    let width = |id| {
        let [low, high] = WITH_NEW.predict(&rated(&[(&ACTION, 2.5)]), &[id])[0].estimate.range.unwrap();
        high - low
    };
    assert!(GHIBLI.iter().all(|id| width("anime") > width(id)));
}

#[test]
fn a_rating_of_it_counts() {
    let ghibli = |stars| count(&top_twenty(&rated(&[(&["anime"], stars)])), |film| GHIBLI.contains(&&*film.item));
    assert!(ghibli(5.0) >= 3);
    assert_eq!(ghibli(0.5), 0);
}

#[test]
fn it_is_similar_to_what_it_is_like() {
    let similar = |id| WITH_NEW.similar(id, &with!(RecommendOptions::default(), count = 20)).unwrap();
    assert!(similar("western")[..10].iter().filter(|film| WESTERNS.contains(&&*film.item)).count() >= 3);
    assert!(similar("3681").iter().any(|film| film.item == "western"));
}

#[test]
fn lists_follow_the_visitors_own_years() {
    let recent = |loved: &[_]| count(&for_lover_of(loved), |film| film.year > Some(2016));
    let films = TODAY.data().catalog().items().iter().filter(|item| item.year > Some(2016));
    let mut films: Vec<&Item> = films.collect();
    films.sort_by(|one, other| other.expected_popularity.partial_cmp(&one.expected_popularity).unwrap());
    let twenty: Vec<_> = films.iter().step_by(5).take(20).map(|item| (&*item.title, item.year.unwrap())).collect();
    assert!(recent(&twenty) >= 7);
    assert!(recent(&[("Casablanca", 1942), ("Vertigo", 1958), ("Chinatown", 1974), ("Psycho", 1960)]) <= 1);
}

#[test]
fn a_stranger_is_first_asked_about_this_decade_too() {
    let asked = TODAY.ask(&History::new([]), &[], &with!(RecommendOptions::default(), count = 8)).unwrap();
    let years: Vec<i16> = asked.iter().filter_map(|film| film.year).collect();
    assert!(years[..2].iter().any(|&year| year >= 2020) && years.iter().any(|&year| year < 2010), "{years:?}");
}
