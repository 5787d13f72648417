use rectree::Explanation;

use super::*;

fn explain(ratings: &[(&str, i16, f64)], title: &str, year: i16) -> Explanation {
    let ratings: Vec<Rating> =
        ratings.iter().map(|&(title, year, stars)| Rating::new(film(title, year), stars)).collect();
    TODAY.explain(&TODAY.history(&ratings).unwrap(), film(title, year))
}

#[test]
fn a_low_prediction_is_explained_as_low() {
    let why = explain(&[("Toy Story", 1995, 5.0), ("Saw", 2004, 0.5), ("Saw II", 2005, 0.5)], "Hostel", 2005);
    assert!(why.low && why.because.is_empty());
    assert!(why.against[0].title.starts_with("Saw") && why.against[0].share < 0.0);
    assert!(why.against[0].shared.iter().any(|facet| facet.name == "gory"), "{:?}", why.against);
}

#[test]
fn a_film_that_is_not_akin_is_no_reason() {
    let why = explain(&[("Inside Out", 2015, 5.0)], "Saving Private Ryan", 1998);
    assert!(!why.low && why.because.is_empty() && why.against.is_empty(), "{why:?}");
}

#[test]
fn a_reason_says_what_the_two_share() {
    let why = explain(&[("Inside Out", 2015, 5.0), ("Collateral", 2004, 5.0)], "Heat", 1995);
    assert_eq!((&*why.because[0].title, &*why.because[0].shared[0].name), ("Collateral", "Michael Mann"));
    assert_eq!(why.because.len(), 1);
}

#[test]
fn three_and_a_half_stars_are_a_like_from_someone_who_gives_no_more() {
    let reasons =
        |other| explain(&[("Toy Story", 1995, 3.5), ("Heat", 1995, other)], "Toy Story 2", 1999).because.len();
    assert_eq!((reasons(3.0), reasons(5.0)), (1, 0));
}
