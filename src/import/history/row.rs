use serde::{Deserialize, Serialize};

use crate::Dataset;
use crate::identity::Mention;

/// A list that an item without a rating can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum List {
    /// Wanted.
    Watchlist,
    /// Seen, and so never recommended.
    Watched,
    /// Liked: a rating where the data is positive-only, and only seen elsewhere.
    Liked,
}

/// What one row of a history says, in the file's own terms. It depends on no catalogue, so it can be stored and
/// matched again later. Stored rows must stay readable: fields may be added, but never renamed or given a new meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceRow", optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Row {
    /// Whose row it is, in a table of several people.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub user: String,
    /// The data's own id for the item.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub item: String,
    /// Like `tt0133093`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub imdb: String,
    /// TMDB's number for a film. Series have numbers of their own, which are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tmdb: Option<u32>,
    /// The film's address at Letterboxd, without its scheme. It tells two films of one title and year apart.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub letterboxd: String,
    /// The title.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Another title for the same thing.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub original_title: String,
    /// The year of release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<i16>,
    /// Whether it is a series, an episode or a game, which only an IMDb id can match.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tv: bool,
    /// The rating, as the file gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// The best rating on the file's scale. Left out where the rating is on the data's own scale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
    /// When it was rated, as the file writes it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub date: String,
    /// Where it goes if it has no rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<List>,
}

impl Row {
    /// The same text for any two rows that name their item alike: its IMDb id where it has one.
    pub fn key(&self) -> String {
        match self {
            Self { imdb, .. } if !imdb.is_empty() => imdb.clone(),
            Self { item, .. } if !item.is_empty() => format!("item:{item}"),
            Self { tmdb: Some(tmdb), .. } => format!("tmdb:{tmdb}"),
            Self { letterboxd, .. } if !letterboxd.is_empty() => letterboxd.clone(),
            Self { title, year, tv, .. } => {
                format!("{}:{}:{}", if *tv { "tv" } else { "title" }, title.to_lowercase(), year.unwrap_or(0))
            }
        }
    }

    /// What to call the row's item in a message.
    pub fn label(&self) -> String {
        match (self.title.as_str(), self.year) {
            ("", _) if !self.item.is_empty() => self.item.clone(),
            ("", _) => self.key(),
            (title, Some(year)) => format!("{title} ({year})"),
            (title, None) => title.into(),
        }
    }

    pub(super) fn mention(&self, data: &Dataset) -> Mention {
        let own = Mention { dataset: data.about.name.clone(), item: self.item.clone(), ..Mention::default() };
        // A table in the data's own ids was written for this data, so its titles are not checked.
        if !self.item.is_empty() && data.catalog().find(&self.item).is_some() {
            return own;
        }
        let Self { imdb, letterboxd, title, original_title, year, tv, .. } = self.clone();
        let tmdb = self.tmdb.map(|id| id.to_string()).unwrap_or_default();
        Mention { imdb, tmdb, letterboxd, title, original_title, year, tv, ..own }
    }

    pub(super) fn names_nothing(&self) -> bool {
        self.tmdb.is_none()
            && [&self.item, &self.imdb, &self.title, &self.original_title].iter().all(|it| it.is_empty())
    }
}
