use crate::Desk;

#[test]
fn a_request_and_its_typed_options_give_the_same_list() {
    let desk = Desk::with(&[]);
    let asked = desk.ok("recommend --format csv --query korean-or-japanese,heist/revenge,no-gore,<120min,zzqq");
    let typed = "--language korean|Japanese --tag heist|revenge --exclude-tag gory --max-minutes 119";
    assert_eq!(asked.out, desk.ok(&format!("recommend --format csv {typed}")).out);
    assert!(asked.column("language").len() > 3);
    let report = "understood: in Korean or in Japanese; heist or revenge; not gory; minutes up to 119\n";
    assert_eq!(asked.err, format!("{report}not understood: \"zzqq\"\n"));
}

#[test]
fn a_request_of_which_nothing_is_understood_is_refused() {
    let ran = Desk::with(&[]).run("recommend --query zzqq");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("not understood: \"zzqq\""));
}

#[test]
fn a_list_like_several_items_can_be_sorted_by_prediction() {
    let ran = Desk::with(&[]).on_films("recommend --like unforgiven --like tt0060196 --sort predicted --format csv");
    assert!(ran.err.contains("Unforgiven (1992)") && ran.err.contains("The Good, the Bad and the Ugly"));
    assert!(ran.column("prediction").iter().map(|cell| cell.parse::<f64>().unwrap()).rev().is_sorted());
    assert!(ran.column("genres").iter().any(|genres| genres.contains("Western")));
}

#[test]
fn a_search_shows_the_other_title_that_matched() {
    assert!(
        Desk::with(&[]).on_films("search sen to chihiro").out.contains("Spirited Away, also called Sen to Chihiro")
    );
}

#[test]
fn prices_go_from_a_catalogue_to_a_list() {
    let ratings = ("ratings.csv", "user,item,rating\nann,a,4\nann,b,2\nbob,b,5\nbob,c,1\n");
    let desk = Desk::with(&[ratings, ("items.csv", "id,title,price\na,Kite,$9.99\nb,Drum,25\nc,Ball,\n")]);
    desk.ok("pack ratings.csv --items items.csv --exact -o shop.rtree");
    assert_eq!(desk.ok("unpack shop.rtree --catalogue").column("price"), ["9.99", "25", ""]);
    assert_eq!(desk.ok("recommend --data shop.rtree --format csv --query under$20").column("title"), ["Kite"]);
    assert_eq!(desk.ok("recommend --data shop.rtree --format csv --min-price 20").column("title"), ["Drum"]);
}
