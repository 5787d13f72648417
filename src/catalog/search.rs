//! Search as people type: unfinished, misspelt, and in any order.

use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::words::{is_article, numeral, plain, without_article};
use super::{Catalog, Item};

// A hit's cost is the logarithm of its place in the catalogue plus these, so a cost of 1 is worth being e times as
// well known. The cheapest hit comes first.
const UNFINISHED: f32 = 0.7;
const TYPO: f32 = 6.5;
const MISSING_ARTICLE: f32 = 1.5;
const NOT_AT_START: f32 = 1.5;
/// For a title that is typed whole. One word may still be the start of a better known title.
const WHOLE_WORD: f32 = -4.5;
const WHOLE_PHRASE: f32 = -8.0;
/// Keeps the very best known items from outweighing everything else.
const PLACE_OFFSET: f32 = 20.0;
const NO_MATCH: f32 = f32::INFINITY;
/// How much of a query is looked at.
const MAX_QUERY_CHARS: usize = 200;
const MAX_QUERY_WORDS: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Index {
    vocabulary: Vec<Word>,
    names: Vec<Name>,
    /// Every name's words, as places in the vocabulary.
    words: Vec<u32>,
    /// Every name without its article and its spaces, so that "spiderman" finds "Spider-Man".
    squeezed: String,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// A bit for each letter, which rules out most misspellings at a glance.
    letters: u32,
    numeral: Option<u8>,
}

/// One title or alias. Its words include the item's year and creator.
#[derive(Clone, Debug)]
struct Name {
    item: u32,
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
    fn of(items: &[Item]) -> Self {
        let mut index = Self { vocabulary: Vec::new(), names: Vec::new(), words: Vec::new(), squeezed: String::new() };
        let mut places = HashMap::new();
        (0..).zip(items).for_each(|(at, item)| index.add(at, item, &mut places));
        index
    }

    /// `places` has each word's place in the vocabulary. Never inlined, so that a wasm engine can optimise it midway.
    #[inline(never)]
    fn add(&mut self, at: u32, item: &Item, places: &mut HashMap<String, u32>) {
        let (creator, year) = (plain(&item.creator), item.year.map(|year| year.to_string()));
        for name in std::iter::once(item.name()).chain(item.aliases.iter().map(String::as_str)) {
            let (name, first_word, first_byte) = (plain(name), self.words.len(), self.squeezed.len());
            for word in name.split_ascii_whitespace().chain(creator.split_ascii_whitespace()).chain(year.as_deref()) {
                let place = places.get(word).copied().unwrap_or_else(|| {
                    places.insert(word.into(), self.vocabulary.len() as u32);
                    self.vocabulary.push(Word::new(word));
                    self.vocabulary.len() as u32 - 1
                });
                self.words.push(place);
            }
            self.squeezed.extend(without_article(&name).split_ascii_whitespace());
            let (words, squeezed) = (first_word..self.words.len(), first_byte..self.squeezed.len());
            self.names.push(Name { item: at, words, squeezed });
        }
    }

    /// Each name that `query` may mean, as its item and its cost.
    fn hits<'a>(&'a self, query: &'a str) -> impl Iterator<Item = (u32, f32)> + 'a {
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
        self.names.iter().filter_map(move |name| {
            let (words, own) = (&self.words[name.words.clone()], &self.squeezed[name.squeezed.clone()]);
            let mut cost = 0.0;
            for (if_missing, costs) in &costs {
                cost += words.iter().fold(*if_missing, |least, &word| least.min(costs[word as usize]));
                if cost == NO_MATCH {
                    break;
                }
            }
            let cost = match own.strip_prefix(squeezed.as_str()) {
                Some("") => whole + cost.min(MISSING_ARTICLE),
                Some(_) => cost.min(NOT_AT_START + UNFINISHED),
                None => cost + NOT_AT_START,
            };
            (cost < NO_MATCH).then_some((name.item, cost))
        })
    }
}

impl Catalog {
    /// The `count` items that `text` most likely means, best first. It looks at titles, alternate titles, creators,
    /// years, IMDb ids and the ids of untitled items, and forgives typos, accents, articles and unfinished words.
    /// Among equally good matches the lower index, which is the better known item, comes first.
    pub fn search(&self, text: &str, count: usize) -> Vec<u32> {
        let text = text.char_indices().nth(MAX_QUERY_CHARS).map_or(text, |(end, _)| &text[..end]).trim();
        let query = plain(text);
        let by_imdb = text.split('/').find_map(|part| self.find_imdb(part.parse().ok()?));
        if by_imdb.is_some() || query.is_empty() {
            // A title may be all punctuation.
            let by_name = || (0..).zip(self.items()).find(|(_, item)| item.name() == text).map(|(at, _)| at);
            return by_imdb.or_else(by_name).into_iter().take(count).collect();
        }
        let mut hits: Vec<(i32, u32)> = Vec::new();
        for (item, cost) in self.search_index.get_or_init(|| Index::of(self.items())).hits(&query) {
            let merit = -((cost + (item as f32 + PLACE_OFFSET).ln()) * 1e6) as i32;
            match hits.last_mut() {
                Some(last) if last.1 == !item => last.0 = last.0.max(merit),
                _ => hits.push((merit, !item)),
            }
        }
        let mut hits = BinaryHeap::from(hits);
        std::iter::from_fn(|| hits.pop()).take(count).map(|(_, item)| !item).collect()
    }
}
