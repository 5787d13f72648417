//! The default model on the released default films, and on today's, through the crate's API.

#[path = "../common/mod.rs"]
mod common;

mod browsing;
mod calibration;
mod lists;
mod newcomers;
mod own_data;
mod predictions;
mod tuning;

use std::sync::LazyLock;

use rectree::ratings::{History, Rating};
use rectree::{Basis, Engine, RecommendOptions, Recommendation};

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
