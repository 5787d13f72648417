//! The `.rtree` file: what goes in comes out, and anything else is refused.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;
mod start;
mod version1;
mod version2;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectree::catalog::{Catalog, Item};
use rectree::ratings::{Entry, Scale};
use rectree::{About, Dataset, Engine, ErrorCode, RecommendOptions, format};

fn assert_same(found: &Dataset, expected: &Dataset) {
    assert_eq!((&found.about, found.scale(), found.matrix()), (&expected.about, expected.scale(), expected.matrix()));
    assert_eq!(found.catalog().clone().into_parts(), expected.catalog().clone().into_parts());
}

fn bare(items: u32, entries: Vec<Entry>, scale: Option<Scale>) -> Dataset {
    let catalog = Catalog::new((0..items).map(|id| Item::bare(id.to_string())).collect(), Vec::new());
    Dataset::new(About::default(), scale, catalog, entries).unwrap().0
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Whatever damage `bytes` have, they are refused or give a working engine.
fn assert_refused_or_harmless(bytes: &[u8]) {
    if let Ok(engine) = Engine::from_bytes(bytes) {
        assert_eq!(engine.recommend(&Default::default(), &RecommendOptions::default()).unwrap().len(), 10);
    }
}

fn refusal(bytes: &[u8]) -> (ErrorCode, String) {
    let error = format::read(bytes).map(|_| ()).unwrap_err();
    (error.code(), error.to_string())
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    for file in [version1::FILE, &format::write(&version2::described())] {
        for at in 1..file.len() {
            assert!(refusal(&file[..at]).1.contains("cut short"), "{at}");
            let mut changed = file.to_vec();
            changed[at] ^= 1 << (at % 8);
            assert!(format::read(&changed).is_err(), "{at}");
        }
        assert!(refusal(&[file, &[0]].concat()).1.contains("damaged"));
    }
}

#[test]
fn a_wrong_file_is_named_for_what_it_is() {
    for (bytes, words) in
        [(&b"\n<!doctype html>"[..], "a web page"), (b"", "empty"), (b"user,item", "not a .rtree file")]
    {
        let (code, message) = refusal(bytes);
        assert!(code == ErrorCode::BadData && message.contains(words), "{message}");
    }
    let mut newer = version1::FILE.to_vec();
    newer[8] = 200;
    assert_eq!(refusal(&newer).0, ErrorCode::NewerData);
}

#[test]
fn the_most_levels_and_the_widest_gaps_survive() {
    let entries = (0..1 << 16).map(|at| Entry { user: at % 3, item: at, value: f64::from(at).sqrt() }).collect();
    let data = bare(70_000, entries, Some(Scale { min: 0.0, max: 256.0, step: None }));
    assert_eq!(data.matrix().values()[2], 2_f64.sqrt());
    assert_same(&format::read(&format::write(&data)).unwrap(), &data);
}

fn entries() -> impl Strategy<Value = Vec<Entry>> {
    let entry = (0..12_u32, 0..200_u32, prop_oneof![(0..=10).prop_map(f64::from), 0.0..10.0]);
    prop::collection::vec(entry.prop_map(|(user, item, value)| Entry { user, item, value }), 1..400)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_data_round_trips(entries in entries(), is_rated: bool) {
        let data = bare(200, entries, is_rated.then_some(Scale { min: 0.0, max: 10.0, step: None }));
        assert_same(&format::read(&format::write(&data)).unwrap(), &data);
    }

    #[test]
    fn the_sources_order_of_users_leaves_no_trace(entries in entries()) {
        let renumbered = entries.iter().map(|&entry| Entry { user: 99 - entry.user, ..entry }).collect();
        let [one, other] = [entries, renumbered].map(|entries| bare(200, entries, Some(Scale { min: 0.0, max: 10.0, step: None })));
        prop_assert_eq!(format::write(&one), format::write(&other));
    }
}
