//! For the first wasm build.

use serde::{Deserialize, Serialize};

/// What `ask` takes beside the options of every list.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Answers {
    /// Items that the visitor has not seen. They are left out, and make their like less likely to be asked about.
    pub unseen: Vec<String>,
}

/// What `shelves` takes beside the options of every list.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Saved {
    /// Items that the visitor means to watch. They get a shelf of their own, and are on no other.
    pub watchlist: Vec<String>,
}

/// What `similar` takes beside the options of every list.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Relation {
    /// Alternatives, which is the default, or complements.
    pub mode: crate::Mode,
}

/// What one person's stored entries are in a catalogue.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Identities"))]
pub struct IdentitiesView<'a> {
    /// One for each mention, in order.
    pub mentions: Vec<IdentityView<'a>>,
    /// Tells this data from another of the same name and ids. `None` where every item has a title, which does that.
    pub fingerprint: Option<String>,
}

/// What a mention turned out to be.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Identity"))]
#[serde(rename_all = "camelCase")]
pub struct IdentityView<'a> {
    /// The same for mentions of the same thing, in the catalogue or not: the place of the first of them.
    pub group: u32,
    pub item: Option<ItemName<'a>>,
    /// Whether an id found the item, and not a title.
    pub is_by_id: bool,
    /// The items that it may be, best known first, where only its writer can say.
    pub candidates: Vec<&'a str>,
    /// Whether its own id now belongs to another item, or may.
    pub is_displaced: bool,
}

/// The fields of an item that name it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemName<'a> {
    pub item: &'a str,
    pub imdb: Option<String>,
    pub title: &'a str,
    pub year: Option<i16>,
}

/// A rating from any scale, as the data counts it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conversion {
    /// On the data's scale. For positive-only data a like is 1, and anything less `None`.
    pub rating: Option<f64>,
    /// Its part of the best rating, from 0 to 1: the same for 3.5 stars and 7 out of 10.
    pub share: f64,
    /// From half a star to five.
    pub stars: f64,
}
