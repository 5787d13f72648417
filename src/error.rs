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
        Error { code: self, message: message.into() }
    }
}

/// A refusal or a failure, worded for the person who caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    /// The kind of error. Unlike the message, it stays the same between releases.
    pub fn code(&self) -> ErrorCode {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
