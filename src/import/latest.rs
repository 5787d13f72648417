//! When a row was written, and which of two is the later. Dates stay text until they matter.

use std::cell::OnceCell;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use super::cells::{is_missing, number};
use super::table::excerpt;
use crate::order::order_by_small;
use crate::ratings::Entry;

const DATES: &str = "%Y-%m-%d|%Y/%m/%d|%Y.%m.%d|%d.%m.%Y|%d.%m.%y|%B %d %Y|%B %d, %Y|%d %B %Y|%d-%B-%Y|%d-%B-%y|\
                     %d/%B/%Y|%A, %B %d, %Y|%A, %d %B %Y";
/// Dates that can be read day first, and month first.
const TWO_WAY_DATES: [&str; 2] = ["%d/%m/%Y|%d-%m-%Y|%d/%m/%y", "%m/%d/%Y|%m-%d-%Y|%m/%d/%y"];
const TIMES: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
/// From 1985 to 2100. Any other bare number is no time in seconds.
const UNIX_TIMES: std::ops::Range<f64> = 4.8e8..4.1e9;

/// A column of dates, by row.
#[derive(Default)]
pub(super) struct Dates {
    text: String,
    ends: Vec<usize>,
    /// Whether the whole column can be read day first, and month first.
    readings: OnceCell<[bool; 2]>,
}

impl Dates {
    pub fn push(&mut self, cell: &str) {
        self.text += cell;
        self.ends.push(self.text.len());
    }

    fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&end| end);
        self.ends.get(row).map_or("", |&end| &self.text[start..end])
    }

    /// Whether the row `second` replaces `first`, which is above it: it does unless it has an earlier date.
    /// The error says why the dates do not settle it.
    pub fn replaces(&self, second: usize, first: usize) -> Result<bool, String> {
        let cells = [self.get(first), self.get(second)];
        if cells[0] == cells[1] || cells.iter().any(|cell| is_missing(cell)) {
            return Ok(true);
        }
        let [above, below] = cells.map(moments);
        let verdict = |way: usize| Some(below[way]? >= above[way]?);
        let [first, second] = cells.map(excerpt);
        match [verdict(0), verdict(1)] {
            [None, None] => Err(format!("the dates \"{first}\" and \"{second}\" cannot be compared")),
            [Some(day_first), Some(month_first)] if day_first != month_first => match self.readings() {
                [true, false] => Ok(day_first),
                [false, true] => Ok(month_first),
                _ => Err(format!("the dates \"{first}\" and \"{second}\" can be read day first or month first")),
            },
            [Some(verdict), _] | [_, Some(verdict)] => Ok(verdict),
        }
        .map_err(|fault| format!("{fault}: write dates like 2024-01-31"))
    }

    /// A row's date in seconds since 1970, from thousandths and finer parts too. Of two readings, it is the earlier.
    pub fn seconds(&self, row: usize) -> Option<f64> {
        let earliest = self.allowed(self.get(row)).into_iter().flatten().reduce(f64::min)?;
        [1.0, 1e3, 1e6, 1e9].into_iter().map(|parts| earliest / parts).find(|seconds| UNIX_TIMES.contains(seconds))
    }

    /// Every row's time. The error says why one has none, and follows the file's name.
    pub fn moments(&self) -> Result<Vec<f64>, String> {
        let time = |cell: &str| {
            let fault = match self.allowed(cell) {
                [None, None] => "cannot be read",
                [Some(day_first), Some(month_first)] if day_first != month_first => {
                    "can be read day first or month first"
                }
                [Some(time), _] | [_, Some(time)] => return Ok(time),
            };
            Err(format!("has the time \"{}\", which {fault}: write dates like 2024-01-31", excerpt(cell)))
        };
        (0..self.ends.len()).map(|row| time(self.get(row))).collect()
    }

    /// Those readings of a cell that the whole column allows.
    fn allowed(&self, cell: &str) -> [Option<f64>; 2] {
        let both = moments(cell);
        [0, 1].map(|way| both[way].filter(|_| both[0] == both[1] || self.readings()[way]))
    }

    fn readings(&self) -> [bool; 2] {
        *self.readings.get_or_init(|| {
            let mut each = (0..self.ends.len()).map(|row| moments(self.get(row)).map(|time| time.is_some()));
            each.find(|[day_first, month_first]| day_first != month_first).unwrap_or([true; 2])
        })
    }
}

/// For each entry, whether a later one of the same pair replaces it. The error has two entries whose dates do not say.
pub(super) fn replaced(
    entries: &[Entry],
    [users, items]: [usize; 2],
    dates: &Dates,
) -> Result<Vec<bool>, ([usize; 2], String)> {
    let mut is_replaced = vec![false; entries.len()];
    // For each item, the last user who rated it, and their latest entry.
    let mut latest = vec![(u32::MAX, 0_u32); items];
    for second in order_by_small(entries.iter().map(|entry| entry.user), users) {
        let Entry { user, item, value } = entries[second as usize];
        let slot = &mut latest[item as usize];
        if slot.0 == user {
            let [first, second] = [slot.1, second].map(|at| at as usize);
            let verdict = dates.replaces(second, first);
            let replaces = if entries[first].value == value { Ok(verdict.unwrap_or(true)) } else { verdict };
            if !replaces.map_err(|fault| ([first, second], fault))? {
                is_replaced[second] = true;
                continue;
            }
            is_replaced[first] = true;
        }
        *slot = (user, second);
    }
    Ok(is_replaced)
}

/// Whether a cell is surely a date or a Unix time, and no rating.
pub(super) fn is_time(cell: &str) -> bool {
    number(cell).map_or_else(|| moments(cell) != [None; 2], |seconds| seconds >= 1e7)
}

/// Seconds since 1970, read day first and month first. A bare number is taken as it is.
fn moments(cell: &str) -> [Option<f64>; 2] {
    if !cell.contains(char::is_numeric) {
        return [None; 2];
    }
    let time = database_time(cell).or_else(|| number(cell)).or_else(|| zoned_time(cell));
    match time.or_else(|| local_time(cell, DATES)) {
        Some(time) => [Some(time); 2],
        None => TWO_WAY_DATES.map(|formats| local_time(cell, formats)),
    }
}

/// `2024-01-31 21:05:00`. A log has one in every row, so this is quicker than reading it by a format.
fn database_time(cell: &str) -> Option<f64> {
    let is_bare = matches!(cell.get(19..)?, "" | "Z" | " UTC");
    let marks = [4, 7, 10, 13, 16].map(|at| cell.as_bytes()[at]);
    if !is_bare || !cell.is_ascii() || !matches!(marks, [b'-', b'-', b' ' | b'T', b':', b':']) {
        return None;
    }
    let part = |at: usize| cell[at..at + 2].parse().ok();
    let date = NaiveDate::from_ymd_opt(cell[..4].parse().ok()?, part(5)?, part(8)?)?;
    Some(date.and_hms_opt(part(11)?, part(14)?, part(17)?)?.and_utc().timestamp() as f64)
}

fn zoned_time(cell: &str) -> Option<f64> {
    let written = |format| DateTime::parse_from_str(cell, format);
    let time = cell.parse().or_else(|_| DateTime::parse_from_rfc2822(cell));
    let time = time.or_else(|_| written("%F %T%.f %#z")).or_else(|_| written("%a %b %e %T %z %Y"));
    let time = time.map(|time| time.naive_utc()).or_else(|_| NaiveDateTime::parse_from_str(cell, "%a %b %e %T %Y"));
    Some(time.ok()?.and_utc().timestamp_micros() as f64 / 1e6)
}

/// A date in one of `formats`, which stand between bars, and perhaps a time of day.
fn local_time(cell: &str, formats: &str) -> Option<f64> {
    let first_mark = cell.chars().find(|mark| !mark.is_alphanumeric())?;
    formats.split('|').filter(|format| format[2..].starts_with(first_mark)).find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
        let clock = rest.trim_start_matches([' ', ',', 'T']).trim_end_matches(['Z', 'U', 'T', 'C', ' ']);
        let time = match clock {
            // `%Y` also takes two digits, as a year of antiquity.
            _ if date.year() < 1000 => return None,
            "" => NaiveTime::MIN,
            _ if clock.len() == rest.len() => return None,
            _ => TIMES.iter().find_map(|format| NaiveTime::parse_from_str(clock, format).ok())?,
        };
        Some(date.and_time(time).and_utc().timestamp_micros() as f64 / 1e6)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_moment_is_the_same_moment() {
        let spellings = "2021-01-31 21:05|2021-01-31T21:05:00Z|2021-01-31T23:05:00+02:00|2021-01-31 22:05:00+01|\
            Jan 31 2021, 21:05|Sun Jan 31 21:05:00 2021|31.01.2021 21:05|31/01/2021 21:05:00|31/01/21 9:05 PM|\
            January 31, 2021 9:05 pm|31-Jan-2021 21:05|2021/01/31 21:05:00 UTC|1612127100|\
            2021-01-31 21:05:00|Sun Jan 31 13:05:00 -0800 2021";
        for cell in spellings.split('|') {
            assert_eq!(moments(cell)[0], Some(1_612_127_100.0), "{cell}");
        }
    }

    #[test]
    fn the_rest_of_the_column_settles_day_and_month() {
        let replaces = |cells: &[&str]| {
            let mut dates = Dates::default();
            cells.iter().for_each(|cell| dates.push(cell));
            dates.replaces(1, 0)
        };
        assert_eq!(replaces(&["01/02/2024", "02/01/2024", "13/01/2024"]), Ok(false));
        assert_eq!(replaces(&["01/02/2024", "02/01/2024", "01/13/2024"]), Ok(true));
        assert!(replaces(&["01/02/2024", "02/01/2024"]).unwrap_err().contains("day first or month first"));
    }
}
