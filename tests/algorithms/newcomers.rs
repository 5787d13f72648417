//! `rectree evaluate newcomers`, on an invented world where an item's maker decides who rates it, and how.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;
use tempfile::TempDir;

use crate::command::sections;

const ITEMS: usize = 300;
const MAKERS: usize = 6;

/// The report on a catalogue with one more column, which `cell` fills for an item. Every tenth item is of 2020.
fn report(column: &str, cell: impl Fn(usize) -> String) -> Value {
    let (folder, mut random) = (TempDir::new().unwrap(), Pcg64::seed_from_u64(1));
    let mut ratings = String::from("user,item,rating\n");
    for (user, item) in (0..120).flat_map(|user| (0..ITEMS).map(move |item| (user, item))) {
        let is_fan = user % MAKERS == maker(item);
        if random.random_bool(if is_fan { 0.6 } else { 0.05 }) {
            ratings += &format!("u{user},i{item},{}\n", random.random_range(if is_fan { 4..=5 } else { 1..=3 }));
        }
    }
    let row = |item| format!("i{item},Item {item},{},Drama,{}\n", 2020 - item % 10, cell(item));
    let items = format!("id,title,year,genres,{column}\n{}", (0..ITEMS).map(row).collect::<String>());
    fs::write(folder.path().join("ratings.csv"), ratings).unwrap();
    fs::write(folder.path().join("items.csv"), items).unwrap();
    sections(folder.path(), "newcomers --data ratings.csv --items items.csv --withhold 0.05 -k 5").remove(0)
}

fn maker(item: usize) -> usize {
    item / 10 % MAKERS
}

#[test]
fn each_source_that_knows_the_maker_beats_genres_and_era() {
    let name = |item| ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"][maker(item)].to_owned();
    // A word that is in a sixth of all texts would be taken for a function word.
    let word = |item| format!("About {}{}", name(item), item / 150);
    let likes = |item: usize| {
        if item.is_multiple_of(10) { format!("i{}|Item {} (2018)", item + 1, item + 2) } else { String::new() }
    };
    for (source, report) in [
        ("With people", report("creator", name)),
        ("With tags", report("tags", name)),
        ("With text", report("description", word)),
        ("With the catalogue's likes", report("like", likes)),
    ] {
        assert!(report["title"].as_str().unwrap().starts_with("Items from 2020 on"));
        assert!(report["note"].as_str().unwrap().contains("among 30 new items"));
        let row = |name: &str| report["rows"].as_array().unwrap().iter().find(|row| row["likeness"] == name).unwrap();
        let [plain, informed] =
            ["Genres and era", source].map(|name| ["rmse", "ndcg"].map(|key| row(name)[key].as_f64().unwrap()));
        // Without the source a list is no better than chance, unless the hidden ratings have leaked.
        assert!(
            plain[1] < 0.3 && informed[1] > 0.45 && informed[0] < 0.9 * plain[0],
            "{source}: {plain:?} {informed:?}"
        );
    }
}
