//! The ratings themselves, coded by how generous the user is and how well liked the item.

use serde::{Deserialize, Serialize};

use super::coder::{Coded, Decoder, Lookup, MAX_SYMBOLS, encode};
use super::columns::{expand, from_bytes, squeeze, to_bytes};
use super::gaps::GapReader;
use super::require;
use crate::Result;
use crate::ratings::{Cell, GRADES, Matrix, spare_bits};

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
        let levels = || matrix.rows().flat_map(|row| row.cells()).map(|(_, level)| level as f64);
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

pub(super) fn write(matrix: &Matrix) -> Vec<u8> {
    if matrix.values().len() == 1 {
        return Vec::new();
    }
    let (hints, width) = (&Hints::of(matrix), spare_bits(matrix.values().len(), MAX_SYMBOLS));
    let stream = encode(CONTEXTS, || {
        matrix.rows().zip(&hints.users).rev().flat_map(|(row, &user)| {
            row.cells().rev().map(move |(item, level)| Coded {
                context: context(user, hints.items[item]),
                symbol: level >> width,
                plain: (level as u32 & ((1 << width) - 1), width),
            })
        })
    });
    to_bytes(&(squeeze(hints), stream))
}

pub(super) struct LevelReader<'a> {
    hints: Hints,
    levels: usize,
    tables: Vec<Lookup>,
    pub decoder: Decoder<'a>,
    /// What the grades leave of the levels read so far.
    pub fine: Vec<u8>,
}

impl<'a> LevelReader<'a> {
    /// `None` where there is only one level, which takes no bytes.
    pub fn new(bytes: &'a [u8], users: usize, items: usize, levels: usize) -> Result<Option<Self>> {
        if levels == 1 {
            return Ok(None);
        }
        let (hints, stream): (&[u8], &[u8]) = from_bytes(bytes)?;
        let hints: Hints = expand(hints)?;
        require(hints.users.len() == users && hints.items.len() == items)?;
        let (decoder, tables) = Decoder::new(stream, CONTEXTS, levels.min(MAX_SYMBOLS))?;
        Ok(Some(Self { hints, levels, tables, decoder, fine: Vec::new() }))
    }

    /// Fills `user`'s row; `None` if the file is malformed. The two streams are read side by side, so that each fills
    /// the other's waits. Never inlined, because a wasm engine can swap in optimised code only at a call.
    #[inline(never)]
    pub fn read(&mut self, gaps: &mut GapReader, user: usize, row: &mut [Cell], first: usize) -> Option<()> {
        let (mut decoder, tables) = (self.decoder.clone(), self.tables.first_chunk::<CONTEXTS>()?);
        let (user, items) = (self.hints.users[user], &self.hints.items[..]);
        gaps.read(row, first, |item| decoder.symbol(&tables[context(user, items[item])]) as u8)?;
        self.decoder = decoder;
        if self.levels > MAX_SYMBOLS { self.read_plain(row) } else { Some(()) }
    }

    /// Completes the levels of which `row` holds only the symbols.
    #[inline(never)]
    fn read_plain(&mut self, row: &mut [Cell]) -> Option<()> {
        let [width, fine_bits] = [MAX_SYMBOLS, GRADES].map(|room| spare_bits(self.levels, room));
        for cell in row {
            let level = cell.grade() << width | self.decoder.plain(width) as usize;
            if level >= self.levels {
                return None;
            }
            *cell = Cell::new(cell.item(), (level >> fine_bits) as u8);
            self.fine.extend((fine_bits > 0).then_some((level % (1 << fine_bits)) as u8));
        }
        Some(())
    }
}
