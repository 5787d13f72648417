//! Finding the item that a title and a year mean. A wrong match is worse than none.

use xxhash_rust::xxh32::xxh32;

use super::articles::without_article;
use super::key::key_of;
use super::words::{numeral, plain, words_of};
use super::{Catalog, Item, Title};
use crate::order::order_by;

/// The most candidates that someone is asked to pick from.
pub(crate) const MAX_CANDIDATES: usize = 8;
/// A title of this many words is unlikely to have a namesake within a year.
const TELLING_WORDS: usize = 3;
/// The rank of a candidate that is never taken without asking.
const DOUBTFUL: u8 = 9;
/// An item with so many times its namesake's raters is taken without asking.
const ECLIPSE: f32 = 20.0;

/// What a title turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Found {
    /// The lower its `rank`, the surer: 0 is the very title, in the very year.
    Item {
        item: u32,
        rank: u8,
    },
    /// Items that it may be, best known first. Only the person who wrote the title can say.
    Perhaps(Vec<u32>),
    Nothing,
}

/// How a catalogue's name gave a key, the surest first.
#[derive(Clone, Copy, PartialEq)]
enum Via {
    Title,
    Alias,
    /// The part before or after a colon or a dash, and long enough to be telling.
    Part,
    /// Such a part that many a title could be: "Legacy".
    ShortPart,
}

struct Name {
    item: u32,
    year: Option<i16>,
    via: Via,
    plain: String,
    key: String,
    /// Whether the item has an IMDb and a TMDB id, by which a caller may turn it down.
    has_ids: [bool; 2],
}

/// Places in a list of names, by a hash of each. It is several times quicker to build than a map of texts.
struct Index(Vec<(u32, u32)>);

pub(crate) struct Matcher {
    names: Vec<Name>,
    by_key: Index,
    /// Whole titles by their [`outline`], for finding misspellings.
    by_outline: Index,
    has_years: bool,
    popularity: Vec<f32>,
}

impl Name {
    /// Adds every name that an item can be found by. Never inlined, so that a wasm engine can optimise it midway.
    #[inline(never)]
    fn add_all(names: &mut Vec<Self>, item: u32, entry: &Item) {
        let mut add = |name: &str, via| {
            let (plain, has_ids) = (plain(name), [entry.imdb.is_some(), entry.tmdb.is_some()]);
            names.push(Self { item, year: entry.year, via, key: key_of(name, &plain), plain, has_ids });
        };
        let aliases = entry.aliases.iter().map(|alias| (alias.as_str(), Via::Alias));
        for (whole, via) in std::iter::once((entry.name(), Via::Title)).chain(aliases) {
            add(whole, via);
            // Most titles are plain words, and searching them for marks would be most of the work.
            if !whole.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
                parts(whole).into_iter().flatten().for_each(|(part, via)| add(part, via));
                shortened(whole).iter().for_each(|shorter| add(shorter, Via::Part));
            }
        }
    }

    /// Whether no query tells the two apart.
    fn is_twin(&self, other: &Self) -> bool {
        (self.year, self.via, self.has_ids) == (other.year, other.via, other.has_ids)
            && (&self.plain, &self.key) == (&other.plain, &other.key)
    }
}

impl Index {
    #[inline(never)]
    fn new(hashed: &[(u32, u32)]) -> Self {
        Self(order_by(hashed.iter().map(|&(hash, _)| hash)).iter().map(|&at| hashed[at as usize]).collect())
    }

    fn get(&self, hash: u32) -> impl Iterator<Item = usize> {
        let from = &self.0[self.0.partition_point(|&(other, _)| other < hash)..];
        from.iter().take_while(move |&&(other, _)| other == hash).map(|&(_, place)| place as usize)
    }
}

impl Matcher {
    pub fn new(catalog: &Catalog) -> Self {
        let mut names = Vec::with_capacity(catalog.items().len() * 3 / 2);
        (0..).zip(catalog.items()).for_each(|(item, entry)| Name::add_all(&mut names, item, entry));
        let all = Index::new(&Vec::from_iter((0..).zip(&names).map(|(place, name)| (hash(&name.key), place))));
        let (mut kept, mut outlines) = (Vec::<(u32, u32)>::new(), Vec::new());
        for &(hash, place) in &all.0 {
            // Of twins, only the best known can be offered. Keeping the rest would make each query for a common title
            // as slow as the catalogue is long.
            let (name, earlier) = (&names[place as usize], kept.iter().rev().take_while(|other| other.0 == hash));
            if earlier.filter(|other| name.is_twin(&names[other.1 as usize])).nth(MAX_CANDIDATES - 1).is_none() {
                kept.push((hash, place));
                outlines.extend((name.via == Via::Title).then(|| (outline(&name.key, name.year), place)));
            }
        }
        let has_years = catalog.items().iter().any(|item| item.year.is_some());
        let (by_key, by_outline) = (Index(kept), Index::new(&outlines));
        Self { names, by_key, by_outline, has_years, popularity: catalog.popularity().to_vec() }
    }

    /// The item that one of `titles` means, among those that the caller `admits`. They are names for the same thing, as
    /// services or people write them.
    #[inline(never)]
    pub fn find(&self, titles: &[&str], year: Option<i16>, admits: &dyn Fn(u32) -> bool) -> Found {
        let (mut spellings, mut year) = (Vec::new(), year);
        for title in titles.iter().filter(|title| !title.is_empty()) {
            let filed = Title::filed(title);
            year = year.or(filed.year);
            for spelling in [Title::dated(title).0.into(), filed.name] {
                if !spelling.is_empty() && !spellings.contains(&spelling) {
                    spellings.push(spelling);
                }
            }
        }
        let is_undated = year.is_none() && self.has_years;
        let year = year.filter(|_| self.has_years);
        let gap = |name: &Name| year.map_or(Some(0), |year| Some(name.year?.abs_diff(year)));
        let mut best = Best { admits, rank: u8::MAX, items: Vec::new() };

        for title in &spellings {
            let words = plain(title);
            let is_long = is_telling(without_article(&words));
            self.rank_namesakes(title, &mut best, &|name| {
                let distance = 2 * u8::from(name.plain != words) + u8::from(name.via == Via::Alias);
                Some(match (name.via, gap(name)) {
                    (Via::Title | Via::Alias, _) if is_undated && !is_long && is_lookalike(&words, &name.plain) => {
                        DOUBTFUL
                    }
                    (Via::Title | Via::Alias, Some(0)) if year.is_none() => distance & 2,
                    (Via::Title | Via::Alias, Some(0)) => distance,
                    // One liberty is taken at a time: "The Frozen" (2012) is not "Frozen" (2013).
                    (Via::Title, Some(1)) if distance == 0 || is_long => 4 + distance,
                    (Via::Alias, Some(1)) if is_long => 4 + distance,
                    (Via::Part, Some(0)) if year.is_some() && (distance == 0 || is_long) => 8,
                    // Nor is anyone asked about two at once, unless the item is among the best known: "Matrix" (1998).
                    (Via::Title | Via::Alias, Some(1)) if name.plain != words && self.eclipses(0, name.item) => {
                        return None;
                    }
                    // Nor about one word that many a title could be.
                    (Via::Title | Via::Alias, Some(2)) if name.plain == words && words.contains(' ') => DOUBTFUL,
                    (Via::ShortPart, Some(1)) => return None,
                    (Via::Title | Via::Alias, None) | (_, Some(0..=1)) => DOUBTFUL,
                    _ => return None,
                })
            });
        }
        if best.items.is_empty() && year.is_some() {
            for shorter in spellings.iter().filter_map(|title| shortened(title)) {
                self.rank_namesakes(&shorter, &mut best, &|name| {
                    (name.via == Via::Title && gap(name) == Some(0)).then_some(8)
                });
            }
        }
        if best.items.is_empty() {
            let is_whole = |name: &Name| matches!(name.via, Via::Title | Via::Alias) && gap(name) == Some(0);
            for title in &spellings {
                // A subtitle that the catalogue lacks may make another film: "Inception: The Cobol Job".
                for (part, _) in parts(title).into_iter().flatten().filter(|&(_, via)| via == Via::Part) {
                    self.rank_namesakes(part, &mut best, &|name| is_whole(name).then_some(DOUBTFUL));
                }
                self.rank_misspelt(title, year, &mut best);
            }
        }
        match best.items[..] {
            [] => Found::Nothing,
            [item] if best.rank < DOUBTFUL => Found::Item { item, rank: best.rank },
            [item, next, ..] if best.rank == 0 && year.is_some() && self.eclipses(item, next) => {
                Found::Item { item, rank: 8 }
            }
            _ => Found::Perhaps(best.items),
        }
    }

    /// Whether `item` is far better known than `other`. Item 0 is the most rated.
    fn eclipses(&self, item: u32, other: u32) -> bool {
        let popularity = |at: u32| self.popularity.get(at as usize).copied().unwrap_or(0.0);
        popularity(item) >= ECLIPSE * popularity(other).max(1.0)
    }

    /// The items with the very title and year, to be asked about.
    pub fn namesakes(&self, titles: &[&str], year: i16, admits: &dyn Fn(u32) -> bool) -> Found {
        let mut best = Best { admits, rank: u8::MAX, items: Vec::new() };
        for title in titles.iter().filter(|title| !title.is_empty()) {
            self.rank_namesakes(title, &mut best, &|name| {
                (matches!(name.via, Via::Title | Via::Alias) && name.year == Some(year) && name.plain == plain(title))
                    .then_some(DOUBTFUL)
            });
        }
        if best.items.is_empty() { Found::Nothing } else { Found::Perhaps(best.items) }
    }

    #[inline(never)]
    fn rank_namesakes(&self, title: &str, best: &mut Best, rank_of: &dyn Fn(&Name) -> Option<u8>) {
        let key = key_of(title, &plain(title));
        for name in self.by_key.get(hash(&key)).map(|place| &self.names[place]).filter(|name| name.key == key) {
            if let Some(rank) = rank_of(name) {
                best.offer(name.item, rank);
            }
        }
    }

    fn rank_misspelt(&self, title: &str, year: Option<i16>, best: &mut Best) {
        let words = plain(title);
        let key = key_of(title, &words);
        // Most slips are of one letter, and two make another word: "Wild Children" is not "Wolf Children".
        let is_near = |other: &str| {
            other.len().abs_diff(key.len()) <= 1
                && key.bytes().filter(|byte| !other.as_bytes().contains(byte)).nth(1).is_none()
                && strsim::osa_distance(&key, other) <= 1
        };
        let others = self.by_outline.get(outline(&key, year)).map(|place| &self.names[place]);
        // People drop articles, but do not add them: "The Singers" is not "Sinners".
        let adds_article = |name: &Name| without_article(&words) != words && without_article(&name.plain) == name.plain;
        others
            .filter(|name| key.len() >= 6 && is_near(&name.key) && !adds_article(name))
            .for_each(|name| best.offer(name.item, DOUBTFUL));
    }
}

/// The items of the lowest rank so far, best known first.
struct Best<'a> {
    admits: &'a dyn Fn(u32) -> bool,
    rank: u8,
    items: Vec<u32>,
}

impl Best<'_> {
    #[inline(never)]
    fn offer(&mut self, item: u32, rank: u8) {
        if rank > self.rank || !(self.admits)(item) {
            return;
        }
        if rank < self.rank {
            self.rank = rank;
            self.items.clear();
        }
        if let Err(place) = self.items.binary_search(&item) {
            self.items.insert(place, item);
            self.items.truncate(MAX_CANDIDATES);
        }
    }
}

/// Whether plain `words` differ from a `name` as two films' titles do: by another article ("The Deliverance"), or by
/// their spaces ("Hit Man"). People drop articles, but do not add them.
fn is_lookalike(words: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace(' ', "");
    let bare = without_article(words);
    words != name && ((bare != words && bare == without_article(name)) || letters(words) == letters(name))
}

fn hash(key: &str) -> u32 {
    xxh32(key.as_bytes(), 0)
}

/// A hash of what a misspelling is taken to leave as it is: the year, the first letter and the digits.
fn outline(key: &str, year: Option<i16>) -> u32 {
    let marks = key.chars().take(1).chain(key.bytes().skip(1).filter(u8::is_ascii_digit).map(char::from));
    marks.fold(year.unwrap_or(0) as u32, |hash, mark| xxh32(&u32::from(mark).to_le_bytes(), hash))
}

/// The first and the last part of a title that has a subtitle.
#[inline(never)]
fn parts(title: &str) -> Option<[(&str, Via); 2]> {
    const MARKS: [&str; 7] = [": ", " - ", " – ", " — ", ", or ", " or: ", " or ("];
    let (mut head_end, mut tail_start) = (None, 0);
    for at in (0..title.len()).filter(|&at| matches!(title.as_bytes()[at], b':' | b' ' | b',')) {
        for mark in MARKS.iter().filter(|mark| title.as_bytes()[at..].starts_with(mark.as_bytes())) {
            (head_end, tail_start) = (head_end.or(Some(at)), tail_start.max(at + mark.len()));
        }
    }
    let (head, tail) = (&title[..head_end?], &title[tail_start..]);
    Some([(head, Via::Part), (tail, if is_telling(tail) { Via::Part } else { Via::ShortPart })])
}

fn is_telling(words: &str) -> bool {
    words.bytes().filter(|&byte| byte == b' ').nth(TELLING_WORDS - 2).is_some()
}

/// A title without its maker ("Lee Daniels' The Butler"), or without the number before its subtitle ("Star Trek II:
/// The Wrath of Khan").
fn shortened(title: &str) -> Option<String> {
    let marks = if title.contains(['\'', '’']) { &["'s ", "’s ", "s' "][..] } else { &[] };
    let owned = marks.iter().find_map(|mark| title.split_once(mark));
    let is_name = |maker: &str| words_of(maker).len() == 2 && without_article(&plain(maker)).contains(' ');
    let unowned = owned.filter(|(maker, rest)| is_name(maker) && rest.contains(' ')).map(|(_, rest)| rest.into());
    unowned.or_else(|| {
        let (head, subtitle) = title.split_once(':')?;
        let (series, number) = head.rsplit_once(' ').filter(|_| subtitle.starts_with(' '))?;
        numeral(&plain(number)).map(|_| format!("{series}:{subtitle}"))
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_query_looks_at_few_of_many_identical_titles() {
        let item = |id: u32| Item { title: "Untitled: Study".into(), year: Some(2000), ..Item::bare(id.to_string()) };
        let matcher = Matcher::new(&Catalog::new((0..5000).map(item).collect(), Vec::new()));
        for title in ["Untitled: Study", "Untitled", "Untitlde: Study"] {
            let looks = Cell::new(0);
            let found = matcher.find(&[title], Some(2000), &|_| looks.replace(looks.get() + 1) < u32::MAX);
            assert_eq!(found, Found::Perhaps((0..8).collect()), "{title}");
            assert!(looks.get() <= 3 * MAX_CANDIDATES as u32, "{title}: {}", looks.get());
        }
    }
}
