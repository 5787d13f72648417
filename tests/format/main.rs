//! The `.rtree` file: what goes in comes out, and anything else is refused.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectree::catalog::{Catalog, ImdbId, Item};
use rectree::ratings::{Entry, Scale};
use rectree::{About, Dataset, Engine, ErrorCode, RecommendOptions, format};

/// Written by the first release. It must open, with these contents, for good.
const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.rtree");
const HEADER: usize = 20;

fn version_1_contents() -> Dataset {
    let full = Item {
        id: "007".into(),
        title: "Amélie".into(),
        aliases: vec!["Le Fabuleux Destin d'Amélie Poulain".into()],
        year: Some(2001),
        genres: vec![0, 1],
        imdb: Some(ImdbId(211_915)),
        tmdb: Some(194),
        creator: "Jean-Pierre Jeunet".into(),
        link: "https://example.org/amelie".into(),
        available: false,
        ..Item::bare("")
    };
    let items = std::iter::once(full).chain((1..300).map(|id| Item::bare((id * 7).to_string()))).collect();
    let of_user = |user: u32| {
        (0..user % 9 + 1).map(move |at| Entry {
            user,
            item: at * at * (user % 5 + 1) % 300,
            value: f64::from((user * 31 + at * 17) % 401) / 20.0 - 10.0,
        })
    };
    let about = About {
        name: "sample".into(),
        noun: "film".into(),
        plural: "films".into(),
        credit: "Invented".into(),
        licence: "Free\nfor all".into(),
    };
    let catalog = Catalog::new(items, vec!["Comedy".into(), "Romance".into()]);
    Dataset::new(about, Some(Scale { min: -10.0, max: 10.0, step: None }), catalog, (0..60).flat_map(of_user).collect())
        .unwrap()
        .0
}

fn assert_same(found: &Dataset, expected: &Dataset) {
    assert_eq!((&found.about, found.scale(), found.matrix()), (&expected.about, expected.scale(), expected.matrix()));
    assert_eq!(found.catalog().clone().into_parts(), expected.catalog().clone().into_parts());
}

fn bare(items: u32, entries: Vec<Entry>, scale: Option<Scale>) -> Dataset {
    let catalog = Catalog::new((0..items).map(|id| Item::bare(id.to_string())).collect(), Vec::new());
    Dataset::new(About::default(), scale, catalog, entries).unwrap().0
}

fn refusal(bytes: &[u8]) -> (ErrorCode, String) {
    let error = format::read(bytes).map(|_| ()).unwrap_err();
    (error.code(), error.to_string())
}

#[test]
fn version_1_opens_whole() {
    assert_same(&format::read(VERSION_1).unwrap(), &version_1_contents());
}

#[test]
fn the_default_file_is_within_its_budget() {
    let bytes = rectree::DEFAULT_DATA;
    let data = format::read(bytes).unwrap();
    assert!(bytes.len() <= 270_000);
    assert_eq!(
        (data.matrix().rating_count(), data.matrix().user_count(), data.matrix().item_count()),
        (100_004, 671, 9125)
    );
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    for at in 1..VERSION_1.len() {
        assert!(refusal(&VERSION_1[..at]).1.contains("cut short"), "{at}");
        let mut changed = VERSION_1.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(format::read(&changed).is_err(), "{at}");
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
    let mut newer = VERSION_1.to_vec();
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
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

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

    #[test]
    fn damage_behind_a_true_checksum_is_refused_or_harmless(at in HEADER..VERSION_1.len(), byte: u8) {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] = byte;
        let checksum = xxhash_rust::xxh32::xxh32(&bytes[HEADER..], 0);
        bytes[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(engine) = Engine::from_bytes(&bytes) {
            prop_assert_eq!(engine.recommend(&Default::default(), &RecommendOptions::default()).unwrap().len(), 10);
        }
    }
}
