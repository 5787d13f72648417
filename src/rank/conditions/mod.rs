//! Conditions on what is known about an item: filtering by annotations, as in the thesis's Tapestry (2.1).

mod fields;
mod likely;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::catalog::{Audience, Catalog, Item, names, plain};
use crate::{Dataset, ErrorCode, Result};

/// An item without tags counts as having a wanted one if its chance is at least this.
const LIKELY: f32 = 0.35;
/// It takes less to count as having a refused one, since a wrong offer is worse than a missed one.
const POSSIBLE: f32 = 0.15;

/// What an item must be, or must not be. One whose language, audience, year, length or price is unknown meets no
/// condition on that, of either kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    /// At least one of these is true of it.
    AnyOf(Vec<Term>),
    /// None of these is true of it.
    NoneOf(Vec<Term>),
}

/// Something that may be true of an item. Letter case and accents in names do not matter. A pair of numbers is the
/// least and the most, both included, and either may be `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Term {
    /// It has this genre.
    Genre(String),
    /// It has this tag. An item without tags is judged by its neighbours.
    Tag(String),
    /// This person is among its creators or its cast.
    Person(String),
    /// This person is among its creators.
    Creator(String),
    /// This person is in its cast.
    Cast(String),
    /// This person has no credit in it, but shares another item with someone who has.
    WorkedWith(String),
    /// This is its main language.
    Language(String),
    /// Its title or summary has these words, in the singular or the plural.
    Mentions(String),
    /// This is whom it suits.
    Audience(Audience),
    /// Its year is in this range.
    Year([Option<f64>; 2]),
    /// Its length is in this range.
    Minutes([Option<f64>; 2]),
    /// Its price is in this range.
    Price([Option<f64>; 2]),
    /// The owner's field of this name has this value, alone or between bars. Accents matter here.
    Field(String, String),
    /// The owner's field of this name starts with a number in this range.
    FieldRange(String, [Option<f64>; 2]),
}

impl Condition {
    /// Its alternatives.
    pub fn terms(&self) -> &[Term] {
        let (Self::AnyOf(terms) | Self::NoneOf(terms)) = self;
        terms
    }

    /// Whether it is a [`NoneOf`](Self::NoneOf).
    pub fn is_negative(&self) -> bool {
        matches!(self, Self::NoneOf(_))
    }

    /// Closes the items that do not meet it. A name that no item has is an error.
    pub(crate) fn narrow(&self, data: &Dataset, open: &mut [bool]) -> Result<()> {
        let (catalog, is_negative) = (data.catalog(), self.is_negative());
        let (mut is_met, mut is_tagged) = (vec![false; open.len()], Vec::new());
        for term in self.terms() {
            let truths = term.truths(catalog)?;
            if matches!(term, Term::Tag(_)) {
                is_tagged.resize(open.len(), false);
                is_tagged.iter_mut().zip(&truths).for_each(|(is, truth)| *is |= *truth == Some(true));
            }
            is_met.iter_mut().zip(truths).for_each(|(is, truth)| *is |= truth.unwrap_or(is_negative));
        }
        if !is_tagged.is_empty() {
            let least = if is_negative { POSSIBLE } else { LIKELY };
            is_met.iter_mut().zip(likely::chances(data, &is_tagged)).for_each(|(is, chance)| *is |= chance >= least);
        }
        open.iter_mut().zip(is_met).for_each(|(is_open, is_met)| *is_open &= is_met != is_negative);
        Ok(())
    }
}

type Field = fn(&Item) -> &str;
const CREATOR: Field = |item| &item.creator;
const CAST: Field = |item| &item.cast;

impl Term {
    /// For each item, whether this is true of it, if that is known.
    fn truths(&self, catalog: &Catalog) -> Result<Vec<Option<bool>>> {
        let items = catalog.items();
        let each = |truth: &dyn Fn(&Item) -> Option<bool>| items.iter().map(truth).collect::<Vec<_>>();
        let is_within = |[least, most]: [Option<f64>; 2], value: Option<f64>| {
            Some((least.unwrap_or(f64::MIN)..=most.unwrap_or(f64::MAX)).contains(&value?))
        };
        let within = |range, value: fn(&Item) -> Option<f64>| each(&|item| is_within(range, value(item)));
        let person = |name, fields: &[Field]| {
            let name = spelling(items, &[CREATOR, CAST], name, "person")?;
            Ok(each(&|item| Some(fields.iter().any(|field| has(field(item), name)))))
        };
        Ok(match self {
            Self::Genre(name) => {
                let genre = catalog.genre(name)?;
                each(&|item| Some(item.genres.contains(&genre)))
            }
            Self::Tag(name) => {
                let name = spelling(items, &[|item| &item.tags], name, "tag")?;
                each(&|item| Some(has(&item.tags, name)))
            }
            Self::Person(name) => return person(name, &[CREATOR, CAST]),
            Self::Creator(name) => return person(name, &[CREATOR]),
            Self::Cast(name) => return person(name, &[CAST]),
            Self::WorkedWith(name) => {
                let name = spelling(items, &[CREATOR, CAST], name, "person")?;
                let is_own = |item: &Item| has(&item.creator, name) || has(&item.cast, name);
                let mut colleagues: HashMap<&str, u32> = HashMap::default();
                for colleague in items.iter().filter(|item| is_own(item)).flat_map(Item::people) {
                    *colleagues.entry(colleague).or_insert(0) += 1;
                }
                each(&|item| Some(item.people().any(|other| colleagues.contains_key(other)) && !is_own(item)))
            }
            Self::Language(name) => {
                let name = spelling(items, &[|item| &item.language], name, "language")?;
                each(&|item| (!item.language.is_empty()).then(|| item.language == name))
            }
            Self::Mentions(words) => catalog.mentions(words).into_iter().map(Some).collect(),
            Self::Audience(audience) => each(&|item| Some(item.audience? == *audience)),
            Self::Year(range) => within(*range, |item| item.year.map(f64::from)),
            Self::Minutes(range) => within(*range, |item| item.minutes.map(f64::from)),
            Self::Price(range) => within(*range, |item| item.price),
            Self::Field(name, wanted) => {
                fields::truths(items, name, &|value| Some(value.is_some_and(|value| fields::holds(value, wanted))))?
            }
            Self::FieldRange(name, range) => {
                fields::truths(items, name, &|value| is_within(*range, fields::number(value?)))?
            }
        })
    }
}

#[inline(never)]
fn has(field: &str, name: &str) -> bool {
    field.as_bytes().split(|&byte| byte == b'|').any(|own| own == name.as_bytes())
}

/// `name` as the items spell it in one of their `fields`.
#[inline(never)]
fn spelling<'a>(items: &'a [Item], fields: &[Field], name: &str, kind: &str) -> Result<&'a str> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        items.iter().find_map(|item| fields.iter().find_map(|field| names(field(item)).find(|own| is_it(own))))
    };
    let words = plain(name);
    let found = find(&|own| own == name).or_else(|| find(&|own| plain(own) == words));
    found.ok_or_else(|| ErrorCode::BadOption.because(format!("the data has no {kind} \"{name}\"")))
}
