//! Visitors' histories, beyond the samples.

use rectree::import::{List, Row, match_rows, read_history};

use crate::*;

#[test]
fn a_typed_sheet_is_read_as_it_was_meant() {
    for text in [
        "film,year,stars\nthe matrix,1999,4\nJaws,,2.5\n",
        "The Matrix,1999,4\nJaws,1975,2.5\n",
        "The Matrix (1999);4\nJaws;2,5\n",
        "Movie,Score\n\"Matrix, The\",8\nJaws (1975),5\n",
        "Title,My rating\nThe Matrix,8/10\nJaws,50%\n",
        "Title,Rating\nThe Matrix,★★★★☆\nJaws,★★½\n",
        "Title,Rating (0-20)\nThe Matrix,16\nJaws,10\n",
        "item,rating\n2571,4\ntt0073195,2.5\n",
    ] {
        assert_eq!(imported(&history("films.csv", text).unwrap()), ["The Matrix 4", "Jaws 2.5"], "{text}");
    }
}

#[test]
fn a_guessed_scale_is_declared_and_can_be_overridden() {
    let criticker = "Score, Film Name, Year, IMDB ID\n8,The Matrix,1999,tt0133093\n";
    let guessed = history("c.csv", criticker).unwrap();
    let scale = guessed.scale.unwrap();
    assert_eq!((scale.out_of, scale.assumed, guessed.rows[0].rating), (10.0, true, Some(4.0)));
    let options = with!(HistoryOptions::default(), out_of = Some(100.0));
    let stated = read_history(&file("c.csv", criticker), &FILMS, &options).unwrap();
    assert_eq!((stated.scale.unwrap().assumed, stated.rows[0].rating), (false, Some(0.5)));
}

#[test]
fn one_slip_does_not_shrink_the_other_ratings() {
    let import = history("f.csv", "title,rating\nJaws,45\nUp,4\nAlien,5\nBrazil,3\nRocky,2\n").unwrap();
    assert_eq!((import.rows[0].verdict, import.rows[1].rating), (Verdict::OffScale, Some(4.0)));
}

#[test]
fn the_datas_own_ids_are_never_converted() {
    let import = history("t.csv", "user,item,rating\nann,2571,8\nann,47,3.7\nbob,nothing,4\n").unwrap();
    assert_eq!(
        import.rows.iter().map(|row| row.verdict).collect::<Vec<_>>(),
        [Verdict::OffScale, Verdict::Imported, Verdict::NotFound]
    );
    assert_eq!(imported(&import), ["Seven 3.7"]);
    assert_eq!(import.people().iter().map(|person| person.user.as_str()).collect::<Vec<_>>(), ["ann", "bob"]);
}

#[test]
fn an_export_is_converted_to_any_data() {
    let items = "id,title,year\n1,The Matrix,1999\n2,Se7en,1995\n";
    let export =
        file("imdb.csv", "Const,Your Rating,Title,Year\ntt0133093,9,The Matrix,1999\ntt0114369,3,Se7en,1995\n");
    for (ratings, expected) in [
        ("user,item,rating\na,1,1\na,2,5\n", [Some(5.0), Some(2.0)]),
        ("user,item,rating\na,1,-10\na,2,10\n", [Some(8.0), Some(-4.0)]),
        ("user,item\na,1\na,2\n", [Some(1.0), None]),
    ] {
        let data = with_items(ratings, items).unwrap().data;
        let import = read_history(&export, &data, &HistoryOptions::default()).unwrap();
        assert!(import.rows.iter().all(|row| row.item.is_some()));
        assert_eq!(import.rows.iter().map(|row| row.rating).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_list_without_ratings_goes_by_its_name() {
    for (name, verdict, assumed) in [
        ("watchlist.csv", Verdict::Watchlist, None),
        ("watched (1).csv", Verdict::Watched, None),
        ("films.csv", Verdict::Watchlist, Some(List::Watchlist)),
    ] {
        let import = history(name, fixture("letterboxd-watchlist.csv")).unwrap();
        assert_eq!((import.rows[0].verdict, import.list_assumed), (verdict, assumed));
    }
}

#[test]
fn a_trakt_zip_is_read_in_parts_and_account_files_are_not_opened() {
    let part = |imdb: &str| format!(r#"[{{"rating": 8, "type": "movie", "movie": {{"ids": {{"imdb": "{imdb}"}}}}}}]"#);
    let (first, second) = (part("tt0133093"), part("tt0073195"));
    let bytes = zip(&[
        ("ratings-movies-2.json", second.as_bytes()),
        ("ratings-movies-1.json", first.as_bytes()),
        ("user-profile.json", b"\0"),
    ]);
    assert_eq!(imported(&history("trakt.zip", bytes).unwrap()), ["The Matrix 4", "Jaws 4"]);
}

#[test]
fn rows_stored_by_the_first_release_count_once_a_catalogue_has_them() {
    let stored = r#"[{"title":"Dune","year":2021,"rating":3.5,"outOf":5.0,"date":"2025-05-10"},
        {"imdb":"tt31193180","tmdb":1233413,"title":"I peccatori","originalTitle":"Sinners","list":"watchlist"},
        {"title":"Dune","year":2021,"tv":true,"rating":1.0,"outOf":10.0}]"#;
    let rows: Vec<Row> = serde_json::from_str(stored).unwrap();
    let today = history("ratings.csv", fixture("letterboxd-ratings-current.csv")).unwrap().rows.pop().unwrap();
    assert_eq!(today.source, with!(rows[0].clone(), letterboxd = "boxd.it/0x30".into()));

    let later = with_items(
        "user,item,rating\na,1,1\na,2,10\n",
        "id,title,year,imdb\n1,Dune,2021,1160419\n2,Sinners,2025,31193180\n",
    );
    let outcomes = match_rows(rows, &later.unwrap().data).unwrap().rows;
    assert_eq!(
        outcomes.iter().map(|row| (row.verdict, row.item)).collect::<Vec<_>>(),
        [(Verdict::Imported, Some(0)), (Verdict::Watchlist, Some(1)), (Verdict::Tv, None)]
    );
    assert_eq!(outcomes[0].rating, Some(7.0));
}

#[test]
fn a_file_with_nothing_usable_says_which_export_is_needed() {
    for bytes in [
        &b"Date,Name,Year,Letterboxd URI,Rating\n"[..],
        b"a,b,c\nx,y,z\n",
        b"{\"version\": 1}",
        b"[]",
        b"title,rating\nUp,great\n",
        &zip(&[("profile.csv", b"Name\nAnn\n")]),
    ] {
        assert_refused(history("file", bytes), "Letterboxd's export zip");
    }
}
