//! Finding the item that a title and a year mean. A wrong match is worse than none.

use foldhash::HashMap;

use super::articles::without_article;
use super::words::{numeral, plain};
use super::{Catalog, Item, Title};

/// The most candidates that someone is asked to pick from.
const MAX_CANDIDATES: usize = 8;
/// A title of this many words is unlikely to have a namesake within a year.
const TELLING_WORDS: usize = 3;
/// The rank of a candidate that is never taken without asking.
const DOUBTFUL: u8 = 9;
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// Words that may or may not stand before a number.
const COUNTERS: [&str; 6] = ["part", "pt", "vol", "volume", "chapter", "episode"];
const SYNONYMS: [(&str, &str); 8] = [
    ("and", ""),
    ("the", ""),
    ("mister", "mr"),
    ("doctor", "dr"),
    ("saint", "st"),
    ("versus", "vs"),
    ("brothers", "bros"),
    ("colour", "color"),
];
/// Endings that say nothing about which film it is.
const EMPTY_ENDINGS: [&str; 5] = [" the movie", " the motion picture", " directors cut", " in 3d", " 3d"];

/// What a title turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Found {
    Item(u32),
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
}

/// A key, and its item.
type Keyed = (String, u32);

pub(crate) struct Matcher {
    by_key: HashMap<String, Vec<Name>>,
    /// Whole titles' keys by year and first byte, for finding misspellings.
    by_year: HashMap<(Option<i16>, u8), Vec<Keyed>>,
    has_years: bool,
}

impl Matcher {
    pub fn new(catalog: &Catalog) -> Self {
        let has_years = catalog.items().iter().any(|item| item.year.is_some());
        let mut matcher = Self { by_key: HashMap::default(), by_year: HashMap::default(), has_years };
        matcher.by_key.reserve(catalog.items().len());
        (0..).zip(catalog.items()).for_each(|(item, entry)| matcher.add(item, entry));
        matcher
    }

    /// Never inlined, so that a wasm engine can optimise it midway.
    #[inline(never)]
    fn add(&mut self, item: u32, entry: &Item) {
        let aliases = entry.aliases.iter().map(|alias| (alias.as_str(), Via::Alias));
        for (whole, via) in std::iter::once((entry.name(), Via::Title)).chain(aliases) {
            self.add_name(item, entry.year, whole, via);
            // Most titles are plain words, and searching them for marks would be most of the work.
            if !whole.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
                parts(whole).for_each(|(part, via)| self.add_name(item, entry.year, part, via));
                shortened(whole).iter().for_each(|shorter| self.add_name(item, entry.year, shorter, Via::Part));
            }
        }
    }

    fn add_name(&mut self, item: u32, year: Option<i16>, name: &str, via: Via) {
        let plain = plain(name);
        let key = key_given(name, &plain);
        if let (Via::Title, Some(first)) = (via, key.bytes().next()) {
            self.by_year.entry((year, first)).or_default().push((key.clone(), item));
        }
        self.by_key.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(Name { item, year, via, plain });
    }

    /// The item that one of `titles` means. They are names for the same thing, as services or people write them.
    pub fn find(&self, titles: &[&str], year: Option<i16>) -> Found {
        let filed: Vec<Title> = titles.iter().map(|title| Title::filed(title)).collect();
        let year = year.or_else(|| filed.iter().find_map(|title| title.year)).filter(|_| self.has_years);
        let mut spellings: Vec<&str> = titles.iter().map(|title| Title::dated(title).0).collect();
        spellings.extend(filed.iter().map(|title| title.name.as_str()));
        spellings.retain(|title| !title.is_empty());
        spellings.dedup();
        let gap = |name: &Name| year.map_or(Some(0), |year| Some(name.year?.abs_diff(year)));

        let mut ranked: Vec<(u8, u32)> = Vec::new();
        for title in &spellings {
            let words = plain(title);
            let is_long = without_article(&words).split(' ').count() >= TELLING_WORDS;
            ranked.extend(self.named(title).iter().filter_map(|name| {
                let distance = 2 * u8::from(name.plain != words) + u8::from(name.via == Via::Alias);
                let rank = match (name.via, gap(name)) {
                    (Via::Title | Via::Alias, Some(0)) if year.is_none() => distance & 2,
                    (Via::Title | Via::Alias, Some(0)) => distance,
                    // One liberty is taken at a time: "The Frozen" (2012) is not "Frozen" (2013).
                    (Via::Title, Some(1)) if distance == 0 || is_long => 4 + distance,
                    (Via::Alias, Some(1)) if is_long => 4 + distance,
                    (Via::Part, Some(0)) if year.is_some() && (distance == 0 || is_long) => 8,
                    (Via::Title | Via::Alias, None | Some(2)) | (_, Some(0..=1)) => DOUBTFUL,
                    _ => return None,
                };
                Some((rank, name.item))
            }));
        }
        if ranked.is_empty() && year.is_some() {
            let shorter = spellings.iter().filter_map(|title| shortened(title)).flat_map(|title| self.named(&title));
            ranked.extend(
                shorter.filter(|name| name.via == Via::Title && gap(name) == Some(0)).map(|name| (8, name.item)),
            );
        }
        if ranked.is_empty() {
            // A subtitle that the catalogue lacks may make another film: "Inception: The Cobol Job".
            let shorter = spellings.iter().flat_map(|title| parts(title)).flat_map(|(part, _)| self.named(part));
            let wholes = shorter.filter(|name| matches!(name.via, Via::Title | Via::Alias) && gap(name) == Some(0));
            let misspelt = spellings.iter().flat_map(|title| self.misspelt(title, year));
            ranked.extend(wholes.map(|name| name.item).chain(misspelt).map(|item| (DOUBTFUL, item)));
        }
        ranked.sort_unstable();
        ranked.dedup();
        let Some(&(best, first)) = ranked.first() else { return Found::Nothing };
        let tied = ranked.iter().take_while(|&&(rank, _)| rank == best).map(|&(_, item)| item);
        match tied.take(MAX_CANDIDATES).collect::<Vec<_>>() {
            only if only.len() == 1 && best < DOUBTFUL => Found::Item(first),
            several => Found::Perhaps(several),
        }
    }

    fn named(&self, title: &str) -> &[Name] {
        self.by_key.get(&key(title)).map_or(&[], Vec::as_slice)
    }

    fn misspelt(&self, title: &str, year: Option<i16>) -> Vec<u32> {
        let key = key(title);
        let allowed = (key.len() / 6).min(2);
        let others = key.bytes().next().filter(|_| allowed > 0).and_then(|first| self.by_year.get(&(year, first)));
        let digits = |key: &str| key.matches(char::is_numeric).collect::<String>();
        let is_near = |other: &str| {
            other.len().abs_diff(key.len()) <= allowed
                && key.bytes().filter(|byte| !other.as_bytes().contains(byte)).nth(allowed).is_none()
                && strsim::osa_distance(&key, other) <= allowed
                && digits(&key) == digits(other)
        };
        others.into_iter().flatten().filter(|(other, _)| is_near(other)).map(|&(_, item)| item).collect()
    }
}

/// The first and the last part of a title that has a subtitle.
fn parts(title: &str) -> impl Iterator<Item = (&str, Via)> {
    const MARKS: [&str; 7] = [": ", " - ", " – ", " — ", ", or ", " or: ", " or ("];
    let head =
        MARKS.iter().filter_map(|mark| title.split_once(mark)).map(|(head, _)| head).min_by_key(|head| head.len());
    let tail =
        MARKS.iter().filter_map(|mark| title.rsplit_once(mark)).map(|(_, tail)| tail).min_by_key(|tail| tail.len());
    let via = |part: &str, least: usize| if part.split(' ').count() >= least { Via::Part } else { Via::ShortPart };
    head.map(|head| (head, via(head, 1))).into_iter().chain(tail.map(|tail| (tail, via(tail, TELLING_WORDS))))
}

/// A title without its maker ("Lee Daniels' The Butler"), or without the number before its subtitle ("Star Trek II:
/// The Wrath of Khan").
fn shortened(title: &str) -> Option<String> {
    let owned = ["'s ", "’s ", "s' "].iter().find_map(|mark| title.split_once(mark));
    let is_name = |maker: &str| maker.split(' ').count() == 2 && without_article(&plain(maker)).contains(' ');
    let unowned = owned.filter(|(maker, rest)| is_name(maker) && rest.contains(' ')).map(|(_, rest)| rest.into());
    unowned.or_else(|| {
        let (head, subtitle) = title.split_once(": ")?;
        let (series, number) = head.rsplit_once(' ')?;
        numeral(&plain(number)).map(|_| format!("{series}: {subtitle}"))
    })
}

/// What is left of a title without the things that services spell differently.
fn key(title: &str) -> String {
    key_given(title, &plain(title))
}

fn key_given(title: &str, plain: &str) -> String {
    let shorn = EMPTY_ENDINGS.iter().find_map(|ending| plain.strip_suffix(ending)).unwrap_or(plain);
    let words: Vec<&str> = without_article(shorn).split(' ').collect();
    // "Nine" is not "9", and "$" has no words at all.
    match words[..] {
        [""] => return title.into(),
        [only] => return only.into(),
        _ => {}
    }
    let number = |word: &str| numeral(word).or_else(|| Some(TENS.iter().position(|&ten| ten == word)? as u8 * 10 + 20));
    let mut key = String::new();
    for (at, &word) in words.iter().enumerate() {
        match number(word) {
            Some(number) => key += &number.to_string(),
            None if COUNTERS.contains(&word) && words.get(at + 1).is_some_and(|next| number(next).is_some()) => {}
            None => key += SYNONYMS.iter().find(|(long, _)| *long == word).map_or(word, |(_, short)| short),
        }
    }
    key
}
