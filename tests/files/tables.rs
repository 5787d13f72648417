//! Site owners' tables and catalogues.

use rectree::Remedy;
use rectree::import::Columns;

use crate::*;

#[test]
fn columns_are_found_in_any_order_with_a_header_or_none() {
    for text in [
        "stars,created_at,product_id,id,customer_id\n4,2024-01-01,a,1,ann\n2.5,2024-01-02,b,2,bob\n",
        "ann,a,4\nbob,b,2.5\n",
        "ann a 4\nbob  b 2.5\n",
        "ann::a::4::1000000000\nbob::b::2.5::1000000001\n",
        "ann;a;2024-01-01;4\nbob;b;2024-01-02;2,5\n",
        "Sales\nann,a,4\nbob,b,2.5\n",
    ] {
        assert_eq!(triples(&table(text).unwrap()), ["ann a 4", "bob b 2.5"], "{text}");
    }
}

#[test]
fn flags_settle_what_names_do_not() {
    for (text, refusal, [user, item, rating]) in [
        ("note,wer,artikel\n4,ann,a\n", "the “user column” option", ["wer", "Artikel", "note"]),
        ("user,item,laughs\nann,a,4\n", "the “rating column” option", ["1", "2", "laughs"]),
        ("4.0,ann,a\n", "does not clearly have a user", ["2", "3", "1"]),
        ("4,ann,a\n", "does not clearly have a user", ["2", "3", "1"]),
    ] {
        assert_refused(table(text), refusal);
        let [user, item, rating] = [user, item, rating].map(|choice| Some(choice.into()));
        let options = with!(
            DataOptions::default(),
            columns = with!(Columns::default(), user = user, item = item, rating = rating)
        );
        assert_eq!(triples(&load(&DataFiles::of(file("t.csv", text)), &options).unwrap()), ["ann a 4"]);
    }
    let error = table("user,item,laughs\nann,a,4\n").unwrap_err();
    assert_eq!(Vec::from_iter(error.remedies()), [Remedy::RatingColumn, Remedy::PositiveOnly]);
    assert_refused(table("user,item,rating,Rating\nann,a,4,5\n"), "two columns");
}

#[test]
fn any_scale_is_kept_exactly() {
    let data = table("user,joke,rating\nann,1,-9.71\nann,2,0\nbob,1,8.5\n").unwrap().data;
    assert_eq!(data.matrix().values(), [-9.71, 0.0, 8.5]);
    assert_eq!((data.scale().unwrap().step, data.about.plural.as_str()), (None, "jokes"));
}

#[test]
fn likes_purchases_and_plays_are_positive_only() {
    for text in [
        "user,item\nann,a\nann,a\nbob,b\n",
        "ann,a\nbob,b\n",
        "userID\tartistID\tweight\nann\ta\t13883\nann\tb\t0\nbob\tb\t1\n",
        "user,item,liked\nann,a,true\nann,b,false\nbob,b,TRUE\n",
        "order_id,email,sku,price,date\n1,ann,a,9.99,2024-01-01\n2,bob,b,5,2024-01-01\n",
        "user,item,rating\nann,a,1\nbob,b,1\n",
    ] {
        let loaded = table(text).unwrap();
        assert_eq!((loaded.data.scale(), triples(&loaded)), (None, vec!["ann a 1".into(), "bob b 1".into()]), "{text}");
    }
}

#[test]
fn the_latest_of_a_pair_wins_or_the_dates_are_named() {
    let rows = |first: &str, second: &str| table(format!("user;item;rating;date\nann;a;5;{first}\nann;a;2;{second}\n"));
    for (first, second, kept) in
        [("1000", "999", 5), ("13.01.2024", "02.02.2023", 5), ("", "", 2), ("1/1/24", "1/1/24", 2)]
    {
        assert_eq!(triples(&rows(first, second).unwrap()), [format!("ann a {kept}")]);
    }
    assert_refused(rows("01/02/2024", "02/01/2024"), "lines 2 and 3");
    assert_refused(rows("today", "yesterday"), "cannot be compared");
}

#[test]
fn bad_rows_are_dropped_by_line() {
    let text = "user,item,rating,review\r\nann,a,4,\"two\r\nlines\"\r\n\r\n,a,4,\r\nann,b,NaN,\r\nann,c,4,5,x\r\nann,\x1b[2J,4,\r\n";
    let report = &table(text).unwrap().reports[0];
    assert_eq!((report.read, report.kept), (5, 1));
    assert_eq!(report.dropped.iter().map(|dropped| dropped.lines[0]).collect::<Vec<_>>(), [5, 6, 7, 8]);
    assert_refused(table("user,item,rating\nann,a,great\n"), "not a number (line 2)");
}

#[test]
fn a_catalogue_adds_creators_links_availability_and_new_items() {
    let items = "isbn,title,author,year,categories,url,in stock\n\
                 01,Dune (Dune #1),Frank Herbert,1965,\"Sci-Fi, Classics\",https://example.org/1,yes\n\
                 02,Emma,Jane Austen,1815,Classics,,0\n";
    let loaded = with_items("reader,isbn,score\nann,01,9\nann,1,2\n", items).unwrap();
    let catalog = loaded.data.catalog();
    let [dune, emma, bare] = ["01", "02", "1"].map(|id| catalog.item(catalog.find(id).unwrap()));
    assert_eq!([&dune.title, &dune.creator, &dune.link], ["Dune (Dune #1)", "Frank Herbert", "https://example.org/1"]);
    assert_eq!((dune.available, emma.available, emma.year, bare.name()), (true, false, Some(1815), "1"));
    assert_eq!(catalog.genres(), ["Classics", "Sci-Fi"]);
    assert_eq!((&dune.genres[..], &emma.genres[..]), (&[0, 1][..], &[0][..]));
    assert_eq!(loaded.data.about.noun, "book");
    assert_refused(with_items("user,item,rating\nann,x,1\n", items), "has none of the rated items");
}

#[test]
fn a_title_may_break_its_line_and_a_footer_is_no_item() {
    let loaded = with_items("ann,1,4\n", "id,title\n1,\"Les\nMisérables\"\n(1 row)\n").unwrap();
    assert_eq!(loaded.data.catalog().items().iter().map(|item| item.name()).collect::<Vec<_>>(), ["Les Misérables"]);
}

#[test]
fn a_movielens_zip_is_read_as_downloaded() {
    let readme = "Summary\n=======\n\nFilms.\n\nUsage License\n=============\n\nAsk the University of Minnesota.\n\nFiles\n=====\n";
    let bytes = zip(&[
        ("ml-32m/README.txt", readme.as_bytes()),
        ("ml-32m/tags.csv", b"userId,movieId,tag\n1,1,fun\n"),
        ("ml-32m/ratings.csv", b"userId,movieId,rating,timestamp\n1,1,4.0,1\n1,2,0.5,2\n"),
        ("ml-32m/movies.csv", b"movieId,title,genres\n1,\"Matrix, The (1999)\",Action\n2,Moonlight,(no genres listed)\n3,Up (2009),Action\n"),
        ("ml-32m/links.csv", b"movieId,imdbId,tmdbId\n1,0133093,603\n2,4975722,\n"),
    ]);
    let data = load(&DataFiles::of(file("downloads/ml-32m.zip", bytes)), &DataOptions::default()).unwrap().data;
    let matrix = data.catalog().item(data.catalog().find("tt0133093").unwrap());
    assert_eq!((matrix.title.as_str(), matrix.year, matrix.tmdb), ("The Matrix", Some(1999), Some(603)));
    assert_eq!(data.catalog().genres(), ["Action"]);
    assert_eq!(
        [&data.about.name, &data.about.licence],
        ["ml-32m", "Usage License\n\nAsk the University of Minnesota."]
    );
    assert!(data.about.credit.contains("GroupLens"));
}

#[test]
fn files_are_told_apart_by_their_names() {
    let among = |names: &[&str]| {
        let files = DataFiles::among(&names.iter().map(|name| file(name, "")).collect::<Vec<_>>())?;
        Ok((files.ratings.name().to_owned(), files.items.map(|items| items.name().to_owned())))
    };
    assert_eq!(among(&["user_artists.dat", "readme.txt"]), Ok(("user_artists.dat".into(), None)));
    assert_eq!(among(&["u.item", "u1.base", "u.data"]), Ok(("u.data".into(), Some("u.item".into()))));
    assert_eq!(among(&["Books.csv", "orders.csv.gz"]), Ok(("orders.csv.gz".into(), Some("Books.csv".into()))));
    assert_refused(among(&["old-ratings.csv", "ratings.csv"]), "only one of these");
    assert_refused(among(&["a.csv", "b.csv"]), "no table of ratings");
}

#[test]
fn movietweetings_ids_are_imdb_ids() {
    let data = with_items("1::0133093::0::1365029107\n2::0133093::10::1365029108\n", "0133093::The Matrix (1999)::\n")
        .unwrap()
        .data;
    assert_eq!((data.catalog().find("tt0133093"), data.catalog().item(0).id.as_str()), (Some(0), "0133093"));
}

#[test]
fn the_name_outlives_a_dated_export() {
    for name in ["Orders-2024-01-31.csv", "orders_20240229.csv.gz", "orders (2).csv"] {
        let loaded = load(&DataFiles::of(file(name, "user,item\nann,a\n")), &DataOptions::default()).unwrap();
        assert_eq!(loaded.data.about.name, "orders");
    }
}
