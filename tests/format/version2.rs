//! Tagged sections, taken apart and put together as `docs/format.md` describes them.

use proptest::sample::Index;
use rectree::catalog::{Audience, Related};
use rectree::{Param, Params};

use crate::*;

pub type Section = ([u8; 4], Vec<u8>);

/// The contents of the first version's fixture, with every field that has come since.
pub fn described() -> Dataset {
    let plain = version1::contents();
    let (mut items, genres) = plain.catalog().clone().into_parts();
    for (at, item) in (0..).zip(&mut items).step_by(7) {
        (item.cast, item.tags) =
            (format!("Zoë {}|Ann|千", at % 3), ["heist|slow-burn", "", "heist"][at as usize % 3].into());
        (item.minutes, item.audience) = (Some(u16::MAX - at), Some(Audience::ALL[usize::from(at % 4)]));
        (item.language, item.summary) = ("Korean".into(), format!("Tale {at}, in one line."));
        (item.image, item.price) = (format!("/covers/{at}.jpg"), Some(f64::from(at) / 4.0));
        item.fields = vec![("colour".into(), format!("red {at}")), ("größe".into(), "S|M".into())];
        item.fields.truncate(usize::from(at % 3));
        item.related = vec![Related { item: 299 - u32::from(at), weight: 255 }, Related { item: 1, weight: 1 }];
        (item.expected_rating, item.expected_popularity) = (Some(f32::from(at % 3) * -0.1), Some(at.into()));
    }
    let entries = plain.matrix().entries().collect();
    let mut about = plain.about.clone();
    about.currency = Some("EUR".into());
    Dataset::new(about, plain.scale(), Catalog::new(items, genres), entries).unwrap().0
}

fn sections(data: &Dataset) -> Vec<Section> {
    sections_of(&format::write(data))
}

pub fn sections_of(file: &[u8]) -> Vec<Section> {
    let (mut rest, mut sections) = (&file[12..], Vec::new());
    while let Some((fields, after)) = rest.split_first_chunk::<12>() {
        let [tag, length] = [0, 1].map(|at| fields.as_chunks::<4>().0[at]);
        let body;
        (body, rest) = after.split_at(u32::from_le_bytes(length) as usize);
        sections.push((tag, body.to_vec()));
    }
    sections
}

pub fn file(sections: &[Section]) -> Vec<u8> {
    let mut file = b"\x89RTREE\r\n\x02\0\0\0".to_vec();
    for (tag, body) in sections {
        let checksum = xxhash_rust::xxh32::xxh32(body, u32::from_le_bytes(*tag));
        file.extend([&tag[..], &(body.len() as u32).to_le_bytes(), &checksum.to_le_bytes(), body].concat());
    }
    file
}

/// A file of `data` with one more section, or another in place of its own.
fn file_with(data: &Dataset, tag: &[u8; 4], body: Vec<u8>) -> Vec<u8> {
    let mut sections = sections(data);
    sections.retain(|(own, _)| own != tag);
    sections.insert(1, (*tag, body));
    file(&sections)
}

pub fn postcard(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 1)
}

pub fn numbers(numbers: &[u32]) -> Vec<u8> {
    postcard(&[0, 1, 2, 3].map(|at| deflated(&Vec::from_iter(numbers.iter().map(|number| number.to_le_bytes()[at])))))
}

#[test]
fn every_field_round_trips_in_the_documented_layout() {
    let tags =
        |data| sections(data).iter().map(|(tag, _)| tag.escape_ascii().to_string()).collect::<Vec<_>>().join(" ");
    let (data, plain) = (described(), version1::contents());
    assert_eq!(file(&sections(&data)), format::write(&data));
    assert_same(&format::read(&format::write(&data)).unwrap(), &data);
    assert_eq!(tags(&data), "HEAD ITEM CNTS LEVL GAPS like fact cost imag more summ DONE");
    assert_eq!(tags(&plain), "HEAD ITEM CNTS LEVL GAPS DONE");
}

#[test]
fn an_unknown_section_is_skipped_unless_it_has_a_capital() {
    let data = described();
    assert_same(&format::read(&file_with(&data, b"xtra", vec![7; 99])).unwrap(), &data);
    assert_eq!(refusal(&file_with(&data, b"Xtra", vec![7; 99])).0, ErrorCode::NewerData);
}

#[test]
fn a_file_without_a_section_that_it_needs_is_refused() {
    let all = sections(&described());
    for (tag, _) in &all {
        let rest: Vec<Section> = all.iter().filter(|(own, _)| own != tag).cloned().collect();
        assert_eq!(format::read(&file(&rest)).is_err(), tag[0].is_ascii_uppercase(), "{}", tag.escape_ascii());
    }
}

#[test]
fn tuning_is_kept_and_what_this_release_cannot_use_is_passed_over() {
    let [Param { name, range, .. }, other, ..] = *Params::ALL else { panic!("there are several") };
    let tuning = vec![(name, range[1]), ("of a later release", 1.0), (other.name, f32::NAN)];
    let data = format::read(&file_with(&described(), b"tune", deflated(&postcard(&tuning)))).unwrap();
    for data in [&format::read(&format::write(&data)).unwrap(), &data] {
        assert_eq!(Params::of(data), Params::default().with(name, range[1]).unwrap());
    }
}

#[test]
fn a_small_section_cannot_claim_a_huge_size_or_an_item_that_is_not_there() {
    let (data, zeros) = (version1::contents(), numbers(&[0; 300]));
    let code = |tag, body| refusal(&file_with(&data, tag, body)).0;
    assert_eq!(code(b"summ", deflated(&vec![b'x'; (128 << 20) + 1])), ErrorCode::TooLarge);

    let related = |count: u32, item: u32| {
        postcard(&[numbers(&[count; 300]), numbers(&[item; 300]), numbers(&[1; 300]), zeros.clone(), zeros.clone()])
    };
    assert!(format::read(&file_with(&data, b"like", related(1, 299))).is_ok());
    assert_eq!([related(1, 300), related(u32::MAX, 0)].map(|body| code(b"like", body)), [ErrorCode::BadData; 2]);

    // One name of a megabyte, which every item has.
    let uses = Vec::from_iter((0..300).map(|item| item.min(1)));
    let names = postcard(&[numbers(&[1; 300]), numbers(&uses), deflated(&[vec![b'x'; 1 << 20], vec![0xff]].concat())]);
    assert_eq!(code(b"fact", postcard(&[&names, &names, &names, &zeros, &zeros])), ErrorCode::TooLarge);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damage_behind_a_true_checksum_is_refused_or_harmless(section in 0..11_usize, at: Index, byte: u8) {
        let mut sections = sections(&described());
        *at.get_mut(&mut sections[section].1) = byte;
        assert_refused_or_harmless(&file(&sections));
    }
}
