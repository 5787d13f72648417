//! Any bytes as a visitor's history: an error, or ratings that are on the scale.

#![no_main]

use std::sync::LazyLock;

use rectree::Dataset;
use rectree::import::{DataFiles, DataOptions, HistoryOptions, Source, read_data, read_history};

// A small catalogue, since every import builds its title index anew.
static FILMS: LazyLock<Dataset> = LazyLock::new(|| {
    let ratings = Source::from_bytes("ratings.dat", *include_bytes!("../../tests/fixtures/imports/table-ratings.dat"));
    let items = Source::from_bytes("movies.dat", *include_bytes!("../../tests/fixtures/imports/table-movies.dat"));
    let links = Source::from_bytes("links.csv", *b"movieId,imdbId,tmdbId\n2571,133093,603\n47,114369,603\n");
    let mut files = DataFiles::of(ratings);
    (files.items, files.links) = (Some(items), Some(links));
    read_data(&files, &DataOptions::default(), &|_, _| ()).unwrap().data
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(import) = read_history(&Source::from_bytes("history", bytes), &FILMS, &HistoryOptions::default()) {
        assert!(import.rows.iter().filter_map(|row| row.rating).all(|rating| FILMS.scale().unwrap().contains(rating)));
        let rated: usize = import.people().iter().map(|person| person.history.ratings().len()).sum();
        assert_eq!(rated, import.counts().imported);
    }
});
