//! Telling from titles which items are parts of one series.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use xxhash_rust::xxh32::xxh32;

use super::Model;
use crate::order::order_by;

/// For each item, a number that the parts of its series share; zero until it is first asked for.
pub struct Series(Vec<AtomicU32>);

impl Series {
    pub fn unread(items: usize) -> Self {
        Self(std::iter::repeat_with(AtomicU32::default).take(items).collect())
    }
}

/// The number of `item`'s series. An item without a title is a series of its own.
pub fn series(model: &Model, item: u32) -> u32 {
    let known = &model.series.0[item as usize];
    if known.load(Relaxed) == 0 {
        let name = franchise(&model.data.catalog().item(item).title);
        known.store(if name.is_empty() { item + 1 } else { xxh32(name.as_bytes(), 0) | 1 << 31 }, Relaxed);
    }
    known.load(Relaxed)
}

/// Amounts for some items, added up by series.
#[derive(Default)]
pub struct SeriesSums(Vec<(u32, f32)>);

impl SeriesSums {
    pub fn of(model: &Model, items: &[u32], amounts: &[f32]) -> Self {
        let order = order_by(items.iter().map(|&item| series(model, item)));
        let mut sums: Vec<(u32, f32)> =
            order.iter().map(|&at| (series(model, items[at as usize]), amounts[at as usize])).collect();
        sums.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0.0 };
            later.0 == kept.0
        });
        Self(sums)
    }

    /// The sum for `item`'s series.
    pub fn get(&self, model: &Model, item: u32) -> f32 {
        if self.0.is_empty() {
            return 0.0;
        }
        self.0.binary_search_by_key(&series(model, item), |sum| sum.0).map_or(0.0, |at| self.0[at].1)
    }
}

/// What the titles of a series have in common: "Star Trek II: The Wrath of Khan" and "Star Trek" give the same.
fn franchise(title: &str) -> String {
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
