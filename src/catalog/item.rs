//! One item, and all that is known about it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The most fields of an owner's own that a catalogue can have.
pub(crate) const MAX_FIELDS: usize = 32;

/// Something that can be rated. A text is empty where it is unknown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// The data's own id: opaque text.
    pub id: String,
    /// The title as people say it ("The Matrix"), without the year.
    pub title: String,
    /// Original and alternate titles, in the same form.
    pub aliases: Vec<String>,
    /// The year of release.
    pub year: Option<i16>,
    /// Places in [`Catalog::genres`](super::Catalog::genres), rising.
    pub genres: Vec<u16>,
    /// The id at IMDb.
    pub imdb: Option<ImdbId>,
    /// The film's id at TMDB.
    pub tmdb: Option<u32>,
    /// The directors, authors or artists, between bars: see [`names`].
    pub creator: String,
    /// The leading actors, between bars.
    pub cast: String,
    /// Moods, themes and forms, between bars.
    pub tags: String,
    /// The length.
    pub minutes: Option<u16>,
    /// The main language, by its English name.
    pub language: String,
    /// Whom it suits.
    pub audience: Option<Audience>,
    /// One line about it.
    pub summary: String,
    /// A longer text, by which related items are found. It is never written to a `.rtree` file.
    pub description: String,
    /// The owner's page about the item, as they gave it.
    pub link: String,
    /// The address of the owner's picture of it.
    pub image: String,
    /// The columns that the owner named for publishing and filled for this item: names, rising, with their values.
    pub fields: Vec<(Arc<str>, String)>,
    /// What the owner asks for it, to a hundredth of their currency.
    pub price: Option<f64>,
    /// An item that is not available can be rated, but is never recommended.
    pub available: bool,
    /// Rated items that it resembles. It borrows their place in the model until it has ratings enough of its own.
    pub related: Vec<Related>,
    /// What is bought or liked along with it, the closest first: see [`Related::strength`].
    pub together: Vec<Related>,
    /// What stands in for its mean rating until it has ratings enough.
    pub expected_rating: Option<f32>,
    /// How many of the data's users would have rated it, were they today's public.
    pub expected_popularity: Option<f32>,
    /// Whether its title is from the ratings' own rows, so that listing it tells that somebody has it.
    pub has_private_title: bool,
}

impl Item {
    /// An item of which only the id is known.
    pub fn bare(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            title: String::new(),
            aliases: Vec::new(),
            year: None,
            genres: Vec::new(),
            imdb: None,
            tmdb: None,
            creator: String::new(),
            cast: String::new(),
            tags: String::new(),
            minutes: None,
            language: String::new(),
            audience: None,
            summary: String::new(),
            description: String::new(),
            link: String::new(),
            image: String::new(),
            fields: Vec::new(),
            price: None,
            available: true,
            related: Vec::new(),
            together: Vec::new(),
            expected_rating: None,
            expected_popularity: None,
            has_private_title: false,
        }
    }

    /// Its creators, and then its cast.
    pub fn people(&self) -> impl Iterator<Item = &str> {
        names(&self.creator).chain(names(&self.cast))
    }

    /// Its value of one of the owner's [`fields`](Self::fields).
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| **own == *name).map(|(_, value)| value.as_str())
    }

    /// The names of the fields that any of `items` has, rising.
    #[inline(never)]
    pub fn field_names(items: &[Self]) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in items.iter().flat_map(|item| &item.fields) {
            if let Err(at) = names.binary_search(&&**name) {
                names.insert(at, &**name);
            }
        }
        names
    }

    /// Its lists of other items, which must follow when a catalogue is numbered anew.
    pub(crate) fn relations(&mut self) -> [&mut Vec<Related>; 2] {
        [&mut self.related, &mut self.together]
    }

    /// Whether the owner's catalogue describes it, so that naming it tells of no customer.
    pub fn is_listed(&self) -> bool {
        !self.title.is_empty() && !self.has_private_title
    }

    /// What to call the item: its title, else its id.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }
}

/// The names between the bars of a field such as [`Item::cast`].
pub fn names(field: &str) -> impl Iterator<Item = &str> + Clone {
    // Names are too short for `split`, whose search is slow to start.
    let mut rest = field;
    std::iter::from_fn(move || {
        let (name, after) = rest.split_at(rest.bytes().position(|byte| byte == b'|').unwrap_or(rest.len()));
        (!std::mem::replace(&mut rest, after.get(1..).unwrap_or("")).is_empty()).then_some(name)
    })
}

/// Whether `text` is an address on the web or a path within a site, and so not one that runs a script.
pub(crate) fn is_address(text: &str) -> bool {
    let starts_with = |start: &&str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    ["https://", "http://", "/", "./", "../"].iter().any(starts_with)
}

/// An item that another resembles, or goes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Related {
    /// Its place in the same catalogue.
    pub item: u32,
    /// How much it counts beside the others.
    pub weight: u8,
}

impl Related {
    /// In [`Item::together`], a weight counts quarters of a doubling.
    const STEPS: f32 = 4.0;

    /// What a weight in [`Item::together`] stands for: 1 at 255, and half as much for every four below that.
    pub fn strength(self) -> f32 {
        (f32::from(!self.weight) * (-std::f32::consts::LN_2 / Self::STEPS)).exp()
    }
}

#[cfg(feature = "import")]
impl Related {
    #[cfg(feature = "files")]
    pub(crate) fn with_strength(item: u32, strength: f32) -> Self {
        Self { item, weight: !((-Self::STEPS * strength.log2()).round() as u8) }
    }

    /// The first ten of `items`, weighed by their order alone, so that a list of ids says all there is to say.
    pub(crate) fn ranked(items: impl Iterator<Item = u32>) -> Vec<Self> {
        (1..=10).rev().zip(items).map(|(place, item)| Self { item, weight: 2 * place }).collect()
    }
}

/// Whom an item suits: a guide, not a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    /// Made for young children.
    Kids,
    /// Fit for all ages.
    Family,
    /// From about thirteen.
    Teen,
    /// For adults.
    Adult,
}

impl Audience {
    /// From the youngest to the oldest.
    pub const ALL: [Self; 4] = [Self::Kids, Self::Family, Self::Teen, Self::Adult];

    /// The word for it in a catalogue.
    pub fn as_str(self) -> &'static str {
        ["kids", "family", "teen", "adult"][self as usize]
    }
}

/// IMDb's number for a title, written like `tt0133093`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImdbId(pub u32);

impl FromStr for ImdbId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix("tt").filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        // tt0000000 is what people write for a film that has none.
        digits.and_then(|digits| digits.parse().ok()).filter(|&number| number > 0).map(Self).ok_or(())
    }
}

impl fmt::Display for ImdbId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "tt{:07}", self.0)
    }
}
