//! Titles and years, as services and people write them.

use crate::*;

/// The film, or "?" and its candidates, or nothing.
fn meant(title: &str, year: &str) -> String {
    let row = history("f.tsv", format!("title\tyear\trating\n{title}\t{year}\t4\n")).unwrap().rows.remove(0);
    let named =
        |&item: &u32| format!("{} {}", FILMS.catalog().item(item).name(), FILMS.catalog().item(item).year.unwrap());
    row.item.iter().map(named).chain(row.candidates.iter().map(|item| format!("?{}", named(item)))).collect()
}

#[test]
fn other_spellings_match() {
    for (title, year, film) in [
        ("Gone in Sixty Seconds", "2000", "Gone in 60 Seconds 2000"),
        ("The Godfather Part 2", "1974", "The Godfather: Part II 1974"),
        ("Kill Bill: Volume 1", "2003", "Kill Bill: Vol. 1 2003"),
        ("Ocean’s 11", "2001", "Ocean's Eleven 2001"),
        ("Dumb and Dumber", "1994", "Dumb & Dumber 1994"),
        ("Alien 3", "1992", "Alien³ 1992"),
        ("Star Wars", "1977", "Star Wars: Episode IV - A New Hope 1977"),
        ("Return of the Jedi", "1983", "Star Wars: Episode VI - Return of the Jedi 1983"),
        ("Sen to Chihiro no Kamikakushi", "2002", "Spirited Away 2001"),
        ("Life of Brian", "1979", "Monty Python's Life of Brian 1979"),
        ("Star Trek: The Wrath of Khan", "1982", "Star Trek II: The Wrath of Khan 1982"),
        ("Stephen King's The Shining", "1980", "The Shining 1980"),
        ("Dr. Strangelove", "1964", "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb 1964"),
        ("Usual Suspects", "", "The Usual Suspects 1995"),
    ] {
        assert_eq!(meant(title, year), film);
    }
}

#[test]
fn a_namesake_that_hardly_anyone_knows_needs_no_question() {
    let meant = |raters: usize| {
        let rows: String = (0..raters).map(|user| format!("{user},known,4\n")).collect();
        let items = "id,title,year\nobscure,Beast,2022\nknown,Beast,2022\n";
        let data = with_items(format!("user,item,rating\n0,obscure,1\n{rows}"), items).unwrap().data;
        let import = rectree::import::read_history(&file("f", "Beast,2022,4\n"), &data, &Default::default()).unwrap();
        import.rows[0].item.map(|item| data.catalog().item(item).id.clone())
    };
    assert_eq!([meant(19), meant(20)], [None, Some("known".into())]);
}

#[test]
fn a_doubtful_title_is_asked_about() {
    for (title, year, candidates) in [
        ("King Kong", "", "?King Kong 1933?King Kong 2005?King Kong 1976"),
        ("Paranormal Activity", "2007", "?Paranormal Activity 2009"),
        ("Inception: The Cobol Job", "2010", "?Inception 2010"),
        ("Legacy", "2010", "?Tron: Legacy 2010"),
        ("The Godfater", "1972", "?The Godfather 1972"),
        ("Godfater", "1972", "?The Godfather 1972"),
        ("Matrix", "1998", "?The Matrix 1999"),
    ] {
        assert_eq!(meant(title, year), candidates);
    }
}

#[test]
fn a_namesake_or_a_sequel_is_no_match() {
    for (title, year) in [
        ("The Awakening", "2011"),
        ("Wild Children", "2012"),
        ("Heat", "1997"),
        ("Dune", "2021"),
        ("Fargo", "2014"),
        ("Toy Story 4", "2010"),
        ("Ten", "1979"),
        ("Heat", "2050"),
        ("The Gladiater", "2000"),
        ("Babadook", "2013"),
        ("The Frozen", "2012"),
    ] {
        assert_eq!(meant(title, year), "", "{title}");
    }
}

#[test]
fn an_unknown_id_or_a_series_is_not_tried_by_title() {
    let text = "imdbID,tmdbID,Title,Year,Type,Rating\ntt99999999,,Fargo,1996,,4\n,99999999,Heat,1995,,4\n,105,Fargo,1996,tv,4\n";
    assert!(history("f.csv", text).unwrap().rows.iter().all(|row| row.item.is_none() && row.verdict.is_pending()));
}
