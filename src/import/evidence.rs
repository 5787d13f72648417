//! What a column's cells say about it, whatever it is called.

use foldhash::{HashMap, HashSet};

use super::cells::{self, imdb, is_missing, number, rating, truth};
use super::latest::is_time;
use super::roles::{Kind, Role, meanings};
use super::table::Table;
use super::words::Wording;
use crate::Dataset;
use crate::catalog::Title;
use crate::identity::{Mention, identify};

/// Values that stand for "not rated" where they lie apart from the others.
const CODES: [f64; 9] = [-999.0, -99.0, -9.0, -1.0, 0.0, 99.0, 255.0, 999.0, 9999.0];
/// A column with more different words than this does not name events.
const MOST_EVENTS: usize = 20;
/// Nor does one with more than this name lists.
const MOST_LISTS: usize = 8;
/// More points than any name makes up for.
const VETO: i32 = -50;

/// What is known of a table from outside it.
pub(super) struct Context<'a> {
    pub kind: Kind,
    /// Roles that no column has, unless it is chosen.
    pub barred: &'a [Role],
    /// A name that does not mean here what it usually does.
    pub ignored: &'a str,
    /// Whether an item's id is met on the other side: in the catalogue, or for a catalogue in the ratings.
    pub knows: &'a dyn Fn(&str) -> bool,
    /// For a catalogue, the name of the ratings' item column.
    pub key: &'a str,
    /// For a history, what it is matched against.
    pub data: Option<&'a Dataset>,
}

impl Context<'_> {
    pub fn of(kind: Kind) -> Self {
        Self { kind, barred: &[], ignored: "", knows: &|_| false, key: "", data: None }
    }

    /// Whether a column passes a test that `names.tsv` or `layouts.tsv` names.
    pub fn passes(&self, table: &Table, column: usize, test: &str) -> bool {
        let (mostly, passes) =
            (|test: fn(&str) -> bool| table.mostly(column, test), |it| self.passes(table, column, it));
        match test {
            "" => true,
            "numbers" => mostly(|cell| number(cell).is_some()),
            "words" => mostly(|cell| number(cell).is_none()),
            "names" => mostly(|cell| !cell.contains(|mark: char| mark.is_ascii_digit())),
            "ids" => !mostly(|cell| number(cell).map_or_else(|| is_time(cell), |_| cell.contains(['.', ',']))),
            "imdb-ids" => passes("words") && mostly(|cell| imdb(cell).is_some()),
            "known" => table.mostly(column, |cell| (self.knows)(cell)),
            "titles" => !passes("known") && self.data.is_some_and(|data| are_titles(table, column, data)),
            "years" => mostly(|cell| cell.len() == 4 && cells::year(cell).is_some()),
            "film-years" => mostly(|cell| cell.parse().is_ok_and(|year: i16| (1870..2100).contains(&year))),
            "dated" => table.sample(column).any(|cell| cells::year(cell).is_some()),
            "times" => mostly(is_time),
            "marks" => are_ratings(table, column),
            "ranks" => {
                table.shape.sample.len() > 2 && (1..).zip(table.sample(column)).all(|(at, cell)| cell.parse() == Ok(at))
            }
            "unranked-marks" => passes("marks") && !passes("ranks"),
            "stars" => passes("marks") && self.data.is_some_and(|data| data.scale().is_some()),
            "events" => mostly(is_event),
            "undoings" => {
                let undoes = |word: Wording| word.has("undoing") || word.has("rejecting");
                distinct(table, column) <= MOST_EVENTS
                    && passes("events")
                    && table.sample(column).map(Wording::of).any(undoes)
            }
            "lists" => {
                let is_list = |word: Wording| {
                    word.is("watched-alone") || ["not-yet", "watchlist", "watched"].iter().any(|list| word.has(list))
                };
                distinct(table, column) <= MOST_LISTS
                    && table.sample(column).all(|cell| cell.len() < 30)
                    && table.mostly(column, |cell| is_list(Wording::of(cell)))
            }
            "thumbs" => passes("words") && mostly(|cell| cells::thumb(cell).is_some()),
            // A library's loans are nearly all returned.
            "seldom" => table.sample(column).filter(|cell| says_yes(cell)).count() * 2 < table.shape.sample.len(),
            // A statement of account has every purchase below zero.
            "charges" => !mostly(is_negative),
            "addresses" => mostly(|cell| cell.contains('@') && !cell.contains([' ', '/'])),
            "codes" => {
                let (cells, filled) = (table.sample(column), table.sample(column).count());
                // A short number is some item's id by chance.
                mostly(|cell| cell.len() >= 8 || number(cell).is_none())
                    && distinct(table, column) == filled
                    && cells.filter(|cell| (self.knows)(cell)).count() * 5 > filled
            }
            "line-items" => table.has("lineitemname"),
            // Beside a user, a bare "name" may be theirs, and a bare "film" an id.
            "userless" => table.named_for(Role::User).next().is_none(),
            "untitled" => table.named_for(Role::Title).chain(table.named_for(Role::OriginalTitle)).next().is_none(),
            "keyed" => table.named_for(Role::Item).any(|other| other != column),
            _ => unreachable!("there is no test {test}"),
        }
    }

    /// What the cells say for or against `column` having `role`, beside the roles that have been `given` already.
    pub fn points(&self, table: &Table, given: &[(Role, usize)], role: Role, column: usize) -> i32 {
        let (filled, is_history) = (table.sample(column).count(), self.kind == Kind::History);
        let only = |is_so: bool, points: i32| if is_so { points } else { 0 };
        if table.shape.header.is_none() {
            return match role {
                Role::User => 2 * likeness_to_people(table, column),
                Role::Item if !is_history || table.shape.width > 2 || column_of(given, Role::User).is_some() => {
                    -2 * likeness_to_people(table, column)
                }
                // One person's list names each item once.
                Role::Item | Role::Title | Role::Imdb => {
                    only(is_history && distinct(table, column) * 2 <= filled, VETO)
                }
                _ => 0,
            };
        }
        match role {
            Role::User => only(filled == 0, -4),
            Role::Rating => {
                let is_readable = |cell: &str| is_missing(cell) || rating(cell).is_some() || truth(cell).is_some();
                only(filled > 0 && !table.mostly(column, is_readable), -5)
            }
            Role::Item if is_history => only(self.is_foreign(table, given, column), VETO),
            Role::Item => {
                let is_of_ratings = self.kind == Kind::Ratings;
                let title = column_of(given, Role::Title).filter(|_| is_of_ratings);
                let (same, other) = title.map_or((0, 0), |title| agreement(table, column, title));
                let hits = |at: usize| table.sample(at).filter(|cell| (self.knows)(&cells::id(cell))).count();
                // Looking at a catalogue is worth it only where the ratings leave a choice.
                let own = if is_of_ratings && table.named_for(role).nth(1).is_none() { 0 } else { hits(column) };
                only(own > 0, 6)
                    + only(own > 0 && table.named_for(role).take(20).all(|at| hits(at) <= own), 2)
                    + only(same < 4 * other, -4)
                    + only(is_of_ratings && filled * 2 < table.shape.sample.len(), -10)
                    + only(is_of_ratings && numbers_lines(table, column), -20)
            }
            _ => 0,
        }
    }

    /// Whether a history's ids may be another site's. They are the data's own if some are in the catalogue, and four in
    /// five of those under the title beside them.
    fn is_foreign(&self, table: &Table, given: &[(Role, usize)], column: usize) -> bool {
        if column_of(given, Role::Imdb).is_some() && column_of(given, Role::User).is_none() {
            return true;
        }
        let title = column_of(given, Role::OriginalTitle).or(column_of(given, Role::Title));
        let Some((title, catalog)) = title.zip(self.data.map(Dataset::catalog)) else { return false };
        let rows = table.shape.sample.iter().filter_map(|row| Some((cells::id(row.get(column)?), row.get(title)?)));
        let known = rows.filter_map(|(id, title)| Some((catalog.item(catalog.find(&id)?), cells::text(title))));
        let (mut count, mut agreeing) = (0, 0);
        for (item, title) in known {
            let is_untitled = item.title.is_empty() || title.is_empty();
            agreeing += usize::from(is_untitled || Mention { title, ..Mention::default() }.has_title_of(item));
            count += 1;
        }
        match count {
            0 => !table.shape.sample.is_empty() && catalog.items().iter().any(|item| !item.title.is_empty()),
            _ => agreeing * 5 < count * 4,
        }
    }
}

pub(super) fn column_of(given: &[(Role, usize)], role: Role) -> Option<usize> {
    given.iter().find(|&&(own, _)| own == role).map(|&(_, column)| column)
}

/// Whether the catalogue knows a third of a column as titles, which no other text has.
fn are_titles(table: &Table, column: usize, data: &Dataset) -> bool {
    let titled = |cell| Mention { title: cells::text(cells::unnumbered(cell).unwrap_or(cell)), ..Mention::default() };
    let found = identify(&table.sample(column).map(titled).collect::<Vec<_>>(), data);
    found.iter().filter(|it| it.item.is_some() || !it.candidates.is_empty()).count() * 3 >= found.len().max(1)
}

/// Whether a column says yes or no, or holds ratings of which hardly any are above 100.
pub(super) fn are_ratings(table: &Table, column: usize) -> bool {
    let huge = table.sample(column).filter_map(rating).filter(|(value, _)| value.abs() > 100.0).count();
    let is_rated = table.mostly(column, |cell| is_missing(cell) || rating(cell).is_some());
    is_yes_or_no(table, column) || (is_rated && huge * 10 <= table.sample(column).count())
}

/// Whether a column says yes or no in words.
pub(super) fn is_yes_or_no(table: &Table, column: usize) -> bool {
    table.mostly(column, |cell| number(cell).is_none() && truth(cell).is_some())
}

/// Whether a cell says that something happened, or when.
pub(super) fn says_yes(cell: &str) -> bool {
    truth(cell).unwrap_or_else(|| is_time(cell))
}

/// Whether a sum of money is below zero: `-4.00`, `$-4.00` or, as accountants write it, `(4.00)` or `4.00-`.
#[inline]
pub(super) fn is_negative(cell: &str) -> bool {
    let mut lead = cell.chars().take_while(|mark| !mark.is_ascii_digit());
    // "9,-" is a round price.
    let trails = || cell.strip_suffix('-').is_some_and(|sum| sum.ends_with(|mark: char| mark.is_ascii_digit()));
    (lead.any(|mark| matches!(mark, '-' | '−' | '(')) || trails())
        && cell.bytes().any(|byte| matches!(byte, b'1'..=b'9'))
}

/// Whether a cell is the name of an event, such as `AddToCart` or `product_viewed`, and not some other type or remark.
fn is_event(cell: &str) -> bool {
    let is_deed = |word: Wording| ["doing", "undoing", "rejecting"].iter().any(|meaning| word.starts(meaning));
    cell.split('_').chain([cell]).map(Wording::of).any(is_deed) || Wording::of(cell).has("basket")
}

/// Whether a column says what became of orders.
pub(super) fn are_statuses(table: &Table, column: usize) -> bool {
    let is_status = |word: Wording| word.starts("sound") || word.starts("void");
    table.mostly(column, |cell| cell.len() < 30 && number(cell).is_none() && is_status(Wording::of(cell)))
}

/// The spare columns whose names mean nothing here.
pub(super) fn strays<'a>(table: &'a Table) -> impl Iterator<Item = usize> + 'a {
    let is_strange = |name: &str| !name.is_empty() && !name.ends_with("id") && meanings(name).is_empty();
    (0..table.names.len()).filter(move |&column| is_strange(&table.names[column]) && table.is_spare(column))
}

/// Those that hold numbers, any of which may well be the rating.
pub(super) fn stray_numbers<'a>(table: &'a Table) -> impl Iterator<Item = usize> + 'a {
    strays(table).filter(|&column| table.mostly(column, |cell| number(cell).is_some() && !is_time(cell)))
}

/// Whether `column` numbers the lines of an order or of the file, and so cuts across the items that another names.
fn numbers_lines(table: &Table, column: usize) -> bool {
    let numbers: Option<Vec<u64>> = table.sample(column).map(|cell| cell.parse().ok()).collect();
    // Up from the same start in each order, as 1, 2, 1 or 10, 20, 10, or down through a file that has its newest first.
    let counts = |all: Vec<u64>| {
        let start = all.iter().min();
        all.is_sorted_by(|a, b| a < b || Some(b) == start) || all.is_sorted_by(|a, b| a > b)
    };
    let cuts = |other| agreement(table, column, other).1 > 0 || agreement(table, other, column).1 > 0;
    // Outside orders, a title may be a review's.
    let titles = table.named_for(Role::Title).filter(|_| table.named_for(Role::Order).next().is_some());
    let rivals = table.named_for(Role::Item).chain(titles).filter(|&at| !matches!(&*table.names[at], "name" | "id"));
    numbers.is_some_and(counts) && rivals.take(20).any(cuts)
}

/// Of the first rows that repeat a `key`, how many repeat its `value` too, and how many do not.
fn agreement(table: &Table, key: usize, value: usize) -> (usize, usize) {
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

/// How many different cells a column has in the first rows.
pub(super) fn distinct(table: &Table, column: usize) -> usize {
    table.sample(column).collect::<HashSet<_>>().len()
}

/// 1 if a column's ids look like people's, -1 if like items', and otherwise 0.
fn likeness_to_people(table: &Table, column: usize) -> i32 {
    let is_code = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let has_prefix = |cell: &str, meaning| {
        let prefix = cell.trim_end_matches(|mark: char| mark.is_ascii_digit());
        (1..cell.len()).contains(&prefix.len()) && Wording::of(prefix).is(meaning)
    };
    // Amazon's reviewers start with A. Its products have ten characters: an ISBN, or a code that starts with B0.
    let is_person = |cell: &str| {
        cell.contains('@') || (cell.starts_with('A') && cell.len() > 10 && is_code(cell)) || has_prefix(cell, "person")
    };
    let is_item = |cell: &str| {
        (cell.len() == 10 && is_code(cell) && cell.starts_with(['B', '0']))
            || (cell.len() == 13 && is_code(cell) && (cell.starts_with("978") || cell.starts_with("979")))
            || has_prefix(cell, "thing")
            || Title::dated(cell).1.is_some()
    };
    i32::from(table.mostly(column, is_person)) - i32::from(table.mostly(column, is_item))
}

/// The value that seems to mean "not rated", and the range of the others. `counts` has each value, in rising order,
/// with how often it comes.
pub(super) fn unrated_code(counts: &[(f64, usize)]) -> Option<(f64, [f64; 2])> {
    let &[(lowest, at_lowest), (second, at_second), (third, _), ..] = counts else { return None };
    let &[.., (below, _), (highest, _)] = counts else { return None };
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    // A real 0 is about as rare as the next step up, and is never the commonest rating.
    let at_next = if second <= (third - second).max(1.0) { at_second } else { 0 };
    let is_commonest = counts[1..].iter().all(|&(_, count)| count < at_lowest);
    let is_heap = at_lowest > 1 && at_lowest * 20 >= total && (at_lowest > 3 * at_next || is_commonest);
    let is_apart = if lowest == 0.0 { is_heap } else { lowest < 4.0 * second.min(0.0) && lowest != -highest };
    let (code, others) = match (CODES.contains(&highest), CODES.contains(&lowest)) {
        (true, _) if highest > 4.0 * below.abs() => (highest, &counts[..counts.len() - 1]),
        (_, true) if highest >= 3.0 && is_apart => (lowest, &counts[1..]),
        _ => return None,
    };
    // There may be two codes, such as 0 and 99.
    Some((code, unrated_code(others).map_or([others[0].0, others[others.len() - 1].0], |(_, range)| range)))
}
