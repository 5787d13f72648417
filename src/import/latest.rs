//! Which of two rows is the later. Dates stay text until a repeated pair makes them matter.

use std::cell::OnceCell;
use std::cmp::Ordering;

use chrono::{DateTime, NaiveDate, NaiveTime, Timelike};

use super::cells::{is_missing, number};
use super::table::excerpt;

const DATES: [&str; 11] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%B %d %Y",
    "%B %d, %Y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%d/%B/%Y",
    "%A, %B %d, %Y",
    "%A, %d %B %Y",
];
/// Dates that can be read day first, and month first.
const TWO_WAY_DATES: [[&str; 2]; 2] = [["%d/%m/%Y", "%d-%m-%Y"], ["%m/%d/%Y", "%m-%d-%Y"]];
const SHORT_YEAR_DATES: [[&str; 3]; 2] = [["%d/%m/%y", "%d.%m.%y", "%d-%B-%y"], ["%m/%d/%y", "%d.%m.%y", "%d-%B-%y"]];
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
        let verdict = |way: usize| {
            let order = moment(cells[1], way)?.total_cmp(&moment(cells[0], way)?);
            Some(order != Ordering::Less)
        };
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

    /// A row's date in seconds since 1970, from milliseconds too. Of two readings that the column allows, it is the earlier.
    pub fn seconds(&self, row: usize) -> Option<f64> {
        let ways = (0..2).filter(|&way| self.readings()[way]);
        let earliest = ways.filter_map(|way| moment(self.get(row), way)).reduce(f64::min);
        let earliest = earliest.map(|time| if time > UNIX_TIMES.end { time / 1000.0 } else { time });
        earliest.filter(|seconds| UNIX_TIMES.contains(seconds))
    }

    /// Every row's time. The error says why one has none, and follows the file's name.
    pub fn moments(&self) -> Result<Vec<f64>, String> {
        let ways: Vec<usize> = (0..2).filter(|&way| self.readings()[way]).collect();
        let time = |cell: &str| {
            let mut times = ways.iter().map(|&way| moment(cell, way).filter(|time| time.is_finite()));
            let (first, other) = (times.next().flatten(), times.next());
            let fault = if first.is_some() { "can be read day first or month first" } else { "cannot be read" };
            first.filter(|_| other.is_none_or(|other| other == first)).ok_or_else(|| {
                format!("has the time \"{}\", which {fault}: write dates like 2024-01-31", excerpt(cell))
            })
        };
        (0..self.ends.len()).map(|row| time(self.get(row))).collect()
    }

    fn readings(&self) -> [bool; 2] {
        *self.readings.get_or_init(|| {
            let each = (0..self.ends.len()).map(|row| [0, 1].map(|way| moment(self.get(row), way).is_some()));
            each.into_iter().find(|[day_first, month_first]| day_first != month_first).unwrap_or([true; 2])
        })
    }
}

/// Whether a cell is surely a date or a Unix time, and no rating.
pub(super) fn is_time(cell: &str) -> bool {
    number(cell).map_or_else(|| moment(cell, 0).or(moment(cell, 1)).is_some(), |seconds| seconds >= 1e7)
}

/// Seconds since 1970, read day first (`way` 0) or month first. A bare number is taken as it is.
fn moment(cell: &str, way: usize) -> Option<f64> {
    if let Some(count) = number(cell) {
        return Some(count);
    }
    let zoned = DateTime::parse_from_rfc2822(cell).or_else(|_| DateTime::parse_from_str(cell, "%F %T%.f %#z"));
    if let Ok(moment) = cell.parse().or(zoned) {
        return Some(moment.timestamp_micros() as f64 / 1e6);
    }
    if let Ok(moment) = chrono::NaiveDateTime::parse_from_str(cell, "%a %b %e %T %Y") {
        return Some(moment.and_utc().timestamp() as f64);
    }
    let formats = DATES.iter().chain(&TWO_WAY_DATES[way]).chain(&SHORT_YEAR_DATES[way]);
    formats.into_iter().find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
        let clock = rest.trim_start_matches([' ', ',', 'T']).trim_end_matches(['Z', 'U', 'T', 'C', ' ']);
        let time = match clock {
            "" => NaiveTime::MIN,
            _ if clock.len() == rest.len() => return None,
            _ => TIMES.iter().find_map(|format| NaiveTime::parse_from_str(clock, format).ok())?,
        };
        let seconds = date.and_time(time).and_utc().timestamp() as f64 + f64::from(time.nanosecond()) / 1e9;
        // `%Y` also takes two digits, as a year of antiquity.
        (chrono::Datelike::year(&date) >= 1000).then_some(seconds)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_moment_is_the_same_moment() {
        let spellings = "2021-01-31 21:05|2021-01-31T21:05:00Z|2021-01-31T23:05:00+02:00|2021-01-31 22:05:00+01|\
            Jan 31 2021, 21:05|Sun Jan 31 21:05:00 2021|31.01.2021 21:05|31/01/2021 21:05:00|31/01/21 9:05 PM|\
            January 31, 2021 9:05 pm|31-Jan-2021 21:05|2021/01/31 21:05:00 UTC|1612127100";
        for cell in spellings.split('|') {
            assert_eq!(moment(cell, 0), Some(1_612_127_100.0), "{cell}");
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
