use serde::Deserialize;

use crate::catalog::Title;

/// The most bytes of a title that are compared.
const TITLE_LENGTH: usize = 800;

/// How a row or a stored entry names its item. Give whatever is known, and leave the rest empty.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Mention {
    /// Like `tt0133093`.
    pub imdb: String,
    /// TMDB's number for a film.
    pub tmdb: String,
    /// A film's address at Letterboxd: `boxd.it/2a1m` or `letterboxd.com/film/the-matrix`.
    pub letterboxd: String,
    /// The name of the data set that `item` belongs to.
    pub dataset: String,
    /// That data set's own id for the item.
    pub item: String,
    /// For an item without a title, the [`fingerprint`](fn@super::fingerprint) that its data had.
    pub fingerprint: String,
    /// The title.
    pub title: String,
    /// Another title for the same thing.
    pub original_title: String,
    /// The year of release.
    pub year: Option<i16>,
    /// Whether it is a series, an episode or a game, which only an id can match.
    pub tv: bool,
    /// The ids of items that its writer has said it is not.
    pub rejected: Vec<String>,
}

impl Mention {
    #[inline(never)]
    pub(super) fn ids(&self) -> Ids<'_> {
        // A film has an address of each form, and neither can be told from the other.
        let link = self.letterboxd.as_str();
        let (short, long) = if link.starts_with("boxd.it") { (link, "") } else { ("", link) };
        Ids([&self.imdb, &self.tmdb, short, long, &self.item])
    }

    /// The title and the other title. An id that stands in for a title is none.
    #[inline(never)]
    pub(super) fn titles(&self) -> [&str; 2] {
        [&self.title, &self.original_title].map(|title| if *title == self.item { "" } else { clipped(title) })
    }

    /// Whether its title is one of the item's, or nearly.
    #[cfg(feature = "import")]
    pub(crate) fn has_title_of(&self, item: &crate::catalog::Item) -> bool {
        super::locate::is_retitled(self, item)
    }

    /// The year, which may stand in brackets after the title.
    pub(super) fn release_year(&self) -> Option<i16> {
        self.year.or_else(|| Title::dated(&self.title).1)
    }
}

#[inline(never)]
pub(super) fn clipped(title: &str) -> &str {
    (0..=TITLE_LENGTH).rev().find_map(|end| title.get(..end.min(title.len()))).unwrap_or_default()
}

/// One id of each kind, or none: the most trusted kind first, and the data's own last. Inlining its methods would cost
/// the first wasm kilobytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Ids<'a>([&'a str; 5]);

impl<'a> Ids<'a> {
    /// Whether these are two things: the first kind that both have decides.
    #[inline(never)]
    pub fn contradicts(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).find(|(a, b)| !a.is_empty() && !b.is_empty()).is_some_and(|(a, b)| *a != b)
    }

    /// These, and the kinds that only `other` has.
    #[inline(never)]
    pub fn with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|kind| if self.0[kind].is_empty() { other.0[kind] } else { self.0[kind] }))
    }

    pub fn without_own(self) -> Self {
        let [imdb, tmdb, short, long, _] = self.0;
        Self([imdb, tmdb, short, long, ""])
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|id| id.is_empty())
    }

    /// All of them together, unless they are about more than one thing.
    #[inline(never)]
    pub fn agreed(all: &mut dyn Iterator<Item = Self>) -> Option<Self> {
        let mut joined = Self::default();
        for ids in all {
            if ids.contradicts(&joined) {
                return None;
            }
            joined = joined.with(&ids);
        }
        Some(joined)
    }
}
