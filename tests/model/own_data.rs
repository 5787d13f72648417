use super::*;

fn ids(engine: &Engine, ratings: &[Rating]) -> Vec<String> {
    let list = engine.recommend(&engine.history(ratings).unwrap(), &RecommendOptions::default()).unwrap();
    list.into_iter().map(|place| place.listing.item).collect()
}

#[test]
fn ids_order_and_unit_do_not_matter() {
    let (rename, rescale) = (|id: &str| id.chars().rev().collect::<String>(), |stars: f64| stars * 20.0 - 300.0);
    let other = changed(Some(Scale::spanning(-290.0, -200.0, &[]).unwrap()), |items, entries| {
        items.iter_mut().for_each(|item| item.id = rename(&item.id));
        entries
            .iter_mut()
            .for_each(|entry| (entry.user, entry.value) = (entry.user * 7919 % 10007, rescale(entry.value)));
        entries.reverse();
    });
    let ratings: Vec<Rating> = [ACTION, GHIBLI]
        .concat()
        .into_iter()
        .zip(1..)
        .map(|(id, half)| Rating::new(id, f64::from(half) / 2.0))
        .collect();
    let theirs: Vec<Rating> =
        ratings.iter().map(|own| Rating::new(rename(&own.item), rescale(own.rating.unwrap()))).collect();
    assert_eq!(ids(&other, &theirs), ids(&ENGINE, &ratings).iter().map(|id| rename(id)).collect::<Vec<_>>());
    let predict = |engine: &Engine, ratings, id| {
        engine.predict(&engine.history(ratings).unwrap(), &[id])[0].estimate.prediction.unwrap()
    };
    assert!((predict(&other, &theirs, "795") - rescale(predict(&ENGINE, &ratings, "597"))).abs() < 0.01);
}

#[test]
fn positive_only_data_is_ranked_without_stars() {
    let engine = changed(None, |_, _| ());
    let liked = engine.history(&GHIBLI.map(|id| with!(Rating::new(id, 1.0), rating = None))).unwrap();
    let list = engine.recommend(&liked, &RecommendOptions::default()).unwrap();
    assert!(titles(&list).contains(&"Ponyo"));
    assert!(list.iter().all(|place| place.estimate.prediction.is_none() && !place.because.is_empty()));
    assert_eq!(engine.accuracy(&liked), None);
}

#[test]
fn an_unavailable_item_is_never_offered_and_a_new_one_is_similar() {
    let engine = changed(Some(Scale::HALF_STARS), |items, _| {
        let item = items.iter().position(|item| item.id == "5618").unwrap();
        let related = vec![rectree::catalog::Related { item: item as u32, weight: 1 }];
        let spirited_away = with!(items[item].clone(), related = related);
        items.push(with!(spirited_away, id = "new".into(), link = "javascript:alert(1)//://".into(), imdb = None));
        items.iter_mut().find(|item| item.id == "1196").unwrap().available = false;
    });
    let ratings = ACTION.map(|id| Rating::new(id, 5.0));
    assert!(ids(&ENGINE, &ratings).contains(&"1196".into()) && !ids(&engine, &ratings).contains(&"1196".into()));
    let similar = engine.similar("5618", &RecommendOptions::default()).unwrap();
    assert_eq!(similar.iter().find(|film| film.item == "new").unwrap().link, None);
    let like_new = engine.similar("new", &RecommendOptions::default()).unwrap();
    assert!(like_new[0].genres.contains(&"Animation".into()));
}

#[test]
fn data_too_large_for_one_panel_is_served_by_the_visitors_branch() {
    // Four clubs of 10,000, each with five items of its own.
    let items = (0..20).map(|item| Item::bare(item.to_string())).collect();
    let of_user = |user: u32| {
        (0..4).map(move |at| Entry {
            user,
            item: user % 4 * 5 + (user / 4 + at) % 5,
            value: f64::from(4 + (user / 20 + at) % 2),
        })
    };
    let (data, _) = Dataset::new(
        About::default(),
        Some(Scale::HALF_STARS),
        Catalog::new(items, Vec::new()),
        (0..40_000).flat_map(of_user).collect(),
    )
    .unwrap();
    let engine = Engine::new(Arc::new(data));
    for first in [0, 5, 10, 15] {
        let mut found = ids(&engine, &[first, first + 1].map(|item| Rating::new(item.to_string(), 5.0)))[..3].to_vec();
        found.sort();
        assert_eq!(found, [2, 3, 4].map(|next| (first + next).to_string()));
    }
}

#[test]
fn a_member_is_predicted_as_well_as_a_stranger_with_the_same_ratings() {
    // The longest history, which does most to shape the model, less every fifth rating.
    let is_withheld = |entry: &Entry| entry.user == 0 && entry.item.is_multiple_of(5);
    let id = |item: u32| ENGINE.data().catalog().item(item).id.as_str();
    let (withheld, given): (Vec<Entry>, Vec<Entry>) =
        ENGINE.data().matrix().entries().filter(|entry| entry.user == 0).partition(is_withheld);
    let error = |engine: &Engine, history: History| {
        let answers = engine.predict(&history, &withheld.iter().map(|entry| id(entry.item)).collect::<Vec<_>>());
        answers
            .iter()
            .zip(&withheld)
            .map(|(answer, entry)| (answer.estimate.prediction.unwrap() - entry.value).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    let with = changed(Some(Scale::HALF_STARS), |_, entries| entries.retain(|entry| !is_withheld(entry)));
    let without = changed(Some(Scale::HALF_STARS), |_, entries| entries.retain(|entry| entry.user != 0));
    let row = with.data().matrix().rows().position(|row| row.len() == given.len()).unwrap();
    let ratings: Vec<Rating> = given.iter().map(|entry| Rating::new(id(entry.item), entry.value)).collect();
    let (member, stranger) =
        (error(&with, with.data().matrix().history(row as u32)), error(&without, without.history(&ratings).unwrap()));
    assert!((member / stranger - 1.0).abs() < 0.03, "{member} against {stranger}");
}

#[test]
fn thousands_of_different_ratings_predict_as_a_few_do() {
    let fine = changed(Some(Scale::spanning(0.0, 6.0, &[]).unwrap()), |_, entries| {
        (0..).zip(entries).for_each(|(at, entry)| entry.value += f64::from(at % 1001 - 500) / 50_000.0);
    });
    assert!(fine.data().matrix().values().len() > 5000);
    let ratings: Vec<Rating> =
        ACTION.map(|id| Rating::new(id, 5.0)).into_iter().chain([Rating::new("597", 1.0)]).collect();
    let [few, many] = [&*ENGINE, &fine].map(|engine| engine.predict(&engine.history(&ratings).unwrap(), &ROMANCE[1..]));
    for (few, many) in few.iter().zip(many) {
        assert!((few.estimate.prediction.unwrap() - many.estimate.prediction.unwrap()).abs() < 0.1, "{few:?} {many:?}");
    }
}

#[test]
fn a_light_weight_gives_way_to_a_full_one() {
    // Two publics that share nothing, each with ten items.
    let items = (0..20).map(|at| Item::bare(at.to_string())).collect();
    let bought =
        |user: u32| (0..10).filter(move |at| !(at + user / 2).is_multiple_of(3)).map(move |at| at + user % 2 * 10);
    let entries = (0..120).flat_map(|user| bought(user).map(move |item| Entry { user, item, value: 1.0 })).collect();
    let data = Dataset::new(Default::default(), None, Catalog::new(items, Vec::new()), entries).unwrap().0;
    let engine = Engine::new(data.into());
    let like = |item, weight| with!(Rating::like(item), weight = weight);
    let low_items_first = |ratings: &[Rating]| {
        let list = engine.recommend(&engine.history(ratings).unwrap(), &Default::default()).unwrap();
        list.iter().take(3).filter(|pick| pick.listing.item.len() == 1).count()
    };
    assert_eq!(low_items_first(&[like("0", None), like("10", Some(0.3))]), 3);
    assert_eq!(low_items_first(&[like("0", Some(0.3)), like("10", None)]), 0);
    for weight in [0.0, 1.5, f64::NAN] {
        assert_eq!(engine.history(&[like("0", Some(weight))]).unwrap_err().code(), rectree::ErrorCode::BadRating);
    }
}
