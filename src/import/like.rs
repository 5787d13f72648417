//! A catalogue's `like` column: the items that one resembles, by id or by title and year.

use super::table::excerpt;
use crate::catalog::{Catalog, Found, Matcher, Related};

/// `catalog` with the related items that `cells` name for some of its places, and a note on any name that meant none.
pub(super) fn resolve(catalog: Catalog, cells: &[(u32, String)]) -> (Catalog, Option<String>) {
    if cells.is_empty() {
        return (catalog, None);
    }
    let (matcher, mut unknown) = (Matcher::new(&catalog), Vec::new());
    let mut find = |name| {
        let by_title =
            || if let Found::Item { item, .. } = matcher.find(&[name], None, &|_| true) { Some(item) } else { None };
        let found = catalog.find(name).or_else(by_title);
        unknown.extend(found.is_none().then_some(name));
        found
    };
    let mut lists = Vec::new();
    for (place, cell) in cells {
        let names = cell.split('|').map(str::trim).filter(|name| !name.is_empty());
        let others = names.filter_map(&mut find).filter(|other| other != place);
        lists.push((*place, Related::ranked(others)));
    }
    let note = unknown.first().map(|first| {
        format!("{} names under \"like\" are not clearly one item, such as \"{}\"", unknown.len(), excerpt(first))
    });
    let (mut items, genres) = catalog.into_parts();
    lists.into_iter().for_each(|(place, related)| items[place as usize].related = related);
    (Catalog::new(items, genres), note)
}
