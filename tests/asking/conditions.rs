use std::sync::Arc;

use rectree::catalog::{Audience, Catalog, Item};
use rectree::ratings::Entry;
use rectree::{About, Condition, Dataset, Engine, ErrorCode, Listing, RecommendOptions, Term, format};

use crate::meanings::misses;
use crate::{ENGINE, asking, has, list};

#[test]
fn every_item_of_a_list_meets_the_request() {
    type Check = fn(&Listing) -> bool;
    let cases: [(&str, Check); 7] = [
        ("a heist under two hours", |item| has(&item.tags, "heist") && item.minutes.is_some_and(|own| own < 120)),
        ("not in English", |item| item.language.as_ref().is_some_and(|own| own != "English")),
        ("for my kids", |item| item.audience.is_some_and(|own| own <= Audience::Family)),
        ("horror, nothing gory", |item| has(&item.genres, "Horror") && !has(&item.tags, "gory")),
        ("by Clint Eastwood", |item| has(&item.creators, "Clint Eastwood")),
        ("with Clint Eastwood", |item| has(&item.cast, "Clint Eastwood")),
        ("western or war from the 90s", |item| {
            (has(&item.genres, "Western") || has(&item.genres, "War")) && (1990..2000).contains(&item.year.unwrap())
        }),
    ];
    for (text, check) in cases {
        let options = asking(text, 10_000);
        let lists = [list(&["2571"], &options), ENGINE.similar("2571", &options).unwrap()];
        assert!(lists[0].len() > 10, "{text}");
        for list in lists.into_iter().chain([ENGINE.search("the", &options).unwrap()]) {
            assert!(!list.is_empty(), "{text}");
            assert_eq!(list.iter().find(|item| !check(item)), None, "{text}");
        }
    }
}

#[test]
fn a_film_without_tags_is_judged_by_its_neighbours() {
    let untagged = |text| list(&[], &asking(text, 20_000)).into_iter().filter(|item| item.tags.is_empty());
    let romantic: Vec<Listing> = untagged("rom-com").collect();
    assert!(
        romantic.len() > 50 && romantic.iter().all(|item| has(&item.genres, "Romance") || has(&item.genres, "Comedy"))
    );
    let horrors = |text| untagged(text).filter(|item| has(&item.genres, "Horror")).count();
    assert!(horrors("nothing gory") * 4 < horrors("anything"));
    assert!(untagged("nothing gory").count() * 4 > untagged("anything").count() * 3);
}

/// A shop of four things, whose words are its own.
fn shop() -> Engine {
    let thing = |id: &str, genre, tags: &str, creator: &str, price| {
        with!(Item::bare(id), genres = vec![genre], tags = tags.into(), creator = creator.into(), price = price)
    };
    let items = vec![
        thing("a", 0, "spooky|hand-made", "Zoë Ash|Bo Elm", Some(9.99)),
        thing("b", 0, "creepy", "Bo Elm|Cy Oak", Some(20.0)),
        thing("c", 1, "hand-made", "Cy Oak", Some(0.0)),
        thing("d", 1, "creepy", "Di Fir", None),
    ];
    let catalog = Catalog::new(items, vec!["Board Games".into(), "Puzzles".into()]);
    let entries = (0..4).map(|item| Entry { user: item / 2, item, value: 1.0 }).collect();
    let data = Dataset::new(with!(About::default(), plural = "toys".into()), None, catalog, entries).unwrap().0;
    Engine::new(Arc::new(format::read(&format::write(&data)).unwrap()))
}

fn ids(engine: &Engine, condition: Condition) -> rectree::Result<String> {
    let options = with!(RecommendOptions::default(), conditions = vec![condition]);
    let mut ids: Vec<_> =
        engine.recommend(&engine.history(&[])?, &options)?.into_iter().map(|own| own.listing.item).collect();
    ids.sort();
    Ok(ids.concat())
}

#[test]
fn other_data_is_asked_in_its_own_words() {
    let table = "\n\
        handmade board game under $20\ttag:hand-made; genre:Board Games; price:..19.99\n\
        spooky toys between 5 and 12.50 euros\ttag:spooky; price:5..12.5\n\
        puzzles, no more than 15\tgenre:Puzzles; price:..15\n\
        by zoe ash\tcreator:Zoë Ash\n\
        best heist from the 90s\t?best heist; ?the 90s";
    assert_eq!(misses(&shop(), table), [""; 0]);
}

#[test]
fn an_unknown_price_meets_no_condition_on_price() {
    let cheap = || vec![Term::Price([None, Some(9.99)])];
    assert_eq!(ids(&shop(), Condition::AnyOf(cheap())).unwrap(), "ac");
    assert_eq!(ids(&shop(), Condition::NoneOf(cheap())).unwrap(), "b");
}

#[test]
fn working_with_someone_is_one_step_away() {
    assert_eq!(ids(&shop(), Condition::AnyOf(vec![Term::WorkedWith("zoe ash".into())])).unwrap(), "b");
    assert_eq!(ids(&shop(), Condition::AnyOf(vec![Term::WorkedWith("Bo Elm".into())])).unwrap(), "c");
}

#[test]
fn a_name_that_the_data_lacks_is_refused() {
    for term in [Term::Genre, Term::Tag, Term::Person, Term::WorkedWith, Term::Language] {
        let error = ids(&shop(), Condition::NoneOf(vec![term("Nope".into())])).unwrap_err();
        assert!(error.code() == ErrorCode::BadOption && error.to_string().contains("\"Nope\""));
    }
}
