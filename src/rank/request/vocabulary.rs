//! The phrases that mean something: the data's own genres, tags and languages, and the synonyms in `words.tsv`.

use foldhash::HashMap;

use super::tokens::{Token, is_slip, key, keys, unbroken};
use super::{Cue, Meaning};
use crate::Dataset;
use crate::catalog::{Audience, Buckets, Item, names};
use crate::rank::conditions::{Condition, Term};

const WORDS: &str = include_str!("words.tsv");

/// An ending that a phrase may have been given, and what it replaced.
const INFLECTIONS: [(&str, &str); 14] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("", "s"),
    ("ier", "y"),
    ("iest", "y"),
    ("er", ""),
    ("est", ""),
    ("ish", ""),
    ("y", ""),
    ("ness", ""),
    ("ed", ""),
    ("ing", ""),
    ("ly", ""),
];
/// A shorter word is more likely another word's start than its root: "cared", "spied".
const SHORTEST_ROOT: usize = 4;

#[derive(Default)]
pub(super) struct Vocabulary {
    own: Vec<Term>,
    /// Places in `own`.
    own_by_key: Buckets,
    /// The first column of `words.tsv`.
    meanings: Vec<&'static str>,
    /// Places in `meanings`.
    meanings_by_key: Buckets,
    /// The keys of both.
    keys: Vec<String>,
    has_audiences: bool,
    has_minutes: bool,
    has_scale: bool,
    pub has_prices: bool,
    pub newest: Option<f64>,
}

impl Vocabulary {
    pub fn of(data: &Dataset) -> Self {
        let mut new = Self { has_scale: data.scale().is_some(), ..Self::default() };
        data.catalog().genres().iter().for_each(|genre| new.add_own(genre, Term::Genre));
        let mut met: [HashMap<&str, u32>; 2] = Default::default();
        for item in data.catalog().items() {
            let fields = [(&item.tags, Term::Tag as fn(String) -> Term), (&item.language, Term::Language)];
            for ((field, term), met) in fields.into_iter().zip(&mut met) {
                for name in names(field) {
                    let count = met.entry(name).or_insert(0);
                    *count += 1;
                    if *count == 1 {
                        new.add_own(name, term);
                    }
                }
            }
            new.has_audiences |= item.audience.is_some();
            new.has_minutes |= item.minutes.is_some();
            new.has_prices |= item.price.is_some();
            if item.year.map(f64::from) > new.newest {
                new.newest = item.year.map(f64::from);
            }
        }
        new.add_row("@thing", &[&*data.about.noun, &data.about.plural].join(","));
        WORDS.lines().filter_map(|line| line.split_once('\t')).for_each(|(means, phrases)| new.add_row(means, phrases));
        new
    }

    fn add_own(&mut self, name: &str, term: fn(String) -> Term) {
        self.own_by_key.entry(key(name)).push(self.own.len() as u32);
        self.own.push(term(name.into()));
        self.keys.push(key(name));
    }

    fn add_row(&mut self, meaning: &'static str, phrases: &str) {
        for phrase in phrases.split(',') {
            // A sign has no letters.
            let key = Some(key(phrase)).filter(|key| !key.is_empty()).unwrap_or_else(|| phrase.trim().into());
            self.meanings_by_key.entry(key.clone()).push(self.meanings.len() as u32);
            self.keys.push(key);
        }
        self.meanings.push(meaning);
    }

    /// The length of the longest phrase that `tokens` start with and that has this `role` in an amount, or zero.
    pub fn role(&self, tokens: &[Token], role: &str) -> usize {
        keys(unbroken(tokens)).iter().rposition(|key| self.rows(key).any(|row| row == role)).map_or(0, |at| at + 1)
    }

    /// The longest phrase that `tokens` start with, and its length. `liked` is what "shorter" and "newer" compare with.
    pub fn phrase(&self, tokens: &[Token], liked: Option<&Item>) -> Option<(Meaning, usize)> {
        let inflected = |key: &str, last: &str| {
            INFLECTIONS.iter().find_map(|&(ending, replaced)| {
                let root = last.strip_suffix(ending)?.len() + replaced.len();
                let known = [key.strip_suffix(ending)?, replaced].concat();
                self.wanted(&known, liked).filter(|_| root >= SHORTEST_ROOT || ending == "s" && root > 2)
            })
        };
        keys(unbroken(tokens)).iter().enumerate().rev().find_map(|(at, key)| {
            Some((self.meaning(key, liked).or_else(|| inflected(key, &tokens[at].word))?, at + 1))
        })
    }

    /// What `key` means if it is a misspelt phrase.
    pub fn corrected(&self, key: &str) -> Option<Meaning> {
        self.keys.iter().filter(|known| is_slip(key, known)).find_map(|known| self.meaning(known, None))
    }

    /// Whether the data has the field that `term` is about.
    pub fn knows(&self, term: &Term) -> bool {
        match term {
            Term::Audience(_) => self.has_audiences,
            Term::Minutes(_) => self.has_minutes,
            Term::Price(_) => self.has_prices,
            Term::Year(_) => self.newest.is_some(),
            _ => true,
        }
    }

    fn rows(&self, key: &str) -> impl Iterator<Item = &'static str> {
        self.meanings_by_key.get(key).iter().map(|&row| self.meanings[row as usize])
    }

    fn own(&self, key: &str) -> Vec<Term> {
        self.own_by_key.get(key).iter().map(|&at| self.own[at as usize].clone()).collect()
    }

    fn wanted(&self, key: &str, liked: Option<&Item>) -> Option<Meaning> {
        self.meaning(key, liked).filter(|meaning| matches!(meaning, Meaning::Wants(_)))
    }

    /// A name of the data's own is never taken for a synonym of other names.
    fn meaning(&self, key: &str, liked: Option<&Item>) -> Option<Meaning> {
        let own = self.own(key);
        let is_synonym = |meaning: &Meaning| {
            let Meaning::Wants(conditions) = meaning else { return false };
            let terms = conditions[0].terms();
            matches!(terms[0], Term::Genre(_) | Term::Tag(_)) && own.first().is_some_and(|own| !terms.contains(own))
        };
        let listed = self.rows(key).find_map(|row| self.read(row, liked)).filter(|meaning| !is_synonym(meaning));
        listed.or_else(|| (!own.is_empty()).then(|| Meaning::Wants(vec![Condition::AnyOf(own)])))
    }

    /// What a first column of `words.tsv` means for this data, if anything.
    pub fn read(&self, row: &str, liked: Option<&Item>) -> Option<Meaning> {
        let condition = |text: &str| {
            let names = text.trim_start_matches('!').split('|');
            let terms: Vec<Term> = names.flat_map(|name| self.terms(name, liked)).collect();
            let kind = if text.starts_with('!') { Condition::NoneOf } else { Condition::AnyOf };
            (!terms.is_empty()).then(|| kind(terms))
        };
        match row {
            "@predicted" => self.has_scale.then_some(Meaning::ByPrediction),
            "@unknown" => Some(Meaning::Unknown),
            "@gems" => Some(Meaning::Discovery(1.0)),
            "@popular" => Some(Meaning::Discovery(-1.0)),
            _ if row.starts_with(['@', '#']) => Cue::named(row).map(Meaning::Cue),
            _ => row.split('>').find_map(|choice| choice.split(';').map(condition).collect()).map(Meaning::Wants),
        }
    }

    fn terms(&self, name: &str, liked: Option<&Item>) -> Vec<Term> {
        let Some((field, value)) = name.split_once(':') else { return self.own(&key(name)) };
        let range = |liked: Option<f64>| {
            let (least, most) = value.split_once('~')?;
            let end = |text: &str, step: f64| match text.parse::<i32>() {
                _ if text == "liked" => Some(Some(liked? + step)),
                Ok(number) if number <= 0 => Some(Some(self.newest? + f64::from(number))),
                number => Some(number.ok().map(f64::from)),
            };
            Some([end(least, 1.0)?, end(most, -1.0)?])
        };
        let term = match field {
            "year" => range(liked.and_then(|item| item.year).map(f64::from)).map(Term::Year),
            "minutes" => range(liked.and_then(|item| item.minutes).map(f64::from)).map(Term::Minutes),
            _ => Audience::ALL.into_iter().find(|audience| audience.as_str() == value).map(Term::Audience),
        };
        Vec::from_iter(term.filter(|term| self.knows(term)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_means_something_for_the_default_films_and_no_phrase_has_two_meanings() {
        let vocabulary = Vocabulary::of(&crate::format::read(crate::DEFAULT_DATA).unwrap());
        let is_read = |row: &&str| !row.starts_with('#');
        let idle =
            vocabulary.meanings.iter().copied().filter(is_read).filter(|row| vocabulary.read(row, None).is_none());
        assert_eq!(idle.collect::<Vec<_>>(), [""; 0]);
        let is_doubled = |key: &&String| {
            let mut rows = vocabulary.rows(key).filter(is_read);
            rows.next().is_some_and(|first| rows.any(|other| other != first))
        };
        assert_eq!(vocabulary.keys.iter().filter(is_doubled).collect::<Vec<_>>(), [""; 0]);
    }
}
