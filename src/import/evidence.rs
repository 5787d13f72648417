//! What a column's cells say about it, whatever it is called.

use foldhash::{HashMap, HashSet};

use super::cells::{imdb, is_missing, number, truth};
use super::table::Table;

/// Values that stand for "not rated" where they lie apart from the others.
const CODES: [f64; 8] = [-999.0, -99.0, -9.0, -1.0, 0.0, 99.0, 999.0, 9999.0];

/// Whether `column` numbers the lines of an order or of the file, and so cuts across the items that `other` names.
pub(super) fn numbers_lines(table: &Table, column: usize, other: usize) -> bool {
    let numbers: Option<Vec<u32>> = table.sample(column).map(|cell| cell.parse().ok()).collect();
    let counts_up = |all: Vec<u32>| all.windows(2).all(|pair| pair[1] == 1 || pair[0].checked_add(1) == Some(pair[1]));
    numbers.is_some_and(counts_up) && (agreement(table, column, other).1 > 0 || agreement(table, other, column).1 > 0)
}

/// Of the first rows that repeat a `key`, how many repeat its `value` too, and how many do not.
pub(super) fn agreement(table: &Table, key: usize, value: usize) -> (usize, usize) {
    let (mut firsts, mut counts) = (HashMap::default(), (0, 0));
    for (key, value) in table.shape.sample.iter().filter_map(|row| row.get(key).zip(row.get(value))) {
        match firsts.insert(key, value) {
            Some(earlier) if earlier == value => counts.0 += 1,
            Some(_) => counts.1 += 1,
            None => {}
        }
    }
    counts
}

pub(super) fn is_filled(table: &Table, column: usize) -> bool {
    table.sample(column).count() * 2 >= table.shape.sample.len()
}

pub(super) fn is_unique(table: &Table, column: usize) -> bool {
    table.sample(column).collect::<HashSet<_>>().len() == table.sample(column).count()
}

/// Whether a column says yes or no in words.
pub(super) fn is_yes_or_no(table: &Table, column: usize) -> bool {
    table.mostly(column, |cell| number(cell).is_none() && truth(cell).is_some())
}

/// Whether a column holds nothing but numbers that could be ratings.
pub(super) fn could_be_ratings(table: &Table, column: usize) -> bool {
    table.sample(column).all(|cell| is_missing(cell) || number(cell).is_some_and(|value| value.abs() <= 100.0))
}

/// 1 if a column's ids look like people's, -1 if like items', and otherwise 0.
pub(super) fn likeness_to_people(table: &Table, column: usize) -> i8 {
    let is_code = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let has_prefix = |cell: &str, words: &[&str]| {
        let word = cell.trim_end_matches(|mark: char| mark.is_ascii_digit());
        word.len() < cell.len() && words.iter().any(|own| word.trim_end_matches(['_', '-']).eq_ignore_ascii_case(own))
    };
    // Amazon's reviewers start with A. Its products have ten characters: an ISBN, or a code that starts with B0.
    let is_person = |cell: &str| {
        cell.contains('@')
            || (cell.starts_with('A') && cell.len() > 10 && is_code(cell))
            || has_prefix(cell, &["u", "user", "customer", "cust", "member", "reviewer"])
    };
    let is_item = |cell: &str| {
        (cell.len() == 10 && is_code(cell) && cell.starts_with(['B', '0']))
            || (cell.len() == 13 && is_code(cell) && (cell.starts_with("978") || cell.starts_with("979")))
            || (cell.starts_with("tt") && imdb(cell).is_some())
            || has_prefix(cell, &["item", "sku", "product", "movie", "book"])
    };
    i8::from(table.mostly(column, is_person)) - i8::from(table.mostly(column, is_item))
}

/// Whether an id is what a spreadsheet leaves of a long number: `9.78014E+12`.
pub(super) fn is_rounded(id: &str) -> bool {
    let Some((digits, power)) = id.split_once("E+").or_else(|| id.split_once("e+")) else { return false };
    number(digits).is_some() && power.parse().is_ok_and(|power: usize| power >= 10 && digits.len() < power + 2)
}

/// The value that seems to mean "not rated", and the range of the others. `counts` has each value, in rising order,
/// with how often it comes.
pub(super) fn unrated_code(counts: &[(f64, usize)]) -> Option<(f64, [f64; 2])> {
    let &[(lowest, at_lowest), (second, at_second), ..] = counts else { return None };
    let &[_, .., (below, _), (highest, _)] = counts else { return None };
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let has_steps = counts.iter().all(|(value, _)| (value * 2.0).fract() == 0.0);
    // A real 0 is about as rare as the next rating up.
    let is_heap = counts.len() <= 21 && at_lowest > 3 * at_second && at_lowest * 20 >= total;
    let is_low_code = if lowest == 0.0 { is_heap } else { second >= 0.0 && lowest != -highest };
    if CODES.contains(&highest) && highest > 0.0 && below <= 20.0 {
        Some((highest, [lowest, below]))
    } else {
        (CODES.contains(&lowest) && lowest <= 0.0 && has_steps && highest >= 3.0 && is_low_code)
            .then_some((lowest, [second, highest]))
    }
}
