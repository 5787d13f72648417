//! Search as people type: unfinished, misspelt, and in any order.

use std::ops::Range;

use foldhash::HashMap;

use super::articles::{is_article, without_article};
use super::series::{series, series_title, unwritten_numbers};
use super::words::{plain, sense};
use super::{Catalog, Hit, Item, SearchField, names};
use crate::linalg::highest;
use crate::order::order_by;

// A hit's cost is the logarithm of its item's rank by popularity plus these, so a cost of 1 is worth being e times as
// well known. The cheapest hit comes first.
const UNFINISHED: f32 = 0.7;
const TYPO: f32 = 6.5;
const MISSING_ARTICLE: f32 = 1.5;
const NOT_AT_START: f32 = 1.5;
/// For a year that is one off, and for one that is further off after a whole title.
const NEAR_YEAR: f32 = 3.0;
const WRONG_YEAR: f32 = 9.0;
/// For a whole title with one more word before or after it, such as its hero's name.
const STRAY_WORD: f32 = 4.0;
/// For a title that is typed whole. One word may still be the start of a better known title.
const WHOLE_WORD: f32 = -4.5;
const WHOLE_PHRASE: f32 = -8.0;
/// Keeps the very best known items from outweighing everything else.
const PLACE_OFFSET: f32 = 20.0;
const NO_MATCH: f32 = f32::INFINITY;
/// How much of a query is looked at.
const MAX_QUERY_CHARS: usize = 200;
const MAX_QUERY_WORDS: usize = 12;

fn field_cost(field: SearchField) -> f32 {
    match field {
        SearchField::Title | SearchField::OtherTitle | SearchField::Summary => 0.0,
        SearchField::Creator => 1.0,
        SearchField::Cast => 2.0,
        SearchField::Tag | SearchField::Language => 4.0,
    }
}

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
    /// A name's place, and where an item has that name; in order of item.
    uses: Vec<(u32, Hit)>,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// A bit for each letter, which rules out most misspellings at a glance.
    letters: u32,
    sense: Option<u16>,
}

/// A title or an alias, whose words include the item's year and creators; or a person, a tag or a language.
#[derive(Clone, Debug)]
struct Name {
    is_title: bool,
    year: Option<i16>,
    words: Range<usize>,
    squeezed: Range<usize>,
}

impl Word {
    fn new(text: &str) -> Self {
        let letters = text.bytes().fold(0, |letters, byte| letters | 1 << (byte % 32));
        Self { text: text.into(), letters, sense: sense(text) }
    }

    /// The cost of taking this typed word for `word`.
    fn cost(&self, word: &Self) -> f32 {
        if self.sense.is_some() && self.sense == word.sense {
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
        for ((at, item), number) in (0..).zip(items).zip(unwritten_numbers(items, popularity)) {
            index.add_item(at, item, &mut words, &mut credited);
            if number > 0 {
                let name = format!("{} {number}", series(series_title(item)));
                let place = index.add_name(Some(item), &name, &plain(&item.title), &mut words);
                index.uses.push((place, Hit::first(at, SearchField::Title)));
            }
        }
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
        let title = self.add_name(Some(item), item.name(), &context, words);
        self.uses.push((title, Hit::first(at, SearchField::Title)));
        for (nth, alias) in (0..=u16::MAX).zip(&item.aliases) {
            let place = self.add_name(Some(item), alias, &context, words);
            self.uses.push((place, Hit { item: at, field: SearchField::OtherTitle, nth }));
        }
        for (field, text) in [
            (SearchField::Creator, &item.creator),
            (SearchField::Cast, &item.cast),
            (SearchField::Tag, &item.tags),
            (SearchField::Language, &item.language),
        ] {
            for (nth, name) in (0..=u16::MAX).zip(names(text)) {
                let place = *credited.entry(name).or_insert_with(|| self.add_name(None, name, "", words));
                self.uses.push((place, Hit { item: at, field, nth }));
            }
        }
    }

    /// `titled` is the item that it is a title of, if it is one.
    fn add_name(&mut self, titled: Option<&Item>, name: &str, context: &str, places: &mut HashMap<String, u32>) -> u32 {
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
        self.names.push(Name {
            is_title: titled.is_some(),
            year: titled.and_then(|item| item.year),
            words: first_word..self.words.len(),
            squeezed: first_byte..self.squeezed.len(),
        });
        self.names.len() as u32 - 1
    }

    /// For each item that `query` may mean, the cheapest way to take it so, with its cost.
    fn matches(&self, query: &str) -> Vec<(f32, Hit)> {
        let (by_name, mut matches) = (self.name_costs(query), Vec::<(f32, Hit)>::new());
        for &(name, hit) in self.uses.iter().filter(|&&(name, _)| by_name[name as usize] < NO_MATCH) {
            let cost = by_name[name as usize] + field_cost(hit.field);
            match matches.last_mut().filter(|(_, last)| last.item == hit.item) {
                Some(last) if cost < last.0 => *last = (cost, hit),
                Some(_) => {}
                None => matches.push((cost, hit)),
            }
        }
        matches
    }

    fn name_costs(&self, query: &str) -> Vec<f32> {
        let typed: Vec<&str> = query.split(' ').take(MAX_QUERY_WORDS).collect();
        let has_substance = !typed.iter().all(|word| is_article(word));
        let costs = |&word: &&str| {
            let if_missing = if has_substance && is_article(word) { MISSING_ARTICLE } else { NO_MATCH };
            let near_years = year(word).filter(|_| typed.len() > 1).map(|year| [year - 1, year + 1]);
            let word = Word::new(word);
            let cost = |known: &Word| match near_years {
                Some(near) if year(&known.text).is_some_and(|year| near.contains(&year)) => NEAR_YEAR,
                _ => word.cost(known),
            };
            (if_missing, self.vocabulary.iter().map(cost).collect::<Vec<f32>>())
        };
        let costs: Vec<_> = typed.iter().map(costs).collect();
        let squeeze = |words: &str| without_article(words).split(' ').collect::<String>();
        let squeezed = squeeze(query);
        let (but_last, last) = query.rsplit_once(' ').unwrap_or_default();
        let (dated, but_last) = (year(last), squeeze(but_last));
        let but_first = squeeze(without_article(query).split_once(' ').unwrap_or_default().1);
        let may_stray = typed.iter().filter(|word| !is_article(word)).count() > 2;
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
                _ if !name.is_title => cost + if own.ends_with(squeezed.as_str()) { 0.0 } else { NOT_AT_START },
                Some(_) => cost.min(NOT_AT_START + UNFINISHED),
                None if dated.is_some() && own == but_last => match dated.zip(name.year).map(|(a, b)| a.abs_diff(b)) {
                    Some(0) => WHOLE_WORD + cost.min(MISSING_ARTICLE),
                    Some(1) => WHOLE_WORD + NEAR_YEAR,
                    _ => WRONG_YEAR,
                },
                None if may_stray && (own == but_last || own == but_first) => cost.min(STRAY_WORD),
                None => cost + NOT_AT_START,
            }
        };
        self.names.iter().map(cost).collect()
    }
}

fn year(word: &str) -> Option<i16> {
    if word.len() == 4 { word.parse().ok().filter(|year| (1870..2100).contains(year)) } else { None }
}

impl Catalog {
    /// The `count` items that `text` most likely means, best first. It looks at titles, alternate titles, people,
    /// tags, languages, years, IMDb ids and the ids of untitled items, and forgives typos, accents, articles and unfinished
    /// words. Among equally good matches the better known item comes first. Where nothing matches, it looks in summaries.
    pub fn search(&self, text: &str, count: usize) -> Vec<u32> {
        self.hits(text).take(count).map(|hit| hit.item).collect()
    }

    /// Every match of a [`search`](Self::search), best first.
    pub(crate) fn hits(&self, text: &str) -> impl Iterator<Item = Hit> + use<> {
        let matches = self.matches(text.char_indices().nth(MAX_QUERY_CHARS).map_or(text, |(end, _)| &text[..end]));
        // No cost is lower than that of a whole phrase, so every merit is above zero.
        let merits = matches.iter().map(|(cost, _)| (1.0 + cost - WHOLE_PHRASE).recip()).collect();
        highest(merits).map(move |at| matches[at as usize].1)
    }

    /// In order of item, each with its whole cost.
    fn matches(&self, text: &str) -> Vec<(f32, Hit)> {
        let (text, query) = (text.trim(), plain(text));
        let by_imdb = text.split('/').find_map(|part| self.find_imdb(part.parse().ok()?));
        if by_imdb.is_some() || query.is_empty() {
            // A title may be all punctuation.
            let by_name = || (0..).zip(self.items()).find(|(_, item)| item.name() == text).map(|(at, _)| at);
            return Vec::from_iter(by_imdb.or_else(by_name).map(|item| (0.0, Hit::first(item, SearchField::Title))));
        }
        let index = self.search_index.get_or_init(|| Index::of(self.items(), &self.popularity));
        let mut matches = index.matches(&query);
        if matches.is_empty() {
            let words: Vec<String> = query.split(' ').map(|word| format!(" {word} ")).collect();
            let fits = |&(at, text): &(u32, &String)| {
                !self.item(at).summary.is_empty() && words.iter().all(|word| text.contains(word))
            };
            let fitting = (0..).zip(self.plain_texts()).filter(fits);
            matches.extend(fitting.map(|(item, _)| (0.0, Hit::first(item, SearchField::Summary))));
        }
        for (cost, hit) in &mut matches {
            *cost += (index.ranks[hit.item as usize] as f32 + PLACE_OFFSET).ln();
        }
        matches
    }
}
