//! Items' fields on the command line, and the built-in films.

use serde_json::{Value, json};

use crate::Desk;

const RATINGS: &str = "user,item,rating\nann,1,5\nann,2,1\nbob,1,4\nbob,2,2\n";
const DETAILS: &str = "cast,tags,minutes,language,audience,summary,estimated";

#[test]
fn every_list_has_every_field_after_the_first_release_s_columns() {
    let desk = Desk::with(&[("ratings.csv", RATINGS), ("mine.csv", "item,rating\n1,5\n")]);
    desk.ok("pack ratings.csv --items @../catalogue.csv --exact -o a.rtree");
    for (command, released) in [
        ("recommend -r mine.csv", "user,rank,item,prediction,low,high,title,year,genres,creator,imdb_id,basis,because"),
        ("recommend -r mine.csv --with mine.csv", "user,rank,item,prediction,title,year,genres,creator,imdb_id"),
        ("search fisher", "rank,item,title,year,genres,creator,imdb_id,raters"),
        ("similar 1", "rank,item,title,year,genres,creator,imdb_id,raters"),
    ] {
        let [table, csv, json] =
            ["table", "csv", "json"].map(|form| desk.ok(&format!("{command} --data a.rtree --format {form}")).out);
        let mut lines = table.lines().skip_while(|line| !line.contains("Winter Harbour (2024)")).skip(1).map(str::trim);
        assert_eq!(lines.next(), Some("A keeper, a thief and one last winter."), "{table}");
        let facts =
            "132 min; Korean; teen; with Bo Stone, Zoë Reed; heist, slow-burn; estimated: no ratings in the data";
        assert_eq!(lines.next(), Some(facts));

        assert!(csv.starts_with(&format!("{released},{DETAILS}\n")), "{csv}");
        assert!(csv.contains(
            ",Bo Stone|Zoë Reed,heist|slow-burn,132,Korean,teen,\"A keeper, a thief and one last winter.\",true\n"
        ));

        let list: Vec<Value> = serde_json::from_str(&json).unwrap();
        let new = list.iter().find(|place| place["item"] == "3").unwrap();
        assert_eq!(
            Value::from_iter(DETAILS.split(',').map(|key| new[key].clone())),
            json!([
                ["Bo Stone", "Zoë Reed"],
                ["heist", "slow-burn"],
                132,
                "Korean",
                "teen",
                "A keeper, a thief and one last winter.",
                true
            ])
        );
    }
    assert_eq!(desk.ok("search lantern --data a.rtree --format csv").column("estimated"), ["false"]);
    assert!(desk.ok("explain 3 -r mine.csv --data a.rtree").out.contains("slow-burn; estimated"));
    assert!(desk.ok("inspect a.rtree").out.contains("creator 4, cast 4, tags 3,"));
}

/// Packs what `unpack` gives of `file` under these `options`, and expects the same ratings and catalogue.
fn assert_round_trip(desk: &Desk, file: &str, options: &str) -> Desk {
    let unpacked = |desk: &Desk, file| ["", " --catalogue"].map(|part| desk.ok(&format!("unpack{file}{part}")).out);
    let [ratings, items] = unpacked(desk, file);
    let again = Desk::with(&[("ratings.csv", &ratings), ("items.csv", &items)]);
    let ran = again.ok(&format!("pack ratings.csv --items items.csv --exact{options} -o a.rtree"));
    assert!(!ran.err.contains("make no sense") && !ran.err.contains("not clearly"), "{}", ran.err);
    let [ratings_again, items_again] = unpacked(&again, " a.rtree");
    assert_eq!(items.lines().zip(items_again.lines()).find(|(first, second)| first != second), None);
    assert!(ratings == ratings_again && items == items_again);
    again
}

#[test]
fn an_unpacked_catalogue_packs_to_the_same_file() {
    let odd = "id,title,genres,author,cast,tags,summary,link,available,like,expected rating\n\
               =5,=Five,\"Tea, cake|\",\"Austen, Jane\",\"Lee, Jr.|\",a;b|,\"- Yes; +1, \"\"no\"\"\",\"https://example.org/?a,=b\",no,,\n\
               -6,Six,Drama,,Bo Stone,heist,,,,,-1.5\n7,Seven,,,,,,,,=5|1,\n";
    let desk = Desk::with(&[("ratings.csv", &format!("{RATINGS}cy,=5,-2\n")), ("odd.csv", odd)]);
    desk.ok("pack ratings.csv --items @../catalogue.csv --items odd.csv --exact -o a.rtree");
    assert_eq!(assert_round_trip(&desk, " a.rtree", "").read("a.rtree"), desk.read("a.rtree"));
}

#[test]
fn the_built_in_films_are_small_credited_and_whole_when_unpacked() {
    assert!(rectree::DEFAULT_DATA.len() <= 840_000);
    let desk = Desk::with(&[]);
    let facts = desk.ok("inspect").out;
    assert!(["ml-latest-small", "100004", "GroupLens", "Harper"].iter().all(|fact| facts.contains(fact)));
    assert_round_trip(&desk, "", "");
}

#[test]
fn the_built_in_films_reach_the_present_and_know_their_makers() {
    let search = |text: &str| Desk::with(&[]).ok(&format!("search {text} --format csv"));
    let parasite = search("parasite");
    assert_eq!(
        ["title", "year", "estimated"].map(|name| parasite.column(name).remove(0)),
        ["Parasite", "2019", "true"]
    );
    let makers = search("spielberg").column("creator");
    assert!(makers.len() == 10 && makers.iter().all(|maker| maker.contains("Steven Spielberg")), "{makers:?}");
}
