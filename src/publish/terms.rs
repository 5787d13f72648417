//! What a catalogue says of each item, as a sparse TF-IDF vector of length one.
//!
//! ```text
//! x_it ∝ weight(field of t) · ln(items / items with t)
//! ```

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::catalog::{Item, names, plain, series};
use crate::order::running_sums;

/// The field of a text's words, and of each pair of them, which is what tells names and phrases.
const WORDS: &str = "words";
/// Only the start of a long text counts, which bounds the memory.
const MOST_WORDS: usize = 150;
/// A word of more than this share of the items is a function word, in whatever language.
const COMMON_WORD: f32 = 0.1;

/// Terms by number, rising, each with its weight.
pub(super) type Vector = Vec<(u32, f32)>;

pub(super) struct Terms {
    /// For each item, without the terms that no other item has.
    pub vectors: Vec<Vector>,
    pub count: usize,
}

impl Terms {
    pub fn of(items: &[Item]) -> Self {
        // Terms are known by their hashes, since most are in one text only and are not worth keeping.
        let (mut numbers, mut counts, mut is_word) = (HashMap::<u64, u32>::default(), Vec::<f32>::new(), Vec::new());
        let of_item = |item: &Item| {
            let mut vector = Vec::new();
            visit_terms(item, |field, text, weight| {
                let term = *numbers.entry(FixedState::default().hash_one((field, text))).or_insert_with(|| {
                    counts.push(0.0);
                    is_word.push(field == WORDS);
                    counts.len() as u32 - 1
                });
                vector.push((term, weight));
            });
            vector.sort_by_key(|&(term, _)| term);
            vector.dedup_by_key(|&mut (term, _)| term);
            vector.iter().for_each(|&(term, _)| counts[term as usize] += 1.0);
            vector
        };
        let mut vectors: Vec<Vector> = items.iter().map(of_item).collect();
        let (total, most_of_word) = (items.len() as f32, (COMMON_WORD * items.len() as f32).max(10.0));
        let is_telling = |(&count, is_word): (&f32, bool)| u32::from(count > 1.0 && !(is_word && count > most_of_word));
        let places = running_sums(&counts.iter().zip(is_word).map(is_telling).collect::<Vec<_>>());
        for vector in &mut vectors {
            vector.retain_mut(|(term, weight)| {
                let at = *term as usize;
                (*term, *weight) = (places[at], *weight * ((total + 1.0) / counts[at]).ln());
                places[at + 1] > places[at]
            });
            let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            vector.iter_mut().for_each(|(_, weight)| *weight /= length);
        }
        Self { vectors, count: places[counts.len()] as usize }
    }
}

/// Calls `visit` with each of `item`'s terms: its field's name, its parts, and its field's weight.
fn visit_terms(item: &Item, mut visit: impl FnMut(&str, &[&str], f32)) {
    item.genres.iter().for_each(|genre| visit("genre", &[&genre.to_string()], 1.4));
    if let Some(year) = item.year {
        // Spans that overlap, so that near years share more of them.
        for (span, name) in [(6, "years"), (14, "decade"), (30, "age")] {
            visit(name, &[&(year / span).to_string()], 1.5);
        }
    }
    for (field, text, weight) in [
        ("creator", item.creator.as_str(), 1.0),
        ("cast", &item.cast, 0.5),
        ("tag", &item.tags, 1.2),
        ("language", &item.language, 1.0),
        ("audience", item.audience.map_or("", |audience| audience.as_str()), 1.5),
        ("series", series(&item.title), 1.0),
    ] {
        names(text).for_each(|name| visit(field, &[name], weight));
    }
    let text =
        plain(&[&*item.title, if item.description.is_empty() { &item.summary } else { &item.description }].join(" "));
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    words.windows(1).chain(words.windows(2)).for_each(|term| visit(WORDS, term, 0.4));
}
