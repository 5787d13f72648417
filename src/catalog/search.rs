//! Search as people type: unfinished, misspelt, and in any order.

use std::collections::BinaryHeap;
use std::ops::Range;

use foldhash::HashMap;

use super::articles::{is_article, without_article};
use super::words::{numeral, plain};
use super::{Catalog, Item, names};
use crate::order::order_by;

// A hit's cost is the logarithm of its item's rank by popularity plus these, so a cost of 1 is worth being e times as
// well known. The cheapest hit comes first.
const UNFINISHED: f32 = 0.7;
const TYPO: f32 = 6.5;
const MISSING_ARTICLE: f32 = 1.5;
const NOT_AT_START: f32 = 1.5;
/// For a title that is typed whole. One word may still be the start of a better known title.
const WHOLE_WORD: f32 = -4.5;
const WHOLE_PHRASE: f32 = -8.0;
/// For a match that is not by a title.
const BY_CREATOR: f32 = 1.0;
const BY_CAST: f32 = 2.0;
const BY_TAG: f32 = 4.0;
/// Keeps the very best known items from outweighing everything else.
const PLACE_OFFSET: f32 = 20.0;
const NO_MATCH: f32 = f32::INFINITY;
/// How much of a query is looked at.
const MAX_QUERY_CHARS: usize = 200;
const MAX_QUERY_WORDS: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    vocabulary: Vec<Word>,
    names: Vec<Name>,
    /// Every name's words, as places in the vocabulary.
    words: Vec<u32>,
    /// Every name without its article and its spaces, so that "spiderman" finds "Spider-Man".
    squeezed: String,
    /// Each item's rank by popularity, from 0.
    ranks: Vec<u32>,
    /// The names of people, tags and languages: each one's place among the names, an item that has it, and the cost.
    credits: Vec<(u32, u32, f32)>,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// A bit for each letter, which rules out most misspellings at a glance.
    letters: u32,
    numeral: Option<u8>,
}

/// A title or an alias, whose words include the item's year and creators; or a person, a tag or a language.
#[derive(Clone, Debug)]
struct Name {
    /// `None` for those that are no title.
    item: Option<u32>,
    words: Range<usize>,
    squeezed: Range<usize>,
}

impl Word {
    fn new(text: &str) -> Self {
        let letters = text.bytes().fold(0, |letters, byte| letters | 1 << (byte % 32));
        Self { text: text.into(), letters, numeral: numeral(text) }
    }

    /// The cost of taking this typed word for `word`.
    fn cost(&self, word: &Self) -> f32 {
        if self.numeral.is_some() && self.numeral == word.numeral {
            return 0.0;
        }
        let (typed, strangers) = (self.text.as_str(), (self.letters & !word.letters).count_ones() as usize);
        if strangers == 0 && word.text.starts_with(typed) {
            return if word.text.len() == typed.len() { 0.0 } else { UNFINISHED };
        }
        // Chinese and Japanese titles have no spaces between their words.
        if typed.starts_with(|mark| mark >= '\u{2E80}') && word.text.contains(typed) {
            return UNFINISHED;
        }
        let allowed = (typed.len() / 4).min(2);
        if allowed == 0 || strangers > allowed || word.text.len() + allowed < typed.len() {
            return NO_MATCH;
        }
        if typed.bytes().all(|byte| byte.is_ascii_digit()) {
            return NO_MATCH;
        }
        let edits = |length: usize| {
            let start = word.text.get(..length).filter(|_| length <= typed.len() + allowed);
            start.map(|start| strsim::osa_distance(typed, start)).filter(|&edits| edits <= allowed)
        };
        // A misspelt start of a word is only worth trying if the first letter is right.
        let starts_alike = typed.len() > 4 && typed.as_bytes()[0] == word.text.as_bytes()[0];
        let is_near = (word.letters & !self.letters).count_ones() as usize <= allowed;
        match is_near.then(|| edits(word.text.len())).flatten() {
            Some(edits) => TYPO + (edits - 1) as f32 * 2.0,
            None if starts_alike && [0, 1].iter().any(|more| edits(typed.len() + more) == Some(1)) => TYPO + 2.0,
            None => NO_MATCH,
        }
    }
}

impl Index {
    fn of(items: &[Item], popularity: &[f32]) -> Self {
        let mut index = Self { ranks: (0..items.len() as u32).collect(), ..Self::default() };
        let order = order_by(popularity.iter().map(|raters| !raters.to_bits()));
        (0..).zip(order).for_each(|(rank, item)| index.ranks[item as usize] = rank);
        let (mut words, mut credited) = (HashMap::default(), HashMap::default());
        (0..).zip(items).for_each(|(at, item)| index.add_item(at, item, &mut words, &mut credited));
        index
    }

    /// `words` has each word's place in the vocabulary, and `credited` each credit's among the names. Never inlined, so
    /// that a wasm engine can optimise it midway.
    #[inline(never)]
    fn add_item<'a>(
        &mut self,
        at: u32,
        item: &'a Item,
        words: &mut HashMap<String, u32>,
        credited: &mut HashMap<&'a str, u32>,
    ) {
        let context = plain(&item.creator) + " " + &item.year.map(|year| year.to_string()).unwrap_or_default();
        for title in std::iter::once(item.name()).chain(item.aliases.iter().map(String::as_str)) {
            self.add_name(Some(at), title, &context, words);
        }
        for (field, cost) in
            [(&item.creator, BY_CREATOR), (&item.cast, BY_CAST), (&item.tags, BY_TAG), (&item.language, BY_TAG)]
        {
            for name in names(field) {
                let place = *credited.entry(name).or_insert_with(|| self.add_name(None, name, "", words));
                self.credits.push((place, at, cost));
            }
        }
    }

    fn add_name(&mut self, item: Option<u32>, name: &str, context: &str, places: &mut HashMap<String, u32>) -> u32 {
        let (name, first_word, first_byte) = (plain(name), self.words.len(), self.squeezed.len());
        for word in name.split_ascii_whitespace().chain(context.split_ascii_whitespace()) {
            let place = places.get(word).copied().unwrap_or_else(|| {
                places.insert(word.into(), self.vocabulary.len() as u32);
                self.vocabulary.push(Word::new(word));
                self.vocabulary.len() as u32 - 1
            });
            self.words.push(place);
        }
        self.squeezed.extend(without_article(&name).split_ascii_whitespace());
        self.names.push(Name { item, words: first_word..self.words.len(), squeezed: first_byte..self.squeezed.len() });
        self.names.len() as u32 - 1
    }

    /// The cost of taking `query` for each item.
    fn item_costs(&self, query: &str) -> Vec<f32> {
        let (by_name, mut costs) = (self.name_costs(query), vec![NO_MATCH; self.ranks.len()]);
        let titles = self.names.iter().zip(&by_name).filter_map(|(name, &cost)| Some((name.item?, cost)));
        let credits = self.credits.iter().map(|&(name, item, cost)| (item, cost + by_name[name as usize]));
        titles.chain(credits).for_each(|(item, cost)| costs[item as usize] = costs[item as usize].min(cost));
        costs
    }

    fn name_costs(&self, query: &str) -> Vec<f32> {
        let typed: Vec<&str> = query.split(' ').take(MAX_QUERY_WORDS).collect();
        let has_substance = !typed.iter().all(|word| is_article(word));
        let costs = |&word: &&str| {
            let if_missing = if has_substance && is_article(word) { MISSING_ARTICLE } else { NO_MATCH };
            let word = Word::new(word);
            (if_missing, self.vocabulary.iter().map(|known| word.cost(known)).collect::<Vec<f32>>())
        };
        let costs: Vec<_> = typed.iter().map(costs).collect();
        let squeezed: String = without_article(query).split(' ').collect();
        let whole = if typed.len() > 1 { WHOLE_PHRASE } else { WHOLE_WORD };
        let cost = |name: &Name| {
            let (words, own) = (&self.words[name.words.clone()], &self.squeezed[name.squeezed.clone()]);
            let mut cost = 0.0;
            for (if_missing, costs) in &costs {
                cost += words.iter().fold(*if_missing, |least, &word| least.min(costs[word as usize]));
                if cost == NO_MATCH {
                    break;
                }
            }
            match own.strip_prefix(squeezed.as_str()) {
                Some("") => whole + cost.min(MISSING_ARTICLE),
                // People are known by their last names more than by their first.
                _ if name.item.is_none() => cost + if own.ends_with(squeezed.as_str()) { 0.0 } else { NOT_AT_START },
                Some(_) => cost.min(NOT_AT_START + UNFINISHED),
                None => cost + NOT_AT_START,
            }
        };
        self.names.iter().map(cost).collect()
    }
}

impl Catalog {
    /// The `count` items that `text` most likely means, best first. It looks at titles, alternate titles, people,
    /// tags, languages, years, IMDb ids and the ids of untitled items, and forgives typos, accents, articles and unfinished
    /// words. Among equally good matches the better known item comes first. Where nothing matches, it looks in summaries.
    pub fn search(&self, text: &str, count: usize) -> Vec<u32> {
        let text = text.char_indices().nth(MAX_QUERY_CHARS).map_or(text, |(end, _)| &text[..end]).trim();
        let query = plain(text);
        let by_imdb = text.split('/').find_map(|part| self.find_imdb(part.parse().ok()?));
        if by_imdb.is_some() || query.is_empty() {
            // A title may be all punctuation.
            let by_name = || (0..).zip(self.items()).find(|(_, item)| item.name() == text).map(|(at, _)| at);
            return by_imdb.or_else(by_name).into_iter().take(count).collect();
        }
        let index = self.search_index.get_or_init(|| Index::of(self.items(), &self.popularity));
        let mut costs = index.item_costs(&query);
        if costs.iter().all(|&cost| cost == NO_MATCH) {
            let words: Vec<String> = query.split(' ').map(|word| format!(" {word} ")).collect();
            let spaced = |item: &Item| {
                if item.summary.is_empty() { String::new() } else { format!(" {} ", plain(&item.summary)) }
            };
            let summaries = self.plain_summaries.get_or_init(|| self.items().iter().map(spaced).collect());
            let cost = |summary: &String| if words.iter().all(|word| summary.contains(word)) { 0.0 } else { NO_MATCH };
            costs = summaries.iter().map(cost).collect();
        }
        let merit =
            |item: u32, cost: f32| -((cost + (index.ranks[item as usize] as f32 + PLACE_OFFSET).ln()) * 1e6) as i32;
        let hits = (0..).zip(costs).filter(|&(_, cost)| cost < NO_MATCH);
        let mut hits: BinaryHeap<(i32, u32)> = hits.map(|(item, cost)| (merit(item, cost), !item)).collect();
        std::iter::from_fn(|| hits.pop()).take(count).map(|(_, item)| !item).collect()
    }
}
