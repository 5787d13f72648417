//! Which column is taken for what, how that is shown, and how it is changed.

use rectree::import::{Columns, Role, read_data_showing, read_history};
use rectree::{ErrorCode, Remedy};

use crate::cases::{case, outcomes};
use crate::*;

fn roles(choices: &[&str]) -> Columns {
    with!(Columns::default(), roles = choices.iter().map(|choice| choice.parse().unwrap()).collect())
}

fn history_as(text: &str, choices: &[&str]) -> Result<String> {
    let options = with!(HistoryOptions::default(), columns = roles(choices));
    Ok(outcomes(&read_history(&file("f.csv", text), &FILMS, &options)?, &FILMS))
}

fn shop_as(ratings: &str, items: Option<&str>, choices: &[&str]) -> Result<Loaded> {
    let files =
        with!(DataFiles::of(file("shop/sales.csv", ratings)), items = items.map(|it| file("shop/items.csv", it)));
    load(&files, &with!(DataOptions::default(), columns = roles(choices)))
}

#[test]
fn the_cells_decide_between_readings_of_a_history() {
    for (text, expected) in [
        // Ids that stand beside other titles, or are unknown.
        ("film_id,Film,Rating\n1,Fargo,4\n2,Jaws,3\n", "608 4, 1387 3"),
        ("user,movie,rating\nann,Fargo,4\n", "608 4"),
        ("user,movie,rating\nann,608,4\n", "608 4"),
        ("user,name,item,rating\n7,Ann Lee,608,4\n", "608 4"),
        // A header in a language that is not known.
        ("Cím;Év;Értékelés\nHeat;1995;9\nFargo;1996;6\n", "6 4.5, 608 3"),
        ("Title,Rating,Score\nFargo,R,4\nJaws,PG,3\n", "608 4, 1387 3"),
        ("Title,Rating,My rating\nFargo,8.1,\nJaws,8.1,3\n", "608 NoRating, 1387 3"),
        ("Title,Rating,Rating\nFargo,4,4\n", "608 4"),
    ] {
        assert_eq!(history_as(text, &[]).unwrap(), expected, "{text}");
    }
}

#[test]
fn readings_that_are_about_as_good_are_asked_about() {
    for text in ["Title,Stars,Grade\nFargo,4,9\n", "Title,My rating,Rating\nFargo,great,8.1\n"] {
        let error = history_as(text, &[]).unwrap_err();
        assert!(error.code() == ErrorCode::AmbiguousFile && error.remedies().eq([Remedy::RatingColumn]), "{error}");
    }
    assert_eq!(history_as("Title,Stars,Grade\nFargo,4,9\n", &["unused=stars"]).unwrap(), "608 4.5");
    assert_refused(table("Email (Billing),Email (Shipping),SKU\na@x.org,b@x.org,tee\n"), "may be the user");
}

#[test]
fn a_row_of_totals_is_no_film() {
    for totals in ["Total,862,7", "Average:,,3.5", ",1224,7"] {
        let text = format!("Title,TMDB,Rating\nHeat,949,4\nFargo,275,3\n{totals}\n");
        assert_eq!(history_as(&text, &[]).unwrap(), "6 4, 608 3, - NotARow", "{totals}");
    }
    assert_eq!(history_as("Title,Year,Rating\nTotal Recall,1990,4\n", &[]).unwrap(), "2916 4");
}

#[test]
fn nor_is_it_a_customer_or_a_product() {
    let items = "id,title,imdb\n6,Heat,\"113,277\"\nTotal,,113277\n";
    let loaded = with_items("user,item,rating\nann,6,4\nbob,6,5\nTotal,12,9\n", items).unwrap();
    assert_eq!(triples(&loaded), ["ann 6 4", "bob 6 5"]);
    assert_eq!((loaded.data.catalog().items().len(), loaded.data.catalog().find("tt0113277")), (1, Some(0)));
}

#[test]
fn the_orders_item_is_the_column_that_the_catalogue_has() {
    let orders = "customer,product_id,sku\nann,741,tee\n";
    assert_eq!(triples(&with_items(orders, "sku,name\ntee,T-shirt\n").unwrap()), ["ann tee 1"]);
    assert_eq!(triples(&with_items(orders, "id,name\n741,T-shirt\n").unwrap()), ["ann 741 1"]);
    let lines = "order_id,email,item_id,product_name\n1,ann,1,Tee\n1,ann,2,Cap\n2,bob,3,Tee\n";
    assert_eq!(triples(&table(lines).unwrap()), ["ann Cap 1", "ann Tee 1", "bob Tee 1"]);
}

#[test]
fn any_role_can_be_chosen() {
    let sheet = "Seen at,What,When,Mine,Rating\nhome,King Kong,1976,2,8\n";
    assert_eq!(history_as(sheet, &["title=What", "year=#3", "rating=mine"]).unwrap(), "2367 2");
    assert_eq!(history_as("home,Fargo,Coen,4\n", &["title=2", "rating=4"]).unwrap(), "608 4");
    assert_eq!(history_as("Title,Rating\nFargo,8.1\n", &["unused=Rating"]).unwrap(), "608 Watchlist");

    let (sales, items) = ("wer,was,Name\nann,1,#1001\n", "Nr,Name,Farbe,Vendor\n1,Mug,red,Leaf\n");
    let choices = ["user=wer", "item=was", "item=Nr", "items.csv:title=Name", "field=Farbe", "unused=Vendor"];
    let data = shop_as(sales, Some(items), &choices).unwrap().data;
    let mug = data.catalog().item(0);
    assert_eq!([&mug.title, &mug.creator, &mug.fields[0].1], ["Mug", "", "red"]);
    let wide = shop_as("userId,1,2\nann,4,\n", None, &["item-ratings=#2"]).unwrap();
    assert_eq!(triples(&wide), ["ann 1 4"]);
}

#[test]
fn a_choice_that_cannot_hold_is_refused() {
    for choices in [&["time=date"][..], &["other.csv:user=user"], &["genres=item"], &["user=1", "item=1"]] {
        assert_eq!(
            shop_as("user,item\nann,a\n", None, choices).unwrap_err().code(),
            ErrorCode::BadOption,
            "{choices:?}"
        );
    }
    assert_refused("colour=Farbe".parse::<rectree::import::Choice>(), "unknown role `colour`");
}

#[test]
fn the_reading_is_shown_back_and_the_encoding_can_be_changed() {
    let russian = read_history(&case("kinopoisk.csv"), &FILMS, &HistoryOptions::default()).unwrap();
    assert!(russian.previews[0].to_string().ends_with("read as windows-1251, which gives \"Схватка\""));
    let sheet = file("f", b"Title,Rating,Mood\nL\xE9on,4,calm\n");
    let given =
        |name: &str| read_history(&sheet, &FILMS, &with!(HistoryOptions::default(), encoding = Some(name.into())));
    assert_eq!(
        given("cp1251").unwrap().previews[0].to_string(),
        "title is \"Title\", rating is \"Rating\"\nnot used: \"Mood\"\nread as windows-1251, which gives \"Lйon\""
    );
    assert_eq!(given("runes").unwrap_err().code(), ErrorCode::BadOption);
}

#[test]
fn an_encoding_is_found_however_late_it_shows() {
    let rows = "ann,a\n".repeat(200_000);
    for end in ["Zoë,Amélie\n".as_bytes(), b"Zo\xEB,Am\xE9lie\n"] {
        assert_eq!(triples(&table([rows.as_bytes(), end].concat()).unwrap()), ["Zoë Amélie 1", "ann a 1"]);
    }
}

#[test]
fn a_table_that_is_asked_about_is_shown_too() {
    let (files, mut previews) = (DataFiles::of(file("f", "wer,item\nann,a\nbob,b\n")), Vec::new());
    assert_refused(read_data_showing(&files, &DataOptions::default(), &|_, _| (), &mut previews), "clearly the user");
    let columns = previews[0].columns.iter().map(|column| (column.role, column.cells.join(" ")));
    assert_eq!(Vec::from_iter(columns), [(Role::Unused, "ann bob".into()), (Role::Item, "a b".into())]);
}

#[test]
fn lost_titles_and_links_are_warned_of() {
    let warnings = |items| shop_as("user,item\nann,1\n", Some(items), &[]).unwrap().reports.remove(0).warnings.concat();
    assert!(warnings("id,Aufschrift,price\n1,Mug,4\n").contains("no column was taken for the titles"));
    assert!(warnings("id,title,link\n1,Mug,ftp://example.org/1\n").contains("no link is a web address"));
    assert_eq!(warnings("id,title,link,notes\n1,Mug,www.example.org/1,fragile\n"), "");
}

#[test]
fn dropped_lines_are_in_order() {
    let loaded = with_items("ann,1,4\n", "id,title\n1,A\n2,B\n2,C\n1,D\n").unwrap();
    assert_eq!(loaded.reports[1].dropped[0].lines, [2, 3]);
}
