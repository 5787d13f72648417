//! The default model on the released default films, and on today's, through the crate's API.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod browsing;
mod calibration;
mod lists;
mod newcomers;
mod own_data;
mod predictions;
mod reasons;
mod shelves;
mod taste;
mod tuning;

use std::sync::{Arc, LazyLock};

use rectree::catalog::{Catalog, Item};
use rectree::ratings::{Entry, History, Rating, Scale};
use rectree::{About, Basis, Dataset, Engine, RecommendOptions, Recommendation};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::from_bytes(common::FILMS_2016).unwrap());
static TODAY: LazyLock<Engine> = LazyLock::new(|| Engine::from_bytes(rectree::DEFAULT_DATA).unwrap());

const ACTION: [&str; 5] = ["2571", "589", "1036", "1200", "2916"];
const ROMANCE: [&str; 5] = ["597", "539", "2671", "339", "4246"];
const GHIBLI: [&str; 5] = ["5618", "3000", "5971", "31658", "7099"];
const WESTERNS: [&str; 5] = ["1201", "1209", "2951", "3681", "1266"];

fn history(groups: &[(&[&str], f64)]) -> History {
    let ratings: Vec<_> =
        groups.iter().flat_map(|&(ids, stars)| ids.iter().map(move |&id| Rating::new(id, stars))).collect();
    ENGINE.history(&ratings).unwrap()
}

fn list(history: &History, options: RecommendOptions) -> Vec<Recommendation> {
    ENGINE.recommend(history, &options).unwrap()
}

fn titles(list: &[Recommendation]) -> Vec<&str> {
    list.iter().map(|place| place.listing.title.as_str()).collect()
}

/// An engine for the default films after `change` has had its way with them.
fn changed(scale: Option<Scale>, change: impl FnOnce(&mut Vec<Item>, &mut Vec<Entry>)) -> Engine {
    let (mut items, genres) = ENGINE.data().catalog().clone().into_parts();
    let mut entries = ENGINE.data().matrix().entries().collect();
    change(&mut items, &mut entries);
    Engine::new(Arc::new(Dataset::new(About::default(), scale, Catalog::new(items, genres), entries).unwrap().0))
}

/// The top ten of today's films for someone who gave five stars to each of the `loved`, which are titles with years.
fn for_lover_of(loved: &[(&str, i16)]) -> Vec<Recommendation> {
    let rating = |&(title, year): &(&str, i16)| Rating::new(film(title, year), 5.0);
    let history = TODAY.history(&loved.iter().map(rating).collect::<Vec<_>>()).unwrap();
    TODAY.recommend(&history, &RecommendOptions::default()).unwrap()
}

fn count(list: &[Recommendation], is_such: impl Fn(&rectree::Listing) -> bool) -> usize {
    list.iter().filter(|place| is_such(&place.listing)).count()
}

/// One of today's films.
fn film(title: &str, year: i16) -> &'static str {
    let found = TODAY.data().catalog().items().iter().find(|item| item.title == title && item.year == Some(year));
    &found.unwrap_or_else(|| panic!("no {title}")).id
}

/// The ratings of the user of today's data who has the `place`-th longest history, as a visitor's.
fn history_of_user(place: u32) -> History {
    History::new(TODAY.data().matrix().row(place).iter())
}
