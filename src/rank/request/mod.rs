//! Requests in words, such as "a funny heist under two hours", read with no language model.
//!
//! `tokens` cuts the text up. `reader` gives each run of tokens a meaning, from `vocabulary`, `amounts`, `people` and
//! `titles`. `grammar` joins those into conditions. `docs/asking.md` describes the table of synonyms, `words.tsv`.

mod amounts;
mod grammar;
mod people;
mod reader;
mod titles;
mod tokens;
mod vocabulary;

use std::ops::Range;
use std::sync::OnceLock;

use serde::Serialize;

use self::people::People;
use self::titles::Titles;
use self::tokens::Token;
use self::vocabulary::Vocabulary;
use super::conditions::{Condition, Term};
use super::steering::Sort;
use crate::Dataset;
use crate::catalog::Catalog;

/// The tokens after so many are not read, and count as not understood.
const MAX_TOKENS: usize = 60;

/// The options that a request means.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Wish {
    /// What the items must be, in the order in which it was asked.
    pub conditions: Vec<Condition>,
    /// The ids of the items that they should be like.
    pub like: Vec<String>,
    /// Left out unless an order was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sort: Option<Sort>,
    /// Left out unless hidden gems or popular items were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discovery: Option<f64>,
}

/// What was made of a request in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Understanding {
    /// What it asks for.
    pub options: Wish,
    /// Each run of words that was not understood, as it was typed.
    pub unknown: Vec<String>,
    /// Whether it reads more like a request than like a title or a name to search for.
    pub is_request: bool,
}

/// A word that says how to take others.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Filler,
    /// A word for the items, such as "films".
    Thing,
    Comma,
    And,
    Or,
    But,
    Not,
    No,
    Without,
    /// A refusal after its object: "gore-free".
    Free,
    /// What follows does not matter: "I don't mind".
    Whatever,
    /// What went before does not: "is fine".
    Fine,
    By,
    With,
    WorkedWith,
    About,
    SetIn,
    /// A title follows: "similar to".
    Like,
    /// A title follows, whose creators are meant.
    MakerOf,
    /// A title or a kind follows: "I love".
    Likes,
}

impl Cue {
    /// The cue with this name in `words.tsv`.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "@filler" => Self::Filler,
            "@thing" => Self::Thing,
            "@and" => Self::And,
            "@or" => Self::Or,
            "@but" => Self::But,
            "@not" => Self::Not,
            "@no" => Self::No,
            "@without" => Self::Without,
            "@free" => Self::Free,
            "@whatever" => Self::Whatever,
            "@fine" => Self::Fine,
            "@by" => Self::By,
            "@with" => Self::With,
            "@worked with" => Self::WorkedWith,
            "@about" => Self::About,
            "@set in" => Self::SetIn,
            "@like" => Self::Like,
            "@maker of" => Self::MakerOf,
            "@likes" => Self::Likes,
            _ => return None,
        })
    }
}

enum Meaning {
    /// At least one condition, each with at least one term.
    Wants(Vec<Condition>),
    Like(u32),
    ByPrediction,
    Discovery(f64),
    Cue(Cue),
    Unknown,
}

impl Meaning {
    fn cue(&self) -> Option<Cue> {
        if let Self::Cue(cue) = self { Some(*cue) } else { None }
    }

    fn first_term(&self) -> Option<&Term> {
        if let Self::Wants(conditions) = self { Some(&conditions[0].terms()[0]) } else { None }
    }
}

struct Piece {
    meaning: Meaning,
    tokens: Range<usize>,
}

/// The indexes that requests to one data set are read with. Each is made when it is first needed.
#[derive(Default)]
pub struct Lexicon {
    vocabulary: OnceLock<Vocabulary>,
    people: OnceLock<People>,
    titles: OnceLock<Titles>,
}

impl Lexicon {
    fn vocabulary(&self, data: &Dataset) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::of(data))
    }

    fn people(&self, catalog: &Catalog) -> &People {
        self.people.get_or_init(|| People::of(catalog))
    }

    fn titles(&self, catalog: &Catalog) -> &Titles {
        self.titles.get_or_init(|| Titles::of(catalog))
    }

    pub fn understand(&self, data: &Dataset, text: &str) -> Understanding {
        let all = tokens::tokens(text);
        let tokens = &all[..all.len().min(MAX_TOKENS)];
        let pieces = reader::pieces(self, data, tokens);
        let is_name = self.is_name(data.catalog(), tokens, &pieces);
        let (options, mut runs) = grammar::join(pieces, data.catalog());
        runs.extend((tokens.len() < all.len()).then_some(tokens.len()..all.len()));
        runs.dedup_by(|next, last| {
            let is_joined = next.start <= last.end && !all[next.start].follows_break;
            if is_joined {
                *last = last.start.min(next.start)..last.end.max(next.end);
            }
            is_joined
        });
        let typed = |run: &Range<usize>| text[all[run.start].typed.start..all[run.end - 1].typed.end].into();
        let is_request =
            options != Wish::default() && !is_name && (runs.is_empty() || data.catalog().hits(text).next().is_none());
        Understanding { options, unknown: runs.iter().map(typed).collect(), is_request }
    }

    /// Whether the tokens are just one person, or one title that is well known or means nothing else.
    fn is_name(&self, catalog: &Catalog, tokens: &[Token], pieces: &[Piece]) -> bool {
        let is_one = |piece: &Piece| {
            matches!(piece.meaning, Meaning::Like(_)) || matches!(piece.meaning.first_term(), Some(Term::Person(_)))
        };
        let title = || self.titles(catalog).exact(catalog, tokens).filter(|title| title.length == tokens.len());
        matches!(pieces, [only] if is_one(only)) || title().is_some_and(|title| title.is_well_known || pieces.len() > 1)
    }
}
