//! Telling from titles which items are parts of one series.

/// What the titles of a series have in common: "Star Trek II: The Wrath of Khan" and "Star Trek" give the same.
pub fn franchise(title: &str) -> String {
    let title = title.to_ascii_lowercase();
    let end =
        [":", " - ", " (", " and the ", ", part", " part ", " vol. "].iter().filter_map(|mark| title.find(mark)).min();
    let mut words: Vec<&str> =
        title[..end.unwrap_or(title.len())].split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_numeral =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || word.bytes().all(|byte| b"ivx".contains(&byte));
    if words.len() > 1 {
        words.pop_if(|word| word.len() < 4 && is_numeral(word) || *word == "viii");
    }
    words[usize::from(words.len() > 1 && ["the", "a"].contains(&words[0]))..].join(" ")
}

#[cfg(test)]
mod tests {
    use super::franchise;

    #[test]
    fn parts_of_a_series_agree() {
        for (first, later) in [
            ("Star Trek", "Star Trek II: The Wrath of Khan"),
            ("The Godfather", "The Godfather: Part III"),
            ("Harry Potter and the Goblet of Fire", "Harry Potter and the Deathly Hallows: Part 2"),
            ("Friday the 13th", "Friday the 13th Part VIII: Jason Takes Manhattan"),
            ("Toy Story", "Toy Story 3"),
        ] {
            assert_eq!(franchise(first), franchise(later));
        }
    }

    #[test]
    fn other_films_differ() {
        for (one, other) in [("Star Trek", "Star Wars"), ("300", "1984"), ("The Thing", "The Fly"), ("X", "M")] {
            assert_ne!(franchise(one), franchise(other));
        }
    }
}
