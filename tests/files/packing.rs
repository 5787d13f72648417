//! Mixing, and cutting to a size.

use std::collections::{BTreeMap, BTreeSet};

use rectree::publish::{PackOptions, Packed, pack};

use crate::*;

pub fn packed(data: &Dataset, exact: bool, max_size: Option<usize>) -> Result<(Packed, Dataset)> {
    let packed = pack(data, &with!(PackOptions::new(exact), max_size = max_size), &|_, _| ())?;
    let data = rectree::format::read(&packed.bytes)?;
    Ok((packed, data))
}

/// Each history, over the items that have at least five raters.
fn histories(data: &Dataset) -> Vec<BTreeSet<(String, u64)>> {
    let common = data.matrix().raters().partition_point(|&raters| raters >= 5);
    let cell = |rated: rectree::ratings::Rated| (data.catalog().item(rated.item).id.clone(), rated.value.to_bits());
    data.matrix().rows().map(|row| row.head(common).iter().map(cell).collect()).collect()
}

#[test]
fn mixing_keeps_most_ratings_and_nobodys_history() {
    let (Packed { report, .. }, mixed) = packed(&FILMS, false, None).unwrap();
    let (real, dealt) = (histories(&FILMS), histories(&mixed));
    let mut left = BTreeMap::<_, isize>::new();
    for (histories, sign) in [(&real, 1), (&dealt, -1)] {
        histories.iter().flatten().for_each(|rating| *left.entry(rating).or_default() += sign);
    }
    assert!(left.values().all(|&count| count >= 0), "a rating was made up");
    assert_eq!(report.withheld as isize, left.values().sum::<isize>());
    assert_eq!(report.too_rare, Some(report.source.ratings - real.iter().map(BTreeSet::len).sum::<usize>()));
    assert!(report.packed.ratings * 5 > report.source.ratings * 3, "{report}");
    assert!(mixed.matrix().raters().iter().all(|&raters| raters == 0 || raters >= 5));
    // Even the row that is nearest to a real history holds less than half of it.
    let nearest = |history: &BTreeSet<_>| dealt.iter().map(|row| row.intersection(history).count()).max().unwrap();
    let long = real.iter().filter(|history| history.len() >= 150).step_by(8);
    assert!(long.clone().count() > 10 && long.into_iter().all(|history| nearest(history) * 2 < history.len()));
}

#[test]
fn mixing_keeps_tastes_apart() {
    let rows = (0..40).flat_map(|user| (0..12).filter(move |item| (user + item) % 5 > 0).map(move |item| (user, item)));
    let text: String =
        rows.map(|(user, item)| format!("{user},{}{item},{}\n", ["a", "b"][user % 2], item % 5)).collect();
    let (_, mixed) = packed(&table(text).unwrap().data, false, None).unwrap();
    for history in histories(&mixed) {
        assert_eq!(history.iter().map(|(item, _)| &item[..1]).collect::<BTreeSet<_>>().len(), 1);
    }
}

#[test]
fn the_file_shows_no_id_time_or_order() {
    let rows: Vec<String> = (0..60)
        .map(|at| format!("customer{}@example.org,{},{},{}\n", at / 3, at % 7, at % 5, 1_700_000_000 + at))
        .collect();
    let renamed: String =
        rows.iter().rev().map(|row| row.replace("customer", "x").replace(",17000", ",16000")).collect();
    let [first, second] =
        [rows.concat(), renamed].map(|text| packed(&table(text).unwrap().data, true, None).unwrap().0.bytes);
    assert_eq!(first, second);
}

#[test]
fn a_rare_item_stays_only_if_the_catalogue_has_it() {
    let ratings: String =
        (0..60).map(|user| format!("{user},common,4\n")).chain(["0,rare,1\n0,engraving-for-ann,5\n".into()]).collect();
    let data = with_items(ratings, "id,title\ncommon,Emma\nrare,Dune\n").unwrap().data;
    let (_, mixed) = packed(&data, false, None).unwrap();
    assert_eq!(mixed.catalog().items().iter().map(|item| item.name()).collect::<Vec<_>>(), ["Emma", "Dune"]);
    assert!(matches!(mixed.matrix().raters(), [5..=60, 0]));
}

#[test]
fn data_that_can_hide_nobody_is_refused() {
    let few: String = (0..9).map(|user| format!("u{user},a,4\n")).collect();
    let apart: String = (0..200).map(|user| format!("u{user},i{},4\n", user / 4)).collect();
    for text in [few, apart] {
        assert_refused(packed(&table(text).unwrap().data, false, None), "the “exact” option");
    }
}

#[test]
fn an_address_is_never_an_item() {
    let rows = |items: &[&str]| -> String {
        let rows = (0..60).flat_map(|user| items.iter().map(move |item| format!("u{user},{item},4\n")));
        "user,item,rating\n".to_owned() + &rows.collect::<String>()
    };
    let titles = "id,title\na,Emma\ngift,Gift card for bo@example.org\nunsold,cy@example.org\n";
    let data = with_items(rows(&["a", "b", "c", "gift", "ann@example.org"]), titles).unwrap().data;
    for exact in [false, true] {
        let (Packed { report, .. }, file) = packed(&data, exact, None).unwrap();
        let ids: BTreeSet<&str> = file.catalog().items().iter().map(|item| item.id.as_str()).collect();
        assert_eq!((ids, report.addresses), (["a", "b", "c"].into(), 3));
        let swapped = table(rows(&["ann@example.org", "bo@example.org", "a"])).unwrap().data;
        assert_refused(packed(&swapped, exact, None), "e-mail addresses");
    }
}

#[test]
fn a_cut_fills_its_budget_and_keeps_famous_and_recent_films() {
    for (exact, budget) in [(true, 120_000), (false, 60_000)] {
        let (Packed { bytes, report, .. }, cut) = packed(&FILMS, exact, Some(budget)).unwrap();
        assert!((budget * 9 / 10..=budget).contains(&bytes.len()), "{}", bytes.len());
        assert_eq!((report.source.ratings, report.packed.ratings), (100_004, cut.matrix().rating_count()));
        assert!(report.cut.unwrap().items < report.source.items);
        for film in ["tt0133093", "tt3659388"] {
            assert!(cut.catalog().find(film).is_some(), "{film}");
        }
    }
}

#[test]
fn a_cut_keeps_the_items_that_it_is_told_to() {
    let old = FILMS.catalog().items().iter().filter(|item| item.year < Some(2000));
    let keep: Vec<String> = old.rev().take(500).map(|item| item.id.clone()).collect();
    let kept = |budget, told: &[String]| {
        let options = with!(PackOptions::new(true), max_size = Some(budget), keep = told.to_vec());
        let cut = rectree::format::read(&pack(&FILMS, &options, &|_, _| ())?.bytes)?;
        assert!(cut.catalog().find("tt0133093").is_some());
        Ok(keep.iter().filter(|id| cut.catalog().find(id).is_some()).count())
    };
    assert_eq!(kept(120_000, &[]).unwrap(), 0);
    assert_eq!(kept(120_000, &keep).unwrap(), 500);
    assert_refused(kept(5000, &keep), "too few for the items that must be kept");
}

#[test]
fn what_fits_is_not_cut_and_what_cannot_fit_is_refused() {
    let whole = packed(&FILMS, true, None).unwrap().0.bytes;
    let (fitting, _) = packed(&FILMS, true, Some(whole.len())).unwrap();
    assert!(fitting.report.cut.is_none() && fitting.bytes == whole);
    assert_refused(packed(&FILMS, true, Some(100)), "too few");
}
