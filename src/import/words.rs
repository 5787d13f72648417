//! What the words in cells mean, in several languages: the lists of `words.tsv`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::roles::rows;

static WORDS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::default();
    for [meaning, words] in rows(include_str!("words.tsv")) {
        all.entry(meaning).or_default().extend(words.split(' '));
    }
    all
});

/// A cell in the form in which the words are listed.
pub(super) struct Wording(String);

impl Wording {
    pub fn of(cell: &str) -> Self {
        let mut text = cell.to_lowercase();
        text.retain(|mark| !matches!(mark, ' ' | '_' | '-' | ':'));
        Self(text)
    }

    pub fn is(&self, meaning: &str) -> bool {
        WORDS[meaning].contains(&self.0.as_str())
    }

    pub fn starts(&self, meaning: &str) -> bool {
        WORDS[meaning].iter().any(|word| self.0.starts_with(word))
    }

    pub fn has(&self, meaning: &str) -> bool {
        WORDS[meaning].iter().any(|word| self.0.contains(word))
    }
}
