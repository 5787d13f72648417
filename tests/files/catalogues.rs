//! What a catalogue says of its items beyond their titles, and what becomes of that in a packed file.

use rectree::catalog::{Audience, Item};

use crate::packing::packed;
use crate::*;

const RATINGS: &str = "user,item,rating\nann,1,5\nann,2,1\nbob,1,4\n";

fn item<'a>(data: &'a Dataset, id: &str) -> &'a Item {
    data.catalog().item(data.catalog().find(id).unwrap())
}

fn related<'a>(data: &'a Dataset, id: &str) -> Vec<&'a str> {
    item(data, id).related.iter().map(|other| &*data.catalog().item(other.item).id).collect()
}

#[test]
fn every_field_is_read() {
    let Loaded { data, reports, .. } = with_items(RATINGS, fixture("../catalogue.csv")).unwrap();
    let new = item(&data, "3");
    assert_eq!((&*new.title, &new.aliases[..]), ("Winter Harbour", &["Port d'hiver".into(), "Hafen".into()][..]));
    assert_eq!([&new.creator, &new.cast, &new.tags], ["Ann Fisher|Dee Marsh", "Bo Stone|Zoë Reed", "heist|slow-burn"]);
    assert_eq!((new.minutes, &*new.language, new.audience), (Some(132), "Korean", Some(Audience::Teen)));
    assert_eq!(new.summary, "A keeper, a thief and one last winter.");
    assert_eq!((new.expected_rating, new.expected_popularity), (Some(4.25), Some(1200.0)));
    assert_eq!(related(&data, "3"), ["2", "1"]);
    assert!(
        new.related[0].weight > new.related[1].weight && reports[1].notes.iter().all(|note| !note.contains("no sense"))
    );
}

#[test]
fn cells_that_make_no_sense_are_named_and_left_out() {
    let items = "id,title,minutes,audience,like\n1,Emma,long,teen,1|9|Dune\n2,Dune,90,PG,\n";
    let Loaded { data, reports, .. } = with_items(RATINGS, items).unwrap();
    assert_eq!((item(&data, "1").minutes, item(&data, "2").audience, related(&data, "1")), (None, None, vec!["2"]));
    let notes = reports.iter().map(ToString::to_string).collect::<String>();
    for words in ["\"minutes\" make no sense and are left out, the first on line 2", "on line 3", "such as \"9\""] {
        assert!(notes.contains(words), "{notes}");
    }
    assert_refused(with_items(RATINGS, "id,title,expected rating\n1,Emma,8\n"), "off the scale of 1 to 5");
}

#[test]
fn a_later_catalogue_fills_in_and_adds_to_an_earlier_one() {
    let mut files = DataFiles::of(file("ratings.csv", RATINGS));
    files.items = Some(file("a.csv", "id,title,year,minutes\n1,Gisaengchung,2019,132\n2,Dune,1984,137\n"));
    files.overlays = vec![file("b.csv", "id,title,minutes,like\n1,Parasite,,\n9,Mickey,99,Parasite (2019)\n")];
    let data = load(&files, &DataOptions::default()).unwrap().data;
    let Item { title, aliases, year, minutes, .. } = item(&data, "1");
    assert_eq!((&**title, &*aliases[0], *year, *minutes), ("Parasite", "Gisaengchung", Some(2019), Some(132)));
    assert_eq!(related(&data, "9"), ["1"]);
}

#[test]
fn only_tags_that_three_people_gave_are_kept() {
    let tags =
        "userId,movieId,tag\n1,1,Heist\n2,1,heist\n3,1,HEIST\n1,1,seen with Bo\n1,1,seen with Bo\n1,1,seen with Bo\n";
    let bytes = zip(&[("ratings.csv", RATINGS.as_bytes()), ("tags.csv", tags.as_bytes())]);
    assert_eq!(item(&table(bytes).unwrap().data, "1").tags, "heist");
}

#[test]
fn a_long_text_relates_items_and_is_never_published() {
    let padding = "And so it goes on. ".repeat(20);
    for column in ["description", "overview", "summary"] {
        let rows = [("1", "whaling"), ("2", "baking"), ("3", "baking"), ("4", "whaling")]
            .map(|(id, topic)| format!("{id},Book{id},{padding}Secret {topic}.\n"));
        let data = with_items(RATINGS, format!("id,title,{column}\n{}", rows.concat())).unwrap().data;
        let (_, file) = packed(&data, true, None).unwrap();
        assert_eq!([related(&file, "3")[0], related(&file, "4")[0]], ["2", "1"], "{column}");
        let published = format!("{:?}", file.catalog().items());
        assert!(!published.contains("Secret") && published.contains("And so it goes") == (column == "summary"));
    }
}

/// The films of 2016 with every field filled, and a new film that is like two of them.
fn described_films() -> Dataset {
    let (mut items, genres) = FILMS.catalog().clone().into_parts();
    let mut new = with!(Item::bare("new"), title = "New".into(), year = Some(2016));
    (new.expected_rating, new.expected_popularity) = (Some(4.5), Some(200.0));
    new.related = [(3, 20), (0, 18)].map(|(item, weight)| rectree::catalog::Related { item, weight }).into();
    items.push(new);
    for (at, item) in items.iter_mut().enumerate().rev().step_by(8) {
        (item.cast, item.tags) = (format!("Actor {}|Ann", at % 50), format!("tag {}", at % 9));
        (item.minutes, item.audience) = (Some(80 + at as u16 % 60), Some(Audience::ALL[at % 4]));
        (item.language, item.summary) = ("French".into(), format!("Story {at}."));
    }
    let catalog = rectree::catalog::Catalog::new(items, genres);
    Dataset::new(FILMS.about.clone(), FILMS.scale(), catalog, FILMS.matrix().entries().collect()).unwrap().0
}

#[test]
fn fields_and_relations_survive_mixing_cutting_and_packing_again() {
    let source = described_films();
    let first = packed(&source, true, None).unwrap().0.bytes;
    let reopened = table(&first).unwrap().data;
    assert_eq!(packed(&reopened, true, None).unwrap().0.bytes, first);
    for (exact, max_size) in [(false, None), (true, Some(100_000))] {
        let (_, file) = packed(&reopened, exact, max_size).unwrap();
        let fields = |item: &Item| {
            with!(
                item.clone(),
                related = Vec::new(),
                together = Vec::new(),
                expected_rating = None,
                expected_popularity = None
            )
        };
        assert!(file.catalog().items().iter().all(|own| fields(own) == fields(item(&source, &own.id))));
        assert_eq!((related(&file, "new"), item(&file, "new").expected_rating), (related(&source, "new"), Some(4.5)));
        // It keeps its standing beside the best known film, however many users are left.
        let standing =
            |data: &Dataset| item(data, "new").expected_popularity.unwrap() / data.matrix().raters()[0] as f32;
        assert!((0.7..1.4).contains(&(standing(&file) / standing(&source))), "{}", standing(&file));
    }
}
