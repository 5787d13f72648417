//! Who rated what: the gaps between each user's items, coded by how soon their next item is due.

use super::coder::{Coded, Decoder, encode};
use crate::Result;
use crate::ratings::{MAX_ITEMS, Matrix};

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

/// The chance of the very next item, in half octaves below four. One exact multiplication, so all machines agree.
#[inline(always)]
fn context(remaining: u32, share: f32) -> usize {
    let half_octaves = |value: f32| value.to_bits() >> 22;
    (half_octaves(4.0).saturating_sub(half_octaves(remaining as f32 * share)) as usize).min(CONTEXTS - 1)
}

pub(super) fn write(matrix: &Matrix) -> Vec<u8> {
    let shares = &shares(matrix.raters());
    encode(CONTEXTS, || {
        matrix.rows().rev().flat_map(|row| {
            (0..row.len()).rev().map(move |at| {
                let next = if at == 0 { 0 } else { row.items[at - 1] + 1 };
                let gap = row.items[at] - next;
                let (symbol, width) = split(gap);
                let context = context((row.len() - at) as u32, shares[next as usize]);
                Coded { context, symbol, plain: (gap & ((1 << width) - 1), width) }
            })
        })
    })
}

pub(super) struct GapReader {
    shares: Vec<f32>,
    pub decoder: Decoder,
}

impl GapReader {
    pub fn new(bytes: &[u8], raters: &[u32]) -> Result<Self> {
        Ok(Self { shares: shares(raters), decoder: Decoder::new(bytes, CONTEXTS, SYMBOLS)? })
    }

    /// The first of a row's `remaining` items, which is `earliest` or later. A malformed file can put it past the last.
    #[inline(always)]
    pub fn item(&mut self, earliest: usize, remaining: u32) -> usize {
        let symbol = self.decoder.symbol(context(remaining, self.shares.get(earliest).copied().unwrap_or(0.0))) as u32;
        let width = (symbol >> KEPT_BITS).saturating_sub(1);
        earliest + ((symbol - (width << KEPT_BITS)) << width | self.decoder.plain(width)) as usize
    }
}
