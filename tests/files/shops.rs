//! Owners' tables as other shops and sites write them: other names, languages, codes and orders of columns.

use rectree::Remedy;

use crate::cases::item;
use crate::*;

fn read(text: &str) -> String {
    triples(&table(text).unwrap_or_else(|error| panic!("{text}: {error}"))).join(", ")
}

#[test]
fn orders_need_no_flags() {
    for text in [
        "Bestellnummer;Kunde;Pos.;Art.-Nr.;Bezeichnung;Menge;Einzelpreis\n1;a@x.de;1;tee;Tee;1;9,50\n1;a@x.de;2;cap;Mütze;2;4,00\n",
        "N° commande;Client;Référence;Qté;Prix\n1;a@x.de;tee;1;9,50\n2;A@X.DE;cap;1;4,00\n",
        "Pedido,Correo electrónico,Referencia,Cantidad\n1,a@x.de,tee,1\n1,,cap,1\n",
        "Заказ;Покупатель;Артикул;Количество\n1;a@x.de;tee;1\n1;a@x.de;cap;1\n",
        "amazon-order-id\tbuyer-email\tproduct-name\tsku\tquantity\n1-2\ta@x.de\tTee\ttee\t1\n1-3\ta@x.de\tCap\tcap\t1\n",
        "Sale Date,Item Name,Buyer,Quantity,Price,Transaction ID,Listing ID,Order ID,SKU\n01/31/25,Tee,a@x.de,1,9,71,501,1,tee\n01/31/25,Cap,a@x.de,1,4,72,502,1,cap\n",
        "Order ID,Email,Financial Status,Lineitem quantity,Lineitem name,Lineitem sku,Lineitem taxable\n1,a@x.de,PAID,1,Tee,tee,true\n1,,,1,Cap,cap,false\n",
        "{\"customer\":{\"email\":\"a@x.de\"},\"product\":{\"sku\":\"tee\"}}\r\n\r\n{\"product\":{\"sku\":\"cap\"},\"customer\":{\"email\":\"a@x.de\"}}",
    ] {
        assert_eq!(read(text), "a@x.de cap 1, a@x.de tee 1", "{text}");
    }
}

#[test]
fn a_line_number_is_no_item() {
    for [a, b, c] in [[10, 20, 10], [4711, 4713, 4720], [903, 902, 870]] {
        let text = format!("item_id,order_id,sku,customer_email\n{a},1,tee,ann\n{b},1,cap,ann\n{c},2,cap,bob\n");
        assert_eq!(read(&text), "ann cap 1, ann tee 1, bob cap 1");
    }
    assert_refused(
        table("Order,User,Item No.,Description\n1,ann,1,Tee\n1,ann,2,Cap\n2,bob,1,Cap\n"),
        "clearly the item",
    );
}

#[test]
fn guests_never_merge_silently() {
    for guest in ["Gast", "NULL", "Guest checkout", "-1", "", "invité"] {
        let text = format!("Kundennummer;Kontakt;Artikel\n{guest};a@x.de;tee\n{guest};b@x.de;cap\n7;c@x.de;cap\n");
        assert_eq!(read(&text), "7 cap 1, a@x.de tee 1, b@x.de cap 1");
    }
    assert_eq!(read("customer,sku\nAnonymous,tee\nAnonymous,cap\n7,cap\n"), "7 cap 1");
    let warnings = |text| table(text).unwrap().reports[0].warnings.concat();
    assert!(warnings("customer,sku\n0,tee\n0,cap\n0,mug\n7,cap\n").starts_with("user 0 has 3 items"));
    assert_eq!(warnings("customer,sku\n0,tee\n0,cap\n1,cap\n"), "");
}

#[test]
fn codes_for_not_rated_are_asked_about() {
    for (ratings, range) in [
        ("0 0 3 4 4 5 5", "3..5"),
        ("0 0 0 1 1 2 5", "1..5"),
        ("999 10 55 100", "10..100"),
        ("-99 -9.5 0.25 8.1", "-9.5..8.1"),
        ("-1 0.7 2.3 4.9", "0.7..4.9"),
        ("0 0 0 0 1 3 5 99", "1..5"),
    ] {
        let rows: String =
            ratings.split(' ').enumerate().map(|(item, rating)| format!("ann,{item},{rating}\n")).collect();
        assert_refused(table(format!("user,item,rating\n{rows}")), &format!("to drop them give {range},"));
    }
}

#[test]
fn what_was_undone_is_no_like() {
    for text in [
        "user,item,what\nann,a,AddToCart\nann,b,AddToCart\nann,b,RemoveFromCart\n",
        "user,item,activity\nann,a,view\nann,b,view\nann,b,view\nann,b,thumbs_down\n",
        "user,item,event\nann,a,purchase\nann,b,view\nann,b,cart\nann,b,purchase\nann,b,refund\n",
        "user,item,action\nann,a,product_viewed\nann,b,product_removed\n",
        "Kunde;Artikel;Aktion\nann;a;Kauf\nann;b;Aus Warenkorb entfernt\n",
        "Transaction ID,Customer ID,SKU,Qty,Event Type\n1,ann,a,2,Payment\n2,ann,a,-1,Refund\n3,ann,b,1,Payment\n4,ann,b,-1,Refund\n",
        "order_id,user,item,state\n1,ann,a,complete\n2,ann,b,canceled\n",
        "Commande;Client;Produit;État\n1;ann;a;Livré\n2;ann;b;Remboursé\n",
        "order_id,user,item,order_status,payment_status\n1,ann,a,open,paid\n2,ann,b,open,refunded\n3,ann,c,cancelled,paid\n",
        "order_id,user,item,item_status\n1,ann,b,Cancelled\n1,ann,a,Shipped\n",
        "order_id,user,item,cancelled_at\n1,ann,a,0000-00-00 00:00:00\n2,ann,b,2025-01-02 10:00:00\n",
        "order_id,user,item,cancelled_at\n1,ann,a,NaT\n2,ann,b,31.01.2025\n",
        "Benutzer;Artikel;Bewertung\nann;a;WAHR\nann;b;FALSCH\n",
        "user,item,vote\nann,a,👍\nann,b,👎\n",
    ] {
        assert_eq!(read(text), "ann a 1", "{text}");
    }
    let error = table("user,item,would_buy_again\nann,a,Y\nann,b,N\n").unwrap_err();
    assert!(error.remedies().eq([Remedy::RatingColumn, Remedy::PositiveOnly]), "{error}");
}

#[test]
fn a_variant_has_its_products_details() {
    for items in [
        "handleId,fieldType,name,sku,price\np1,Product,Green tea,,10\np1,Variant,,G-250,18\n",
        "URL handle,Title,SKU,Price\ngreen,Green tea,G-100,10\nmug,Mug,MUG,7\ngreen,,G-250,18\n",
    ] {
        let loaded = with_items("user,sku\nann,G-250\n", items).unwrap();
        assert_eq!((&*item(&loaded, "G-250").title, item(&loaded, "G-250").price), ("Green tea", Some(18.0)));
    }
}

#[test]
fn stock_is_read_in_any_shops_words() {
    for (column, yes, no) in [
        ("stock_status", "onbackorder", "outofstock"),
        ("availability", "https://schema.org/PreOrder", "https://schema.org/SoldOut"),
        ("Verfügbarkeit", "Auf Lager", "Nicht lieferbar"),
        ("Disponibilité", "En stock", "Épuisé"),
        ("Published", "1", "0"),
        ("Published", "1.0", "-1.0"),
        ("Status", "Active", "Discontinued"),
    ] {
        let loaded = with_items("ann,1\n", format!("id;name;{column}\n1;Tee;{yes}\n2;Cap;{no}\n")).unwrap();
        assert_eq!(["1", "2"].map(|id| item(&loaded, id).available), [true, false], "{column}");
    }
}

#[test]
fn a_catalogues_id_is_the_column_that_holds_the_rated_items() {
    for (id, items) in [
        ("4006381333931", "SKU,Title,Variant Barcode\ntee,Tee,4006381333931\n"),
        ("T-1", "ID;Nom;Code interne\n741;Tee;T-1\n742;Cap;T-2\n"),
        ("2", "Artikelnummer;ID;Bezeichnung;Rang\nT-1;2;Tee;1\nT-2;3;Cap;2\n"),
    ] {
        assert_eq!(item(&with_items(format!("user,product\nann,{id}\n"), items).unwrap(), id).title, "Tee", "{items}");
    }
}

#[test]
fn ids_show_that_the_item_comes_first() {
    assert_eq!(read("P-17;C-1001;4\nP-18;C-1001;2\n"), "C-1001 P-17 4, C-1001 P-18 2");
    assert_eq!(read("tt0113277\tu1\t4\ntt0116282\tu1\t2\n"), "u1 tt0113277 4, u1 tt0116282 2");
    assert_refused(table("9780140449136,17,4\n9780141439587,17,2\n"), "two columns that may be the user");
}

#[test]
fn entities_are_decoded_even_if_escaped_twice() {
    let loaded =
        with_items("ann,1\n", "id,title,genre\n1,Caf&eacute; &amp;amp; Bar&#x27;s,R&amp;amp;B|Soul\n").unwrap();
    assert_eq!(item(&loaded, "1").title, "Café & Bar's");
    assert_eq!(loaded.data.catalog().genres(), ["R&B", "Soul"]);
}

#[test]
fn a_column_for_each_item_is_read_under_any_heading() {
    for text in [
        ",Heat,Fargo,Alien\nann,4.5,,\nbob,,2,1\n",
        "Teilnehmer;Heat;Fargo;Alien\nann;4,5;-;\nbob;;2;1\n",
        "Timestamp,Your name,Heat,Fargo,Alien\n2025/01/31 10:00,ann,4.5,,\n2025/01/31 11:00,bob,,2,1\n",
    ] {
        assert_eq!(read(text), "ann Heat 4.5, bob Alien 1, bob Fargo 2", "{text}");
    }
}

#[test]
fn a_header_may_name_very_many_items() {
    let header: String = (0..30_000).map(|item| format!(",{item}")).collect();
    let gaps = ",".repeat(30_000 - 1);
    assert_eq!(read(&format!("userId{header}\nann,4{gaps}\nbob,{gaps}2\n")), "ann 0 4, bob 29999 2");
}

#[test]
fn rounded_ids_are_refused_however_they_are_spelt() {
    for id in ["9,78014E+12", "4.00638e12", "9780140000000"] {
        assert_refused(table(format!("user;ean\nann;{id}\nbob;{id}\n")), "formatted as text");
        assert_refused(with_items("ann,a\n", format!("id;title\n{id};Emma\n")), "formatted as text");
    }
    assert_eq!(read("user,item\nann,12e34\nann,9.780140449136E+12\n"), "ann 12e34 1, ann 9.780140449136E+12 1");
}

#[test]
fn a_time_may_count_any_part_of_a_second() {
    for time in ["1612127100", "1612127100000", "1612127100000000000", "2021-01-31 21:05:00 UTC"] {
        let data = table(format!("user,item,time\nann,a,{time}\n")).unwrap().data;
        assert_eq!(data.orders().unwrap().lines()[0].time, 1_612_127_100, "{time}");
    }
}

#[test]
fn a_lone_column_may_be_quoted() {
    let pairs = rectree::import::read_pairs(&file("list.csv", "\"item\"\n\"a\"\n\"b, c\"\n"), &Default::default());
    assert_eq!(pairs.unwrap().items, ["a", "b, c"]);
}

#[test]
fn what_was_sent_back_or_refunded_is_no_like() {
    for text in [
        "customer,sku,amount\nann,tee,10.00\nann,tee,-10.00\nann,cap,5.00\nbob,tee,10.00\ncy,mug,-4.00\n",
        "customer,sku,qty,total\nann,tee,1,$10\nann,tee,1,($10)\nann,cap,1,-$0.00\nbob,tee,1,-\n",
        "Kunde;Artikel;Betrag\nann;tee;9,-\nann;tee;9,00-\nann;cap;9,-\nbob;tee;9,00\n",
        "customer,sku,quantity,quantity_refunded\nann,tee,1,1\nann,cap,2,1\nbob,tee,1,0\n",
        "customer,sku,returned\nann,tee,yes\nann,cap,no\nbob,tee,no\n",
        "order,customer,sku,return_date\n1,ann,tee,2024-01-05\n1,ann,cap,\n2,bob,tee,\n",
    ] {
        assert_eq!(read(text), "ann cap 1, bob tee 1", "{text}");
    }
}

#[test]
fn returned_loans_and_debits_are_likes() {
    assert_eq!(
        read("reader,book,return_date\nann,a,2024-01-05\nann,b,2024-01-05\nbob,a,\n"),
        "ann a 1, ann b 1, bob a 1"
    );
    assert_eq!(read("customer,sku,amount\nann,a,-3.50\nann,b,-2.00\nbob,a,-3.50\n"), "ann a 1, ann b 1, bob a 1");
}

#[test]
fn ratings_may_be_spelt_out() {
    for [four, one] in
        [["4 stars", "1 star"], ["4/5", "1/5"], ["4.0 out of 5 stars", "1.0 out of 5 stars"], ["★★★★", "★"]]
    {
        assert_eq!(read(&format!("user,item,rating\nann,a,{four}\nbob,a,{one}\ncy,a,8/10\n")), "ann a 4, bob a 1");
    }
    assert_eq!(read("user,item,rating\nann,a,4\nbob,a,2\ncy,a,1/2\n"), "ann a 4, bob a 2");
}

#[test]
fn a_header_may_be_wrapped_in_quotes_with_its_rows() {
    assert_eq!(read("\"user,item,rating\"\n\"ann,a,4\"\n\"bob,\"\"b, c\"\",1\"\n"), "ann a 4, bob b, c 1");
}

#[test]
fn what_cannot_be_a_user_is_not_taken_for_one() {
    assert_refused(table("milk,bread,jam\nbeer,crisps\nmilk,bread\ntea,jam\nbread,butter,jam,milk\n"), "basket");
    assert_refused(table("Heat (1995),ann,4\nHeat (1995),bob,2\nFargo (1996),ann,5\n"), "may be the user");
    assert_eq!(read("customer,sku\n-1,tee\n-1,cap\n5,tee\n"), "5 tee 1");
}
