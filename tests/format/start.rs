//! A large file begins with a small one, and still reads as the data that it was written from.

use std::collections::HashSet;
use std::sync::LazyLock;

use proptest::sample::Index;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::DEFAULT_DATA;

use crate::version2::{file, numbers, postcard, sections_of};
use crate::*;

static FILMS: LazyLock<Dataset> = LazyLock::new(|| format::read(DEFAULT_DATA).unwrap());

/// About 600,000 ratings with `levels` different values, of which a start can hold only some users'.
fn crowd(levels: u32) -> Dataset {
    let (mut random, mut entries) = (Pcg64::seed_from_u64(1), Vec::new());
    for user in 0..12_000 {
        for _ in 0..1 + user % 100 {
            let item = (random.random::<f64>().powi(3) * 9000.0) as u32;
            entries.push(Entry { user, item, value: random.random_range(1..=levels).into() });
        }
    }
    // The lowest value is given once, to an item that is too rare for the start.
    entries.push(Entry { user: 0, item: 9000, value: 0.0 });
    let item = |id: u32| with!(Item::bare(id.to_string()), image = format!("/{}.png", id % 7), price = Some(2.5));
    let scale = (levels > 1).then_some(Scale { min: 0.0, max: levels.into(), step: None });
    Dataset::new(About::default(), scale, Catalog::new((0..=9000).map(item).collect(), Vec::new()), entries).unwrap().0
}

fn start_of(file: &[u8]) -> Dataset {
    let start = format::start(&file[..24]).unwrap();
    assert!((120_000..=format::MAX_START_BYTES).contains(&start.len()), "{start:?}");
    format::read(&file[start]).unwrap()
}

/// Each user's ratings by id, of the items that `among` has.
fn histories(data: &Dataset, among: &Dataset) -> Vec<Vec<(String, u64)>> {
    let history = |row: rectree::ratings::Row| {
        let named = row.iter().map(|rated| (data.catalog().item(rated.item).id.clone(), rated.value.to_bits()));
        let mut kept: Vec<_> = named.filter(|(id, _)| among.catalog().find(id).is_some()).collect();
        kept.sort();
        kept
    };
    data.matrix().rows().map(history).collect()
}

#[test]
fn a_start_is_part_of_the_data_and_adds_little() {
    for data in [FILMS.clone(), crowd(1), crowd(5), crowd(200)] {
        let (staged, plain) = (format::write(&data), format::write_without_start(&data));
        assert!(staged.len() * 100 <= plain.len() * 105 && format::start(&plain).is_none());
        assert_same(&format::read(&staged).unwrap(), &data);

        let start = start_of(&staged);
        let real: HashSet<_> = histories(&data, &start).into_iter().collect();
        assert!(histories(&start, &start).iter().all(|history| real.contains(history)));
        assert!(start.catalog().find(&data.catalog().item(0).id).is_some());
        assert_eq!((&start.about, start.catalog().genres()), (&data.about, data.catalog().genres()));
    }
}

#[test]
fn the_default_start_has_old_and_new_films() {
    let start = start_of(DEFAULT_DATA);
    let has = |title: &str| start.catalog().items().iter().any(|item| item.title == title && !item.tags.is_empty());
    assert!(["Casablanca", "The Matrix", "Parasite", "Oppenheimer"].into_iter().all(has));
}

#[test]
fn small_data_fine_ratings_and_the_first_version_have_none() {
    for file in [&format::write(&version2::described()), &format::write(&crowd(300)), common::FILMS_2016] {
        assert_eq!(format::start(file), None);
    }
}

#[test]
fn a_start_that_does_not_fit_its_file_is_refused() {
    let with = |at: usize, body: Vec<u8>| {
        let mut sections = sections_of(DEFAULT_DATA);
        sections[at].1 = body;
        refusal(&file(&sections)).0
    };
    let (start, items) = (start_of(DEFAULT_DATA), FILMS.catalog());
    let is_early = |&item: &u32| u32::from(start.catalog().find(&items.item(item).id).is_some());
    let (flags, users) = (Vec::from_iter(items.by_id().iter().map(is_early)), start.matrix().user_count() as u32);
    for (flags, users) in [
        (vec![1; flags.len()], Vec::from_iter(0..users)),
        (flags.clone(), vec![0; users as usize]),
        (flags.clone(), Vec::from_iter(1000..1000 + users)),
        (flags, Vec::from_iter((0..users).rev())),
    ] {
        assert_eq!(with(1, postcard(&[numbers(&flags), numbers(&users)])), ErrorCode::BadData);
    }
    for other in [DEFAULT_DATA, common::FILMS_2016, version1::FILE, &[]] {
        assert_eq!(with(0, other.to_vec()), ErrorCode::BadData);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    #[test]
    fn a_damaged_join_is_refused_or_harmless(at: Index, byte: u8) {
        let mut sections = sections_of(DEFAULT_DATA);
        *at.get_mut(&mut sections[1].1) = byte;
        assert_refused_or_harmless(&file(&sections));
    }
}
