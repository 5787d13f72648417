//! Seeded property tests of the readers.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rectree::import::{guard_id, guard_text};

use crate::*;

const SAMPLES: [&str; 10] = [
    "criticker-2021.csv",
    "imdb-ratings-2012.csv",
    "letterboxd-diary-current.csv",
    "letterboxd-export.zip",
    "letterboxd-import.csv",
    "movielens-ratings-resaved.csv",
    "table-movies.dat",
    "table-ratings.csv",
    "table-u.item",
    "trakt-ratings.json",
];
const ID: &str = "[-a-z0-9=+@'\",;|é千(][-a-z0-9=+@'\",;|é千( ]{0,4}[a-z0-9]";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_written_table_is_read_back(
        rows in prop::collection::vec((ID, ID, -1000..1000), 2..30),
        separator in select(&b",;\t|"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["user", "item", "rating"]).unwrap();
        let mut latest = BTreeMap::new();
        for (user, item, rating) in &rows {
            let rating = (f64::from(*rating) / 100.0).to_string();
            writer.write_record([&*guard_id(user), &guard_id(item), &rating]).unwrap();
            latest.insert((user, item), format!("{user} {item} {rating}"));
        }
        let mut expected: Vec<String> = latest.into_values().collect();
        expected.sort();
        prop_assert_eq!(triples(&table(writer.into_inner().unwrap()).unwrap()), expected);
    }

    #[test]
    fn mutated_and_truncated_files_give_sound_results_or_errors(
        name in select(&SAMPLES[..]),
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\",;\n:()9"[..])]), 0..8),
        cut in any::<Option<Index>>(),
    ) {
        let mut bytes = fixture(name);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        let own = with_items(fixture("table-ratings.dat"), fixture("table-movies.dat")).unwrap().data;
        if let Ok(import) = rectree::import::read_history(&file(name, &bytes), &own, &HistoryOptions::default()) {
            prop_assert!(import.rows.iter().filter_map(|row| row.rating).all(|rating| own.scale().unwrap().contains(rating)));
        }
        for loaded in [table(&bytes), with_items("user,item,rating\na,1,3\na,47,4\n", &bytes)].into_iter().flatten() {
            prop_assert_eq!(loaded.reports[0].kept, loaded.data.matrix().rating_count());
            let again = rectree::format::read(&rectree::format::write(&loaded.data)).unwrap();
            prop_assert_eq!(again.catalog().items(), loaded.data.catalog().items());
        }
    }

    #[test]
    fn guarded_text_starts_no_formula_and_steers_no_terminal(text in "[-=+@ \t\r\x1b\u{9b}a1(;,|\"]{0,6}") {
        let cell = guard_text(&text);
        let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        prop_assert!(!cell.split([',', ';', '|']).any(is_formula) && !cell.contains(char::is_control));
    }

    #[test]
    fn search_gives_each_item_once(text in "\\PC{0,12}|[a-e ]{1,9}") {
        let mut found = FILMS.catalog().search(&text, 30);
        let count = found.len();
        found.sort_unstable();
        found.dedup();
        prop_assert!(found.len() == count && count <= 30);
    }
}
