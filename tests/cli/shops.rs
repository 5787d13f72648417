//! What a shop's log teaches: alternatives, complements and trends, without its customers showing.

use std::fmt::Write;

use rectree::format;

use super::Desk;

const KINDS: [&str; 5] = ["machine", "beans", "teapot", "tea", "mug"];
/// Midnight on 1 January 2025.
const START: u32 = 1_735_689_600;
const ORDERS: u32 = 1500;

/// Nine products of each kind, and a machine that nobody has bought yet.
fn catalogue() -> String {
    let rows = KINDS.iter().flat_map(|kind| (0..9).map(move |n| format!("{kind}{n},The {kind} no. {n},{kind}\n")));
    format!("sku,title,category\n{}machine9,The machine no. 9,machine\n", rows.collect::<String>())
}

/// For 150 days, a machine is bought with the beans of its number, and a teapot with its tea. A third of the orders are
/// guests'. Mug 7 takes off in the last ten days, and one customer alone orders mug 0 with mug 1, again and again.
fn orders() -> String {
    let mut table = String::from("order_id,customer_id,sku,created_at\n");
    for order in 0..ORDERS {
        let (number, kinds) = (order / 2 % 9, if order % 2 == 0 { &KINDS[..2] } else { &KINDS[2..4] });
        let mug = if order >= ORDERS - 100 { 7 } else { 2 + order % 5 };
        let mut skus: Vec<String> = kinds.iter().map(|kind| format!("{kind}{number}")).collect();
        skus.extend((order % 7 < 4 || mug == 7).then(|| format!("mug{mug}")));
        let mut customer = if order % 3 == 0 { String::new() } else { format!("c{}", order % 401) };
        if order % 50 == 1 {
            (customer, skus) = ("loner".into(), vec!["mug0".into(), "mug1".into()]);
        } else if order % 50 == 2 {
            skus.push(format!("mug{}", order / 50 % 2));
        }
        skus.iter().for_each(|sku| writeln!(table, "N{order}X,{customer},{sku},{}", START + order * 8640).unwrap());
    }
    table
}

fn shop() -> Desk {
    Desk::with(&[("orders.csv", &orders()), ("items.csv", &catalogue())])
}

fn listed(desk: &Desk, line: &str) -> Vec<String> {
    desk.ok(&format!("similar {line} --data shop.rtree --format csv")).column("item")
}

fn machines(list: &[String]) -> usize {
    list.iter().filter(|sku| sku.starts_with("machine")).count()
}

#[test]
fn a_private_file_gives_three_different_answers() {
    let desk = shop();
    desk.ok("pack orders.csv --items items.csv -o shop.rtree");
    assert_eq!(machines(&listed(&desk, "machine3 -n 8")), 8);
    let together = listed(&desk, "machine3 --mode together");
    assert_eq!((together[0].as_str(), together.len(), machines(&together)), ("beans3", 10, 0));
    let mut of_basket = listed(&desk, "machine3 teapot5 --mode together -n 2");
    of_basket.sort();
    assert_eq!(of_basket, ["beans3", "tea5"]);
    assert_eq!(listed(&desk, "--mode trending")[0], "mug7");
}

#[test]
fn a_new_product_is_offered_and_borrows_what_goes_with_it() {
    let desk = shop();
    desk.ok("pack orders.csv --items items.csv -o shop.rtree");
    assert!(listed(&desk, "machine3 -n 9").contains(&"machine9".into()));
    assert!(listed(&desk, "machine9 --mode together -n 8").iter().any(|sku| sku.starts_with("beans")));
}

#[test]
fn a_pair_that_one_customer_alone_buys_is_published_only_if_exact() {
    let desk = shop();
    for (flag, is_published) in [("", false), (" --exact", true)] {
        desk.ok(&format!("pack orders.csv --items items.csv -o shop.rtree{flag}"));
        let data = format::read(&desk.read("shop.rtree")).unwrap();
        let [first, second] = ["mug0", "mug1"].map(|sku| data.catalog().find(sku).unwrap());
        assert_eq!(data.catalog().item(first).together.iter().any(|other| other.item == second), is_published);
        assert!(data.orders().is_none());
    }
}

#[test]
fn what_people_only_compared_does_not_go_together() {
    let mut events = String::from("visitor,item,event\n");
    for visitor in 0..360 {
        let number = visitor % 9;
        (0..9).for_each(|other| writeln!(events, "v{visitor},machine{other},view").unwrap());
        writeln!(events, "v{visitor},machine{number},purchase\nv{visitor},beans{number},purchase").unwrap();
        writeln!(events, "v{visitor},mug{number},add_to_cart").unwrap();
    }
    let desk = Desk::with(&[("events.csv", &events), ("items.csv", &catalogue())]);
    desk.ok("pack events.csv --items items.csv --exact -o shop.rtree");
    let together = listed(&desk, "machine3 --mode together");
    assert_eq!((&together[..2], machines(&together)), (&["beans3".to_owned(), "mug3".into()][..], 0));
}

#[test]
fn what_is_played_more_goes_together_more() {
    let plays = (0..40).map(|user| format!("u{user},a,50\nu{user},b,1\nu{user},c,50\n"));
    let desk = Desk::with(&[("plays.csv", &format!("user,artist,plays\n{}", plays.collect::<String>()))]);
    desk.ok("pack plays.csv --exact -o shop.rtree");
    assert_eq!(listed(&desk, "a --mode together"), ["c", "b"]);
}

#[test]
fn all_lists_are_those_of_each_item() {
    let desk = shop();
    desk.ok("pack orders.csv --items items.csv --exact -o shop.rtree");
    for mode in ["similar", "together"] {
        let all = format!("similar --all --mode {mode} -n 4 --data shop.rtree --format");
        let lists: serde_json::Value = serde_json::from_str(&desk.ok(&format!("{all} json")).out).unwrap();
        assert_eq!(lists["tea2"], serde_json::json!(listed(&desk, &format!("tea2 --mode {mode} -n 4"))));
        assert_eq!(desk.ok(&format!("{all} csv")).column("for").iter().filter(|sku| *sku == "tea2").count(), 4);
    }
}

#[test]
fn the_file_is_scored_on_orders_that_it_never_saw() {
    let desk = shop();
    let packed = desk.ok("pack orders.csv --items items.csv -o shop.rtree").err;
    assert!(packed.contains("held-out orders"), "{packed}");
    let report = desk.ok("evaluate baskets --data orders.csv --from 2025-05-01 --format json").out;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let rows = report["sections"][0]["rows"].as_array().unwrap();
    let score = |name: &str| rows.iter().find(|row| row["lists"] == name).unwrap()["1 given"].as_f64().unwrap();
    assert!(score("RecTree") > 1.5 * score("Best sellers") && score("RecTree") > 0.9 * score("EASE"), "{rows:?}");
    assert!(report["sections"][0]["note"].as_str().unwrap().contains("140 orders, from 2025-05-01"));
}
