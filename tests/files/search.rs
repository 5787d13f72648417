use rectree::catalog::{Catalog, Item};

use crate::FILMS;

fn titles(text: &str, count: usize) -> Vec<&'static str> {
    FILMS.catalog().search(text, count).into_iter().map(|item| FILMS.catalog().item(item).name()).collect()
}

#[test]
fn the_film_that_is_meant_comes_first() {
    let cases = [
        ("amelie", "Amelie"),
        ("AMÉLIE", "Amelie"),
        ("the matrix", "The Matrix"),
        ("matrix, the", "The Matrix"),
        ("matr", "The Matrix"),
        ("se7en", "Seven"),
        ("godfater", "The Godfather"),
        ("godfather 2", "The Godfather: Part II"),
        ("shawshenk redemtion", "The Shawshank Redemption"),
        ("sen to chihiro", "Spirited Away"),
        ("spiderman", "Spider-Man"),
        ("walle", "WALL·E"),
        ("star wars", "Star Wars: Episode IV - A New Hope"),
        ("empire strikes", "Star Wars: Episode V - The Empire Strikes Back"),
        ("the fight club", "Fight Club"),
        ("up", "Up"),
        ("her", "Her"),
        ("12 monkeys", "Twelve Monkeys"),
        ("kill bill volume 1", "Kill Bill: Vol. 1"),
        ("doctor strangelove", "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb"),
        ("harry potter 3", "Harry Potter and the Prisoner of Azkaban"),
        ("harry potter 2", "Harry Potter and the Chamber of Secrets"),
        ("pirates of the caribbean 2", "Pirates of the Caribbean: Dead Man's Chest"),
        ("lord of the rings 2", "The Lord of the Rings: The Two Towers"),
        ("indiana jones 3", "Indiana Jones and the Last Crusade"),
        ("star wars 4", "Star Wars: Episode IV - A New Hope"),
        ("toy story 1", "Toy Story"),
        ("matrix 1998", "The Matrix"),
        ("fight club 2005", "Fight Club"),
        ("batman dark knight", "The Dark Knight"),
        ("the ring 2002", "The Ring"),
        ("tt0133093", "The Matrix"),
    ];
    assert_eq!(cases.map(|(text, _)| (text, titles(text, 1)[0])), cases);
}

#[test]
fn a_year_picks_among_remakes() {
    for year in [1933, 1976, 2005] {
        let found = FILMS.catalog().search(&format!("king kong {year}"), 1);
        assert_eq!(FILMS.catalog().item(found[0]).year, Some(year));
    }
}

#[test]
fn nearly_every_title_finds_itself_first() {
    let items = || FILMS.catalog().items().iter().step_by(23);
    let missed: Vec<_> = items().map(Item::name).filter(|title| titles(title, 1) != [*title]).collect();
    assert!(missed.len() * 50 < items().count(), "{missed:?}");
}

#[test]
fn nonsense_finds_nothing() {
    for text in ["", "  ", "?!", "zzqqxxjj", &"long ".repeat(10_000).replace("long", "qzx")] {
        assert_eq!(titles(text, 5), [""; 0]);
    }
}

#[test]
fn creators_and_untitled_ids_are_found_once() {
    let emma =
        with!(Item::bare("1"), title = "Emma".into(), aliases = vec!["Emma.".into()], creator = "Jane Austen".into());
    let catalog = Catalog::new(vec![emma, Item::bare("SKU-0042")], Vec::new());
    assert_eq!(catalog.search("austen", 5), [0]);
    assert_eq!(catalog.search("emma", 5), [0]);
    assert_eq!(catalog.search("sku-0042", 5), [1]);
}

#[test]
fn people_tags_and_summaries_are_found_after_titles() {
    let items = "id,title,director,cast,tags,language,summary\n\
                 1,Harbour Lights,Ann Fisher,Bo Stone|Cy Reed,heist,Korean,A lighthouse keeper's last winter.\n\
                 2,Stone,Dee Marsh,Ann Fisher,slow-burn|time travel,,\n\
                 3,The Heist,,,,,A winter in the harbour.\n";
    let data = crate::with_items("user,item,rating\nann,1,4\nbob,1,2\nann,2,3\n", items).unwrap().data;
    let ids = |text| data.catalog().search(text, 9).iter().map(|&at| &*data.catalog().item(at).id).collect::<String>();
    let cases = [
        ("fisher", "12"),
        ("cy reed", "1"),
        ("stone", "21"),
        ("heist", "31"),
        ("time travel", "2"),
        ("korean", "1"),
        ("winter lighthouse", "1"),
        ("harbour", "1"),
    ];
    assert_eq!(cases.map(|(text, _)| ids(text)), cases.map(|(_, expected)| expected));
}
