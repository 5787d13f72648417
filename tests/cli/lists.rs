use crate::Desk;

#[test]
fn an_export_gives_a_list_without_what_was_rated_or_watched() {
    let desk = Desk::with(&[]);
    let ran = desk.on_films("recommend --ratings @letterboxd-export.zip -n 500 --format csv");
    assert!(ran.out.starts_with("user,rank,item,prediction,") && ran.err.contains("10 imported"));
    let titles = ran.column("title");
    assert!(titles.len() == 500 && !titles.iter().any(|title| title == "Jaws" || title == "The Matrix"));
    assert!(!ran.column("because")[0].is_empty());
    assert_eq!(desk.on_films("recommend -r @letterboxd-export.zip --watchlist --format csv").column("item").len(), 5);
}

#[test]
fn filters_hold() {
    let line = "recommend -r @imdb-ratings-2024.csv --genre western --exclude-genre Comedy --from-year 1960 --to-year 1979 --discovery -0.5 --format json";
    let list: Vec<serde_json::Value> = serde_json::from_str(&Desk::with(&[]).on_films(line).out).unwrap();
    assert_eq!(list.len(), 10);
    for place in list {
        let genres = place["genres"].to_string();
        assert!(
            genres.contains("Western")
                && !genres.contains("Comedy")
                && (1960..1980).contains(&place["year"].as_i64().unwrap())
        );
    }
}

#[test]
fn each_user_gets_a_list_and_friends_share_one() {
    let desk = Desk::with(&[]);
    let each = desk.on_films("recommend -r @table-ratings.csv -n 2 --format csv");
    assert_eq!(each.column("user"), ["007", "007", "7", "7", "NA", "NA"]);
    let shared =
        desk.on_films("recommend -r @tmdb-ratings.csv --with @criticker-2021.csv -n 2 --format csv").column("item");
    assert_eq!(shared[..2], shared[2..]);
}

#[test]
fn predictions_keep_the_pairs_order_and_follow_the_history() {
    let desk = Desk::with(&[
        ("ratings.csv", "user,item,rating\nfan,260,5\nfan,1210,5\nfoe,260,0.5\nfoe,1210,1\n"),
        ("pairs.csv", "item,user\n1196,foe\nunknown,fan\n1196,stranger\n1196,fan\n"),
    ]);
    let ran = desk.on_films("predict --pairs pairs.csv --ratings ratings.csv");
    assert_eq!(ran.column("user"), ["foe", "fan", "stranger", "fan"]);
    assert!(ran.err.contains("1 of 3 users have no history") && ran.err.contains("1 of 2 items are not in the data"));
    let values: Vec<f64> = ran.column("prediction").iter().map(|cell| cell.parse().unwrap()).collect();
    assert!(values[0] < values[2] && values[2] < values[3], "{values:?}");
    let members = desk.ok("predict --pairs pairs.csv --data ratings.csv").column("prediction");
    assert!(members[0].parse::<f64>().unwrap() < members[3].parse().unwrap());
    assert_eq!(desk.on_films("predict --pairs pairs.csv --algorithm popavg").column("prediction")[1], "");
}

#[test]
fn import_says_what_each_row_became() {
    let desk = Desk::with(&[]);
    let ran = desk.on_films("import @letterboxd-diary-current.csv");
    assert!(ran.out.starts_with(
        "row,item,imdb_id,rating,result\n1,2571,tt0133093,,replaced by a later rating\n2,4973,tt0211915,5,imported\n"
    ));
    assert!(ran.err.contains("\"King Kong\" may be King Kong (1933) [2366] or"));
    assert_eq!(
        desk.on_films("import @letterboxd-export.zip").out,
        desk.on_films("import @letterboxd-ratings-current.csv").out
    );
}

#[test]
fn search_similar_and_explain_take_titles() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.on_films("search godfater -n 1 --format csv").column("title"), ["The Godfather"]);
    assert!(desk.on_films("similar godfather").out.contains("The Godfather: Part II (1974)"));
    assert_eq!(desk.on_films("explain alien -r @tmdb-ratings.csv --format csv").column("share").len(), 7);
}

#[test]
fn text_stays_text_and_ids_round_trip() {
    let desk = Desk::with(&[
        ("ratings.csv", "user,item,rating\n@ann,-7,-2.5\n@ann,=1+1,3\nbob,-7,1\nbob,x,2\n"),
        ("items.csv", "id,title,author\n-7,=HYPERLINK(1),@me\n=1+1,\x1b[2Jgone,+1\nx,-x,\n"),
    ]);
    let line = "recommend --data ratings.csv --items items.csv";
    assert!(!desk.ok(line).out.contains('\x1b'));
    let ran = desk.ok(&format!("{line} --format csv"));
    let cells = [ran.column("title"), ran.column("creator")].concat();
    assert!(
        cells.contains(&"'=HYPERLINK(1)".into()) && !cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@']))
    );
    let pairs = desk.ok("predict --data ratings.csv --pairs ratings.csv");
    assert_eq!(
        (pairs.column("user")[0].as_str(), &pairs.column("item")[..2]),
        ("@ann", &["-7".into(), "'=1+1".into()][..])
    );
}

#[test]
fn shelves_are_headed_in_a_table_and_named_in_csv() {
    let desk = Desk::with(&[("mine.csv", "item,rating\n1201,5\n1209,5\n2951,5\n1,5\n3114,5\n6377,5\n")]);
    let ran = desk.on_films("recommend --ratings mine.csv --shelves -n 3 --format csv");
    let mut shelves = ran.column("shelf");
    assert_eq!(ran.column("rank")[..4], ["1", "2", "3", "1"]);
    shelves.dedup();
    assert!(
        shelves.len() > 3
            && shelves.iter().any(|shelf| shelf.to_lowercase().contains("western ") && shelf.contains("films, like ")),
        "{shelves:?}"
    );
    let table = desk.on_films("recommend --ratings mine.csv --shelves -n 3").out;
    assert_eq!(table.lines().filter(|line| shelves.iter().any(|shelf| shelf == line)).count(), shelves.len());
    assert_eq!(desk.run("recommend --shelves --discovery 1").status, 2);
}
