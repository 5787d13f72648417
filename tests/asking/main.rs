//! Requests in words, conditions and steered lists, on the default films.

#[macro_use]
#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;

mod conditions;
mod meanings;
mod people;
mod steering;

use std::sync::LazyLock;

use rectree::ratings::Rating;
use rectree::{Engine, Listing, RecommendOptions};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::from_bytes(rectree::DEFAULT_DATA).unwrap());

/// The options for the first `count` items that meet a request.
fn asking(text: &str, count: usize) -> RecommendOptions {
    let mut options = with!(RecommendOptions::default(), count = count);
    options.add(ENGINE.understand(text).options);
    options
}

/// The list of someone who gave five stars to each of `loved`.
fn list(loved: &[&str], options: &RecommendOptions) -> Vec<Listing> {
    let history = ENGINE.history(&loved.iter().map(|&id| Rating::new(id, 5.0)).collect::<Vec<_>>()).unwrap();
    ENGINE.recommend(&history, options).unwrap().into_iter().map(|place| place.listing).collect()
}

fn has(names: &[String], name: &str) -> bool {
    names.iter().any(|own| own == name)
}
