//! Reading, searching and packing, through the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod cases;
mod catalogues;
mod histories;
mod identity;
mod joining;
mod limits;
mod matching;
mod mixing;
mod packing;
mod properties;
mod readings;
mod samples;
mod saved;
mod search;
mod sheets;
mod shops;
mod tables;

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use rectree::import::{DataFiles, DataOptions, HistoryOptions, Import, Loaded, Source, Verdict};
use rectree::{Dataset, Result};

static FILMS: LazyLock<Dataset> = LazyLock::new(|| rectree::format::read(common::FILMS_2016).unwrap());

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/imports/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn file(name: &str, bytes: impl AsRef<[u8]>) -> Source {
    Source::from_bytes(name, bytes.as_ref())
}

fn history(name: &str, bytes: impl AsRef<[u8]>) -> Result<Import> {
    rectree::import::read_history(&file(name, bytes), &FILMS, &HistoryOptions::default())
}

/// Each imported row as "Title 4.5".
fn imported(import: &Import) -> Vec<String> {
    let rows = import.rows.iter().filter(|row| row.verdict == Verdict::Imported);
    rows.map(|row| format!("{} {}", FILMS.catalog().item(row.item.unwrap()).name(), row.rating.unwrap())).collect()
}

fn load(files: &DataFiles, options: &DataOptions) -> Result<Loaded> {
    rectree::import::read_data(files, options, &|_, _| ())
}

fn table(bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    load(&DataFiles::of(file("table.csv", bytes)), &DataOptions::default())
}

fn with_items(ratings: impl AsRef<[u8]>, items: impl AsRef<[u8]>) -> Result<Loaded> {
    let files = with!(DataFiles::of(file("table.csv", ratings)), items = Some(file("items.csv", items)));
    load(&files, &DataOptions::default())
}

/// Each rating as "user item rating", sorted.
fn triples(Loaded { data, users, .. }: &Loaded) -> Vec<String> {
    let users = users.as_ref().unwrap();
    let mut all: Vec<String> = (data.matrix().entries())
        .map(|entry| format!("{} {} {}", users[entry.user as usize], data.catalog().item(entry.item).id, entry.value))
        .collect();
    all.sort();
    all
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, words: &str) {
    let message = result.err().unwrap_or_else(|| panic!("not refused for {words:?}")).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
