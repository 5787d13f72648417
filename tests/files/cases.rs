//! Files as services, shops and spreadsheets really write them.

use rectree::import::{List, read_history};
use rectree::{ErrorCode, Remedy};

use crate::*;

pub(crate) fn case(name: &str) -> Source {
    file(name, std::fs::read(format!("{}/tests/fixtures/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// Each row as "id rating" or "id Verdict", between commas.
pub(crate) fn outcomes(import: &Import, data: &Dataset) -> String {
    let each = import.rows.iter().map(|row| {
        let id = row.item.map_or("-", |item| &data.catalog().item(item).id);
        match (row.verdict, row.rating) {
            (Verdict::Imported, Some(rating)) => format!("{id} {rating}"),
            (verdict, _) => format!("{id} {verdict:?}"),
        }
    });
    each.collect::<Vec<_>>().join(", ")
}

fn read(source: &Source) -> Result<Import> {
    read_history(source, &FILMS, &HistoryOptions::default())
}

fn shop(ratings: &str, items: Option<&str>) -> Result<Loaded> {
    load(&with!(DataFiles::of(case(ratings)), items = items.map(case)), &DataOptions::default())
}

pub(crate) fn item<'a>(loaded: &'a Loaded, id: &str) -> &'a rectree::catalog::Item {
    loaded.data.catalog().item(loaded.data.catalog().find(id).unwrap())
}

#[test]
fn histories_become_what_they_say() {
    for (name, service, expected) in [
        ("netflix-ratings.csv", "Netflix", "79132 4, 1682 5, 1917 1, 296 4, 2 NoRating"),
        ("netflix-activity.csv", "Netflix", "79132 Watched, 1682 Watched, 2959 NoRating, - Tv"),
        ("netflix-history-episodes.csv", "sheet", "- Tv, - Tv, - Tv, 79132 Watched"),
        ("yearless-title.csv", "sheet", "- Ambiguous, - Ambiguous, 79132 5"),
        ("other-sites-id.csv", "sheet", "3147 4.5, 2571 1.5, 6 3.5"),
        ("series-as-film.csv", "Simkl", "- NotFound, 6 4"),
        ("trakt-csv.csv", "Trakt", "6 4.5, 1917 1"),
        ("rating-column-missed.csv", "sheet", "6 4.5, 1917 1"),
        ("zero-unrated.csv", "sheet", "6 4.5, 608 Watched, 1214 Watched"),
        ("status-column.csv", "Simkl", "6 4.5, 608 Watchlist, 1214 Watched"),
        ("simkl-backup.zip", "Simkl", "6 4.5, 608 Watchlist"),
        ("local-header.csv", "sheet", "6 4.5, 608 3, 1214 3.5"),
        ("douban.csv", "Douban", "6 5, 608 3"),
        ("kinopoisk.csv", "Kinopoisk", "6 4.5, 608 3"),
        ("bare-list.txt", "sheet", "6 Watchlist, 608 Watchlist, 1214 Watchlist"),
        ("entities-history.csv", "sheet", "3752 3, 527 5, 3418 4"),
        ("rows-requoted.csv", "IMDb", "6 4.5, 608 3, 1214 4"),
        ("critics-rating.csv", "Plex", "6 Watchlist, 1917 Watchlist"),
        ("imdb-checkins.csv", "IMDb", "6 Watched"),
        ("json-loose-numbers.json", "Trakt", "6 4.5"),
        ("fullwidth-title.csv", "sheet", "6 4.5"),
        ("workbook.xlsx", "sheet", "6 4.5, 608 3"),
        ("unwatched-blu-rays.csv", "Letterboxd", "6 Watchlist, 608 Watchlist"),
        ("changed-id.csv", "IMDb", "- Ambiguous, - Ambiguous"),
    ] {
        let import = read(&case(name)).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((import.service, outcomes(&import, &FILMS).as_str()), (service, expected), "{name}");
    }
    assert_eq!(read(&case("unwatched-blu-rays.csv")).unwrap().list_assumed, Some(List::Watchlist));
    assert_refused(read(&case("mixed-separators.csv")), "fewer cells than its header");
}

#[test]
fn other_files_of_those_kinds() {
    let watchlist = br#"[{"listed_at":"2024","movie":{"title":"Heat","year":"1995"}}]"#;
    for (bytes, expected) in [
        (&b"Fargo\nMe, Myself & Irene\nAn Unmade Premiere\n"[..], "608 Watchlist, 3752 Watchlist, - NotFound"),
        (b"Heat,1995\nFargo,1996\n", "6 Watchlist, 608 Watchlist"),
        (b"title,year,imdburl,checked\nHeat,1995,,2020-01-01\nFargo,1996,,no\n", "6 Watched, 608 Watchlist"),
        (b"Title,Year,Status,Rating\nHeat,1995,Want to see,\nFargo,1996,Seen,\n", "6 Watchlist, 608 Watched"),
        (b"Title Name,Thumbs Value\nFargo,2.0\nJaws,7\n", "608 4, - NotANumber"),
        (b"Titre;Note\nFargo;4\n", "608 4"),
        (b"Title,Note\nFargo,borrowed\n", "608 Watchlist"),
        (b"Title,Rating (0-10)\nFargo,0\n", "608 0.5"),
        (b"movie_id,title,rating\n6,Heat (1995),4\n", "6 4"),
        (b"user,movie_id,title,year,rating\nann,862,Fargo,1996,4\n", "608 4"),
        (b"tmdb,title,year,rating\n1429,Attack on Titan,2013,4\n", "- NotFound"),
        (b"{\"title\":\"Fargo\",\"rating\":4}\n{\"title\":\"Jaws\",\"rating\":2}\n", "608 4, 1387 2"),
        (&zip(&[("user/profile.json", b"{}"), ("lists/watchlist.json", watchlist)]), "6 Watchlist"),
    ] {
        assert_eq!(outcomes(&history("f", bytes).unwrap(), &FILMS), expected, "{}", String::from_utf8_lossy(bytes));
    }
    assert_refused(history("f", "Const,Title,Mijn cijfer\ntt0113277,Heat,9\n"), "\"Mijn cijfer\"");
    assert_refused(history("f", "Dear Ann\nThanks for the tea\n"), "not a history");
    assert_refused(history("f.png", b"\x89PNG\r\n\x1A\n\0"), "is a picture");
}

#[test]
fn names_in_use_today_need_no_question() {
    let films = rectree::format::read(rectree::DEFAULT_DATA).unwrap();
    let import = read_history(&case("other-names.csv"), &films, &HistoryOptions::default()).unwrap();
    assert_eq!(outcomes(&import, &films), "122886 4, 34048 3, 306 5, 40851 3, 38038 4, 8253 4");
}

#[test]
fn goodreads_ids_are_not_the_shops() {
    let books = shop("books-ratings.csv", Some("books-items.csv")).unwrap().data;
    let import = read_history(&case("goodreads.csv"), &books, &HistoryOptions::default()).unwrap();
    assert_eq!(outcomes(&import, &books), "3 5, 1 2");
}

#[test]
fn a_shared_account_needs_a_profile() {
    let shared = file("f", "Profile Name,Title Name,Thumbs Value\nSam,Fargo,2\nKim,Jaws,1\n");
    let error = read(&shared).unwrap_err();
    assert!(error.to_string().contains("Kim, Sam") && error.remedies().eq([Remedy::Profile]));
    let options = with!(HistoryOptions::default(), profile = Some("kim".into()));
    assert_eq!(outcomes(&read_history(&shared, &FILMS, &options).unwrap(), &FILMS), "1387 1");
}

#[test]
fn tables_become_what_they_say() {
    for (name, expected) in [
        ("wrong-item-column.csv", "ann@example.com cap 1, ann@example.com tee 1, bob@example.com hoodie 1"),
        ("guest-user.csv", "7 741 1, 7 743 1, ann@example.com 741 1, bob@example.com 742 1, cy@example.com 743 1"),
        ("negative-events.csv", "u1 p1 1, u1 p3 1, u2 p3 1"),
        ("true-false-rating.csv", "51 10 1, 52 10 1"),
        ("matrix.csv", "ann Alien 3, ann Heat 5, bob Fargo 2, bob Heat 4, cy Alien 5, cy Fargo 1"),
        ("email-case.csv", "ann@example.com cap 1, ann@example.com tee 1, bob@example.com tee 1"),
        ("reviews.jsonl", "U1 B1 5, U1 B2 2, U2 B1 4"),
        (
            "shopify-orders.csv",
            "ann@example.com MUG-1 1, ann@example.com TEA-G-100 1, \
             bob@example.com MUG-1 1, bob@example.com TEA-G-250 1",
        ),
    ] {
        assert_eq!(triples(&shop(name, None).unwrap()).join(", "), expected, "{name}");
    }
    assert_eq!(item(&shop("wrong-item-column.csv", None).unwrap(), "tee").title, "T-shirt");
    let totals = table("Heat,Fargo,Alien,User,Total\n5,,x,ann,5\n,2,1,bob,3\n5,2,1,Total,8\n").unwrap();
    assert_eq!(triples(&totals), ["ann Heat 5", "bob Alien 1", "bob Fargo 2"]);
    assert_eq!(shop("spaced-header.csv", None).unwrap().reports[0].kept, 40);
    assert_eq!(triples(&shop("item-first.csv", None).unwrap())[0], "AREVIEWER01 B00000001X 2");
    assert_refused(table("17,ann@example.com,4\n"), "two columns that may be the user");
    assert_refused(shop("isbn-as-number.csv", None), "formatted as text");
    assert_eq!(shop("ratings.parquet", None).unwrap().reports[0].kept, 3);
}

#[test]
fn workbooks_and_parquet_keep_their_numbers_dates_and_text() {
    for name in ["orders.xls", "orders.ods"] {
        assert_eq!(triples(&shop(name, None).unwrap()), ["Zoë 014044913X 3", "ann 9780140449136 4.5"], "{name}");
    }
    assert_eq!(triples(&shop("typed-zstd.parquet", None).unwrap()), ["7 a \"b\" 4.5", "7 c,d 3.7"]);
    for name in ["orders.xls", "orders.ods", "typed-zstd.parquet", "workbook.xlsx"] {
        let bytes = fixture(&format!("../cases/{name}"));
        assert_eq!(table(&bytes[..bytes.len() / 2]).unwrap_err().code(), ErrorCode::BadFile, "{name}");
    }
}

#[test]
fn a_code_for_not_rated_is_asked_about() {
    for source in [case("unrated-zero.csv"), case("unrated-code.csv"), file("f", "a,x,99\na,y,7\nb,x,9\n")] {
        let files = DataFiles::of(source);
        assert!(load(&files, &DataOptions::default()).unwrap_err().remedies().eq([Remedy::Scale]));
        let data = load(&files, &with!(DataOptions::default(), scale = Some([1.0, 10.0]))).unwrap().data;
        assert!(data.matrix().values().iter().all(|value| (5.0..=10.0).contains(value)));
    }
    for real in ["a,x,0\na,y,1\nb,x,5\n", "a,x,-1\na,y,0\nb,x,1\n", "a,x,99\na,y,80\nb,x,9\n"] {
        assert_eq!(table(real).unwrap().reports[0].kept, 3);
    }
}

#[test]
fn each_guests_order_is_a_customer_of_its_own() {
    let read = |text| triples(&table(text).unwrap());
    let text = "order_id,customer_id,item\n1,ann,a\n2,0,b\n3,Guest,c\n3,,a\n";
    assert_eq!(read(text), ["ann a 1", "guest of order 2 b 1", "guest of order 3 a 1", "guest of order 3 c 1"]);
    assert_eq!(read("Order ID,SKU\n7,a\n7,b\n8,a\n"), ["7 a 1", "7 b 1", "8 a 1"]);
}

#[test]
fn what_was_not_bought_is_no_like() {
    for text in [
        "user,item,quantity\nann,a,3\nann,a,-1\nann,b,2\nann,b,-2\n",
        "user,item,action\nann,a,like\nann,b,dislike\n",
        "user,item,type\nann,a,Rope for skipping\n",
        "user,item,status\nann,a,returned\n",
        "user,item,vote\nann,a,up\nann,b,down\n",
        "order_id,user,item,status\n1,ann,a,partially_refunded\n2,ann,b,wc-cancelled\n2,ann,c,\n",
        "Name,Email,Lineitem name,Lineitem sku,Cancelled at\n#1,ann,A,a,\n#2,ann,B,b,2025-01-01\n#2,ann,C,c,\n",
    ] {
        assert_eq!(triples(&table(text).unwrap()), ["ann a 1"], "{text}");
    }
    let files = DataFiles::of(file("f", "user,item,qty,time\nann,a,1,5\nann,a,-1,6\nann,b,1,7\nbob,a,1,8\n"));
    let options = DataOptions::default();
    let mut times = rectree::import::read_times(&files, &options, &load(&files, &options).unwrap()).unwrap();
    times.sort_by(f64::total_cmp);
    assert_eq!(times, [7.0, 8.0]);
}

#[test]
fn orders_give_titles_but_do_not_publish_a_rare_item() {
    let rows: String = (0..400).map(|row| format!("u{},s{1},Mug {1}\n", row / 4, row % 8)).collect();
    let loaded = table(format!("CustomerID,StockCode,Description\n{rows}u1,s1,damaged\nu1,rare,Truss\n")).unwrap();
    assert_eq!([&item(&loaded, "s1").title, &item(&loaded, "rare").title], ["Mug 1", "Truss"]);
    let packed = rectree::publish::pack(&loaded.data, &Default::default(), &|_, _| ()).unwrap();
    let published = rectree::format::read(&packed.bytes).unwrap();
    assert_eq!(["s1", "rare"].map(|id| published.catalog().find(id).is_some()), [true, false]);
    for own_words in ["ann,a,Loved it\nbob,a,Broke\ncy,b,Fine\n", "ann,a,Mr\nbob,a,Mr\ncy,b,Mr\ndi,c,Mr\n"] {
        assert_eq!(item(&table(format!("user,item,title\n{own_words}")).unwrap(), "a").title, "");
    }
}

#[test]
fn catalogues_become_what_they_say() {
    let tea = shop("shop-sales.csv", Some("shopify-variants.csv")).unwrap();
    assert_eq!((item(&tea, "TEA-G-250").title.as_str(), item(&tea, "TEA-G-250").price), ("Green tea", Some(18.0)));
    let clothes = shop("woo-sales.csv", Some("woo-backorder.csv")).unwrap();
    assert_eq!(["hoodie", "cap"].map(|id| item(&clothes, id).available), [true, false]);
    assert_eq!(item(&shop("woo-sales-by-id.csv", Some("woo-id-or-sku.csv")).unwrap(), "741").title, "T-shirt");
    let anime = shop("anime-ratings.csv", Some("entities-catalogue.csv")).unwrap();
    assert_eq!(["20", "24", "79"].map(|id| &item(&anime, id).title), ["Fox's Road", "\"Quiet\" School", "Cat & Crow"]);
    let items = "id,title,genre,url,stock\n1,A,\"Crime, Thrillers &amp; Mystery\",www.example.org/1,soon\n2,B,Art,,\n";
    let books = with_items("ann,1,4\n", items).unwrap();
    assert_eq!(books.data.catalog().genres(), ["Art", "Crime, Thrillers & Mystery"]);
    assert_eq!(item(&books, "1").link, "https://www.example.org/1");
    assert!(books.reports[1].to_string().contains("1 cells of \"stock\" make no sense"));
}

#[test]
fn a_title_that_is_a_rated_id_does_not_make_titles_the_ids() {
    let mut files = DataFiles::of(file("r.csv", "user,item\nann,300\n"));
    files.items = Some(file("a.csv", "id,title\n300,Quiz Show\n"));
    files.overlays = vec![file("b.csv", "id,title\nnew,300\n")];
    assert_eq!(item(&load(&files, &DataOptions::default()).unwrap(), "new").title, "300");
}

#[test]
fn files_are_known_by_their_columns() {
    let [sales, stock, notes] = ["customer,sku\nann,a\n", "sku,name\na,Mug\n", "Call the bank\n"];
    for name in ["purchases.csv", "Orders - Sheet1.csv"] {
        let files = DataFiles::among(&[file("inventory.csv", stock), file(name, sales), file("todo.txt", notes)]);
        let loaded = load(&files.unwrap(), &DataOptions::default()).unwrap();
        assert_eq!(item(&loaded, "a").title, "Mug");
        assert!(loaded.reports[0].warnings == ["files not used: todo.txt"]);
    }
    let [sales, stock] = ["Bestellnummer;Artikelnummer\n1;a\n", "Artikelnummer;Bezeichnung\na;Tasse\n"];
    let files = DataFiles::among(&[file("Lager.csv", stock), file("Verkäufe.csv", sales), file("todo.txt", notes)]);
    assert_eq!(item(&load(&files.unwrap(), &DataOptions::default()).unwrap(), "a").title, "Tasse");
}
