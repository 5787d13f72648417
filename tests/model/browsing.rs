use rectree::Listing;

use super::*;

fn names(listings: &[Listing]) -> Vec<&str> {
    listings.iter().map(|listing| listing.title.as_str()).collect()
}

#[test]
fn similar_films_are_of_a_kind() {
    let similar = ENGINE.similar("5618", &RecommendOptions::default()).unwrap();
    assert!(
        ["Princess Mononoke", "Howl's Moving Castle", "My Neighbor Totoro"]
            .iter()
            .all(|title| names(&similar[..4]).contains(title)),
        "{:?}",
        names(&similar)
    );
    assert!(!names(&similar).contains(&"Spirited Away"));
    assert_eq!(ENGINE.similar("not a film", &RecommendOptions::default()).unwrap(), []);
}

#[test]
fn questions_follow_what_was_seen_and_unseen() {
    let (old, new) = (["912", "923", "908", "904", "1252"], ["58559", "79132", "60069", "72998", "68954"]);
    let mean_year = |seen: &[&str], unseen: [&str; 5]| {
        let asked =
            ENGINE.ask(&history(&[(seen, 4.0)]), &unseen.map(String::from), &RecommendOptions::default()).unwrap();
        assert!(asked.iter().all(|film| !seen.contains(&&*film.item) && !unseen.contains(&&*film.item)));
        asked.iter().map(|film| f64::from(film.year.unwrap())).sum::<f64>() / 10.0
    };
    assert!(mean_year(&old, new) < 1985.0 && mean_year(&new, old) > 2000.0);
    assert!(mean_year(&[], new) < mean_year(&[], old));
}

#[test]
fn the_tree_is_even_and_tastes_part_ways_in_it() {
    let (ghibli, romance) = (ENGINE.tree(&history(&[(&GHIBLI, 5.0)])), ENGINE.tree(&history(&[(&ROMANCE, 5.0)])));
    assert_eq!((ghibli.branches.len(), ghibli.path.len()), (63, 6));
    assert_ne!(ghibli.path[1], romance.path[1]);
    assert_eq!(ENGINE.tree(&history(&[])).path, [0]);
    let branch = |id| ghibli.branches.iter().find(|branch| branch.id == id).unwrap();
    assert!(ghibli.path.windows(2).all(|step| branch(step[1]).parent == Some(step[0])));
    for child in &ghibli.branches[1..] {
        assert!((2 * child.users).abs_diff(branch(child.parent.unwrap()).users) <= 1);
        assert_eq!(child.signature.len(), 3);
    }
    let favourites = |view: &rectree::TreeView| ENGINE.favourites(view.path[5], &RecommendOptions::default()).unwrap();
    assert_ne!(favourites(&ghibli), favourites(&romance));
    assert!(ENGINE.favourites(63, &RecommendOptions::default()).is_err());
}

#[test]
fn a_search_fills_its_count_after_exclusions() {
    let search = |exclude: &[&str]| {
        let options =
            with!(RecommendOptions::default(), count = 1, exclude = exclude.iter().map(|&id| id.into()).collect());
        ENGINE.search("godfather", &options).unwrap().remove(0).title
    };
    assert_eq!([search(&[]), search(&["858"])], ["The Godfather", "The Godfather: Part II"]);
}
