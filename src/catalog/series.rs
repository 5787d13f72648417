//! Telling from titles which items are parts of one series.

use super::articles::without_article;
use super::words::{numeral, plain};
use super::{Buckets, Item};
use crate::order::order_by;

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

/// After a longer pause than this many years, people no longer agree on a part's number.
const LONGEST_PAUSE: i16 = 12;
/// An item with under this share of the raters of its series' best known is a namesake or a spin-off.
const LEAST_POPULARITY: f32 = 0.15;

/// The title by which `item` belongs to a series: Raiders of the Lost Ark is also "Indiana Jones and the Raiders…".
pub(super) fn series_title(item: &Item) -> &str {
    std::iter::once(&item.title).chain(&item.aliases).find(|title| is_later_part(title)).unwrap_or(&item.title)
}

fn is_later_part(title: &str) -> bool {
    series(title) != without_article(title)
}

/// For each item, the number that people give it although its title has none, or else zero: the third Harry Potter.
pub(super) fn unwritten_numbers(items: &[Item], popularity: &[f32]) -> Vec<usize> {
    let (mut all, mut numbers) = (Buckets::default(), vec![0; items.len()]);
    let (item, raters) = (|at: u32| &items[at as usize], |at: u32| popularity.get(at as usize).copied().unwrap_or(0.0));
    for at in order_by(items.iter().map(|item| item.year.map_or(u32::MAX, |year| year as u32))) {
        all.entry(series(series_title(item(at))).into()).push(at);
    }
    for all in all.all().iter().filter(|all| all.len() > 1) {
        let least = LEAST_POPULARITY * all.iter().map(|&at| raters(at)).fold(0.0, f32::max);
        let mut parts = Vec::<u32>::new();
        for &at in all.iter().filter(|&&at| raters(at) >= least) {
            let pause = |&last: &u32| item(at).year.unwrap_or(0).saturating_sub(item(last).year.unwrap_or(0));
            if parts.last().is_none_or(|last| pause(last) <= LONGEST_PAUSE && is_later_part(series_title(item(at)))) {
                parts.push(at);
            }
        }
        let is_numbered = |&&at: &&u32| plain(series_title(item(at))).split(' ').any(|word| numeral(word).is_some());
        // Where most later parts have numbers of their own, only the first may need one.
        let is_written = 2 * parts.iter().filter(is_numbered).count() >= parts.len();
        let count = if is_written { usize::from(parts.len() > 1 && !is_numbered(&&parts[0])) } else { parts.len() };
        (1..=count).zip(parts).for_each(|(number, at)| numbers[at as usize] = number);
    }
    numbers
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
