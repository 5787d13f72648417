//! Items that nobody has rated yet: how well each kind of thing that is known about them stands in for their ratings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compare::table;
use super::report::{Column, Report};
use super::split::marked;
use super::{Contender, Metric, Split, Study, trial};
use crate::catalog::Item;
use crate::publish::relate;
use crate::{Dataset, ErrorCode, Result};

/// Copies some fields from the first item to the second.
type Fields = fn(&Item, &mut Item);

const GENRES_AND_ERA: Fields = |item, to| (to.genres, to.year) = (item.genres.clone(), item.year);
const PEOPLE: Fields = |item, to| (to.creator, to.cast) = (item.creator.clone(), item.cast.clone());
const TAGS: Fields =
    |item, to| (to.tags, to.language, to.audience) = (item.tags.clone(), item.language.clone(), item.audience);
const TEXT: Fields = |item, to| {
    (to.title, to.summary, to.description) = (item.title.clone(), item.summary.clone(), item.description.clone());
};
const LIKE: Fields = |item, to| {
    to.related.clone_from(&item.related);
    (to.expected_rating, to.expected_popularity) = (item.expected_rating, item.expected_popularity);
};

/// Each row of the report, with all that its catalogue says. The last of its fields is what the row is about.
const SOURCES: [(&str, &[Fields]); 6] = [
    ("Genres and era", &[GENRES_AND_ERA]),
    ("With people", &[GENRES_AND_ERA, PEOPLE]),
    ("With tags", &[GENRES_AND_ERA, TAGS]),
    ("With text", &[GENRES_AND_ERA, TEXT]),
    ("With every field", &[PEOPLE, TAGS, TEXT, GENRES_AND_ERA]),
    ("With the catalogue's likes", &[PEOPLE, TAGS, TEXT, GENRES_AND_ERA, LIKE]),
];

impl Study<'_> {
    /// Hides every rating of the newest items, in whole years that have at least `share` of the ratings, and scores
    /// `contenders` on those ratings by each source of likeness. Lists hold only the new items.
    pub fn newcomers(&self, share: f64, contenders: &[Contender], metrics: &[Metric]) -> Result<Report> {
        let first_year = first_new_year(self.data, share)?;
        let is_new = |item: &Item| item.year >= Some(first_year);
        let (catalog, matrix) = (self.data.catalog(), self.data.matrix());
        let mut people = marked(self.data, matrix.entries().map(|entry| is_new(catalog.item(entry.item))));
        people.retain(|person| !person.known.is_empty());
        let split = Split::new(self.data, catalog, people)?;
        if split.cases.is_empty() {
            return Err(ErrorCode::BadFile.because(format!("nobody rated both items from {first_year} on and others")));
        }

        let new_items = || catalog.items().iter().filter(|item| is_new(item));
        let is_given = |(_, fields): &(&str, &[Fields])| {
            new_items().any(|item| known(item, &fields[fields.len() - 1..]) != known(item, &[]))
        };
        let sources: Vec<_> = SOURCES.into_iter().filter(is_given).collect();
        let mut scores = vec![Vec::new(); contenders.len()];
        for (done, (_, fields)) in sources.iter().enumerate() {
            (self.progress)(done as f64 / sources.len() as f64);
            let mut train = Dataset::clone(&split.train);
            train.edit_items(|_, item| {
                *item = Item { available: item.available && is_new(item), ..known(item, fields) }
            });
            let split = Split { train: Arc::new(relate(train)), ..split.clone() };
            for (contender, scores) in contenders.iter().zip(&mut scores) {
                scores.push(trial(&split, contender, &self.rules)?);
            }
        }

        let rows: Vec<Contender> = sources.iter().map(|(name, _)| Contender::named(name)).collect();
        let (items, users) = (new_items().count(), split.cases.len());
        let hidden: usize = split.cases.iter().map(|case| case.withheld.len()).sum();
        let section = |(contender, scores): (&Contender, &Vec<_>)| {
            let mut section =
                table(&format!("Items from {first_year} on, by {contender}"), &rows, scores, metrics, true);
            section.note =
                format!("{hidden} ratings by {users} users are hidden. Lists choose among {items} new items.");
            section.columns[0] = Column::new("Likeness", 0);
            section
        };
        Ok(self.report("Items without ratings", contenders.iter().zip(&scores).map(section).collect()))
    }
}

/// `item` with only these of its `fields`.
fn known(item: &Item, fields: &[Fields]) -> Item {
    let mut known = Item::bare(&item.id);
    fields.iter().for_each(|copy| copy(item, &mut known));
    known
}

/// The latest year from which on the items have at least `share` of all ratings.
fn first_new_year(data: &Dataset, share: f64) -> Result<i16> {
    if !(share > 0.0 && share < 1.0) {
        return Err(ErrorCode::BadOption.because("the share of ratings to hide must be between 0 and 1"));
    }
    let mut by_year = BTreeMap::<i16, f64>::new();
    for (item, &raters) in data.catalog().items().iter().zip(data.matrix().raters()) {
        item.year.into_iter().for_each(|year| *by_year.entry(year).or_default() += f64::from(raters));
    }
    let mut lacking = share * data.matrix().rating_count() as f64;
    let first = by_year.into_iter().rfind(|(_, ratings)| {
        lacking -= ratings;
        lacking <= 0.0
    });
    let fault = "too few items have a year to tell the newest: this needs a catalogue with years";
    first.map(|(year, _)| year).ok_or_else(|| ErrorCode::BadFile.because(fault))
}
