//! The one error type: a stable code for programs, and a sentence for people.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InputErrorCode", rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ErrorCode {
    /// The bytes are not a whole, undamaged `.rtree` file.
    BadData,
    /// The `.rtree` file was written by a later release.
    NewerData,
    /// A rating is off the scale, missing or not a number.
    BadRating,
    /// An option has a value that makes no sense.
    BadOption,
    /// A table or an export cannot be read, or holds nothing usable.
    BadFile,
    /// A table or an export can be read in two ways, and an option must settle it.
    AmbiguousFile,
    /// The input is past a documented limit.
    TooLarge,
}

impl ErrorCode {
    /// The name that JavaScript sees as `error.code`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BadData => "bad-data",
            Self::NewerData => "newer-data",
            Self::BadRating => "bad-rating",
            Self::BadOption => "bad-option",
            Self::BadFile => "bad-file",
            Self::AmbiguousFile => "ambiguous-file",
            Self::TooLarge => "too-large",
        }
    }

    /// An error of this kind. The message names the cause and, where there is one, the fix.
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), advice: Vec::new() }
    }
}

/// An option of reading or packing data that would get past an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Which column is the user.
    UserColumn,
    /// Which column is the item.
    ItemColumn,
    /// Which column is the rating.
    RatingColumn,
    /// Which column is the time.
    TimeColumn,
    /// Which column of the catalogue is the id.
    IdColumn,
    /// Which column of the catalogue is the title.
    TitleColumn,
    /// That every row is a like.
    PositiveOnly,
    /// The lowest and the highest rating.
    Scale,
    /// Whose rows of a shared account's history to read.
    Profile,
    /// That histories are not mixed.
    Exact,
    /// That the data may be published, although its terms ask for permission.
    Permitted,
}

impl Remedy {
    /// Its name in lower-case words: "user column".
    pub fn as_str(self) -> &'static str {
        match self {
            Self::UserColumn => "user column",
            Self::ItemColumn => "item column",
            Self::RatingColumn => "rating column",
            Self::TimeColumn => "time column",
            Self::IdColumn => "id column",
            Self::TitleColumn => "title column",
            Self::PositiveOnly => "positive only",
            Self::Scale => "scale",
            Self::Profile => "profile",
            Self::Exact => "exact",
            Self::Permitted => "permitted",
        }
    }
}

/// A refusal or a failure, worded for the person who caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
    /// The end of the message: each remedy, after the words that lead up to it.
    advice: Vec<(String, Remedy)>,
}

impl Error {
    /// The kind of error. Unlike the message, it stays the same between releases.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The options that the message suggests, in its order.
    pub fn remedies(&self) -> impl Iterator<Item = Remedy> {
        self.advice.iter().map(|&(_, remedy)| remedy)
    }

    /// The message, with each remedy called as `name` does, for an interface that has its own names for options.
    pub fn worded(&self, name: impl Fn(Remedy) -> String) -> String {
        self.advice.iter().fold(self.message.clone(), |message, (lead, remedy)| message + lead + &name(*remedy))
    }

    /// The same error, whose message goes on with `lead` and the name of `remedy`.
    #[cfg(feature = "import")]
    pub(crate) fn suggest(mut self, lead: impl Into<String>, remedy: Remedy) -> Self {
        self.advice.push((lead.into(), remedy));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.worded(|remedy| format!("the “{}” option", remedy.as_str())))
    }
}

impl std::error::Error for Error {}
