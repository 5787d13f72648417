//! Streams of small symbols, each coded by the table for its context and followed by plain bits.

use std::borrow::Borrow;
use std::convert::Infallible;
use std::num::{NonZeroU16, NonZeroU32};

use constriction::backends::ReadWords;
use constriction::stream::model::{DecoderModel, EncoderModel, EntropyModel, SmallContiguousCategoricalEntropyModel};
use constriction::stream::stack::{AnsCoder, DefaultAnsCoder};
use constriction::stream::{Decode, Encode};
use constriction::{Stack, UnwrapInfallible};
use serde::{Deserialize, Serialize};

use super::columns::{expand, from_bytes, squeeze, to_bytes};
use super::{malformed, require};
use crate::Result;

const PRECISION: usize = 12;
/// What the probabilities of one table add up to.
const TOTAL: u32 = 1 << PRECISION;
/// Symbols are below this.
pub(super) const MAX_SYMBOLS: usize = 128;
const PLAIN_PRECISION: usize = 24;

/// One step of a stream.
pub(super) struct Coded {
    pub context: usize,
    pub symbol: usize,
    /// The bits that follow the symbol, and how many there are.
    pub plain: (u32, u32),
}

#[derive(Serialize, Deserialize)]
struct Stream<'a> {
    tables: &'a [u8],
    symbols: &'a [u8],
    plain: &'a [u8],
}

/// A given number of bits that are all equally likely.
struct PlainBits(u32);

impl PlainBits {
    #[inline]
    fn span(&self, bits: u32) -> (u32, NonZeroU32) {
        let spare = PLAIN_PRECISION as u32 - self.0;
        (bits << spare, NonZeroU32::new(1 << spare).unwrap_or(NonZeroU32::MIN))
    }
}

impl EntropyModel<PLAIN_PRECISION> for PlainBits {
    type Symbol = u32;
    type Probability = u32;
}

impl EncoderModel<PLAIN_PRECISION> for PlainBits {
    fn left_cumulative_and_probability(&self, bits: impl Borrow<u32>) -> Option<(u32, NonZeroU32)> {
        Some(self.span(*bits.borrow()))
    }
}

impl DecoderModel<PLAIN_PRECISION> for PlainBits {
    #[inline]
    fn quantile_function(&self, quantile: u32) -> (u32, u32, NonZeroU32) {
        let bits = quantile >> (PLAIN_PRECISION as u32 - self.0);
        let (start, width) = self.span(bits);
        (bits, start, width)
    }
}

/// Probabilities in proportion to `counts`, up to the last symbol that occurs. The coder wants two or more, none zero.
fn table(counts: &[u64; MAX_SYMBOLS]) -> Vec<u16> {
    let counts = &counts[..counts.iter().rposition(|&count| count > 0).map_or(2, |last| (last + 1).max(2))];
    let (sum, spare) = (counts.iter().sum::<u64>().max(1), u64::from(TOTAL) - counts.len() as u64);
    let mut table: Vec<u16> = counts.iter().map(|count| 1 + (count * spare / sum) as u16).collect();
    let left_over = TOTAL as u16 - table.iter().sum::<u16>();
    *table.iter_mut().max().expect("a table has two symbols or more") += left_over;
    table
}

/// Codes the steps that `backwards` gives from last to first, as ANS is a stack. It is called twice.
pub(super) fn encode<I: Iterator<Item = Coded>>(contexts: usize, backwards: impl Fn() -> I) -> Vec<u8> {
    let mut counts = vec![[0; MAX_SYMBOLS]; contexts];
    backwards().for_each(|step| counts[step.context][step.symbol] += 1);
    let tables: Vec<Vec<u16>> = counts.iter().map(table).collect();
    let model = |table| SmallContiguousCategoricalEntropyModel::from_nonzero_fixed_point_probabilities(table, false);
    let models: Vec<_> = tables.iter().map(|table| model(table).expect("a table adds up")).collect();
    let (mut symbols, mut plain) = (DefaultAnsCoder::new(), DefaultAnsCoder::new());
    backwards().for_each(|Coded { context, symbol, plain: (bits, width) }| {
        symbols.encode_symbol(symbol, &models[context]).expect("every symbol was counted");
        plain.encode_symbol(bits, PlainBits(width)).expect("any bits can be coded");
    });
    let [symbols, plain] = [symbols, plain].map(|coder| {
        coder.into_compressed().unwrap_infallible().into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>()
    });
    to_bytes(&Stream { tables: &squeeze(&tables), symbols: &symbols, plain: &plain })
}

/// One context's table, laid out so that reading a symbol follows no pointer and checks no bound.
pub(super) struct Lookup {
    symbols: [u8; TOTAL as usize],
    /// Where each symbol's span of the quantiles starts, and its width.
    spans: [(u16, NonZeroU16); MAX_SYMBOLS],
}

impl Lookup {
    fn new(table: &[u16]) -> Option<Self> {
        let mut lookup = Self { symbols: [0; TOTAL as usize], spans: [(0, NonZeroU16::MIN); MAX_SYMBOLS] };
        let mut start = 0;
        for (symbol, &width) in table.iter().enumerate() {
            lookup.symbols.get_mut(usize::from(start)..usize::from(start) + usize::from(width))?.fill(symbol as u8);
            *lookup.spans.get_mut(symbol)? = (start, NonZeroU16::new(width)?);
            start += width;
        }
        (u32::from(start) == TOTAL).then_some(lookup)
    }
}

impl EntropyModel<PRECISION> for Lookup {
    type Symbol = u32;
    type Probability = u16;
}

impl DecoderModel<PRECISION> for Lookup {
    #[inline(always)]
    fn quantile_function(&self, quantile: u16) -> (u32, u16, NonZeroU16) {
        let symbol = usize::from(self.symbols[usize::from(quantile)]);
        let (start, width) = self.spans[symbol % MAX_SYMBOLS];
        (symbol as u32, start, width)
    }
}

/// A coder's words, read from the end where they lie.
#[derive(Clone)]
struct Words<'a>(&'a [[u8; 4]]);

impl ReadWords<u32, Stack> for Words<'_> {
    type ReadError = Infallible;

    #[inline(always)]
    fn read(&mut self) -> std::result::Result<Option<u32>, Infallible> {
        Ok(self.0.split_off_last().map(|&word| u32::from_le_bytes(word)))
    }
}

/// Reads back what [`encode`] wrote, from first to last.
#[derive(Clone)]
pub(super) struct Decoder<'a> {
    symbols: AnsCoder<u32, u64, Words<'a>>,
    plain: AnsCoder<u32, u64, Words<'a>>,
}

impl<'a> Decoder<'a> {
    /// A decoder, and its table for each context. It gives only symbols below `symbols`.
    pub fn new(bytes: &'a [u8], contexts: usize, symbols: usize) -> Result<(Self, Vec<Lookup>)> {
        let stream: Stream = from_bytes(bytes)?;
        let tables: Vec<Vec<u16>> = expand(stream.tables)?;
        require(tables.len() == contexts && tables.iter().all(|table| (2..=symbols).contains(&table.len())))?;
        let mut lookups = Vec::with_capacity(contexts);
        for table in &tables {
            lookups.push(Lookup::new(table).ok_or_else(malformed)?);
        }
        let coder = |bytes: &'a [u8]| AnsCoder::from_compressed(Words(bytes.as_chunks().0)).map_err(|_| malformed());
        Ok((Self { symbols: coder(stream.symbols)?, plain: coder(stream.plain)? }, lookups))
    }

    #[inline(always)]
    pub fn symbol(&mut self, table: &Lookup) -> u32 {
        self.symbols.decode_symbol(table).unwrap_infallible()
    }

    #[inline(always)]
    pub fn plain(&mut self, width: u32) -> u32 {
        self.plain.decode_symbol(PlainBits(width)).unwrap_infallible()
    }

    /// Whether the stream has been read to its end.
    pub fn is_spent(&self) -> bool {
        self.symbols.is_empty() && self.plain.is_empty()
    }
}
