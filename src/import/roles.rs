//! What a column can be, and which names say so.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, Result};

/// What a column holds. As text it is in lower case, with hyphens: `original-title`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ColumnRole"))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "most are named after what they hold")]
#[non_exhaustive]
pub enum Role {
    User,
    /// The data's own id for an item.
    Item,
    Title,
    OriginalTitle,
    OtherTitles,
    Year,
    Imdb,
    Tmdb,
    Letterboxd,
    /// Film, series or episode.
    Kind,
    Rating,
    RatingOfTen,
    /// In our own export, a rating that half stars cannot hold.
    ExactRating,
    /// 1 for down, 2 for up and 3 for two up, or up and down in words.
    Thumbs,
    /// Everyone's ratings of the item that heads the column. A table may have many.
    ItemRatings,
    /// Yes or no to an item.
    Liked,
    /// How often something was played or bought.
    Count,
    Time,
    /// What tells guests apart.
    Email,
    /// One of the people who share an account.
    Profile,
    /// What the lines of one order share.
    Order,
    /// Of an order, of a product, or of a film on someone's lists.
    Status,
    /// Whether, or when, an order was cancelled.
    Cancelled,
    /// Whether, when or how many of one line's items were sent back.
    Returned,
    /// What a visitor did: viewed, bought, removed.
    Event,
    /// Whether, or when, a film was seen.
    Seen,
    /// Filled where a trailer was played, and not the film.
    Trailer,
    /// What the variants of one product share.
    Family,
    /// Whether a product is on show.
    Published,
    Genres,
    Creator,
    Cast,
    Tags,
    Minutes,
    Language,
    Audience,
    Summary,
    /// A text that serves to find related items, and is never published.
    Description,
    /// The items that this one resembles.
    Like,
    ExpectedRating,
    ExpectedPopularity,
    Link,
    Image,
    VariantImage,
    /// Below zero in an order, it marks a refund.
    Price,
    Currency,
    Available,
    /// Published under its own name. A catalogue may have many.
    Field,
    Unused,
}

impl Role {
    pub(super) const COUNT: usize = Self::Unused as usize + 1;
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let refusal = |fault: serde::de::value::Error| fault.to_string().replace("variant `", "role `");
        Self::deserialize(name.into_deserializer()).map_err(|fault| ErrorCode::BadOption.because(refusal(fault)))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What a table is read as, with its letter in `names.tsv` and `layouts.tsv`.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Kind {
    Ratings = b'r',
    History = b'h',
    Catalogue = b'c',
    /// Users and items, and perhaps tags.
    Pairs = b'p',
}

impl Kind {
    pub fn is_among(self, letters: &str) -> bool {
        letters.as_bytes().contains(&(self as u8))
    }

    /// The roles that such a table's columns can have.
    pub fn roles(self) -> Vec<Role> {
        ROLES.iter().filter(|(_, tables)| self.is_among(tables)).map(|&(role, _)| role).collect()
    }
}

/// One thing that a name may mean. `names.tsv` explains the fields.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub role: Role,
    pub tables: &'static str,
    pub points: i32,
    pub test: &'static str,
    /// The name's place in the file.
    pub rank: usize,
}

static NAMES: LazyLock<HashMap<&str, Vec<Meaning>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::default();
    for [meanings, names] in rows(include_str!("names.tsv")) {
        let meaning = |text| {
            let [role, tables, points, test] = parts(text, '/');
            Meaning { role: role.parse().expect("a role"), tables, points: points.parse().unwrap_or(8), test, rank: 0 }
        };
        let meanings: Vec<_> = meanings.split(' ').map(meaning).collect();
        for name in names.split(' ') {
            let rank = all.len();
            all.entry(name).or_default().extend(meanings.iter().map(|&meaning| Meaning { rank, ..meaning }));
        }
    }
    all
});

/// Each role, with the kinds of table that can have it.
static ROLES: LazyLock<Vec<(Role, String)>> = LazyLock::new(|| {
    let mut roles = [const { None }; Role::COUNT];
    for &Meaning { role, tables, .. } in NAMES.values().flatten() {
        let (_, own) = roles[role as usize].get_or_insert((role, String::new()));
        *own += if own.contains(tables) { "" } else { tables };
    }
    roles.into_iter().flatten().collect()
});

/// What a name in the form of [`plain_name`] may mean, in any kind of table.
pub(super) fn meanings(name: &str) -> &'static [Meaning] {
    NAMES.get(name).map_or(&[], Vec::as_slice)
}

/// A header cell without case, spaces, punctuation or a remark such as "(1-5)".
pub(super) fn plain_name(cell: &str) -> String {
    let lower = cell.to_lowercase();
    let name = lower.split(['(', '[', '/']).next().and_then(|name| name.split("out of").next()).unwrap_or_default();
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The rows of one of this module's data files.
pub(super) fn rows<const N: usize>(file: &str) -> impl Iterator<Item = [&str; N]> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| parts(line, '\t'))
}

/// The first parts of `text`, which are empty where it has too few.
pub(super) fn parts<const N: usize>(text: &str, separator: char) -> [&str; N] {
    let mut parts = text.split(separator);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}
