//! The words of titles and summaries.

use super::words::plain;
use super::{Catalog, Item};

impl Catalog {
    /// Each item's title and summary as plain words, with a space before and after each.
    pub(super) fn plain_texts(&self) -> &[String] {
        let text = |item: &Item| [" ", &plain(&item.title), " | ", &plain(&item.summary), " "].concat();
        self.plain_texts.get_or_init(|| self.items().iter().map(text).collect())
    }

    /// For each item, whether its title or summary has these words, in the singular or the plural.
    pub(crate) fn mentions(&self, words: &str) -> Vec<bool> {
        let words = [" ", &plain(words)].concat();
        let root = words.strip_suffix('s').filter(|root| root.len() > 3 && !root.ends_with(['s', 'i', 'u', '0']));
        let root = root.unwrap_or(&words);
        let (one, several) = ([root, " "].concat(), [root, "s "].concat());
        let has = |text: &String| text.contains(root) && (text.contains(&one) || text.contains(&several));
        self.plain_texts().iter().map(has).collect()
    }

    /// Whether a summary has this plain word in lower case, which makes it a word of the language and no name or slip.
    pub(crate) fn is_everyday(&self, word: &str) -> bool {
        let spaced = [" ", word].concat();
        let has = |summary: &str| {
            summary.split(&spaced).skip(1).any(|rest| !rest.starts_with(|mark: char| mark.is_alphanumeric()))
        };
        self.items().iter().any(|item| item.summary.contains(&spaced) && has(&item.summary))
    }
}
