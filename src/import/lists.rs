//! An owner's curated lists.

use super::choices::Columns;
use super::pairs::read_pairs;
use super::report::TableReport;
use super::source::Source;
use super::table::excerpt;
use crate::Result;
use crate::catalog::Catalog;

/// The lists of ids in `sources`, and a report on each source. A source is one list with an id to a line, or a table
/// with the columns list and item.
pub fn read_lists(sources: &[Source], catalog: &Catalog) -> Result<(Vec<Vec<String>>, Vec<TableReport>)> {
    let (mut lists, mut reports) = (Vec::new(), Vec::new());
    let columns = Columns { user: Some("list".into()), ..Columns::default() };
    for source in sources {
        let pairs = read_pairs(source, &columns)?;
        let unknown: Vec<&String> = pairs.items.iter().filter(|id| catalog.find(id).is_none()).collect();
        if unknown.len() == pairs.items.len() {
            return Err(source.fault("has no id that the catalogue knows"));
        }
        let mut notes = vec![format!("{} lists of {} items in all", pairs.users.len(), pairs.items.len())];
        notes.extend(unknown.first().map(|first| {
            format!("{} passed over: not in the catalogue, such as \"{}\"", unknown.len(), excerpt(first))
        }));
        let rows = pairs.rows.len();
        reports.push(TableReport { read: rows, kept: rows, notes, ..TableReport::of(source.name()) });
        let start = lists.len();
        lists.resize(start + pairs.users.len(), Vec::new());
        for (list, item) in pairs.rows {
            lists[start + list as usize].push(pairs.items[item as usize].clone());
        }
    }
    Ok((lists, reports))
}
