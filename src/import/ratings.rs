//! A table of many people's ratings or orders, with each pair of a user and an item once.

use foldhash::HashMap;

use super::about::noun_of;
use super::ids::check_unrounded;
use super::latest::replaced;
use super::layout::lay_out;
use super::log::Log;
use super::options::DataOptions;
use super::preview::Preview;
use super::report::{REPLACED, TableReport};
use super::roles::Role;
use super::rows::Rows;
use super::table::Table;
use crate::ratings::{Entry, LIKE, Line};
use crate::{ErrorCode, Result};

pub(super) struct Ratings {
    /// No pair twice.
    pub entries: Vec<Entry>,
    pub log: Option<Vec<Line>>,
    pub users: Vec<String>,
    pub items: Vec<String>,
    /// For each of `items`, or for none, the title that its rows give.
    pub titles: Vec<String>,
    pub is_positive_only: bool,
    /// The name of the item column, which often says what the items are.
    pub item_column: String,
    pub report: TableReport,
}

/// `catalog` says whether the catalogue has an id. Without one, titles are taken from the rows.
pub(super) fn read(
    table: &mut Table,
    options: &DataOptions,
    catalog: Option<&dyn Fn(&str) -> bool>,
) -> Result<Ratings> {
    lay_out(table, options, catalog.unwrap_or(&|_| false))?;
    table.retain(|role| role != Role::Title || catalog.is_none());
    let is_rated = table.is_rated();
    let mut rows = Rows::read(table, options.scale, is_rated)?;
    let is_of_items = |name: &str| name.contains("item") || noun_of(name).is_some();
    let has_titles = table.column(Role::Title).is_some_and(|at| {
        table.chosen.contains(&(Role::Title, at)) || rows.titles.are_sound(is_of_items(&table.names[at]))
    });
    table.retain(|role| role != Role::Title || has_titles);
    rows.report.notes.extend(table.has_any(&[Role::ItemRatings]).then(|| "each item's cells count as rows".into()));
    if !is_rated {
        drop_returned(&mut rows);
    }
    if rows.entries.is_empty() {
        let reasons: String = rows.report.dropped.iter().map(|dropped| format!("; {dropped}")).collect();
        let reading = Preview::of(table).to_string().replace('\n', "; ");
        return Err(ErrorCode::BadFile.because(format!("{} has no usable row: {reading}{reasons}", table.name)));
    }
    [&rows.users, &rows.items].into_iter().try_for_each(|ids| check_unrounded(table.name, ids.iter()))?;
    let sizes = [rows.users.len(), rows.items.len()];
    let is_replaced = replaced(&rows.entries, sizes, &rows.dates).map_err(|(pair, fault)| {
        let [first, second] = pair.map(|at| rows.lines[at]);
        table.ambiguity(format!("has the same pair on lines {first} and {second}, and {fault}"))
    })?;
    if is_replaced.contains(&true) {
        rows.drop(if is_rated { REPLACED } else { "the same pair again" }, |at, _| is_replaced[at]);
    }
    rows.report.warnings.extend(merged_guests(&rows));
    Ok(Ratings {
        entries: rows.entries,
        log: rows.log.map(Log::finish),
        users: rows.users.into_list(),
        items: rows.items.into_list(),
        titles: if has_titles { rows.titles.into_list() } else { Vec::new() },
        is_positive_only: !is_rated,
        item_column: table.column(Role::Item).and_then(|at| table.names.get(at)).cloned().unwrap_or_default(),
        report: rows.report,
    })
}

/// Turns counts into likes, without the pairs of which as much was returned as was bought.
fn drop_returned(rows: &mut Rows) {
    let mut net = HashMap::<(u32, u32), f64>::default();
    for (user, item, count) in &rows.returns {
        if let Some(item) = rows.items.find(item) {
            *net.entry((*user, item)).or_default() += count;
        }
    }
    for Entry { user, item, value } in &mut rows.entries {
        if let Some(net) = net.get_mut(&(*user, *item)) {
            *net += *value;
        }
        *value = LIKE;
    }
    net.retain(|_, net| *net <= 0.0);
    if !net.is_empty() {
        rows.log.iter_mut().for_each(|log| log.lines.retain(|line| !net.contains_key(&(line.user, line.item))));
        rows.drop("taken back in full by another row", |_, entry| net.contains_key(&(entry.user, entry.item)));
    }
}

/// A warning where the id that shops give their guests has over twice the items of any other.
fn merged_guests(rows: &Rows) -> Option<String> {
    let (id, guest) = ["0", "0.0"].into_iter().find_map(|id| Some((id, rows.users.find(id)?)))?;
    let mut counts = vec![0; rows.users.len()];
    rows.entries.iter().for_each(|entry| counts[entry.user as usize] += 1);
    let own = std::mem::take(&mut counts[guest as usize]);
    (counts.len() > 1 && counts.iter().all(|count| count * 2 < own)).then(|| {
        format!("user {id} has {own} items: if that is every guest, add a column of orders or of e-mail addresses")
    })
}
