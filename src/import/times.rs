//! When each rating was given. A data set keeps no times, so they are read apart, for a split by time.

use foldhash::HashMap;

use super::deeds::{Deed, Deeds};
use super::files::DataFiles;
use super::latest::Dates;
use super::layout::lay_out;
use super::owner::{DataOptions, Loaded};
use super::roles::Role;
use super::source::MAX_TABLE_BYTES;
use super::table::Table;
use crate::{Remedy, Result};

/// For each of [`Matrix::entries`](crate::ratings::Matrix::entries) of what was `loaded` from `files`, its time in
/// seconds, or as the table's own number. Of a repeated pair that is the latest rating's, or the earliest like's.
pub fn read_times(files: &DataFiles, options: &DataOptions, loaded: &Loaded) -> Result<Vec<f64>> {
    let Some(users) = &loaded.users else { return Err(files.ratings.fault("holds no times: give a table that does")) };
    let (source, data) = (files.opened()?.ratings.encoded(options.encoding.as_deref())?, &loaded.data);
    let users: HashMap<&str, u32> = users.iter().map(String::as_str).zip(0..).collect();
    let (mut pairs, mut dates) = (Vec::new(), Dates::default());
    source.read(MAX_TABLE_BYTES, &|_| (), |text| {
        let mut table = Table::open(text, &options.columns.given())?;
        let spread = lay_out(&mut table, options, &|id| data.catalog().find(id).is_some())?;
        if !table.has_any(&[Role::Time]) {
            return Err(source.fault("has no column of times").suggest(": name one with ", Remedy::TimeColumn));
        }
        let mut deeds = Deeds::new(&spread);
        while let Some(cells) = table.next()? {
            if let Ok(Deed { user, item, value }) = deeds.read(&cells, 0)?
                && let Some(pair) = users.get(&*user).copied().zip(data.catalog().find(&item))
                && data.scale().map_or(value > 0.0, |scale| scale.contains(value))
            {
                pairs.push(pair);
                dates.push(cells.single(Role::Time)?);
            }
        }
        Ok(())
    })?;
    let mut timed: Vec<_> = pairs.into_iter().zip(dates.moments().map_err(|fault| source.fault(fault))?).collect();
    timed.sort_unstable_by_key(|&(pair, _)| pair);
    let choose = if data.scale().is_some() { f64::max } else { f64::min };
    // A pair that was taken back has rows, but no entry.
    let mut pairs = timed.chunk_by(|a, b| a.0 == b.0);
    let rows = data.matrix().entries().map_while(|entry| pairs.find(|same| same[0].0 == (entry.user, entry.item)));
    let times: Vec<f64> = rows.map(|same| same.iter().map(|row| row.1).fold(f64::NAN, choose)).collect();
    if times.len() == data.matrix().rating_count() { Ok(times) } else { Err(source.fault("changed while it was read")) }
}
