//! The orders, times and strengths in a table of positive-only data.

use super::latest::Dates;
use super::roles::Role;
use super::table::Table;
use crate::ratings::Line;

/// Until the log is finished, a line's time is its place in `dates`.
#[derive(Default)]
pub(super) struct Log {
    pub lines: Vec<Line>,
    /// An order's lines share one date, which is then read once.
    dates: Dates,
    last_date: String,
    date_count: u32,
}

impl Log {
    /// `None` for a table that says no more than who has what.
    pub fn of(table: &Table) -> Option<Self> {
        let says_more = table.has_any(&[Role::Order, Role::Time, Role::Event, Role::Liked, Role::Count]);
        (!table.is_rated() && says_more).then(Self::default)
    }

    #[inline]
    pub fn add(&mut self, line: Line, date: &str) {
        // Some exports give the date on an order's first line only.
        let goes_on =
            || date.is_empty() && line.order > 0 && self.lines.last().is_some_and(|it| it.order == line.order);
        if self.date_count == 0 || date != self.last_date && !goes_on() {
            self.dates.push(date);
            date.clone_into(&mut self.last_date);
            self.date_count += 1;
        }
        self.lines.push(Line { time: self.date_count - 1, ..line });
    }

    pub fn finish(mut self) -> Vec<Line> {
        let times: Vec<u32> =
            (0..self.date_count as usize).map(|at| self.dates.seconds(at).unwrap_or(0.0) as u32).collect();
        self.lines.iter_mut().for_each(|line| line.time = times[line.time as usize]);
        self.lines
    }
}
