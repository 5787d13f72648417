//! An owner's images, links, currency and named columns, from a catalogue to a list.

use serde_json::{Value, json};

use crate::Desk;

const ORDERS: &str = "user,item\nann,a\nann,b\nbob,b\nbob,c\ncy,c\ncy,d\n";
const PRODUCTS: &str = "id,title,price,image,link,Colour,Weight,Supplier cost\n\
    a,Kite,£9.99,img/kite.png,/kite,Red|Blue,250 g,SECRET-1\n\
    b,Drum,£25,\"https://example.org/1.jpg, https://example.org/2.jpg\",javascript:alert(1),red,1200 g,SECRET-2\n\
    c,Ball,,javascript:alert(1),,Green,,SECRET-3\n\
    d,Yo-yo,£3,,,,40 g,SECRET-4\n";
const PACK: &str = "pack orders.csv --items products.csv --exact -o shop.rtree";

fn shop(flags: &str) -> Desk {
    let desk = Desk::with(&[("orders.csv", ORDERS), ("products.csv", PRODUCTS)]);
    desk.ok(&format!("{PACK}{flags}"));
    desk
}

fn listed(desk: &Desk, id: &str) -> Value {
    let list: Vec<Value> = serde_json::from_str(&desk.ok("recommend --data shop.rtree --format json").out).unwrap();
    list.into_iter().find(|place| place["item"] == id).unwrap()
}

#[test]
fn only_the_named_columns_are_published() {
    let desk = shop(" --field colour --field Weight --field price");
    assert_eq!(listed(&desk, "a")["fields"], json!({ "colour": "Red|Blue", "Weight": "250 g" }));
    assert_eq!(listed(&desk, "c")["fields"], json!({ "colour": "Green" }));
    assert!(desk.ok("search kite --data shop.rtree").out.contains("Weight: 250 g; colour: Red, Blue"));
    let everything = |desk: &Desk| format!("{:?}", rectree::format::read(&desk.read("shop.rtree")).unwrap());
    assert!(everything(&desk).contains("Green") && !everything(&desk).contains("SECRET"));
    assert!(!everything(&shop("")).contains("Green"));
}

#[test]
fn an_address_that_could_run_a_script_is_not_returned() {
    let desk = shop("");
    let addresses = ["a", "b", "c"].map(|id| ["image", "link"].map(|key| listed(&desk, id)[key].clone()));
    assert_eq!(
        json!(addresses),
        json!([["./img/kite.png", "/kite"], ["https://example.org/1.jpg", null], [null, null]])
    );
}

#[test]
fn fields_are_filtered_by_value_and_by_range() {
    let desk = shop(" --field Colour --field Weight");
    for (condition, expected) in [
        ("--where colour=RED", "a b"),
        ("--where Colour=blue|green", "a c"),
        ("--where Colour=pink", ""),
        ("--where-not Colour=red", "c d"),
        ("--where Weight=..250", "a d"),
        ("--where-not Weight=100..", "d"),
    ] {
        let mut items = desk.ok(&format!("recommend --data shop.rtree --format csv {condition}")).column("item");
        items.sort();
        assert_eq!(items.join(" "), expected, "{condition}");
    }
    let ran = desk.run("recommend --data shop.rtree --where size=S");
    assert!(ran.err.contains("there is no field \"size\"; the data has Colour, Weight"), "{}", ran.err);
}

#[test]
fn an_unpacked_shop_packs_to_the_same_file() {
    let desk = shop(" --field Colour");
    let [orders, products] = ["", " --catalogue"].map(|part| desk.ok(&format!("unpack shop.rtree{part}")));
    assert_eq!(products.column("currency"), ["GBP", "GBP", "", "GBP"]);
    let again = Desk::with(&[("orders.csv", &orders.out), ("products.csv", &products.out)]);
    again.ok(&format!("{PACK} --field Colour"));
    assert_eq!(again.read("shop.rtree"), desk.read("shop.rtree"));
}

#[test]
fn a_shopify_export_gets_links_from_its_handles_and_variants_keep_their_product_s_image() {
    let products = "Handle,Title,Variant SKU,Variant Price,Image Src,Variant Image\n\
        thé vert,Green tea,a,10,//cdn.example.org/front.jpg,\n\
        thé vert,,b,18,//cdn.example.org/back.jpg,\n\
        thé vert,,c,30,,//cdn.example.org/tin.jpg\n";
    let desk = Desk::with(&[("orders.csv", ORDERS), ("products.csv", products)]);
    desk.ok(&format!("{PACK} --link-pattern /products/{{Handle}} --currency eur"));
    for (id, image) in [("a", "front"), ("b", "front"), ("c", "tin")] {
        assert_eq!(listed(&desk, id)["image"], format!("//cdn.example.org/{image}.jpg"));
        assert_eq!(listed(&desk, id)["link"], "/products/th%C3%A9%20vert");
    }
    assert!(desk.ok("inspect shop.rtree").out.contains("Currency EUR"));
}

#[test]
fn what_the_catalogue_lacks_is_refused_by_name() {
    let desk = shop("");
    for (flag, words) in [
        ("--field Color", "the field \"Color\" is not the name of one column"),
        ("--link-pattern /p/{slug}", "the pattern \"/p/{slug}\" must name columns"),
        ("--currency euros", "three letters"),
    ] {
        let ran = desk.run(&format!("{PACK} {flag}"));
        assert!(ran.status != 0 && ran.err.contains(words), "{flag}: {}", ran.err);
    }
}
