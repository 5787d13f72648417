//! Decoding the matrix. The gaps and the levels are read side by side, so that each fills the other's waits.

use super::gaps::GapReader;
use super::levels::LevelReader;
use super::{Sections, malformed, require};
use crate::dataset::check_size;
use crate::ratings::Matrix;
use crate::{ErrorCode, Result};

struct RowReader {
    gaps: GapReader,
    levels: Option<LevelReader>,
    level_count: usize,
    /// For each item, how many of its raters are still to come.
    unread: Vec<u32>,
}

impl RowReader {
    /// Fills one user's row; `None` if the file is malformed. Never inlined, because a wasm engine can swap in
    /// optimised code only at a call.
    #[inline(never)]
    fn read(&mut self, user: usize, items: &mut [u32], levels: &mut [u16]) -> Option<()> {
        let (mut earliest, mut remaining) = (0, items.len() as u32);
        for (item_cell, level_cell) in items.iter_mut().zip(levels) {
            let item = self.gaps.item(earliest, remaining);
            let unread = self.unread.get_mut(item)?;
            *unread = unread.checked_sub(1)?;
            let level = if let Some(reader) = &mut self.levels { reader.level(user, item) } else { 0 };
            if level >= self.level_count {
                return None;
            }
            (*item_cell, *level_cell, earliest, remaining) = (item as u32, level as u16, item + 1, remaining - 1);
        }
        Some(())
    }
}

pub(super) fn read(sections: &Sections, starts: Vec<u32>, raters: Vec<u32>, values: Vec<f64>) -> Result<Matrix> {
    let (users, count) = (starts.len() - 1, starts[starts.len() - 1] as usize);
    require(raters.iter().map(|&count| u64::from(count)).sum::<u64>() == count as u64)?;
    let mut reader = RowReader {
        gaps: GapReader::new(sections.gaps, &raters)?,
        levels: LevelReader::new(sections.levels, users, raters.len(), values.len())?,
        level_count: values.len(),
        unread: raters.clone(),
    };
    // Memory is touched only as rows arrive, so a small file that claims a huge size fails before it costs much.
    let (mut items, mut levels) = (reserve(count)?, reserve(count)?);
    for user in 0..users {
        let (start, end) = (starts[user] as usize, starts[user + 1] as usize);
        items.resize(end, 0);
        levels.resize(end, 0);
        reader.read(user, &mut items[start..], &mut levels[start..]).ok_or_else(malformed)?;
    }
    require(reader.gaps.decoder.is_spent() && reader.levels.is_none_or(|levels| levels.decoder.is_spent()))?;
    Ok(Matrix::from_parts(starts, items, levels, values, raters))
}

/// Where each user's ratings start, and where the last one's end.
pub(super) fn starts(lengths: &[(u32, u32)], items: usize) -> Result<Vec<u32>> {
    let total = |of: fn(usize, usize) -> usize| {
        lengths.iter().fold(0_usize, |sum, &(length, users)| sum.saturating_add(of(length as usize, users as usize)))
    };
    let users = total(|_, users| users);
    check_size(users, items, total(usize::saturating_mul))?;
    let is_possible = |&(length, _): &(u32, u32)| (1..=items).contains(&(length as usize));
    require(users > 0 && lengths.is_sorted_by(|a, b| a.0 > b.0) && lengths.iter().all(is_possible))?;
    let each = lengths.iter().flat_map(|&(length, users)| std::iter::repeat_n(length, users as usize));
    let ends = each.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    Ok(std::iter::once(0).chain(ends).collect())
}

/// Room for `count` ratings, or a refusal in place of an abort.
fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    let refusal = |_| ErrorCode::TooLarge.because(format!("there is not enough memory for the file's {count} ratings"));
    room.try_reserve_exact(count).map_err(refusal)?;
    Ok(room)
}
