use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::scorer::Scorer;
use crate::{DEFAULT_ALGORITHM, Dataset, Error, ErrorCode, Result, classic};

/// An algorithm with its settings, written like `rectree-2000 beta=100 fill=root`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Contender {
    /// The algorithm's name.
    pub name: String,
    /// The settings that differ from its defaults.
    pub settings: Vec<(String, String)>,
}

impl Contender {
    /// Every algorithm that can run on `data`, at its defaults.
    pub fn all(data: &Dataset) -> Vec<Self> {
        let can_run = |algorithm: &&classic::Algorithm| !algorithm.needs_genres || !data.catalog().genres().is_empty();
        let names =
            [DEFAULT_ALGORITHM].into_iter().chain(classic::algorithms().filter(can_run).map(|found| found.name));
        names.map(Self::named).collect()
    }

    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), settings: Vec::new() }
    }

    /// The same, with one more setting.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.into(), value.to_string()));
        self
    }

    /// Whether the algorithm has a setting called `key`.
    pub fn takes(&self, key: &str) -> bool {
        classic::find(&self.name).is_ok_and(|algorithm| algorithm.settings().any(|setting| setting.name == key))
    }

    /// Refuses what [`Self::fit`] would, without the work.
    pub fn check(&self, data: &Dataset) -> Result<()> {
        if self.name == DEFAULT_ALGORITHM { Ok(()) } else { classic::find(&self.name)?.check(&self.settings, data) }
    }

    /// The algorithm, fitted to `data`.
    pub fn fit(&self, data: &Arc<Dataset>) -> Result<Box<dyn Scorer>> {
        crate::fit(&self.name, &self.settings, Arc::clone(data))
    }
}

impl FromStr for Contender {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let bare = Self::named(words.next().unwrap_or_default());
        words.try_fold(bare, |contender, word| match word.split_once('=') {
            Some((key, value)) => Ok(contender.with(key, value)),
            None => Err(ErrorCode::BadOption.because(format!("write a setting as KEY=VALUE, not \"{word}\""))),
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.settings.iter().try_for_each(|(key, value)| write!(formatter, " {key}={value}"))
    }
}
