//! Decoding the matrix.

use super::gaps::GapReader;
use super::join::{EarlyRatings, Splicer};
use super::levels::LevelReader;
use super::{Sections, malformed, require};
use crate::dataset::check_size;
use crate::order::running_sums;
use crate::ratings::{Cell, Matrix};
use crate::{ErrorCode, Result};

/// What is known of the matrix before its streams are read.
pub(super) struct Shape<'a> {
    pub starts: Vec<u32>,
    pub raters: Vec<u32>,
    pub values: Vec<f64>,
    /// The ratings that the file's start has given, and each item's number there.
    pub early: Option<(EarlyRatings<'a>, Vec<Option<u32>>)>,
}

pub(super) fn read(sections: &Sections, Shape { starts, raters, values, early }: Shape) -> Result<Matrix> {
    let (users, count) = (starts.len() - 1, starts[starts.len() - 1]);
    require(running_sums(&raters)[raters.len()] == count)?;
    let mut unread = raters.clone();
    let splicer = early.map(|(early, numbers)| Splicer::new(early, &numbers, users, &values, &mut unread));
    let mut gaps = GapReader::new(sections.gaps, &unread)?;
    let mut levels = LevelReader::new(sections.levels, users, raters.len(), values.len())?;
    let mut cells = reserve(count as usize)?;
    fill(&mut cells, &starts, &mut gaps, levels.as_mut(), splicer.transpose()?).ok_or_else(malformed)?;
    require(gaps.decoder.is_spent() && levels.as_ref().is_none_or(|levels| levels.decoder.is_spent()))?;
    Ok(Matrix::from_parts(starts, cells, levels.map_or_else(Vec::new, |levels| levels.fine), values, raters))
}

/// Memory is touched only as rows arrive, so a small file that claims a huge size fails before it costs much.
#[inline(never)]
fn fill(
    cells: &mut Vec<Cell>,
    starts: &[u32],
    gaps: &mut GapReader,
    mut levels: Option<&mut LevelReader>,
    mut splicer: Option<Splicer>,
) -> Option<()> {
    for (user, span) in starts.windows(2).enumerate() {
        cells.resize(span[1] as usize, Cell::default());
        let row = &mut cells[span[0] as usize..];
        let mut splicer = splicer.as_mut().filter(|splicer| splicer.length(user) > 0);
        let (early, first) = splicer.as_ref().map_or((0, 0), |own| (own.length(user), own.first_lacking));
        match &mut levels {
            Some(levels) => levels.read(gaps, user, row.get_mut(early..)?, first)?,
            None => read_likes(gaps, row.get_mut(early..)?, first)?,
        }
        if let Some(splicer) = &mut splicer {
            splicer.splice(user, row)?;
        }
    }
    Some(())
}

/// Fills a row of data with one level. Never inlined, for the same reason as [`LevelReader::read`].
#[inline(never)]
fn read_likes(gaps: &mut GapReader, row: &mut [Cell], first: usize) -> Option<()> {
    gaps.read(row, first, |_| 0)
}

/// Where each user's ratings start, and where the last one's end.
#[inline(never)]
pub(super) fn starts(lengths: &[(u32, u32)], items: usize) -> Result<Vec<u32>> {
    let total = |of: fn(usize, usize) -> usize| {
        lengths.iter().fold(0_usize, |sum, &(length, users)| sum.saturating_add(of(length as usize, users as usize)))
    };
    let users = total(|_, users| users);
    check_size(users, items, total(usize::saturating_mul))?;
    let is_possible = |&(length, _): &(u32, u32)| (1..=items).contains(&(length as usize));
    require(users > 0 && lengths.is_sorted_by(|a, b| a.0 > b.0) && lengths.iter().all(is_possible))?;
    let mut each = Vec::with_capacity(users);
    lengths.iter().for_each(|&(length, users)| each.resize(each.len() + users as usize, length));
    Ok(running_sums(&each))
}

/// Room for `count` ratings, or a refusal in place of an abort.
fn reserve(count: usize) -> Result<Vec<Cell>> {
    let mut room = Vec::new();
    let refusal = |_| ErrorCode::TooLarge.because(format!("there is not enough memory for the file's {count} ratings"));
    room.try_reserve_exact(count).map_err(refusal)?;
    Ok(room)
}
