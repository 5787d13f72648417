use std::collections::HashSet;

use rectree::{FacetKind, Shelf, ShelfKind};

use super::*;

fn shelves(history: &History, watchlist: &[String]) -> Vec<Shelf> {
    TODAY.shelves(history, watchlist, &with!(RecommendOptions::default(), count = 6)).unwrap()
}

fn has(item: &Item, theme: &str) -> bool {
    let genres = TODAY.data().catalog().genres();
    item.language == theme || item.genres.iter().any(|&genre| genres[usize::from(genre)] == theme)
}

#[test]
fn five_films_of_another_taste_among_fifteen_of_action_get_a_shelf() {
    let items = TODAY.data().catalog().items();
    for theme in ["Western", "Horror", "Documentary", "Romance", "Musical", "Animation", "Hindi"] {
        let action = items.iter().filter(|item| has(item, "Action") && !has(item, theme)).take(15);
        let other = items.iter().filter(|item| has(item, theme) && !has(item, "Action")).skip(3).take(5);
        let ratings: Vec<Rating> = action.chain(other).map(|item| Rating::new(&item.id, 5.0)).collect();
        let shelves = shelves(&TODAY.history(&ratings).unwrap(), &[]);
        let catalog = TODAY.data().catalog();
        let is_theirs = |shelf: &Shelf| {
            let such = count(&shelf.items, |film| has(catalog.item(catalog.find(&film.item).unwrap()), theme));
            shelf.kind == ShelfKind::Taste && such >= 4
        };
        assert!(shelves.iter().any(is_theirs), "{theme}: {:?}", Vec::from_iter(shelves.iter().map(|own| &own.title)));
    }
}

#[test]
fn no_film_is_on_two_shelves_and_titles_are_true() {
    let watchlist = [film("Parasite", 2019), film("Oppenheimer", 2023)].map(String::from);
    let mut kinds = Vec::new();
    for visitor in [5, 60, 300, 650].map(history_of_user) {
        let (shelves, mut seen) = (shelves(&visitor, &watchlist), HashSet::new());
        seen.extend(visitor.ratings().iter().map(|rated| TODAY.data().catalog().item(rated.item).id.clone()));
        for shelf in &shelves {
            assert!(shelf.items.iter().all(|place| seen.insert(place.listing.item.clone())), "{}", shelf.title);
            for (place, facet) in shelf.facets.iter().enumerate() {
                let is_true = |film: &rectree::Listing| match facet.kind {
                    FacetKind::Genre => film.genres.contains(&facet.name),
                    FacetKind::Creator => film.creators.contains(&facet.name),
                    FacetKind::Tag => film.tags.contains(&facet.name),
                    _ => true,
                };
                let (such, all) = (count(&shelf.items, is_true), shelf.items.len());
                assert!(2 * such > all);
                let is_hedged = place + 1 == shelf.facets.len() && shelf.title.starts_with("Mostly ");
                assert_eq!(such < all, is_hedged, "{}", shelf.title);
            }
            assert!(shelf.like.iter().all(|like| like.rating >= Some(3.5)));
            assert_eq!(shelf.branch.is_some(), shelf.kind == ShelfKind::Taste);
            kinds.push(shelf.kind);
        }
        assert_eq!(shelves.iter().map(|shelf| &shelf.title).collect::<HashSet<_>>().len(), shelves.len());
        let of_kind = |kind| &shelves.iter().find(|shelf| shelf.kind == kind).unwrap().items;
        assert_eq!(count(of_kind(ShelfKind::Watchlist), |film| watchlist.contains(&film.item)), 2);
        assert_eq!(count(of_kind(ShelfKind::Recent), |film| film.year >= Some(2022)), 6);
        assert_eq!(count(of_kind(ShelfKind::Finds), |film| film.raters < 40), 6);
    }
    assert!(kinds.contains(&ShelfKind::Maker));
}

#[test]
fn shelves_keep_to_the_options_and_a_stranger_gets_the_general_ones() {
    let options = with!(RecommendOptions::default(), to_year = Some(1979), count = 4);
    let old = TODAY.shelves(&history_of_user(100), &[], &options).unwrap();
    assert!(old.len() > 4 && old.iter().flat_map(|shelf| &shelf.items).all(|own| own.listing.year < Some(1980)));
    let kinds: Vec<ShelfKind> = shelves(&History::new([]), &[]).iter().map(|shelf| shelf.kind).collect();
    assert_eq!(kinds, [ShelfKind::Recent, ShelfKind::Finds]);
    assert!(TODAY.shelves(&History::new([]), &[], &with!(options, discovery = 1.0)).is_err());
}

#[test]
fn the_tree_parts_tastes_and_not_eras() {
    let path = |films: [(&str, i16); 4]| {
        let ratings = films.map(|(title, year)| Rating::new(film(title, year), 5.0));
        TODAY.tree(&TODAY.history(&ratings).unwrap()).path
    };
    let old_action = path([("Die Hard", 1988), ("The Terminator", 1984), ("Predator", 1987), ("RoboCop", 1987)]);
    let new_action = path([("John Wick", 2014), ("Mad Max: Fury Road", 2015), ("Tenet", 2020), ("Prey", 2022)]);
    let old_drama = path([("Ordinary People", 1980), ("Amadeus", 1984), ("Paris, Texas", 1984), ("Gandhi", 1982)]);
    let new_drama = path([("Moonlight", 2016), ("Aftersun", 2022), ("Past Lives", 2023), ("Roma", 2018)]);
    let branches = TODAY.tree(&History::new([])).branches;
    assert!(branches[1..].iter().all(|branch| branch.facets.len() == 3));
    let is_named = |path: &[usize], names: [&str; 2]| {
        let facets = &branches.iter().find(|branch| branch.id == path[2]).unwrap().facets;
        assert!(facets.iter().any(|facet| names.contains(&&*facet.name)), "{facets:?}");
    };
    is_named(&old_action, ["Action", "violent"]);
    is_named(&new_action, ["Action", "violent"]);
    is_named(&old_drama, ["Drama", "bittersweet"]);
    assert_eq!(old_drama[..4], new_drama[..4]);
}
