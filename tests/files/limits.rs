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

#[test]
fn a_zip_that_claims_a_huge_size_is_refused_unread() {
    let mut bytes = zip(&[("ratings.csv", b"title,rating\nJaws,4\n")]);
    let directory = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert_eq!(history("export.zip", bytes).unwrap_err().code(), ErrorCode::TooLarge);
}
