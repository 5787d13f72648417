use std::fmt;
use std::str::FromStr;

/// Something that can be rated.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The data's own id: opaque text.
    pub id: String,
    /// The title as people say it ("The Matrix"), without the year. Empty when the catalogue lacks the item.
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
    /// The author, director or artist. Empty when unknown.
    pub creator: String,
    /// The owner's page about the item, as they gave it. Empty when there is none.
    pub link: String,
    /// An item that is not available can be rated, but is never recommended.
    pub available: bool,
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
            link: String::new(),
            available: true,
        }
    }

    /// What to call the item: its title, else its id.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }
}

/// IMDb's number for a title, written like `tt0133093`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImdbId(pub u32);

impl FromStr for ImdbId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix("tt").filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        digits.and_then(|digits| digits.parse().ok()).map(Self).ok_or(())
    }
}

impl fmt::Display for ImdbId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "tt{:07}", self.0)
    }
}
