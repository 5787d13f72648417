//! A table of who tagged what, as MovieLens downloads have.

use foldhash::{HashMap, HashSet};

use super::cells::{id, printable};
use super::columns::Field;
use super::ratings::Ids;
use super::report::TableReport;
use super::table::Table;
use crate::Result;

/// A tag that fewer people gave an item is someone's own note, and is not published.
const LEAST_TAGGERS: usize = 3;
const TAGS_KEPT: usize = 10;

/// Items' ids, each with the tags that several people gave it, the commonest first.
pub(super) type Tagged = Vec<(String, Vec<String>)>;

pub(super) fn read(mut table: Table) -> Result<(Tagged, TableReport)> {
    let mut report = TableReport::of(table.name);
    let columns = (table.column(Field::User)?, table.column(Field::Item)?, table.column(Field::Tags)?);
    let (Some(user), Some(item), Some(tag)) = columns else {
        report.notes.push("not used, as it lacks a column for the user, the item or the tag".into());
        return Ok((Vec::new(), report));
    };
    let (mut users, mut items, mut tags) = (Ids::default(), Ids::default(), Ids::default());
    let (mut seen, mut taggers) = (HashSet::default(), HashMap::<(u32, u32), usize>::default());
    while let Some(cells) = table.next()? {
        report.count_row();
        let text = printable(cells.get(tag)).to_lowercase().replace('|', " ");
        let pair = (items.number(&id(cells.get(item))), tags.number(&text));
        *taggers.entry(pair).or_default() += usize::from(seen.insert((users.number(cells.get(user)), pair)));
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
