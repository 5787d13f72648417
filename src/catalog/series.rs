//! Telling from titles which items are parts of one series.

use super::articles::without_article;

/// What the titles of a series have in common: "Star Trek II: The Wrath of Khan" and "Star Trek" give the same.
pub(crate) fn series(title: &str) -> &str {
    let bytes = title.as_bytes();
    let starts_subtitle = |&at: &usize| match bytes[at] {
        b':' => true,
        b' ' => match bytes.get(at + 1) {
            Some(b'(') => true,
            Some(b'-' | b'a' | b'P' | b'V') => {
                [" - ", " and the ", " Part ", " Vol. "].iter().any(|mark| title[at..].starts_with(mark))
            }
            _ => false,
        },
        _ => false,
    };
    let head = &title[..(0..bytes.len()).find(starts_subtitle).unwrap_or(bytes.len())];
    let digits = head.bytes().rev().take_while(|byte| matches!(byte, b'0'..=b'9' | b'I' | b'V' | b'X')).count();
    let (name, numeral) = head.split_at(head.len() - digits);
    // Four digits are a year, as in "Fantasia 2000".
    let is_numbered = name.ends_with(' ') && (digits < 4 || numeral == "VIII");
    without_article(if is_numbered { name } else { head }.trim_end_matches([' ', ',']))
}

#[cfg(test)]
mod tests {
    use super::series;

    #[test]
    fn parts_of_a_series_agree() {
        for (first, later) in [
            ("Star Trek", "Star Trek II: The Wrath of Khan"),
            ("The Godfather", "The Godfather: Part III"),
            ("Harry Potter and the Goblet of Fire", "Harry Potter and the Deathly Hallows: Part 2"),
            ("Friday the 13th", "Friday the 13th Part VIII: Jason Takes Manhattan"),
            ("Toy Story", "Toy Story 3"),
        ] {
            assert_eq!(series(first), series(later));
        }
    }

    #[test]
    fn other_films_differ() {
        for (one, other) in [("Star Trek", "Star Wars"), ("300", "1984"), ("The Thing", "The Fly"), ("X", "M")] {
            assert_ne!(series(one), series(other));
        }
    }
}
