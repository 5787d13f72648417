//! Files that the first release wrote. They must open, with these contents, for good.

use rectree::catalog::ImdbId;
use rectree::import::{DataFiles, DataOptions, Source, read_data};

use crate::*;

pub const FILE: &[u8] = include_bytes!("../fixtures/version-1.rtree");
const HEADER: usize = 20;

pub fn contents() -> Dataset {
    let full = with!(
        Item::bare("007"),
        title = "Amélie".into(),
        aliases = vec!["Le Fabuleux Destin d'Amélie Poulain".into()],
        year = Some(2001),
        genres = vec![0, 1],
        imdb = Some(ImdbId(211_915)),
        tmdb = Some(194),
        creator = "Jean-Pierre Jeunet".into(),
        link = "https://example.org/amelie".into(),
        available = false
    );
    let items = std::iter::once(full).chain((1..300).map(|id| Item::bare((id * 7).to_string()))).collect();
    let of_user = |user: u32| {
        (0..user % 9 + 1).map(move |at| Entry {
            user,
            item: at * at * (user % 5 + 1) % 300,
            value: f64::from((user * 31 + at * 17) % 401) / 20.0 - 10.0,
        })
    };
    let about = with!(
        About::default(),
        name = "sample".into(),
        noun = "film".into(),
        plural = "films".into(),
        credit = "Invented".into(),
        licence = "Free\nfor all".into()
    );
    let catalog = Catalog::new(items, vec!["Comedy".into(), "Romance".into()]);
    Dataset::new(about, Some(Scale { min: -10.0, max: 10.0, step: None }), catalog, (0..60).flat_map(of_user).collect())
        .unwrap()
        .0
}

#[test]
fn every_field_opens() {
    assert_same(&format::read(FILE).unwrap(), &contents());
}

#[test]
fn each_kind_of_data_opens_as_the_tables_that_it_was_packed_from() {
    let path = |name: String| format!("{}/tests/fixtures/version-1/{name}", env!("CARGO_MANIFEST_DIR"));
    for (kind, scale, ratings) in [
        ("positive-only", None, 219),
        ("continuous", Some(Scale { min: -9.96, max: 9.91, step: None }), 160),
        ("ordinary", Some(Scale { min: 1.0, max: 5.0, step: Some(1.0) }), 222),
    ] {
        let [table, items] = [kind, "items"].map(|name| Source::open(path(format!("{name}.csv"))).unwrap());
        let files = with!(DataFiles::of(table), items = Some(items));
        let mut options = with!(DataOptions::default(), noun = Some("tale".into()), credit = Some("Invented".into()));
        options.licence = Some("Invented, and free for all.".into());
        let data = format::read(&std::fs::read(path(format!("{kind}.rtree"))).unwrap()).unwrap();
        assert_eq!((data.scale(), data.matrix().rating_count(), data.matrix().item_count()), (scale, ratings, 36));
        assert_same(&data, &read_data(&files, &options, &|_, _| ()).unwrap().data);
        assert_same(&format::read(&format::write(&data)).unwrap(), &data);
    }
}

#[test]
fn the_first_default_opens() {
    let data = format::read(common::FILMS_2016).unwrap();
    let matrix = data.matrix();
    assert_eq!((matrix.rating_count(), matrix.user_count(), matrix.item_count()), (100_004, 671, 9125));
    assert_eq!(matrix.entries().map(|entry| entry.value).sum::<f64>(), 354_375.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damage_behind_a_true_checksum_is_refused_or_harmless(at in HEADER..FILE.len(), byte: u8) {
        let mut bytes = FILE.to_vec();
        bytes[at] = byte;
        let checksum = xxhash_rust::xxh32::xxh32(&bytes[HEADER..], 0);
        bytes[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
        assert_refused_or_harmless(&bytes);
    }
}
