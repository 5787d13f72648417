//! Later catalogues whose rows are earlier items under other ids, and sets that may not be published.

use rectree::import::{DataFiles, DataOptions, check_permission};

use crate::{assert_refused, file, load, triples, zip};

const MOVIES: &str = "movieId,title,genres
1,Paddington (2014),Comedy
2,\"Witch, The (2015)\",Horror
3,Wicked (2023),Horror
4,Alone (2020),Thriller
5,Alone (2020),Horror
6,Beast (2022),Action
7,Beast (2022),Action
8,Heat (1995),Crime
9,Nobody (2021),Drama
10,Moonlight,Drama
11,\"Rider, The (2018)\",Drama
12,Samurai Cop (1989),Action|Thriller
13,Cemetery of Splendour (2015),Drama
14,Long Shot (2017),Documentary
15,Alien Wars (2015),Action
16,Paranormal Activity 3 (2011),Horror
17,The Very Bad Guy (2021),Comedy
";
const LINKS: &str = "movieId,imdbId,tmdbId\n1,1109624,1\n6,0000006,6\n7,0000007,7\n9,0000009,9\n";
const FACTS: &str = "id,title,year,creator
tt0000006,,,Nelson Dilipkumar
tt0000007,,,Baltasar Kormákur
tt0000009,,,Somebody Else
tt0000010,Anora,2024,Sean Baker
tt0000011,Paddington,2014,
";
const OWN: &str = "id,title,year,creator
8,Heat,1995,Michael Mann
paddington-2014,Paddington,2014,Paul King
the-witch-2016,The Witch,2016,Robert Eggers
wicked-2024,Wicked,2024,Jon M. Chu
alone-2020,Alone,2020,John Hyams
beast-2022,Beast,2022,Baltasar Kormakur
heat-1995,Heat,1995,
nobody-2021,Nobody,2021,Ilya Naishuller
anora-2024,Anora,2024,Sean Baker
moonlight-2016,Moonlight,2016,Barry Jenkins
";
const WITH_GENRES: &str = "id,title,year,genres
the-rider-2017,The Rider,2017,Western|Drama
samurai-cop-1991,Samurai Cop,1991,Action|Crime
cemetery-of-splendor-2015,Cemetery of Splendor,2015,Fantasy|Drama
long-shot-2019,Long Shot,2019,Comedy
alien-war-2015,Alien War,2015,Action
paranormal-activity-4-2012,Paranormal Activity 4,2012,Horror
the-very-bad-guys-2022,The Very Bad Guys,2022,Comedy
";

/// For each of `ids`, the item's number of raters and its IMDb id.
fn joined(join: bool, ids: &[&str]) -> Vec<String> {
    let raters = [(1, 30), (2, 12), (3, 2), (4, 3), (5, 20), (6, 40), (7, 4), (8, 50), (9, 25), (10, 14)];
    let rows = raters
        .into_iter()
        .chain((11..=17).map(|item| (item, 1)))
        .map(|(item, count)| (0..count).map(|user| format!("u{user},{item},{}\n", user % 5 + 1)).collect::<String>());
    let mut files = DataFiles::of(file("ratings.csv", format!("userId,movieId,rating\n{}", rows.collect::<String>())));
    (files.items, files.links) = (Some(file("movies.csv", MOVIES)), Some(file("links.csv", LINKS)));
    files.overlays = vec![file("facts.csv", FACTS), file("own.csv", OWN), file("genres.csv", WITH_GENRES)];
    let loaded = load(&files, &with!(DataOptions::default(), join = join)).unwrap();
    assert_eq!(triples(&loaded).len(), 207);
    let (catalog, raters) = (loaded.data.catalog(), loaded.data.matrix().raters());
    let described = |id: &&str| {
        let at = catalog.find(id).unwrap();
        let item = catalog.item(at);
        format!("{} {} {}", item.id, raters[at as usize], item.imdb.map_or(0, |id| id.0))
    };
    ids.iter().map(described).collect()
}

#[test]
fn a_row_takes_over_the_ratings_and_the_imdb_id_of_its_item() {
    let ids = ["tt1109624", "the-witch-2016", "alone-2020", "beast-2022", "tt0000010"];
    let wanted =
        ["paddington-2014 30 1109624", "the-witch-2016 12 0", "alone-2020 20 0", "beast-2022 4 7", "anora-2024 0 10"];
    assert_eq!(joined(true, &ids), wanted);
    assert_eq!(joined(true, &["moonlight-2016"]), ["moonlight-2016 14 0"]);
    assert_eq!(joined(false, &["paddington-2014"]), ["paddington-2014 0 0"]);
}

#[test]
fn a_namesake_stays_apart() {
    // Obscure and a year off; described by another row; by other makers; with another IMDb id.
    let ids = ["wicked-2024", "heat-1995", "nobody-2021", "tt0000011"];
    assert_eq!(joined(true, &ids), ["wicked-2024 0 0", "heat-1995 0 0", "nobody-2021 0 0", "tt0000011 0 11"]);
}

#[test]
fn a_shared_genre_settles_another_year_or_spelling_of_an_obscure_film() {
    let same = ["the-rider-2017", "samurai-cop-1991", "cemetery-of-splendor-2015"];
    assert_eq!(joined(true, &same), same.map(|id| format!("{id} 1 0")));
    // Of another genre; too short a title, or a word, to allow for a letter.
    let others = ["long-shot-2019", "alien-war-2015", "paranormal-activity-4-2012", "the-very-bad-guys-2022"];
    assert_eq!(joined(true, &others), others.map(|id| format!("{id} 0 0")));
}

#[test]
fn terms_that_forbid_redistribution_need_permission() {
    let set = |terms: &str| {
        let readme = format!("USAGE LICENSE\n=============\n\n  * The user {terms}\n");
        DataFiles::of(file("set.zip", zip(&[("ratings.csv", b"1,1,4\n"), ("README", readme.as_bytes())])))
    };
    let forbidding = set("may not redistribute the data without separate\n    permission.");
    let relicensed = with!(forbidding.clone(), licence = Some(file("LICENSE", "Ours.")));
    let by_name = DataFiles::of(file("ml-10M100K/ratings.dat", "1::1::4\n"));
    for files in [forbidding, relicensed, by_name] {
        assert_refused(check_permission(&files, &DataOptions::default()), "the “permitted” option");
        check_permission(&files, &with!(DataOptions::default(), permitted = true)).unwrap();
        load(&files, &DataOptions::default()).unwrap();
    }
    check_permission(&set("may redistribute the data set, including transformations"), &DataOptions::default())
        .unwrap();
}
