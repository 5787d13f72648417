//! Finding, for each item with few ratings, the rated items that it resembles: nearest neighbours by TF-IDF.
//!
//! ```text
//! x_it = weight(field of t) · ln(items / items with t)      likeness(i, j) = cos(x_i, x_j) · n_j / (n_j + 3)
//! ```

use foldhash::HashMap;

use crate::Dataset;
use crate::catalog::{Catalog, Item, Related, names, plain, series};
use crate::linalg::{Scored, descending};

const RELATED: usize = 8;
/// An item with so many raters needs no others. One with none borrows even if only its genres are known.
const ENOUGH_RATERS: u32 = 20;
/// Related items are among so many of the most rated, which keeps the work linear in the catalogue's size.
const SOURCES: usize = 5000;
const RATERS_PRIOR: f32 = 3.0;
/// A word of more than this share of the items is a function word, in whatever language.
const COMMON_WORD: f32 = 0.1;
/// A new item is expected to be this much as popular as those that it resembles, which were picked for having raters.
const NEWCOMER_POPULARITY: f32 = 0.3;

/// A kind of evidence that two items are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Likeness {
    /// Genres and the year.
    GenresAndEra,
    /// Creators and cast.
    People,
    /// Tags, language and audience.
    Tags,
    /// The series, and the words of the title, summary and description.
    Text,
}

impl Likeness {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::GenresAndEra, Self::People, Self::Tags, Self::Text];
}

/// Calls `visit` with each of `item`'s terms: its kind, its field's name, its text, and its field's weight.
fn terms(item: &Item, mut visit: impl FnMut(Likeness, &'static str, &str, f32)) {
    item.genres.iter().for_each(|genre| visit(Likeness::GenresAndEra, "genre", &genre.to_string(), 2.0));
    // Spans that overlap, so that near years share more of them.
    for (span, name) in item.year.iter().flat_map(|_| [(6, "years"), (14, "decade"), (30, "age")]) {
        visit(Likeness::GenresAndEra, name, &(item.year.unwrap_or(0) / span).to_string(), 1.5);
    }
    let audience = item.audience.map_or("", |audience| audience.as_str());
    for (kind, field, text, weight) in [
        (Likeness::People, "creator", item.creator.as_str(), 1.0),
        (Likeness::People, "cast", &item.cast, 0.5),
        (Likeness::Tags, "tag", &item.tags, 1.2),
        (Likeness::Tags, "language", &item.language, 1.0),
        (Likeness::Tags, "audience", audience, 1.5),
        (Likeness::Text, "series", series(&item.title), 1.0),
    ] {
        names(text).for_each(|name| visit(kind, field, name, weight));
    }
    let text =
        plain(&[&*item.title, if item.description.is_empty() { &item.summary } else { &item.description }].join(" "));
    text.split_whitespace().for_each(|word| visit(Likeness::Text, "word", word, 0.3));
}

/// Each item's `x`, of length one, without the terms that no other item has.
fn vectors(items: &[Item], kinds: &[Likeness]) -> (Vec<Vec<(u32, f32)>>, usize) {
    let (mut ids, mut counts, mut is_word) = (HashMap::<(&str, String), u32>::default(), Vec::<f32>::new(), Vec::new());
    let of_item = |item: &Item| {
        let mut vector = Vec::new();
        terms(item, |kind, field, text, weight| {
            if kinds.contains(&kind) {
                let id = *ids.entry((field, text.into())).or_insert_with(|| {
                    counts.push(0.0);
                    is_word.push(field == "word");
                    counts.len() as u32 - 1
                });
                vector.push((id, weight));
            }
        });
        vector.sort_by_key(|&(id, _)| id);
        vector.dedup_by_key(|&mut (id, _)| id);
        vector.iter().for_each(|&(id, _)| counts[id as usize] += 1.0);
        vector
    };
    let mut vectors: Vec<Vec<(u32, f32)>> = items.iter().map(of_item).collect();
    let total = items.len() as f32;
    for vector in &mut vectors {
        vector.retain_mut(|(id, weight)| {
            let count = counts[*id as usize];
            *weight *= ((total + 1.0) / count).ln();
            count > 1.0 && !(is_word[*id as usize] && count > (COMMON_WORD * total).max(10.0))
        });
        let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        vector.iter_mut().for_each(|(_, weight)| *weight /= length);
    }
    (vectors, counts.len())
}

/// `data` with related items for those that need them and have none, going by these `kinds` of evidence. An unrated one
/// that is newer than the rated ones, or has no year, is also given an expected popularity if it lacks one.
pub fn relate(mut data: Dataset, kinds: &[Likeness]) -> Dataset {
    let (items, raters) = (data.catalog.items(), data.matrix.raters());
    let is_described = |item: &Item| {
        [&item.creator, &item.cast, &item.tags, &item.summary, &item.description].iter().any(|field| !field.is_empty())
    };
    let is_needy = |&at: &usize| raters[at] == 0 || raters[at] < ENOUGH_RATERS && is_described(&items[at]);
    let needy: Vec<usize> = (0..items.len()).filter(is_needy).collect();
    if needy.is_empty() {
        return data;
    }
    let sources = raters.partition_point(|&count| count > 0).min(SOURCES);
    let (vectors, term_count) = vectors(items, kinds);
    let mut postings = vec![Vec::new(); term_count];
    for (source, vector) in vectors[..sources].iter().enumerate() {
        let reliability = raters[source] as f32 / (raters[source] as f32 + RATERS_PRIOR);
        vector.iter().for_each(|&(id, weight)| postings[id as usize].push((source, weight * reliability)));
    }
    let nearest = |at: usize| -> Vec<Related> {
        let mut likeness = vec![0.0; sources];
        for &(id, weight) in &vectors[at] {
            postings[id as usize].iter().for_each(|&(source, theirs)| likeness[source] += weight * theirs);
        }
        let found: Vec<Scored> =
            descending(likeness).filter(|other| other.place() as usize != at).take(RELATED).collect();
        // Few different weights, since they cost bytes and are rough anyway.
        let related = |other: &Scored| Related {
            item: other.place(),
            weight: (8.0 * (other.score() / found[0].score()).powi(2)).ceil() as u8,
        };
        found.iter().map(related).collect()
    };
    let found = crate::classic::parts::map(needy.len(), 64, |at| {
        let own = &items[needy[at]].related;
        if own.iter().any(|other| raters[other.item as usize] > 0) { own.clone() } else { nearest(needy[at]) }
    });
    let last_rated_year = items[..sources].iter().filter_map(|item| item.year).max();

    let by_id = data.catalog.by_id().to_vec();
    let (mut items, genres) = data.catalog.into_parts();
    for (at, related) in needy.into_iter().zip(found).filter(|(_, related)| !related.is_empty()) {
        let item = &mut items[at];
        // An old item that nobody rated is unpopular, where a new one has only had no chance.
        if raters[at] == 0 && item.year.is_none_or(|year| Some(year) >= last_rated_year) {
            let logarithms = related.iter().map(|other| (1.0 + raters[other.item as usize] as f32).ln());
            let typical = (logarithms.sum::<f32>() / related.len() as f32).exp();
            item.expected_popularity.get_or_insert((NEWCOMER_POPULARITY * typical).ceil());
        }
        item.related = related;
    }
    data.catalog = Catalog::indexed(items, genres, by_id, raters);
    data
}
