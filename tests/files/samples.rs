//! Every row of `expected.csv`.

use rectree::import::{DataFiles, DataOptions, HistoryOptions, Verdict, read_history};

use crate::*;

#[derive(Debug, serde::Deserialize)]
struct Expected {
    file: String,
    row: usize,
    film: String,
    imdb_id: String,
    rating: Option<f64>,
    note: String,
}

#[test]
fn every_row_becomes_what_is_expected() {
    let expected: Vec<Expected> =
        csv::Reader::from_reader(&fixture("expected.csv")[..]).deserialize().map(|row| row.unwrap()).collect();
    assert!(expected.len() > 190);
    for rows in expected.chunk_by(|a, b| a.file == b.file) {
        let name = rows[0].file.as_str();
        let own = match name {
            "table-u.data" => Some("table-u.item"),
            "table-ratings.dat" => Some("table-movies.dat"),
            _ => None,
        };
        let own = own.map(|items| with_items(fixture(name), fixture(items)).unwrap().data);
        let data = own.as_ref().unwrap_or(&FILMS);
        let import = read_history(&file(name, fixture(name)), data, &HistoryOptions::default()).unwrap();
        assert_eq!(import.rows.len(), rows.len(), "{name}");
        for wanted in rows {
            let outcome = &import.rows[wanted.row - 1];
            let rating = outcome.rating.filter(|_| outcome.verdict == Verdict::Imported);
            if rating.is_none() && wanted.note.starts_with("optional") {
                continue;
            }
            assert_eq!(rating, wanted.rating, "{wanted:?}");
            let Some(item) = rating.and(outcome.item).map(|item| data.catalog().item(item)) else { continue };
            // These catalogues have no IMDb ids, so the film is told by its title.
            let film = FILMS.catalog().item(FILMS.catalog().find(&wanted.imdb_id).unwrap());
            assert_eq!((&item.title, item.year), (&film.title, film.year), "{}", wanted.film);
            assert!(own.is_some() || item.imdb == film.imdb, "{wanted:?}");
        }
    }
}

#[test]
fn the_letterboxd_zip_gives_its_ratings_file_and_its_lists() {
    let zip = history("export.zip", fixture("letterboxd-export.zip")).unwrap();
    let alone = history("ratings.csv", fixture("letterboxd-ratings-current.csv")).unwrap();
    assert_eq!(zip.rows[..alone.rows.len()], alone.rows);
    assert!(zip.files[zip.rows.last().unwrap().file as usize].ends_with("watchlist.csv"));
    assert!(zip.unused.iter().any(|name| name.ends_with("deleted/diary.csv")));
    assert_eq!(imported(&zip), imported(&alone));
    let titles = |items: &[u32]| items.iter().map(|&item| FILMS.catalog().item(item).name()).collect::<Vec<_>>();
    let person = &zip.people()[0];
    assert_eq!(titles(&person.watched), ["Jaws"]);
    assert_eq!(
        titles(&person.watchlist),
        ["Paris, Texas", "Spirited Away", "The Thing", "2001: A Space Odyssey", "Inception"]
    );
}

#[test]
fn an_owners_table_keeps_the_latest_and_reports_the_rest() {
    let options = with!(DataOptions::default(), scale = Some([0.5, 5.0]));
    let loaded = load(&DataFiles::of(file("t.csv", fixture("table-ratings.csv"))), &options).unwrap();
    assert_eq!(triples(&loaded), ["007 2571 4", "007 47 3.5", "7 2571 5", "NA 4973 0.5"]);
    let report = &loaded.reports[0];
    assert_eq!((report.read, report.kept), (7, 4));
    assert_eq!(
        report.dropped.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "1 dropped: no rating (line 7)",
            "1 dropped: off the scale of 0.5 to 5 (line 8)",
            "1 dropped: replaced by a later rating (line 2)"
        ]
    );
}

#[test]
fn movielens_catalogues_keep_accents_aliases_and_genres() {
    for (ratings, items, genres) in [("table-u.data", "table-u.item", 1), ("table-ratings.dat", "table-movies.dat", 2)]
    {
        let data = with_items(fixture(ratings), fixture(items)).unwrap().data;
        let amelie = data.catalog().items().iter().find(|item| item.title == "Amelie").unwrap();
        assert_eq!(amelie.aliases, ["Le Fabuleux destin d'Amélie Poulain"]);
        assert_eq!((amelie.year, amelie.genres.len()), (Some(2001), genres));
        assert_eq!((data.catalog().genres()[0].as_str(), data.about.noun.as_str()), ("Drama", "film"));
    }
}
