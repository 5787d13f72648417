//! The articles that titles begin with.

/// Those that are seldom anything else, so a title may be given without them.
const CERTAIN: [&str; 13] = ["the", "a", "an", "le", "la", "les", "il", "el", "los", "las", "der", "die", "das"];
/// Those that are also common words of other kinds ("I", "As", "Den"), and count only where a catalogue files them last.
const DOUBTFUL: [&str; 18] = [
    "l'", "un", "une", "lo", "i", "gli", "una", "uno", "o", "os", "as", "ein", "eine", "de", "het", "den", "det", "en",
];

pub(super) fn is_article(word: &str) -> bool {
    CERTAIN.iter().any(|article| word.eq_ignore_ascii_case(article))
}

/// Whether `word`, after the last comma of a filed title, belongs at its start.
pub(super) fn is_filed_article(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && !word.chars().skip(1).any(char::is_uppercase)
        && (is_article(word) || DOUBTFUL.iter().any(|article| word.eq_ignore_ascii_case(article)))
}

/// Words without a leading article.
pub(crate) fn without_article(words: &str) -> &str {
    let first = words.bytes().take(4).position(|byte| byte == b' ');
    first.filter(|&space| is_article(&words[..space])).map_or(words, |space| &words[space + 1..])
}
