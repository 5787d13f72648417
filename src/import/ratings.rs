//! A table of many people's ratings.

use foldhash::HashMap;

use super::cells::{id, is_missing, number, truth};
use super::latest::Dates;
use super::layout::Layout;
use super::owner::DataOptions;
use super::report::TableReport;
use super::source::too_large;
use super::table::{Cells, TOO_WIDE, Table};
use crate::ratings::{Entry, LIKE, MAX_ITEMS, MAX_RATINGS, MAX_USERS};
use crate::{ErrorCode, Result};

const MAX_ID_BYTES: usize = 1000;
pub(super) const NO_RATING: &str = "no rating";
pub(super) const NOT_A_NUMBER: &str = "the rating is not a number";
pub(super) const REPLACED: &str = "replaced by a later rating";

/// Ids, numbered in the order in which they first come.
#[derive(Default)]
pub(super) struct Ids {
    /// Most ids fit in the key itself, which spares a look elsewhere in memory.
    short: HashMap<u64, u32>,
    long: HashMap<Box<str>, u32>,
    list: Vec<String>,
}

impl Ids {
    #[inline]
    pub fn number(&mut self, id: &str) -> u32 {
        let key = (id.len() < 8).then(|| id.bytes().fold(1, |key, byte| key << 8 | u64::from(byte)));
        let known = key.map_or_else(|| self.long.get(id), |key| self.short.get(&key));
        known.copied().unwrap_or_else(|| self.add(id, key))
    }

    fn add(&mut self, id: &str, key: Option<u64>) -> u32 {
        let number = self.list.len() as u32;
        match key {
            Some(key) => self.short.insert(key, number),
            None => self.long.insert(id.into(), number),
        };
        self.list.push(id.into());
        number
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn into_list(self) -> Vec<String> {
        self.list
    }
}

pub(super) struct Ratings {
    /// No pair twice.
    pub entries: Vec<Entry>,
    pub users: Vec<String>,
    pub items: Vec<String>,
    pub is_positive_only: bool,
    /// The name of the item column, which often says what the items are.
    pub item_column: String,
    pub report: TableReport,
}

pub(super) fn read(mut table: Table, options: &DataOptions) -> Result<Ratings> {
    let layout = Layout::of(&table, &options.columns, options.positive_only)?;
    let name = table.name;
    let mut report = TableReport::of(name);
    report.notes.push(layout.describe(&table));
    let (mut users, mut items, mut dates) = (Ids::default(), Ids::default(), Dates::default());
    let (mut entries, mut lines) = (Vec::new(), Vec::new());
    let off_scale = options.scale.map(|[min, max]| format!("off the scale of {min} to {max}")).unwrap_or_default();
    while let Some(cells) = table.next()? {
        report.count_row();
        let (user, item) = (&*id(cells.single(layout.user)?), &*id(cells.single(layout.item)?));
        let value = match checked_value(&cells, &layout, user, item) {
            Ok(value) if layout.rating.is_none() => value,
            Ok(value) if options.scale.is_none_or(|[min, max]| (min..=max).contains(&value)) => value,
            refused => {
                report.drop_row(cells.line, refused.err().unwrap_or(&off_scale));
                continue;
            }
        };
        if entries.try_reserve(1).and(lines.try_reserve(1)).is_err() {
            return Err(ErrorCode::TooLarge.because(format!("{name}, line {}: out of memory", cells.line)));
        }
        entries.push(Entry { user: users.number(user), item: items.number(item), value });
        lines.push(cells.line);
        if layout.time.is_some() && layout.rating.is_some() {
            dates.push(cells.single(layout.time)?);
        }
        let sizes =
            [(users.len(), MAX_USERS, "users"), (items.len(), MAX_ITEMS, "items"), (report.read, MAX_RATINGS, "rows")];
        if let Some((_, limit, noun)) = sizes.iter().find(|(count, limit, _)| count > limit) {
            return Err(too_large(name, format!("{limit} {noun}")));
        }
    }
    if entries.is_empty() {
        let reasons: String = report.dropped.iter().map(|dropped| format!("; {dropped}")).collect();
        return Err(ErrorCode::BadFile.because(format!("{name} has no usable row: {}{reasons}", report.notes[0])));
    }
    let is_replaced = replaced(&entries, [users.len(), items.len()], &dates).map_err(|([first, second], fault)| {
        table.ambiguity(format!("has the same pair on lines {} and {}, and {fault}", lines[first], lines[second]))
    })?;
    let reason = if layout.rating.is_some() { REPLACED } else { "the same pair again" };
    lines.iter().zip(&is_replaced).filter(|(_, lost)| **lost).for_each(|(&line, _)| report.drop_row(line, reason));
    let mut verdicts = is_replaced.into_iter();
    entries.retain(|_| verdicts.next() == Some(false));
    Ok(Ratings {
        entries,
        users: users.into_list(),
        items: items.into_list(),
        is_positive_only: layout.rating.is_none(),
        item_column: table.names.get(layout.item).cloned().unwrap_or_default(),
        report,
    })
}

/// A row's rating, or why the row is of no use.
#[inline]
pub(super) fn checked_value(
    cells: &Cells,
    layout: &Layout,
    user: &str,
    item: &str,
) -> std::result::Result<f64, &'static str> {
    if cells.is_too_wide() {
        return Err(TOO_WIDE);
    }
    check_id(user, "no user")?;
    check_id(item, "no item")?;
    match (layout.rating, layout.count) {
        (Some(column), _) => {
            let cell = cells.get(column);
            number(cell).ok_or_else(|| if is_missing(cell) { NO_RATING } else { NOT_A_NUMBER })
        }
        (None, Some(column)) if truth(cells.get(column)) != Some(true) => Err("the count is not above zero"),
        (None, _) => Ok(LIKE),
    }
}

#[inline]
pub(super) fn check_id(id: &str, if_empty: &'static str) -> std::result::Result<(), &'static str> {
    match id.len() {
        0 => Err(if_empty),
        1..=MAX_ID_BYTES if id.bytes().any(|byte| byte < b' ') => Err("an id holds a control character"),
        1..=MAX_ID_BYTES => Ok(()),
        _ => Err("an id is longer than 1000 bytes"),
    }
}

/// For each entry, whether a later one of the same pair replaces it. The error has two entries whose dates do not say.
pub(super) fn replaced(
    entries: &[Entry],
    [users, items]: [usize; 2],
    dates: &Dates,
) -> std::result::Result<Vec<bool>, ([usize; 2], String)> {
    let mut next = vec![0_u32; users + 1];
    entries.iter().for_each(|entry| next[entry.user as usize + 1] += 1);
    (0..users).for_each(|user| next[user + 1] += next[user]);
    let mut by_user = vec![0; entries.len()];
    for (at, entry) in (0_u32..).zip(entries) {
        by_user[next[entry.user as usize] as usize] = at;
        next[entry.user as usize] += 1;
    }
    let mut is_replaced = vec![false; entries.len()];
    // For each item, the last user who rated it, and their latest entry.
    let mut latest = vec![(u32::MAX, 0_u32); items];
    for second in by_user {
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
