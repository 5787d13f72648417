//! Who rated what: the gaps between each user's items, coded by how soon their next item is due.

use super::coder::{Coded, Decoder, Lookup, encode};
use crate::Result;
use crate::ratings::{Cell, MAX_ITEMS, Matrix};

const CONTEXTS: usize = 40;
/// A gap's symbol keeps this many bits after its highest one; the rest are plain.
const KEPT_BITS: u32 = 2;
const SYMBOLS: usize = split(MAX_ITEMS as u32).0 + 1;

/// A gap's symbol, and the number of plain bits that go with it.
const fn split(gap: u32) -> (usize, u32) {
    let width = (gap | 1).ilog2().saturating_sub(KEPT_BITS);
    (((width << KEPT_BITS) + (gap >> width)) as usize, width)
}

/// For each item, its share of the ratings that fall on it or after it.
#[inline(never)]
fn shares(raters: &[u32]) -> Vec<f32> {
    let mut later = 0_u64;
    let share = |&count: &u32| {
        later += u64::from(count);
        count as f32 / later.max(1) as f32
    };
    let mut shares: Vec<f32> = raters.iter().rev().map(share).collect();
    shares.reverse();
    shares
}

#[inline(always)]
fn half_octaves(value: f32) -> u32 {
    value.to_bits() >> 22
}

/// The chance of the very next item, in half octaves below four. It is one exact product, so all machines agree.
#[inline(always)]
fn context(chance: f32) -> usize {
    (half_octaves(4.0).saturating_sub(half_octaves(chance)) as usize).min(CONTEXTS - 1)
}

/// `firsts` has the first item that each user may have, or is empty if that is the very first.
pub(super) fn write(matrix: &Matrix, firsts: &[u32]) -> Vec<u8> {
    let shares = &shares(matrix.raters());
    encode(CONTEXTS, || {
        matrix.rows().enumerate().rev().flat_map(|(user, row)| {
            let first = firsts.get(user).copied().unwrap_or(0);
            (0..row.len()).rev().map(move |at| {
                let next = if at == 0 { first } else { row.graded[at - 1].item() as u32 + 1 };
                let gap = row.graded[at].item() as u32 - next;
                let (symbol, width) = split(gap);
                let context = context((row.len() - at) as f32 * shares[next as usize]);
                Coded { context, symbol, plain: (gap & ((1 << width) - 1), width) }
            })
        })
    })
}

struct Column {
    /// The share of the item after this one.
    next_share: f32,
    /// How many of its raters are still to come.
    unread: u32,
}

pub(super) struct GapReader<'a> {
    first_share: f32,
    columns: Vec<Column>,
    tables: Vec<Lookup>,
    pub decoder: Decoder<'a>,
}

impl<'a> GapReader<'a> {
    #[inline(never)]
    pub fn new(bytes: &'a [u8], raters: &[u32]) -> Result<Self> {
        let (decoder, tables) = Decoder::new(bytes, CONTEXTS, SYMBOLS)?;
        let mut shares = shares(raters).into_iter();
        let first_share = shares.next().unwrap_or(0.0);
        let columns =
            raters.iter().map(|&unread| Column { next_share: shares.next().unwrap_or(0.0), unread }).collect();
        Ok(Self { first_share, columns, tables, decoder })
    }

    /// Fills the next row from the item `first` on, with each item's `grade`; `None` if the file is malformed.
    #[inline(always)]
    pub fn read(&mut self, row: &mut [Cell], first: usize, mut grade: impl FnMut(usize) -> u8) -> Option<()> {
        // As a local, the decoder can stay in registers.
        let (mut decoder, columns) = (self.decoder.clone(), &mut self.columns[..]);
        let mut share = first.checked_sub(1).map_or(self.first_share, |before| columns[before].next_share);
        let (mut earliest, mut remaining) = (first, row.len() as f32);
        let (mut table, mut table_for) = (self.tables.first()?, u32::MAX);
        for cell in row {
            // The context seldom changes. Testing for that lets this symbol start before the last item is known.
            let chance = remaining * share;
            if half_octaves(chance) != table_for {
                (table, table_for) = (self.tables.get(context(chance))?, half_octaves(chance));
            }
            let symbol = decoder.symbol(table);
            let width = (symbol >> KEPT_BITS).saturating_sub(1);
            let item = earliest + ((symbol - (width << KEPT_BITS)) << width | decoder.plain(width)) as usize;
            let column = columns.get_mut(item)?;
            column.unread = column.unread.checked_sub(1)?;
            (earliest, remaining, share) = (item + 1, remaining - 1.0, column.next_share);
            *cell = Cell::new(item, grade(item));
        }
        self.decoder = decoder;
        Some(())
    }
}
