//! Recognising, in a later catalogue, the items that earlier ones have under other ids.
//!
//! An IMDb id decides where both sides have one. Otherwise the title and the year do, and the makers, the genres and the
//! numbers of raters settle what those leave open. A wrong join gives one work another's ratings, so a doubtful row stays
//! apart.

use foldhash::{HashMap, HashSet};

use crate::catalog::{Catalog, Found, ImdbId, Item, Matcher, plain};

/// The matcher's ranks up to this one have the very year.
const SAME_YEAR: u8 = 3;
/// An item that fits only loosely must share a maker or a genre, or have this many raters, since obscure namesakes
/// are many.
const LEAST_RATERS: u32 = 10;
/// Of several that fit equally, one must have this many times the raters of any other.
const LEAD: u32 = 5;
/// Titles of this many words that differ by one letter are taken for two spellings, unless it is in a short word: that
/// is often a sequel's number.
const LONG_TITLE: usize = 3;
const LONG_WORD: usize = 5;

/// What the joins of earlier tables leave for later ones.
pub(crate) struct Joiner<'a> {
    /// The number of raters, by the ratings' own ids.
    raters: HashMap<&'a str, u32>,
    /// Items that a later table has named by an id of its own, and that no other row can therefore be.
    settled: HashSet<u32>,
}

/// The row with this id is about the item at `place`.
pub(crate) struct Join {
    pub id: String,
    pub place: u32,
}

impl<'a> Joiner<'a> {
    pub fn new(raters: HashMap<&'a str, u32>) -> Self {
        Self { raters, settled: HashSet::default() }
    }

    /// Which of the `known` items each of the `rows` with a new id is. `place_of` finds an item by any id that it has had.
    pub fn join(&mut self, known: &[Item], place_of: impl Fn(&str) -> Option<u32>, rows: &[Item]) -> Vec<Join> {
        let is_own = |row: &&Item| row.id.parse::<ImdbId>().is_err();
        self.settled.extend(rows.iter().filter(is_own).filter_map(|row| place_of(&row.id)));
        let by_imdb: HashMap<ImdbId, u32> =
            (0..known.len() as u32).rev().filter_map(|at| Some((known[at as usize].imdb?, at))).collect();
        let matcher = std::cell::LazyCell::new(|| Matcher::new(&Catalog::new(known.to_vec(), Vec::new())));
        let mut claims = Vec::new();
        for row in rows.iter().filter(|row| place_of(&row.id).is_none()) {
            let by_id = row.imdb.and_then(|id| by_imdb.get(&id)).map(|&place| (0, place));
            let by_title = || row.year.and_then(|_| self.by_title(row, known, &matcher));
            claims.extend(by_id.or_else(by_title).map(|(rank, place)| (rank, place, row)));
        }
        // The surest claim to an item wins it.
        claims.sort_by_key(|&(rank, ..)| rank);
        let mut taken = HashSet::default();
        claims.retain(|&(_, place, row)| (!is_own(&row) || !self.settled.contains(&place)) && taken.insert(place));
        self.settled.extend(claims.iter().filter(|(.., row)| is_own(row)).map(|&(_, place, _)| place));
        claims.into_iter().map(|(_, place, row)| Join { id: row.id.clone(), place }).collect()
    }

    /// Keeps later rows from being taken for the items that a table has added under ids of its own.
    pub fn settle(&mut self, added: impl Iterator<Item = u32>) {
        self.settled.extend(added);
    }

    /// How loosely `row` fits an item, from 1, and that item.
    fn by_title(&self, row: &Item, known: &[Item], matcher: &Matcher) -> Option<(u8, u32)> {
        let item = |at: u32| &known[at as usize];
        let raters = |at: u32| self.raters.get(item(at).id.as_str()).copied().unwrap_or(0);
        let admits = |at: u32| {
            let has_other_id = row.imdb.is_some() && item(at).imdb.is_some();
            !self.settled.contains(&at) && !has_other_id && share_makers(row, item(at)) != Some(false)
        };
        let titles: Vec<&str> = [&row.title].into_iter().chain(&row.aliases).map(String::as_str).collect();
        match matcher.find(&titles, row.year, &admits) {
            Found::Item { item: at, rank } => {
                let is_confirmed = raters(at) >= LEAST_RATERS || share_makers(row, item(at)) == Some(true);
                (rank <= SAME_YEAR || is_confirmed || share_genres(row, item(at))).then_some((1 + rank, at))
            }
            Found::Perhaps(mut candidates) => {
                // Parts of titles and near misses of short ones are among these, and are too often sequels.
                let names = |item: &Item| -> Vec<String> {
                    [&item.title].into_iter().chain(&item.aliases).map(|it| plain(it)).collect()
                };
                let own = names(row);
                candidates.retain(|&at| names(item(at)).iter().any(|name| own.iter().any(|it| are_alike(it, name))));
                let by_makers = |&at: &u32| share_makers(row, item(at)) == Some(true);
                candidates.sort_by_key(|at| std::cmp::Reverse((by_makers(at), raters(*at))));
                let (&first, rest) = candidates.split_first()?;
                let leads = raters(first) >= LEAST_RATERS && rest.iter().all(|&at| raters(first) >= LEAD * raters(at));
                let is_of_its_year = item(first).year.is_none_or(|year| Some(year) == row.year);
                // Catalogues date a film by its premiere or by its release, which may be two years apart.
                let is_redated = rest.is_empty() && item(first).year.is_some() && share_genres(row, item(first));
                (by_makers(&first) || (leads && is_of_its_year) || is_redated).then_some((u8::MAX, first))
            }
            Found::Nothing => None,
        }
    }
}

/// Whether two plain titles are the same, or a long one in two spellings.
fn are_alike(a: &str, b: &str) -> bool {
    let is_long_word = |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count() >= LONG_WORD;
    let is_in_long_word = || a.split(' ').zip(b.split(' ')).all(|(a, b)| a == b || is_long_word(a) && is_long_word(b));
    a == b || (a.split(' ').count() >= LONG_TITLE && strsim::osa_distance(a, b) == 1 && is_in_long_word())
}

fn share_genres(a: &Item, b: &Item) -> bool {
    a.genres.iter().any(|genre| b.genres.contains(genre))
}

/// Whether the makers' names have a word in common, which allows for other spellings and orders. `None` where either
/// item has no maker.
fn share_makers(a: &Item, b: &Item) -> Option<bool> {
    let [a, b] = [a, b].map(|item| plain(&item.creator.replace('|', " ")));
    (!a.is_empty() && !b.is_empty())
        .then(|| a.split(' ').any(|word| word.len() > 1 && b.split(' ').any(|it| it == word)))
}
