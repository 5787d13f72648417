//! Files saved the ways people save them give the clean file's result.

use crate::*;

fn savings(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (header, body) = clean.split_once('\n').unwrap();
    let semicolons = clean.replace(',', ";").replace(".5", ",5");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", clean.replace(',', "\t")).encode_utf16().flat_map(order).collect()
    };
    vec![
        ("BOM", format!("\u{FEFF}{clean}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no last line end", clean.trim_end().into()),
        ("semicolons and decimal commas", semicolons.clone().into()),
        ("Excel's separator line", format!("sep=;\n{semicolons}").into()),
        ("tabs", clean.replace(',', "\t").into()),
        ("bars", clean.replace(',', "|").into()),
        ("a title above", format!("My ratings, 2024\nExported today,,\n\n{clean}").into()),
        ("empty rows", format!("\n{header}\n,,\n{}", body.replace('\n', "\n\n ,,\n")).into()),
        ("header case and spaces", format!("{}\n{body}", header.to_uppercase().replace(',', " , ")).into()),
        ("spaces after commas", clean.replace(',', ", ").into()),
        ("all quoted", format!("\"{}\"\n", clean.trim_end().replace(',', "\",\"").replace('\n', "\"\n\"")).into()),
        ("an empty first column", format!(",{}", clean.replace('\n', "\n,")).into()),
        ("pasted twice", format!("{header}\n{clean}").into()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(clean).0.into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("gzipped", gzip(clean.as_bytes())),
        ("zipped", zip(&[("export/any.csv", clean.as_bytes()), ("__MACOSX/export/._any.csv", b"\0\x05")])),
    ]
}

#[test]
fn a_history() {
    for (way, bytes) in savings("Title,Year,Rating\nAmélie,2001,4.5\nLéon: The Professional,1994,3\nUp,2009,0.5\n") {
        let import = history("films.csv", bytes).unwrap_or_else(|error| panic!("{way}: {error}"));
        assert_eq!(imported(&import), ["Amelie 4.5", "Léon: The Professional 3", "Up 0.5"], "{way}");
        assert_eq!(import.rows.len(), 3, "{way}");
    }
}

#[test]
fn a_table() {
    for (way, bytes) in savings("user,item,rating\nJosé,007,4.5\nRenée,7,3\nNA,007,0.5\n") {
        let loaded = table(bytes).unwrap_or_else(|error| panic!("{way}: {error}"));
        assert_eq!(triples(&loaded), ["José 007 4.5", "NA 007 0.5", "Renée 7 3"], "{way}");
        assert_eq!(loaded.reports[0].read, 3, "{way}");
    }
}

#[test]
fn an_accent_far_down_a_long_file() {
    let rows: String = (0..100_000).map(|user| format!("{user},Emma,4\r\n")).collect();
    let text = format!("user,item,rating\r\n{rows}1,Les Misérables,5\r\n2,Emma,good\r\n");
    let loaded = table(encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
    assert!(loaded.data.catalog().find("Les Misérables").is_some());
    assert_eq!(loaded.reports[0].dropped[0].lines, [100_003]);
}

#[test]
fn a_change_of_encoding_far_into_a_file_is_named() {
    let rows: String = (0..100_000).map(|user| format!("{user},Amélie,4\n")).collect();
    let bytes = [b"user,item,rating\n", rows.as_bytes(), b"1,L\xE9on,5\n"].concat();
    assert_refused(table(bytes), "only partly in UTF-8 (line 100002 is not)");
}

#[test]
fn rows_appended_in_another_encoding_are_shown_as_they_were_read() {
    let rows = ["Title,Year,Rating\nAmélie,2001,4.5\n".as_bytes(), b"L\xE9on,1994,3\n"].concat();
    let note = history("films.csv", &rows).unwrap().previews[0].to_string();
    assert!(note.contains("read as ") && note.contains("lie\"") && !note.contains("Amélie"), "{note}");
    assert_refused(history("films.csv", ["\u{FEFF}".as_bytes(), &rows].concat()), "UTF-8 (line 3 is not)");
}

#[test]
fn an_older_encoding_throughout_is_read() {
    for (encoding, titles) in [
        // The last title of each is also sound UTF-8, in whole or in part.
        (encoding_rs::GBK, ["霸王别姬", "让子弹飞", "大话西游之月光宝盒", "联通"]),
        (encoding_rs::WINDOWS_1252, ["Amélie", "Léon", "Les Misérables", "CAFÉ’S Déjà Vu"]),
    ] {
        let rows: String = titles.iter().map(|title| format!("ann,{title}\n")).collect();
        let loaded = table(encoding.encode(&format!("user,item\n{rows}")).0).unwrap();
        assert!(titles.iter().all(|title| loaded.data.catalog().find(title).is_some()), "{titles:?}");
    }
}

#[test]
fn utf_16_without_its_mark_is_refused_until_it_is_named() {
    let bytes: Vec<u8> = "title,year,rating\nUp,2009,4\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(history("films.csv", &bytes), "not a row of data");
    let options = with!(HistoryOptions::default(), encoding = Some("utf-16le".into()));
    assert_eq!(
        imported(&rectree::import::read_history(&file("films.csv", bytes), &FILMS, &options).unwrap()),
        ["Up 4"]
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    let whole = gzip("user,item,rating\n1,2,3\n".repeat(50).as_bytes());
    for (bytes, words) in [
        (&b""[..], "is empty"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"\xFD7zXZ\0", "xz"),
        (&zip(&[("[Content_Types].xml", b"")]), "save it as CSV"),
        (&zip(&[("ratings.csv", b"user,item\n")])[..40], "damaged or incomplete zip"),
        (&whole[..whole.len() - 9], "cannot be read"),
        (b"user,item,rating,review\n1,2,3,ok\n\n1,3,4,\"never closed\n1,4,5,ok\n", "line 4: a quote"),
        (b"user,item,rating\n1,\"2,3\n1,3,4\n1,\"4\",5\n", "line 2: a quote"),
    ] {
        assert_refused(table(bytes), words);
        assert_refused(history("films.csv", bytes), words);
    }
}
