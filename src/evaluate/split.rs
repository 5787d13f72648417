use std::collections::HashMap;
use std::sync::Arc;

use crate::catalog::{Catalog, Item};
use crate::ratings::{Entry, History, Rated, Row};
use crate::{Dataset, ErrorCode, Result};

/// Training data, and questions whose answers it does not hold. Items are numbered as in `train`, whose order of
/// popularity owes nothing to the withheld ratings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// All that an algorithm is fitted to.
    pub train: Arc<Dataset>,
    /// One for each person who is tested.
    pub cases: Vec<Case>,
    /// For each row of `train`, whose it is, numbered as [`Case::user`] is.
    pub users: Vec<u32>,
    /// Its place among the splits of a study, from 1.
    pub number: usize,
}

/// One person's test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The person's row in the data that was split, or a number past its rows for someone who has none.
    pub user: u32,
    /// What the algorithm is told: a row of the training data, or a visitor's first ratings.
    pub history: History,
    /// What it is asked.
    pub withheld: Vec<Rated>,
}

/// One person's ratings, shared out, in the source's numbering.
pub(super) struct Person {
    pub user: u32,
    pub known: Vec<Rated>,
    pub withheld: Vec<Rated>,
    /// A visitor's known ratings stay out of the training data too.
    pub is_visitor: bool,
}

/// Everyone, with the ratings withheld that `marks` has as true, in the matrix's order.
pub(super) fn marked(data: &Dataset, marks: impl IntoIterator<Item = bool>) -> Vec<Person> {
    let mut marks = marks.into_iter();
    let person = |(user, row): (u32, Row)| {
        let (withheld, known): (Vec<Rated>, _) = row.iter().partition(|_| marks.next() == Some(true));
        Person { user, known, withheld, is_visitor: false }
    };
    (0..).zip(data.matrix().rows()).map(person).collect()
}

impl Split {
    pub(super) fn new(data: &Dataset, catalog: &Catalog, people: Vec<Person>) -> Result<Self> {
        let members = (0..).zip(&people).filter(|(_, person)| !person.is_visitor);
        let entries: Vec<Entry> = members
            .flat_map(|(user, person)| {
                person.known.iter().map(move |&Rated { item, value }| Entry { user, item, value })
            })
            .collect();
        if entries.is_empty() {
            return Err(ErrorCode::BadFile.because("no ratings are left to train on once the test's are withheld"));
        }
        let (mut train, order) = Dataset::new(data.about.clone(), data.scale(), catalog.clone(), entries)?;
        // A packed file learnt what goes together from the withheld ratings too.
        train.forget_together();
        let mut rows = vec![None; people.len()];
        (0..).zip(&order).for_each(|(row, &person)| rows[person as usize] = Some(row));
        let places = Catalog::renumbering(catalog.by_id(), train.catalog().by_id());
        let renumber = |rated: &Rated| Rated { item: places[rated.item as usize], ..*rated };
        let case = |(person, row): (&Person, Option<u32>)| Case {
            user: person.user,
            history: row
                .map_or_else(|| History::new(person.known.iter().map(renumber)), |row| train.matrix().history(row)),
            withheld: person.withheld.iter().map(renumber).collect(),
        };
        let cases = people.iter().zip(rows).filter(|(person, _)| !person.withheld.is_empty()).map(case).collect();
        let users = order.iter().map(|&person| people[person as usize].user).collect();
        Ok(Self { train: Arc::new(train), cases, users, number: 1 })
    }

    /// The newest `share` of all ratings withheld, with any of the same moment, so that nothing is learnt from the
    /// future. Those who rated both before and after are tested. `times` has one for each of the matrix's entries.
    pub fn by_time(data: &Dataset, times: &[f64], share: f64) -> Result<Self> {
        if times.len() != data.matrix().rating_count() || !(share > 0.0 && share < 1.0) {
            return Err(
                ErrorCode::BadOption.because("a split by time takes each rating's time, and a share between 0 and 1")
            );
        }
        let first = ((times.len() as f64 * (1.0 - share)).round() as usize).min(times.len() - 1);
        let start = *times.to_vec().select_nth_unstable_by(first, f64::total_cmp).1;
        let mut people = marked(data, times.iter().map(|&time| time >= start));
        people.retain(|person| !person.known.is_empty());
        let split = Self::new(data, data.catalog(), people)?;
        let fault = "nobody rated both before and after the split";
        if split.cases.is_empty() { Err(ErrorCode::BadFile.because(fault)) } else { Ok(split) }
    }

    /// A given pair of data sets, each with the ids of its rows. A user and item that are in `test` are taken out of
    /// `train`, so `train` may as well be the whole that `test` was cut from.
    pub fn of_pair((train, train_ids): (&Dataset, &[String]), (test, test_ids): (&Dataset, &[String])) -> Result<Self> {
        let (mut items, genres) = train.catalog().clone().into_parts();
        let mut place = |item: &Item| {
            train.catalog().find(&item.id).unwrap_or_else(|| {
                items.push(Item::bare(&item.id));
                items.len() as u32 - 1
            })
        };
        let places: Vec<u32> = test.catalog().items().iter().map(&mut place).collect();
        let person = |user, known| Person { user, known, withheld: Vec::new(), is_visitor: false };
        let mut people: Vec<_> =
            (0..).zip(train.matrix().rows()).map(|(user, row)| person(user, row.iter().collect())).collect();
        let rows: HashMap<&String, usize> = train_ids.iter().zip(0..).collect();
        for (id, row) in test_ids.iter().zip(test.matrix().rows()) {
            let at = rows.get(id).copied().unwrap_or_else(|| {
                people.push(person(people.len() as u32, Vec::new()));
                people.len() - 1
            });
            let withheld = History::new(row.iter().map(|rated| Rated { item: places[rated.item as usize], ..rated }));
            people[at].known.retain(|rated| withheld.rating_of(rated.item).is_none());
            people[at].withheld = withheld.ratings().to_vec();
        }
        Self::new(train, &Catalog::new(items, genres), people)
    }
}
