//! When each rating was given. A data set keeps no times, so they are read apart, for a split by time.

use foldhash::HashMap;

use super::files::DataFiles;
use super::layout::lay_out;
use super::options::DataOptions;
use super::owner::Loaded;
use super::roles::Role;
use super::rows::Rows;
use super::source::MAX_TABLE_BYTES;
use super::table::Table;
use crate::{Remedy, Result};

/// For each of [`Matrix::entries`](crate::ratings::Matrix::entries) of what was `loaded` from `files`, its time in
/// seconds, or as the table's own number. Of a repeated pair that is the latest rating's, or the earliest like's.
pub fn read_times(files: &DataFiles, options: &DataOptions, loaded: &Loaded) -> Result<Vec<f64>> {
    let Some(users) = &loaded.users else { return Err(files.ratings.fault("holds no times: give a table that does")) };
    let (source, data) = (files.opened()?.ratings.encoded(options.encoding.as_deref())?, &loaded.data);
    let users: HashMap<&str, u32> = users.iter().map(String::as_str).zip(0..).collect();
    let rows = source.read(MAX_TABLE_BYTES, &|_| (), |text| {
        let mut table = Table::open(text, &options.columns.given())?;
        lay_out(&mut table, options, &|id| data.catalog().find(id).is_some())?;
        if !table.has_any(&[Role::Time]) {
            return Err(source.fault("has no column of times").suggest(": name one with ", Remedy::TimeColumn));
        }
        Rows::read(&mut table, options.scale, true)
    })?;
    let users: Vec<_> = rows.users.iter().map(|id| users.get(id).copied()).collect();
    let items: Vec<_> = rows.items.iter().map(|id| data.catalog().find(id)).collect();
    let pairs = rows.entries.iter().map(|entry| users[entry.user as usize].zip(items[entry.item as usize]));
    let moments = rows.dates.moments().map_err(|fault| source.fault(fault))?;
    let mut timed: Vec<_> = pairs.zip(moments).filter_map(|(pair, time)| Some((pair?, time))).collect();
    timed.sort_unstable_by_key(|&(pair, _)| pair);
    let choose = if data.scale().is_some() { f64::max } else { f64::min };
    // A pair that was taken back has rows, but no entry.
    let mut pairs = timed.chunk_by(|a, b| a.0 == b.0);
    let rows = data.matrix().entries().map_while(|entry| pairs.find(|same| same[0].0 == (entry.user, entry.item)));
    let times: Vec<f64> = rows.map(|same| same.iter().map(|row| row.1).fold(f64::NAN, choose)).collect();
    if times.len() == data.matrix().rating_count() { Ok(times) } else { Err(source.fault("changed while it was read")) }
}
