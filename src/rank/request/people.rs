//! Who a name in a request is: whole, by its last part, or misspelt.

use foldhash::HashMap;

use super::Cue;
use super::tokens::{Token, is_slip, key, keys};
use crate::catalog::{Buckets, Catalog, names};
use crate::rank::conditions::Term;

/// What may be joined to a name: "Nolan's", "Lynchian".
const ENDINGS: [&str; 5] = ["", "s", "esque", "ian", "ish"];
/// The credits that it takes to be known by a last name, and by a first.
const FOR_LAST_NAME: u32 = 2;
const FOR_FIRST_NAME: u32 = 12;

pub(super) struct Person {
    name: String,
    key: String,
    pub credits: u32,
    /// As a creator and in the cast, the sum over their items of the root of each one's popularity.
    fame: [f32; 2],
}

impl Person {
    /// The term for them after `cue`. A role that they never had is not insisted on.
    pub fn term(&self, cue: Option<Cue>) -> Term {
        let term = match cue {
            Some(Cue::WorkedWith) => Term::WorkedWith,
            Some(Cue::By) if self.fame[0] > 0.0 => Term::Creator,
            Some(Cue::With | Cue::Without) if self.fame[1] > 0.0 => Term::Cast,
            _ => Term::Person,
        };
        term(self.name.clone())
    }
}

#[derive(Default)]
pub(super) struct People {
    all: Vec<Person>,
    by_name: Buckets,
    by_last_name: Buckets,
    by_first_name: Buckets,
    last_names: Vec<String>,
}

impl People {
    pub fn of(catalog: &Catalog) -> Self {
        let (mut new, mut places) = (Self::default(), HashMap::<&str, u32>::default());
        for (item, popularity) in catalog.items().iter().zip(catalog.popularity()) {
            for (role, field) in [&item.creator, &item.cast].into_iter().enumerate() {
                for name in names(field) {
                    let place = *places.entry(name).or_insert(new.all.len() as u32) as usize;
                    if place == new.all.len() {
                        new.all.push(Person { name: name.into(), key: key(name), credits: 0, fame: [0.0; 2] });
                    }
                    new.all[place].credits += 1;
                    new.all[place].fame[role] += (1.0 + popularity).sqrt();
                }
            }
        }
        for (place, person) in (0..).zip(&new.all) {
            new.by_name.entry(person.key.clone()).push(place);
            if person.credits >= FOR_LAST_NAME {
                let name = person.name.trim_end_matches(" Jr.");
                new.by_name.entry(key(name)).push(place);
                for (space, _) in name.match_indices(' ') {
                    new.last_names.push(key(&name[space..]));
                    new.by_last_name.entry(key(&name[space..])).push(place);
                }
            }
            if let Some((first, _)) = person.name.split_once(' ').filter(|_| person.credits >= FOR_FIRST_NAME) {
                new.by_first_name.entry(key(first)).push(place);
            }
        }
        new
    }

    /// The person whose whole name `tokens` start with, and its length.
    pub fn named(&self, tokens: &[Token], cue: Option<Cue>) -> Option<(&Person, usize)> {
        self.longest(&self.by_name, tokens, cue, "")
    }

    /// The same for a last name, such as "Nolan" or "De Niro".
    pub fn by_last_name(&self, tokens: &[Token], cue: Option<Cue>) -> Option<(&Person, usize)> {
        self.longest(&self.by_last_name, tokens, cue, "")
    }

    /// The same for a first name that only one well-known person has.
    pub fn by_first_name(&self, word: &str) -> Option<&Person> {
        let &[only] = self.by_first_name.get(word) else { return None };
        Some(&self.all[only as usize])
    }

    /// The same for a whole name that is misspelt, or whose first part is cut short.
    pub fn nearly_named(&self, tokens: &[Token], cue: Option<Cue>) -> Option<(&Person, usize)> {
        let misspelt = keys(tokens).into_iter().enumerate().take(3).skip(1).find_map(|(at, typed)| {
            let near: Vec<u32> =
                (0..self.all.len() as u32).filter(|&at| is_slip(&typed, &self.all[at as usize].key)).collect();
            Some((self.best(&near, cue, "")?, at + 1))
        });
        misspelt.or_else(|| {
            let start = tokens[0].word.get(..3)?;
            self.longest(&self.by_last_name, &tokens[1..], cue, start).map(|(person, length)| (person, length + 1))
        })
    }

    /// The person of whose last name `word` is a misspelling.
    pub fn nearly_by_last_name(&self, word: &str, cue: Option<Cue>) -> Option<&Person> {
        let near = self.last_names.iter().filter(|known| is_slip(word, known));
        self.best(&near.flat_map(|known| self.by_last_name.get(known)).copied().collect::<Vec<_>>(), cue, "")
    }

    fn longest(&self, index: &Buckets, tokens: &[Token], cue: Option<Cue>, start: &str) -> Option<(&Person, usize)> {
        keys(tokens).iter().enumerate().rev().find_map(|(at, key)| {
            let person = ENDINGS.iter().find_map(|end| self.best(index.get(key.strip_suffix(end)?), cue, start))?;
            Some((person, at + 1))
        })
    }

    /// Of those at `places` whose names have this `start`, the best known in the role that `cue` asks for.
    fn best(&self, places: &[u32], cue: Option<Cue>, start: &str) -> Option<&Person> {
        let [creating, acting] = match cue {
            Some(Cue::By) => [10.0, 1.0],
            Some(Cue::With | Cue::Without) => [1.0, 10.0],
            _ => [2.0, 1.0],
        };
        let people =
            places.iter().map(|&place| &self.all[place as usize]).filter(|person| person.key.starts_with(start));
        people.max_by_key(|person| (creating * person.fame[0] + acting * person.fame[1]).to_bits())
    }
}
