//! Cutting a request into pieces that each have one meaning. The longest reading wins, and a guess comes last.

use super::amounts::amount;
use super::people::Person;
use super::titles::Titled;
use super::tokens::{Token, spaced, unbroken};
use super::{Cue, Lexicon, Meaning, Piece};
use crate::Dataset;
use crate::catalog::{Catalog, names};
use crate::rank::conditions::{Condition, Term};

/// The most words that are searched for as a title, and as a subject.
const TITLE_WORDS: usize = 5;
const SUBJECT_WORDS: usize = 3;
/// The credits that it takes for a last name to be a name with nothing to say so, and for an everyday word to be one.
const KNOWN: u32 = 4;
const FAMOUS: u32 = 10;

type Reading = (Meaning, usize);

struct Reader<'a> {
    lexicon: &'a Lexicon,
    data: &'a Dataset,
    catalog: &'a Catalog,
    pieces: Vec<Piece>,
    /// What the next name is for. It lasts through a list: "by Lynch, Fincher or Nolan".
    cue: Option<Cue>,
    /// Whether that cue was the last piece.
    is_cued: bool,
    liked: Option<u32>,
}

pub(super) fn pieces(lexicon: &Lexicon, data: &Dataset, tokens: &[Token]) -> Vec<Piece> {
    let catalog = data.catalog();
    let mut reader = Reader { lexicon, data, catalog, pieces: Vec::new(), cue: None, is_cued: false, liked: None };
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at].follows_break {
            reader.add(Meaning::Cue(Cue::Comma), at, 0);
        }
        let (meaning, length) = reader.next(&tokens[at..]).unwrap_or((Meaning::Unknown, 1));
        reader.add(meaning, at, length);
        at += length;
    }
    reader.pieces
}

fn wants(term: Term, length: usize) -> Reading {
    (Meaning::Wants(vec![Condition::AnyOf(vec![term])]), length)
}

impl Reader<'_> {
    fn add(&mut self, meaning: Meaning, at: usize, length: usize) {
        self.is_cued = false;
        match meaning {
            Meaning::Cue(Cue::Filler | Cue::Thing | Cue::Or | Cue::And | Cue::Comma) => {}
            Meaning::Cue(cue) => (self.cue, self.is_cued) = (Some(cue), true),
            _ if self.cue == Some(Cue::MakerOf) => self.cue = None,
            Meaning::Like(item) => (self.cue, self.liked) = (Some(Cue::Likes), Some(item)),
            _ if matches!(meaning.first_term(), Some(Term::Creator(_) | Term::Cast(_) | Term::WorkedWith(_))) => {}
            _ => self.cue = None,
        }
        self.pieces.push(Piece { meaning, tokens: at..at + length });
    }

    fn phrase(&self, tokens: &[Token]) -> Option<Reading> {
        let vocabulary = self.lexicon.vocabulary(self.data);
        let phrase = vocabulary.phrase(tokens, self.liked.map(|item| self.catalog.item(item)));
        longer(phrase, amount(vocabulary, tokens))
    }

    fn person(&self, (person, length): (&Person, usize)) -> Reading {
        wants(person.term(self.cue), length)
    }

    fn next(&self, tokens: &[Token]) -> Option<Reading> {
        let people = self.lexicon.people(self.catalog);
        let mut known = self.phrase(tokens);
        // The data has no settings, and a film's language or year is not one.
        let is_origin =
            matches!(known.as_ref().and_then(|known| known.0.first_term()), Some(Term::Year(_) | Term::Language(_)));
        if self.cue == Some(Cue::SetIn) && is_origin {
            let length = known?.1;
            let article = usize::from(tokens[0].word == "the");
            return Some((
                self.subject(&tokens[article..length], length - article - 1).map_or(Meaning::Unknown, |found| found.0),
                length,
            ));
        }
        let is_name = |&(person, length): &(&Person, usize)| length > 1 || person.credits >= KNOWN || self.is_cued;
        known = longer(known, people.named(tokens, self.cue).filter(is_name).map(|found| self.person(found)));
        let length = known.as_ref().map_or(0, |known| known.1);
        let cued = match self.cue {
            Some(Cue::Like | Cue::Likes) => self.example(tokens, known.as_ref()),
            Some(Cue::MakerOf) => return self.makers(tokens),
            Some(Cue::About | Cue::SetIn) => self.subject(tokens, length),
            _ => None,
        };
        cued.or_else(|| self.bare_title(tokens, length)).or(known).or_else(|| self.guess(tokens))
    }

    /// The title after "like". Of one that is as long as another reading, only a well-known one is meant: Alien, not Western.
    fn example(&self, tokens: &[Token], other: Option<&Reading>) -> Option<Reading> {
        let length = other.map_or(0, |other| other.1);
        let is_sure = self.cue == Some(Cue::Like) && self.is_cued || tokens[0].is_capital && tokens[0].word != "i";
        let exact = self.lexicon.titles(self.catalog).exact(self.catalog, tokens);
        let exact =
            exact.filter(|title| title.length > length || title.length == length && is_sure && title.is_well_known);
        let is_joint = |at: usize| {
            let cue = self.phrase(&tokens[at..]).and_then(|(meaning, _)| meaning.cue());
            cue.is_some_and(|cue| !matches!(cue, Cue::Filler | Cue::Thing))
        };
        let most = unbroken(tokens).len().min(TITLE_WORDS);
        let most = (1..most).find(|&at| is_joint(at)).unwrap_or(most);
        // A search is only worth trying on words that end in one with no other meaning.
        let searched = (exact.map_or(length, |title| title.length) + 1..=most)
            .rev()
            .filter(|&end| self.is_cued && tokens[0].word != "a" && self.phrase(&tokens[end - 1..]).is_none())
            .filter(|&end| self.lexicon.people(self.catalog).named(&tokens[end.saturating_sub(2)..], None).is_none())
            .find_map(|end| Titled::searched(self.catalog, &tokens[..end]));
        let title = searched.or(exact).filter(|title| title.is_well_known || self.last_name(tokens).is_none())?;
        Some((Meaning::Like(title.item), title.length))
    }

    /// The creators of the title after "the director of".
    fn makers(&self, tokens: &[Token]) -> Option<Reading> {
        let (Meaning::Like(item), length) = self.example(tokens, None)? else { return None };
        let terms: Vec<Term> = names(&self.catalog.item(item).creator).map(|name| Term::Creator(name.into())).collect();
        Some((if terms.is_empty() { Meaning::Unknown } else { Meaning::Wants(vec![Condition::AnyOf(terms)]) }, length))
    }

    /// A well-known title of several words with no "like" before it, if one of them has no other meaning.
    fn bare_title(&self, tokens: &[Token], other_length: usize) -> Option<Reading> {
        let is_strange = |at: usize| self.phrase(&tokens[at..]).is_none();
        if !(other_length..unbroken(tokens).len().min(SUBJECT_WORDS)).any(is_strange) {
            return None;
        }
        let title = self.lexicon.titles(self.catalog).exact(self.catalog, tokens)?;
        let words = title.length - usize::from(tokens[0].word == "the");
        let is_meant = title.is_well_known && words > 1 && (other_length..title.length).any(is_strange);
        is_meant.then(|| self.series(tokens, title.length).unwrap_or((Meaning::Like(title.item), title.length)))
    }

    /// "Batman films", "shark movie": `length` words before a word for the items.
    fn series(&self, tokens: &[Token], length: usize) -> Option<Reading> {
        let is_before_thing = self.phrase(&tokens[length..])?.0.cue() == Some(Cue::Thing);
        is_before_thing.then(|| self.subject(&tokens[..length], length - 1))?
    }

    /// More than `shortest` words that several titles or summaries have.
    fn subject(&self, tokens: &[Token], shortest: usize) -> Option<Reading> {
        let is_cue = |at: usize| self.phrase(&tokens[at..]).is_some_and(|(meaning, _)| meaning.cue().is_some());
        let most = unbroken(tokens).len().min(SUBJECT_WORDS);
        (shortest + 1..=(0..most).find(|&at| is_cue(at)).unwrap_or(most)).rev().find_map(|length| {
            let words = spaced(&tokens[..length]).replace("0 s", "0s");
            let count = self.catalog.mentions(&words).into_iter().filter(|&is| is).count();
            (count > 1).then(|| wants(Term::Mentions(words), length))
        })
    }

    /// A last name alone. Beside a word that is not understood, it is more likely a part of some other name.
    fn last_name(&self, tokens: &[Token]) -> Option<Reading> {
        let (person, length) = self.lexicon.people(self.catalog).by_last_name(tokens, self.cue)?;
        let is_asked = matches!(self.cue, Some(Cue::By | Cue::With | Cue::Without | Cue::WorkedWith));
        let is_name = if length == 1 && self.catalog.is_everyday(&tokens[0].word) {
            (is_asked && self.is_cued || tokens[0].is_capital) && person.credits >= FAMOUS
        } else {
            is_asked || person.credits >= KNOWN
        };
        (is_name && self.stands_alone(tokens, length)).then(|| self.person((person, length)))
    }

    fn stands_alone(&self, tokens: &[Token], length: usize) -> bool {
        let rest = &unbroken(tokens)[length.min(unbroken(tokens).len())..];
        let is_after_stranger = self.pieces.last().is_some_and(|last| matches!(last.meaning, Meaning::Unknown));
        let is_before_stranger = !rest.is_empty()
            && self.phrase(rest).is_none()
            && self.lexicon.people(self.catalog).named(rest, None).is_none()
            && !self.catalog.is_everyday(&rest[0].word);
        !is_before_stranger && (!is_after_stranger || !tokens[0].is_capital)
    }

    /// What a word that means nothing as it stands may be.
    fn guess(&self, tokens: &[Token]) -> Option<Reading> {
        let (people, word) = (self.lexicon.people(self.catalog), tokens[0].word.as_str());
        let named = people.nearly_named(unbroken(tokens), self.cue).filter(|&(person, length)| {
            person.credits >= KNOWN && (1..length).any(|at| self.phrase(&tokens[at..]).is_none())
        });
        if let Some(reading) = named.map(|found| self.person(found)).or_else(|| self.last_name(tokens)) {
            return Some(reading);
        }
        let is_object = matches!(self.cue, Some(Cue::With | Cue::Without | Cue::No)) && word.ends_with('s');
        let subject = || if is_object { self.subject(&tokens[..1], 0) } else { self.series(tokens, 1) };
        if self.catalog.is_everyday(word) {
            return subject();
        }
        let title = self.lexicon.titles(self.catalog).exact(self.catalog, tokens).filter(|title| title.is_well_known);
        let person = || {
            let person = people.by_first_name(word).or_else(|| people.nearly_by_last_name(word, self.cue));
            let is_plain =
                |person: &&Person| person.credits >= FAMOUS && word.len() > 4 && self.stands_alone(tokens, 1);
            person.filter(is_plain).map(|person| self.person((person, 1)))
        };
        let corrected = || Some((self.lexicon.vocabulary(self.data).corrected(word)?, 1));
        match title {
            Some(title) => subject().or(Some((Meaning::Like(title.item), title.length))),
            None => corrected().or_else(person).or_else(subject),
        }
    }
}

/// The longer reading, or the first of two that are as long.
fn longer(first: Option<Reading>, second: Option<Reading>) -> Option<Reading> {
    let length = |reading: &Option<Reading>| reading.as_ref().map_or(0, |reading| reading.1);
    if length(&second) > length(&first) { second } else { first }
}
