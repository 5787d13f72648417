//! The ratings themselves, coded by how generous the user is and how well liked the item.

use serde::{Deserialize, Serialize};

use super::coder::{Coded, Decoder, MAX_SYMBOLS, encode};
use super::columns::{expand, squeeze};
use super::container::{from_bytes, to_bytes};
use super::require;
use crate::Result;
use crate::ratings::Matrix;

const CONTEXTS: usize = 25;
/// Steps of a hint in one standard deviation of the levels.
const STEPS: f64 = 5.0;
/// Imaginary average ratings that hold back the hint of a user or item with few real ones.
const PRIOR: f64 = 5.0;

/// A small number for each user and each item. Their sum picks the table for a rating.
#[derive(Serialize, Deserialize)]
struct Hints {
    users: Vec<i8>,
    items: Vec<i8>,
}

impl Hints {
    fn of(matrix: &Matrix) -> Self {
        let levels = || matrix.rows().flat_map(|row| row.levels).map(|&level| f64::from(level));
        let count = matrix.rating_count() as f64;
        let mean = levels().sum::<f64>() / count;
        let step =
            (levels().map(|level| (level - mean) * (level - mean)).sum::<f64>() / count).sqrt().max(1e-9) / STEPS;
        let (mut users, mut items) = (vec![0.0; matrix.user_count()], vec![0.0; matrix.item_count()]);
        for _ in 0..3 {
            items.fill(0.0);
            for (row, offset) in matrix.rows().zip(&users) {
                row.cells().for_each(|(item, level)| items[item] += level as f64 - mean - offset);
            }
            items.iter_mut().zip(matrix.raters()).for_each(|(sum, &raters)| *sum /= f64::from(raters) + PRIOR);
            for (row, offset) in matrix.rows().zip(&mut users) {
                let sum: f64 = row.cells().map(|(item, level)| level as f64 - mean - items[item]).sum();
                *offset = sum / (row.len() as f64 + PRIOR);
            }
        }
        let rounded = |offsets: Vec<f64>| offsets.into_iter().map(|offset| (offset / step).round() as i8).collect();
        Self { users: rounded(users), items: rounded(items) }
    }
}

#[inline(always)]
fn context(user: i8, item: i8) -> usize {
    (i32::from(user) + i32::from(item) + CONTEXTS as i32 / 2).clamp(0, CONTEXTS as i32 - 1) as usize
}

/// How many of a level's low bits are plain, so that the rest fits a symbol.
fn plain_width(levels: usize) -> u32 {
    levels.div_ceil(MAX_SYMBOLS).next_power_of_two().ilog2()
}

pub(super) fn write(matrix: &Matrix) -> Vec<u8> {
    if matrix.values().len() == 1 {
        return Vec::new();
    }
    let (hints, width) = (&Hints::of(matrix), plain_width(matrix.values().len()));
    let stream = encode(CONTEXTS, || {
        matrix.rows().zip(&hints.users).rev().flat_map(|(row, &user)| {
            row.items.iter().zip(row.levels).rev().map(move |(&item, &level)| Coded {
                context: context(user, hints.items[item as usize]),
                symbol: usize::from(level >> width),
                plain: (u32::from(level) & ((1 << width) - 1), width),
            })
        })
    });
    to_bytes(&(squeeze(hints), stream))
}

pub(super) struct LevelReader {
    hints: Hints,
    width: u32,
    pub decoder: Decoder,
}

impl LevelReader {
    /// `None` where there is only one level, which takes no bytes.
    pub fn new(bytes: &[u8], users: usize, items: usize, levels: usize) -> Result<Option<Self>> {
        if levels == 1 {
            return Ok(None);
        }
        let (hints, stream): (&[u8], &[u8]) = from_bytes(bytes)?;
        let hints: Hints = expand(hints)?;
        require(hints.users.len() == users && hints.items.len() == items)?;
        Ok(Some(Self { hints, width: plain_width(levels), decoder: Decoder::new(stream, CONTEXTS, MAX_SYMBOLS)? }))
    }

    /// The next level. A malformed file can put it past the last.
    #[inline(always)]
    pub fn level(&mut self, user: usize, item: usize) -> usize {
        let symbol = self.decoder.symbol(context(self.hints.users[user], self.hints.items[item]));
        if self.width == 0 { symbol } else { symbol << self.width | self.decoder.plain(self.width) as usize }
    }
}
