//! One film, one entry: which mentions are the same thing, and which item that is.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::identity::{Mention, fingerprint, identify};
use rectree::import::read_history;

use crate::*;

/// Data with these rows of `id,title,year,imdb`.
fn catalogue(rows: &str) -> Dataset {
    let first = rows.split(',').next().unwrap();
    let ratings = format!("user,item,rating\na,{first},1\nb,{first},5\n");
    with_items(ratings, format!("id,title,year,imdb\n{rows}")).unwrap().data
}

fn titled(title: &str, year: i16) -> Mention {
    with!(Mention::default(), title = title.into(), year = Some(year))
}

fn from_imdb(id: &str, title: &str, year: i16) -> Mention {
    with!(titled(title, year), imdb = id.into())
}

fn from_letterboxd(link: &str, title: &str, year: i16) -> Mention {
    with!(titled(title, year), letterboxd = link.into())
}

fn own(data: &Dataset, id: &str, title: &str, year: Option<i16>) -> Mention {
    with!(Mention::default(), dataset = data.about.name.clone(), item = id.into(), title = title.into(), year = year)
}

/// For each mention its item's id, or "?" and each candidate's.
fn found(mentions: &[Mention], data: &Dataset) -> Vec<String> {
    let id = |&at: &u32| data.catalog().item(at).id.clone();
    let identities = identify(mentions, data);
    let doubts = |candidates: &[u32]| candidates.iter().map(|at| format!("?{}", id(at))).collect();
    identities.iter().map(|it| it.item.as_ref().map_or_else(|| doubts(&it.candidates), id)).collect()
}

fn groups(mentions: &[Mention], data: &Dataset) -> Vec<u32> {
    identify(mentions, data).iter().map(|identity| identity.group).collect()
}

#[test]
fn two_services_name_one_film_whether_or_not_the_catalogue_has_it() {
    let mentions = [
        from_letterboxd("boxd.it/a", "Dune", 2021),
        with!(from_imdb("tt1160419", "Dune: Part One", 2021), original_title = "Dune".into()),
        from_letterboxd("letterboxd.com/film/dune-2021", "DUNE", 2021),
        titled("Dune", 1984),
        with!(titled("Dune", 2021), tv = true),
    ];
    for rows in ["1,Heat,1995,113277", "dune-2021,Dune,2021,", "9,Dune,2021,1160419"] {
        assert_eq!(groups(&mentions, &catalogue(rows)), [0, 0, 0, 3, 4], "{rows}");
    }
}

#[test]
fn namesakes_with_different_ids_stay_apart_and_are_asked_about() {
    for pair in [
        ["boxd.it/a", "boxd.it/b"].map(|link| from_letterboxd(link, "Swan Song", 2021)),
        ["tt0000001", "tt0000002"].map(|id| from_imdb(id, "Swan Song", 2021)),
    ] {
        let mentions = [&pair[..], &[titled("Swan Song", 2021)]].concat();
        assert_eq!(groups(&mentions, &catalogue("1,Heat,1995,")), [0, 1, 2]);
        let data = catalogue("swan,Swan Song,2021,");
        assert_eq!(found(&pair, &data), ["?swan", "?swan"]);
        let picked = with!(pair[0].clone(), dataset = data.about.name.clone(), item = "swan".into());
        let refused = with!(pair[1].clone(), rejected = vec!["swan".into()]);
        assert_eq!(found(&[picked, refused, pair[0].clone()], &data), ["swan", "", "swan"]);
    }
}

#[test]
fn outside_the_catalogue_an_article_makes_another_film() {
    assert_eq!(groups(&[titled("Victim", 2011), titled("The Victim", 2011)], &catalogue("1,Heat,1995,")), [0, 1]);
}

#[test]
fn the_very_year_wins_over_a_namesake_a_year_off() {
    let mentions = [from_imdb("tt0000001", "Mother", 2016), from_imdb("tt0000002", "Mother!", 2017)];
    assert_eq!(found(&mentions, &catalogue("mother-2017,mother!,2017,")), ["", "mother-2017"]);
}

#[test]
fn a_row_with_an_id_matches_an_item_without_one_by_title_year_and_kind() {
    let data = catalogue("parasite-2019,Parasite,2019,\n2,Parasite,1982,84472\n3,Fargo,1996,116282\nus-2019,Us,2019,");
    let imdb = "Const,Your Rating,Title,Year,Title Type\ntt6751668,9,Parasite,2019,Movie\ntt0000001,8,Fargo,1996,Movie\n\
                tt0000002,7,Us,2019,TV Series\ntt0000003,7,Us,2019,Video Game\n";
    let trakt = r#"[{"rating":9,"movie":{"title":"Parasite","year":2019,"ids":{"imdb":"tt6751668","tmdb":496243}}},
        {"rating":8,"movie":{"title":"Fargo","year":1996,"ids":{"imdb":"tt0000001"}}},
        {"rating":7,"show":{"title":"Us","year":2019,"ids":{"imdb":"tt0000002"}}},
        {"rating":7,"show":{"title":"Us","year":2019}}]"#;
    for text in [imdb, trakt] {
        let rows = read_history(&file("export", text), &data, &HistoryOptions::default()).unwrap().rows;
        let items: Vec<_> = rows.iter().map(|row| row.item).collect();
        assert_eq!(items, [data.catalog().find("parasite-2019"), None, None, None]);
    }
}

#[test]
fn a_film_is_followed_through_new_ids_and_titles() {
    let first = catalogue("parasite-2019,Parasite,2019,");
    let mentions = [own(&first, "parasite-2019", "Parasite", Some(2019)), from_imdb("tt6751668", "Parasite", 2019)];
    for (rows, id) in [
        ("parasite-2019,Parasite,2019,", "parasite-2019"),
        ("parasite-2019,Parasite,2019,6751668", "parasite-2019"),
        ("202439,Parasite,2019,6751668", "202439"),
        ("202439,Gisaengchung (Parasite) (2019),2019,", "202439"),
    ] {
        assert_eq!(found(&mentions, &catalogue(rows)), [id, id], "{rows}");
    }
}

#[test]
fn an_own_id_counts_only_beside_its_title() {
    for (title, expected) in
        [("Volume 17", "i17"), ("Volumes 17: Revised", "i17"), ("Recipe 17", ""), ("Volume 18", "")]
    {
        let data = catalogue(&format!("i17,{title},1990,"));
        let mention = [own(&data, "i17", "Volume 17", Some(1990))];
        assert_eq!(found(&mention, &data), [expected], "{title}");
        assert_eq!(identify(&mention, &data)[0].is_displaced, expected.is_empty());
    }
}

#[test]
fn another_data_sets_item_needs_the_very_year() {
    let data = catalogue("1,The Martian,2015,");
    let book = |year| [with!(own(&data, "1", "The Martian", year), dataset = "books".into())];
    assert_eq!([Some(2015), Some(2014), None].map(|year| found(&book(year), &data).remove(0)), ["1", "?1", ""]);
}

/// The first `users` of a shop whose items' popularity and quality come from `seed`.
fn untitled(seed: u64, users: u32, has_ratings: bool) -> Dataset {
    let mut random = Pcg64::seed_from_u64(seed);
    let items: Vec<(f64, u32)> =
        (0..200).map(|_| (random.random::<f64>().powi(3), random.random_range(1..4))).collect();
    let mut text = String::from(if has_ratings { "user,item,rating\n" } else { "user,item\n" });
    for user in 0..users {
        for (item, (popularity, quality)) in items.iter().enumerate() {
            let rating = format!(",{}", quality + random.random_range(0..3));
            if (user, item) == (0, 0) || random.random::<f64>() < popularity / 4.0 {
                text += &format!("u{user},{item}{}\n", if has_ratings { &rating } else { "" });
            }
        }
    }
    table(text).unwrap().data
}

#[test]
fn data_without_titles_is_known_by_its_ratings() {
    for (seed, has_ratings) in (0..20).map(|seed| (seed, seed % 2 == 0)) {
        let data = untitled(seed, 100, has_ratings);
        let fingerprint = fingerprint(&data).unwrap();
        let mention = [with!(own(&data, "0", "0", None), fingerprint = fingerprint)];
        assert_eq!(found(&mention, &untitled(seed, 300, has_ratings)), ["0"], "grown, seed {seed}");
        assert_eq!(found(&mention, &untitled(seed + 100, 100, has_ratings)), ["?0"], "unrelated, seed {seed}");
    }
}

/// The first `users` of a shop whose ids run from the best seller down. Each buys mostly from one of five departments.
fn ranked(seed: u64, users: u32) -> Dataset {
    let mut random = Pcg64::seed_from_u64(seed);
    let departments: Vec<u32> = (0..200).map(|_| random.random_range(0..5)).collect();
    let mut text = String::from("user,item\nu0,0\n");
    for user in 0..users {
        for (item, &department) in (0..).zip(&departments) {
            if random.random::<f64>() < if department == user % 5 { 20.0 } else { 2.0 } / f64::from(item + 20) {
                text += &format!("u{user},{item}\n");
            }
        }
    }
    table(text).unwrap().data
}

#[test]
fn likes_whose_ids_run_in_order_of_popularity_are_known_by_what_goes_together() {
    for seed in 0..20 {
        let data = ranked(seed, 200);
        let mention = [with!(own(&data, "0", "0", None), fingerprint = fingerprint(&data).unwrap())];
        assert_eq!(found(&mention, &ranked(seed, 600)), ["0"], "grown, seed {seed}");
        assert_eq!(found(&mention, &ranked(seed + 100, 200)), ["?0"], "unrelated, seed {seed}");
    }
}

#[test]
fn namesakes_and_rewatches_in_one_file_are_told_apart() {
    let verdicts = |text: &str| -> Vec<Verdict> {
        let import = read_history(&file("f.csv", text), &catalogue("1,Heat,1995,"), &HistoryOptions::default());
        import.unwrap().rows.iter().map(|row| row.verdict).collect()
    };
    let rows = "Swan Song,2021,https://boxd.it/a,4,2024-01-01\nSwan Song,2021,https://boxd.it/b,2,2024-01-02\n";
    assert_eq!(verdicts(&format!("Name,Year,Letterboxd URI,Rating,Date\n{rows}")), [Verdict::TooNew; 2]);
    let diary = verdicts(&format!("Name,Year,Letterboxd URI,Rating,Watched Date\n{rows}"));
    assert_eq!(diary, [Verdict::Replaced, Verdict::TooNew]);
}

#[test]
fn a_seen_film_is_not_put_on_the_watchlist() {
    let list = |title: &str| format!("Name,Year,Letterboxd URI\n{title},\n");
    let (watched, wanted) = (list("Jaws,1975"), list("Jaws,1975") + "Heat,1995,\nAlien,1979,\n");
    let bytes = zip(&[
        ("ratings.csv", b"Name,Year,Letterboxd URI,Rating\nHeat,1995,,4\n"),
        ("watchlist.csv", wanted.as_bytes()),
        ("watched.csv", watched.as_bytes()),
    ]);
    let person = history("export.zip", bytes).unwrap().people().remove(0);
    assert_eq!(person.watchlist.iter().map(|&at| FILMS.catalog().item(at).name()).collect::<Vec<_>>(), ["Alien"]);
}

#[test]
fn a_rows_date_is_read_as_its_column_allows() {
    let text = "Title,Rating,Date\nJaws,4,02/01/2024\nAlien,4,13/01/2024\nBrazil,4,\nRocky,4,20240102\n";
    assert_eq!(history("f.csv", text).unwrap().times(), [Some(1_704_153_600.0), Some(1_705_104_000.0), None, None]);
}
