//! Where a visitor parts from the crowd.

use rectree::Leaning;

use super::*;

fn names(leanings: &[Leaning]) -> Vec<&str> {
    leanings.iter().map(|leaning| leaning.name.as_str()).collect()
}

#[test]
fn a_lean_is_the_shrunk_gap_to_the_crowd_beyond_the_visitors_bias() {
    let engine = changed(ENGINE.data().scale(), |items, _| {
        for item in items.iter_mut().filter(|item| GHIBLI.contains(&item.id.as_str())) {
            (item.creator, item.cast) = ("Ida Roe".into(), "Ida Roe".into());
            (item.tags, item.language) = ("gentle".into(), "Japanese".into());
        }
        for item in items.iter_mut().filter(|item| ACTION[..2].contains(&item.id.as_str())) {
            item.tags = "too rare".into();
        }
    });
    let given = [(GHIBLI, 5.0), (ACTION, 2.0)];
    let ratings: Vec<_> = given.iter().flat_map(|&(ids, stars)| ids.map(|id| Rating::new(id, stars))).collect();
    let taste = engine.taste(&engine.history(&ratings).unwrap()).unwrap();

    let crowd = |id: &str| engine.explain(&History::default(), id).baseline.unwrap();
    let [above, below] = given.map(|(ids, stars)| ids.iter().map(|id| stars - crowd(id)).sum::<f64>());
    let bias = (above + below) / 10.0;
    assert!((taste.bias - bias).abs() < 1e-6);
    for (found, name) in [(&taste.people, "Ida Roe"), (&taste.tags, "gentle"), (&taste.languages, "Japanese")] {
        assert_eq!((names(found), found[0].count), (vec![name], 5));
        assert!((found[0].lean - (above - 5.0 * bias) / 8.0).abs() < 1e-6);
    }
}

#[test]
fn its_lists_run_from_the_highest_down_and_decades_by_time() {
    let taste = ENGINE.taste(&history(&[(&WESTERNS, 5.0), (&ROMANCE, 1.0), (&ACTION, 3.0)])).unwrap();
    assert_eq!((taste.count, names(&taste.genres)[0]), (15, "Western"));
    assert!(["Romance", "Comedy"].contains(names(&taste.genres).last().unwrap()));
    assert!(taste.genres.is_sorted_by(|a, b| a.lean >= b.lean));
    assert_eq!(names(&taste.decades), ["1960s", "1990s"]);

    let ids: Vec<&str> = taste.disagreements.iter().map(|film| film.listing.item.as_str()).collect();
    assert!(ids[..5].iter().all(|id| WESTERNS.contains(id)) && ids[5..].iter().all(|id| ROMANCE.contains(id)));
    assert_eq!(ids.len(), 10);
}

#[test]
fn nobody_disagrees_with_an_estimate_or_without_ratings() {
    let ratings = [Rating::new("parasite-2019", 0.5), Rating::new("2571", 1.0)];
    let taste = TODAY.taste(&TODAY.history(&ratings).unwrap()).unwrap();
    let titles: Vec<&str> = taste.disagreements.iter().map(|film| film.listing.title.as_str()).collect();
    assert_eq!((taste.count, titles), (2, vec!["The Matrix"]));
    assert_eq!(TODAY.taste(&History::default()), None);
}
