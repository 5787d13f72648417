//! Curated lists as extra advisors: the lecture's pseudo-users.

use crate::ratings::{Entry, LIKE};
use crate::{Dataset, Result};

/// `data` with one more user for each of `lists`, who gives each listed item the top rating and rates nothing else.
///
/// Items are named by the data's own ids or by IMDb id. The second result is the ids that the catalogue lacks, which
/// are passed over.
pub fn with_lists<'a>(data: &Dataset, lists: &'a [Vec<String>]) -> Result<(Dataset, Vec<&'a str>)> {
    let value = data.scale().map_or(LIKE, |scale| scale.max);
    let (mut entries, mut unknown): (Vec<Entry>, _) = (data.matrix().entries().collect(), Vec::new());
    for (user, list) in (data.matrix().user_count() as u32..).zip(lists) {
        for id in list {
            match data.catalog().find(id) {
                Some(item) => entries.push(Entry { user, item, value }),
                None => unknown.push(id.as_str()),
            }
        }
    }
    Ok((data.with_ratings(data.catalog().clone(), entries)?, unknown))
}
