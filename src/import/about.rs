//! What a data set says about itself, from its files where the owner does not say.

use super::fields::stated_currency;
use super::options::DataOptions;
use super::source::Source;
use crate::{About, Result};

const MAX_LICENCE_BYTES: u64 = 1 << 20;
/// The start of an item column's name, and what such items are called.
const NOUNS: [(&str, &str); 14] = [
    ("movie", "film"),
    ("film", "film"),
    ("imdb", "film"),
    ("tmdb", "film"),
    ("book", "book"),
    ("isbn", "book"),
    ("artist", "artist"),
    ("song", "song"),
    ("track", "track"),
    ("album", "album"),
    ("joke", "joke"),
    ("game", "game"),
    ("recipe", "recipe"),
    ("product", "product"),
];
/// Words in the terms of a public data set, and the credit that it asks for.
const CREDITS: [(&str, &str); 2] = [
    ("University of Minnesota", "MovieLens ratings from GroupLens Research, University of Minnesota"),
    ("Dooms", "MovieTweetings ratings from Simon Dooms"),
];

/// What the items are called, going by their column.
pub(super) fn noun_of(item_column: &str) -> Option<&'static str> {
    NOUNS.iter().find(|(start, _)| item_column.starts_with(start)).map(|&(_, noun)| noun)
}

/// A name that stays the same from one dated export to the next.
pub(super) fn name_of(source: &Source) -> Option<String> {
    let file = source.file_name();
    let stem = file.split('.').next().unwrap_or_default();
    let undated = stem.trim_end_matches(|mark: char| mark.is_ascii_digit() || "-_ ()".contains(mark));
    let name = if stem.len() - undated.len() > 4 || stem.ends_with(')') { undated } else { stem };
    (name.len() > 1).then(|| name.into())
}

/// All of a licence file, or the sections of a README that give terms and ask for a citation.
pub(super) fn licence_in(source: &Source) -> Result<String> {
    let text = source.read(MAX_LICENCE_BYTES, &|_| (), |text| text.into_string())?;
    if !source.file_name().starts_with("readme") {
        return Ok(text.trim().into());
    }
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let is_rule = |at: usize| lines.get(at).is_some_and(|line| line.starts_with("==="));
    let mut is_wanted = false;
    let mut kept = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|&(at, _)| !is_rule(at)) {
        if is_rule(at + 1) && !line.is_empty() {
            is_wanted = ["licen", "citation", "credit"].iter().any(|word| line.to_lowercase().contains(word));
        }
        if is_wanted && !(line.is_empty() && kept.last() == Some(&"")) {
            kept.push(*line);
        }
    }
    Ok(kept.join("\n").trim().into())
}

pub(super) fn credit_in(licence: &str) -> String {
    CREDITS.iter().find(|(words, _)| licence.contains(words)).map_or("", |(_, credit)| credit).into()
}

pub(super) fn plural_of(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "sh", "ch"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// `found`, with whatever the owner states in its place.
pub(super) fn restated(found: About, options: &DataOptions) -> Result<About> {
    let DataOptions { name, noun, plural, credit, licence, currency, .. } = options.clone();
    Ok(About {
        name: name.unwrap_or(found.name),
        plural: plural.or(noun.as_deref().map(plural_of)).unwrap_or(found.plural),
        noun: noun.unwrap_or(found.noun),
        credit: credit.unwrap_or(found.credit),
        licence: licence.unwrap_or(found.licence),
        currency: currency.as_deref().map(stated_currency).transpose()?.or(found.currency),
    })
}
