//! The usable rows of a table of ratings or orders, as they come.

use super::cells;
use super::deeds::{Deed, Deeds};
use super::ids::{Ids, check_id};
use super::latest::Dates;
use super::log::Log;
use super::report::TableReport;
use super::roles::Role;
use super::source::too_large;
use super::table::Table;
use super::titles::Titles;
use crate::ratings::{Entry, Line, MAX_ITEMS, MAX_RATINGS, MAX_USERS};
use crate::{ErrorCode, Result};

#[derive(Default)]
pub(super) struct Rows {
    pub users: Ids,
    pub items: Ids,
    /// Without ratings, their values are counts.
    pub entries: Vec<Entry>,
    /// Each entry's line.
    pub lines: Vec<u32>,
    /// Each entry's date, where those were asked for.
    pub dates: Dates,
    /// What was taken back: a user, an item's id and a count below zero.
    pub returns: Vec<(u32, String, f64)>,
    pub log: Option<Log>,
    pub titles: Titles,
    pub report: TableReport,
}

impl Rows {
    /// Reads a table whose columns have their roles. Ratings outside `scale` are dropped.
    pub fn read(table: &mut Table, scale: Option<[f64; 2]>, keeps_dates: bool) -> Result<Self> {
        let (name, is_rated, header) = (table.name, table.is_rated(), table.header());
        let of_one_item = (0..header.len()).filter(|&at| table.roles[at] == Role::ItemRatings);
        let spread: Vec<(usize, String)> = of_one_item.map(|at| (at, cells::text(header[at]))).collect();
        let mut rows = Self { log: Log::of(table), report: TableReport::of(name), ..Self::default() };
        let (mut deeds, keeps_dates) = (Deeds::of(table), keeps_dates && table.has_any(&[Role::Time]));
        let [min, max] = scale.filter(|_| is_rated).unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let off_scale = format!("off the scale of {min} to {max}");
        while let Some(cells) = table.next()? {
            cells.check_single(&[Role::User, Role::Item, Role::Email, Role::Order, Role::Time])?;
            for nth in 0..spread.len().max(1) {
                let (item, rating) = match spread.get(nth) {
                    Some(&(column, _)) if cells.at(column).is_empty() => continue,
                    Some((column, item)) => (item.into(), Some(cells.at(*column))),
                    None => (cells::id(cells.get(Role::Item)), is_rated.then(|| cells.get(Role::Rating))),
                };
                rows.report.count_row();
                let deed = deeds.read(&cells, rating).and_then(|deed| match deed.value {
                    value if !(min..=max).contains(&value) => Err(off_scale.as_str()),
                    value if !is_rated && value < 0.0 => {
                        rows.returns.push((deed.user, item.to_string(), value));
                        Err("a return, a removal or a dislike")
                    }
                    _ => Ok((rows.item(&item)?, deed)),
                });
                match deed {
                    Err(reason) => rows.report.drop_row(cells.line, reason),
                    Ok((item, Deed { user, order, value, strength })) => {
                        rows.add(Entry { user, item, value }, cells.line)?;
                        if let Some(log) = &mut rows.log {
                            log.add(Line { user, order, item, time: 0, strength }, cells.get(Role::Time));
                        }
                        if cells.has(Role::Title) {
                            rows.titles.vote(item, cells.get(Role::Title));
                        }
                        if keeps_dates {
                            rows.dates.push(cells.get(Role::Time));
                        }
                    }
                }
            }
            let sizes = [
                (deeds.users.len(), MAX_USERS, "users"),
                (rows.items.len(), MAX_ITEMS, "items"),
                (rows.report.read, MAX_RATINGS, "rows"),
            ];
            if let Some((_, limit, noun)) = sizes.iter().find(|(count, limit, _)| count > limit) {
                return Err(too_large(name, format!("{limit} {noun}")));
            }
        }
        Ok(Self { users: deeds.users, ..rows })
    }

    #[inline(always)]
    fn item(&mut self, id: &str) -> std::result::Result<u32, &'static str> {
        self.items.find(id).map_or_else(|| check_id(id, "no item").map(|()| self.items.number(id)), Ok)
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, line: u32) -> Result<()> {
        if self.entries.try_reserve(1).and(self.lines.try_reserve(1)).is_err() {
            return Err(ErrorCode::TooLarge.because(format!("{}, line {line}: out of memory", self.report.file)));
        }
        self.entries.push(entry);
        self.lines.push(line);
        Ok(())
    }

    /// Drops the entries whose places `is_lost` passes, and reports them. Their dates stay as they are.
    pub fn drop(&mut self, reason: &str, is_lost: impl Fn(usize, &Entry) -> bool) {
        let mut kept = 0;
        for at in 0..self.entries.len() {
            if is_lost(at, &self.entries[at]) {
                self.report.drop_row(self.lines[at], reason);
            } else {
                (self.entries[kept], self.lines[kept]) = (self.entries[at], self.lines[at]);
                kept += 1;
            }
        }
        self.entries.truncate(kept);
        self.lines.truncate(kept);
    }
}
