//! Titles as catalogues file them: `Good, the Bad and the Ugly, The (Buono, il brutto, il cattivo, Il) (1966)`.

use super::articles::is_filed_article;

const ALIAS_MARKS: [&str; 4] = ["a.k.a.", "a.k.a ", "aka ", "AKA "];

/// A filed title, taken apart.
#[derive(Debug, PartialEq)]
pub(crate) struct Title {
    pub name: String,
    pub aliases: Vec<String>,
    pub year: Option<i16>,
}

impl Title {
    pub fn filed(text: &str) -> Self {
        let (mut name, year) = Self::dated(text);
        let mut aliases = Vec::new();
        while let Some((rest, inside)) = last_bracket(name)
            // "Birdman or (The Unexpected Virtue of Ignorance)" is one title.
            && ![" or", " Or", " OR"].iter().any(|end| rest.ends_with(end))
        {
            let alias = ALIAS_MARKS.iter().find_map(|mark| inside.strip_prefix(mark)).unwrap_or(inside).trim();
            aliases.extend((!alias.is_empty()).then(|| natural(alias)));
            name = rest;
        }
        aliases.reverse();
        Self { name: natural(name), aliases, year }
    }

    /// A title, and the year (or the first of a span of years) in brackets after it.
    pub fn dated(text: &str) -> (&str, Option<i16>) {
        let text = text.trim();
        let split = text.strip_suffix(')').and_then(|open| open.trim_end_matches(')').rsplit_once('('));
        let dated = split.and_then(|(name, inside)| {
            let (year, rest) = inside.split_at_checked(4)?;
            let is_span = rest.is_empty() || rest.starts_with(['-', '–']);
            let year = year.parse().ok().filter(|year| is_span && (1000..3000).contains(year))?;
            (!name.is_empty()).then_some((name.trim_end(), Some(year)))
        });
        dated.unwrap_or((text, None))
    }
}

/// The text before a closing pair of brackets, and the text inside it.
fn last_bracket(text: &str) -> Option<(&str, &str)> {
    let open = text.strip_suffix(')')?;
    let mut depth = 1;
    let start = open.rfind(|mark| {
        depth += i32::from(mark == ')') - i32::from(mark == '(');
        depth == 0
    })?;
    let before = open[..start].strip_suffix(' ')?.trim_end();
    (!before.is_empty()).then_some((before, &open[start + 1..]))
}

/// "The Matrix" for "Matrix, The", also before a subtitle.
pub(crate) fn natural(title: &str) -> String {
    let ends = title.match_indices(": ").chain(title.match_indices(" - ")).chain(title.match_indices(" ("));
    let moved = std::iter::once(title.len()).chain(ends.map(|(end, _)| end)).find_map(|end| {
        let (name, article) = title[..end].rsplit_once(", ")?;
        // "Die, Mommie, Die" ends in a verb.
        let is_article = is_filed_article(article) && !name.starts_with(&format!("{article},"));
        let space = if article.ends_with('\'') { "" } else { " " };
        is_article.then(|| format!("{article}{space}{name}{}", &title[end..]))
    });
    moved.unwrap_or_else(|| title.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filed_titles_read_naturally() {
        for (filed, expected) in [
            ("Ugly, The (Buono, il cattivo, Il) (1966)", "The Ugly|Il Buono, il cattivo|1966"),
            ("Librarian, The: The Curse (2008) ", "The Librarian: The Curse|2008"),
            ("Seven (a.k.a. Se7en) (1995)", "Seven|Se7en|1995"),
            ("Atalante, L' (1934)", "L'Atalante|1934"),
            ("Paris, Texas (1984)", "Paris, Texas|1984"),
            ("(500) Days of Summer (2009)", "(500) Days of Summer|2009"),
            ("Die, Mommie, Die (2003)", "Die, Mommie, Die|2003"),
            ("Birdman: Or (The Virtue) (2014)", "Birdman: Or (The Virtue)|2014"),
            ("Big Bang Theory, The (2007-)", "The Big Bang Theory|2007"),
            ("Moonlight", "Moonlight"),
        ] {
            let Title { name, aliases, year } = Title::filed(filed);
            let parts: Vec<_> = [name].into_iter().chain(aliases).chain(year.map(|year| year.to_string())).collect();
            assert_eq!(parts.join("|"), expected);
        }
    }
}
