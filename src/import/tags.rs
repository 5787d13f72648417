//! A table of who tagged what, as MovieLens downloads have.

use foldhash::{HashMap, HashSet};

use super::cells::{self, id};
use super::choices::Columns;
use super::evidence::Context;
use super::ids::Ids;
use super::reading::settle;
use super::report::TableReport;
use super::roles::{Kind, Role};
use super::table::Table;
use crate::Result;

/// A tag that fewer people gave an item is someone's own note, and is not published.
const LEAST_TAGGERS: usize = 3;
const TAGS_KEPT: usize = 10;

/// Items' ids, each with the tags that several people gave it, the commonest first.
pub(super) type Tagged = Vec<(String, Vec<String>)>;

pub(super) fn read(table: &mut Table, columns: &Columns) -> Result<(Tagged, TableReport)> {
    let mut report = TableReport::of(table.name);
    settle(table, columns, &Context::of(Kind::Pairs))?;
    if [Role::User, Role::Item, Role::Tags].into_iter().any(|role| table.column(role).is_none()) {
        report.notes.push("not used, as it lacks a column for the user, the item or the tag".into());
        return Ok((Vec::new(), report));
    }
    let (mut users, mut items, mut tags) = (Ids::default(), Ids::default(), Ids::default());
    let (mut seen, mut taggers) = (HashSet::default(), HashMap::<(u32, u32), usize>::default());
    while let Some(cells) = table.next()? {
        report.count_row();
        let text = cells::text(cells.get(Role::Tags)).to_lowercase().replace('|', " ");
        let pair = (items.number(&id(cells.get(Role::Item))), tags.number(&text));
        *taggers.entry(pair).or_default() += usize::from(seen.insert((users.number(cells.get(Role::User)), pair)));
    }
    let (items, tags) = (items.into_list(), tags.into_list());
    let common = taggers.into_iter().filter(|&(_, count)| count >= LEAST_TAGGERS);
    let mut common: Vec<_> = common.map(|((item, tag), count)| (item as usize, !count, &tags[tag as usize])).collect();
    common.sort_unstable();
    let tagged: Tagged = common
        .chunk_by(|a, b| a.0 == b.0)
        .map(|own| (items[own[0].0].clone(), own.iter().take(TAGS_KEPT).map(|row| row.2.clone()).collect()))
        .collect();
    report.notes.push(format!("{} items have tags that {LEAST_TAGGERS} people or more gave", tagged.len()));
    Ok((tagged, report))
}
