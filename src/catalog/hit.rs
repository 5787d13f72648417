//! What a search matched in an item.

use serde::Serialize;

use super::{Item, names};

/// A part of an item that a search looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SearchField {
    /// The title, perhaps with the year or a creator; or an id.
    Title,
    /// An original or alternate title.
    OtherTitle,
    /// A director, an author or an artist.
    Creator,
    /// A leading actor.
    Cast,
    /// A mood, a theme or a form.
    Tag,
    /// The main language.
    Language,
    /// The summary.
    Summary,
}

/// Why a search found an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FoundBy {
    /// Where it matched.
    pub field: SearchField,
    /// The title, name, tag, language or summary, as the catalogue has it.
    pub text: String,
}

/// A match with the `nth` value of one of an item's fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub item: u32,
    pub field: SearchField,
    pub nth: u16,
}

impl Hit {
    pub(super) fn first(item: u32, field: SearchField) -> Self {
        Self { item, field, nth: 0 }
    }

    pub fn found_by(self, item: &Item) -> FoundBy {
        let nth = usize::from(self.nth);
        let text = match self.field {
            SearchField::Title => Some(item.name()),
            SearchField::OtherTitle => item.aliases.get(nth).map(String::as_str),
            SearchField::Creator => names(&item.creator).nth(nth),
            SearchField::Cast => names(&item.cast).nth(nth),
            SearchField::Tag => names(&item.tags).nth(nth),
            SearchField::Language => names(&item.language).nth(nth),
            SearchField::Summary => Some(item.summary.as_str()),
        };
        FoundBy { field: self.field, text: text.unwrap_or_default().into() }
    }
}
