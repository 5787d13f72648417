//! The item that one mention fits, whatever other mentions say.

use std::cell::OnceCell;

use super::fingerprint;
use super::mention::{Mention, clipped};
use crate::Dataset;
use crate::catalog::{Found, Item, MAX_CANDIDATES, Matcher, plain, words_of};
use crate::order::order_by;

/// The rank of an item that an id found, and of one with the very title and year. Looser matches rank higher.
pub(super) const BY_ID: u8 = 0;
pub(super) const EXACT: u8 = 1;

/// Each index is built when it is first needed: most profiles need none.
pub(super) struct Locator<'a> {
    data: &'a Dataset,
    matcher: OnceCell<Matcher>,
    by_tmdb: OnceCell<Vec<u32>>,
    fingerprint: OnceCell<String>,
}

impl<'a> Locator<'a> {
    pub fn new(data: &'a Dataset) -> Self {
        Self { data, matcher: OnceCell::new(), by_tmdb: OnceCell::new(), fingerprint: OnceCell::new() }
    }

    pub fn locate(&self, mention: &Mention) -> Found {
        let catalog = self.data.catalog();
        let rejected: Vec<u32> = mention.rejected.iter().filter_map(|id| catalog.find(id)).collect();
        if let Some(item) = catalog.find(&mention.imdb).filter(|_| !mention.imdb.is_empty()) {
            return Found::Item { item, rank: BY_ID };
        }
        // No item has the mention's IMDb id, so an item that has one is another film.
        let admits = |at: u32| !rejected.contains(&at) && (mention.imdb.is_empty() || catalog.item(at).imdb.is_none());
        if let Some(item) = self.own_item(mention).filter(|&at| admits(at)) {
            let is_untitled = mention.titles()[0].is_empty();
            if is_untitled && !self.is_same_data(mention) {
                return Found::Perhaps(vec![item]);
            }
            if is_untitled || is_retitled(mention, catalog.item(item)) {
                return Found::Item { item, rank: BY_ID };
            }
        }
        if mention.tv {
            return Found::Nothing;
        }
        let mut by_tmdb = self.with_tmdb(&mention.tmdb);
        by_tmdb.retain(|&at| !rejected.contains(&at) && !is_other_work(mention, catalog.item(at)));
        match by_tmdb[..] {
            [] => {
                let admits = |at: u32| admits(at) && (mention.tmdb.is_empty() || catalog.item(at).tmdb.is_none());
                match self.by_title(mention, &admits) {
                    Found::Nothing if !mention.imdb.is_empty() => self.under_another_id(mention, &rejected),
                    found => found,
                }
            }
            [item] => Found::Item { item, rank: BY_ID },
            _ => Found::Perhaps(by_tmdb),
        }
    }

    /// The item that has the mention's own id today.
    pub fn own_item(&self, mention: &Mention) -> Option<u32> {
        let is_ours = !mention.item.is_empty() && mention.dataset == self.data.about.name;
        self.data.catalog().find(&mention.item).filter(|_| is_ours)
    }

    fn is_same_data(&self, Mention { fingerprint: stored, .. }: &Mention) -> bool {
        stored.is_empty() || fingerprint::are_alike(stored, self.fingerprint.get_or_init(|| fingerprint::of(self.data)))
    }

    fn with_tmdb(&self, id: &str) -> Vec<u32> {
        let Ok(id) = id.parse::<u32>() else { return Vec::new() };
        let items = self.data.catalog().items();
        let number = |at: u32| items[at as usize].tmdb.unwrap_or(0);
        let by_tmdb = self.by_tmdb.get_or_init(|| order_by((0..items.len() as u32).map(number)));
        let from = &by_tmdb[by_tmdb.partition_point(|&at| number(at) < id)..];
        from.iter().copied().take(MAX_CANDIDATES).filter(|&at| items[at as usize].tmdb == Some(id)).collect()
    }

    /// IMDb merges and renumbers its entries, so an item of the very title and year may be the same film.
    fn under_another_id(&self, mention: &Mention, rejected: &[u32]) -> Found {
        let Some((matcher, year)) = self.matcher.get().zip(mention.year) else { return Found::Nothing };
        matcher.namesakes(&mention.titles(), year, &|at| !rejected.contains(&at))
    }

    fn by_title(&self, mention: &Mention, admits: &dyn Fn(u32) -> bool) -> Found {
        let (catalog, titles, year) = (self.data.catalog(), mention.titles(), mention.release_year());
        if titles == ["", ""] {
            return Found::Nothing;
        }
        // An own id may be a book's or a product's, which can have a film's title or another product's.
        let is_own = !mention.item.is_empty() && mention.imdb.is_empty();
        let admits = |at: u32| admits(at) && !(is_own && year.is_none() && catalog.item(at).year.is_some());
        let is_sure =
            |at: u32| year.is_some() && (mention.dataset == self.data.about.name || catalog.item(at).year == year);
        match self.matcher.get_or_init(|| Matcher::new(catalog)).find(&titles, mention.year, &admits) {
            Found::Item { item, .. } if is_own && !is_sure(item) => Found::Perhaps(vec![item]),
            Found::Item { item, rank } => Found::Item { item, rank: EXACT + rank },
            other => other,
        }
    }
}

/// Whether an item only shares the mention's TMDB number, as a film and a series may.
fn is_other_work(mention: &Mention, item: &Item) -> bool {
    let has_other_id = !mention.imdb.is_empty() && item.imdb.is_some();
    let has_other_year = mention.year.zip(item.year).is_some_and(|(own, other)| own.abs_diff(other) > 1);
    (has_other_id || (has_other_year && !mention.title.is_empty())) && !is_retitled(mention, item)
}

/// Whether the mention's title is one of the item's, which may since have been corrected, lengthened or shortened.
pub(super) fn is_retitled(mention: &Mention, item: &Item) -> bool {
    if mention.title == item.title {
        return true;
    }
    let is_near = |a: &str, b: &str| {
        let may_be_misspelt = a.len().min(b.len()) >= 5 && !a.bytes().any(|byte| byte.is_ascii_digit());
        a == b || (may_be_misspelt && strsim::osa_distance(a, b) <= 1)
    };
    let is_within = |part: &str, whole: &str| {
        let whole = words_of(whole);
        !part.is_empty() && words_of(part).iter().all(|word| whole.iter().any(|other| is_near(word, other)))
    };
    let old = plain(mention.titles()[0]);
    (0..=item.aliases.len()).any(|at| {
        let name = plain(clipped(item.aliases.get(at).unwrap_or(&item.title)));
        [(&old, &name), (&name, &old)].iter().any(|(part, whole)| is_within(part, whole))
    })
}
