//! Input past a limit is refused, and input at what people really bring is not.

use rectree::ErrorCode;

use crate::*;

#[test]
fn a_long_history_is_read_and_an_endless_one_refused() {
    let sheet = |rows: usize| format!("title,year,rating\n{}", "Jaws,1975,4\n".repeat(rows));
    assert_eq!(history("f.csv", sheet(50_000)).unwrap().counts().redundant, 49_999);
    assert_refused(history("f.csv", sheet(200_001)), "more than 200000 rows");
    assert_refused(history("f.json", format!("[{}{{}}]", "{},".repeat(200_000))), "more than 200000 rows");
}

#[test]
fn an_endless_line_is_refused() {
    let bomb = gzip(&[b"user,item,rating\n", &b"1".repeat(3 << 20)[..]].concat());
    assert_refused(table(&bomb), "1 MB in one line");
    assert_refused(history("f.csv.gz", &bomb), "1 MB in one line");
}

#[test]
fn an_open_quote_does_not_swallow_an_endless_file() {
    let rest = gzip(format!("{}\n", "x".repeat(1023)).repeat(1024).as_bytes()).repeat(1000);
    assert_refused(table([gzip(b"user,item\nann,a\nbob,\""), rest].concat()), "open quotes after line 2");
}

/// The zip, with its first file said to be of `size` bytes once unpacked.
fn claiming(mut bytes: Vec<u8>, size: u32) -> Vec<u8> {
    let directory = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_zip_that_claims_a_huge_size_is_refused_unread() {
    let bytes = claiming(zip(&[("ratings.csv", b"title,rating\nJaws,4\n")]), (256 << 20) + 1);
    assert_eq!(history("export.zip", bytes).unwrap_err().code(), ErrorCode::TooLarge);
}

#[test]
fn a_zip_of_too_many_files_is_refused() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..20_001).for_each(|number| zip.start_file(number.to_string(), stored).unwrap());
    assert_refused(table(zip.finish().unwrap().into_inner()), "more than 20000 files");
}

#[test]
fn a_huge_workbook_is_refused_unread() {
    for name in ["workbook.xlsx", "orders.ods"] {
        assert_refused(table(claiming(fixture(&format!("../cases/{name}")), 512 << 20)), "more than 512 MB");
    }
    let mut old = tempfile::NamedTempFile::new().unwrap();
    old.write_all(&fixture("../cases/orders.xls")).unwrap();
    old.as_file().set_len((512 << 20) + 1).unwrap();
    let files = DataFiles::of(Source::open(old.path()).unwrap());
    assert_refused(load(&files, &DataOptions::default()), "more than 512 MB");
}

#[test]
fn a_sheet_whose_cells_lie_too_far_apart_is_refused() {
    let cell = r#"<table:table-cell office:value-type="float" office:value="1"/>"#;
    let content = format!(
        r#"<table:table table:name="S"><table:table-row>{cell}</table:table-row>
        <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
        <table:table-row><table:table-cell table:number-columns-repeated="1000"/>{cell}</table:table-row></table:table>"#
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    let book = zip(&[("mimetype", kind), ("META-INF/manifest.xml", b"<a/>"), ("content.xml", content.as_bytes())]);
    assert_refused(table(book), "more than 100000000 cells");
}

#[test]
fn parquet_that_claims_too_many_rows_is_refused_unread() {
    assert_refused(table(fixture("../cases/too-many-rows.parquet")), "more than 100000000 rows");
}

#[test]
fn json_lines_may_have_a_thousand_keys() {
    let lines = |keys: usize| {
        let others: String = (2..keys).map(|key| format!(r#","k{key}":"x""#)).collect();
        format!("{{\"user\":1,\"item\":2{others}}}\n").repeat(2)
    };
    assert_eq!(triples(&table(lines(1000)).unwrap()), ["1 2 1"]);
    assert_refused(table(lines(1001)), "more than 1000 keys");
}

#[test]
fn a_catalogue_of_endless_genres_is_refused() {
    let rows: String = (0..10_001).map(|id| format!("{id},Book,genre {id}\n")).collect();
    assert_refused(with_items("ann,1,4\n", format!("id,title,genre\n{rows}")), "more than 10000 genres");
}
