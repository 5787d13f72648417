//! Guessing the rest of a history from a few of its items, as anyone who downloads the file could.

use super::deal::Hand;
use super::rehearsal::Probe;
use crate::linalg::{highest, top};

/// How many of a person's items the guesser knows.
pub(super) const KNOWN: usize = 3;
pub(super) const GUESSES: usize = 10;
/// The guesser lets this many of the rows that fit best vote. Few find a person's own row, and many their group.
const VOTERS: [usize; 3] = [1, 5, 25];
/// Small enough to settle only ties.
const NUDGE: f32 = 0.01;

/// Dealt rows, looked up by item.
pub(super) struct Guesser<'a> {
    hands: &'a [Hand],
    holders: Vec<Vec<u32>>,
    /// The [`nudge`] of each item's number of holders, and of each row's length.
    item_nudges: Vec<f32>,
    row_nudges: Vec<f32>,
}

/// What settles ties between counts. It is larger for a smaller count.
fn nudge(count: usize) -> f32 {
    NUDGE / (count as f32).ln_1p()
}

impl<'a> Guesser<'a> {
    pub fn new(hands: &'a [Hand], items: usize) -> Self {
        let mut holders = vec![Vec::new(); items];
        for (seat, hand) in (0..).zip(hands) {
            hand.iter().for_each(|card| holders[card.item as usize].push(seat));
        }
        let item_nudges = holders.iter().map(Vec::len).map(nudge).collect();
        Self { hands, holders, item_nudges, row_nudges: hands.iter().map(Vec::len).map(nudge).collect() }
    }

    /// For each number of [`VOTERS`], the share of the rest that is guessed, of as much as could be.
    pub fn success(&self, Probe { known, rest }: &Probe) -> [f64; VOTERS.len()] {
        // The others are too rare to have been dealt.
        let known: Vec<u32> = known.iter().copied().filter(|&item| (item as usize) < self.holders.len()).collect();
        let mut voters = self.best_fits(&known).into_iter();
        let (mut votes, mut named, mut asked) = (vec![0.0; self.holders.len()], Vec::new(), 0);
        known.iter().for_each(|&item| votes[item as usize] = f32::NEG_INFINITY);
        VOTERS.map(|count| {
            for (fit, seat) in voters.by_ref().take(count - std::mem::replace(&mut asked, count)) {
                for card in &self.hands[seat as usize] {
                    if votes[card.item as usize] == 0.0 {
                        named.push(card.item);
                    }
                    votes[card.item as usize] += fit;
                }
            }
            let score = |&item: &u32| votes[item as usize] - self.item_nudges[item as usize];
            let guesses = top(&named.iter().map(score).collect::<Vec<_>>(), GUESSES);
            let hits =
                guesses.iter().filter(|guess| rest.binary_search(&named[guess.place() as usize]).is_ok()).count();
            hits as f64 / rest.len().min(GUESSES) as f64
        })
    }

    /// The rows that hold most of the `known` items, each counted by its inverse document frequency. Of rows that fit
    /// alike, the shorter is less likely to do so by chance.
    fn best_fits(&self, known: &[u32]) -> Vec<(f32, u32)> {
        let mut fits = Vec::new();
        for holders in known.iter().map(|&item| &self.holders[item as usize]) {
            let weight = (self.hands.len() as f32 / holders.len() as f32).ln_1p();
            fits.extend(holders.iter().map(|&seat| (weight, seat)));
        }
        fits.sort_by_key(|&(_, seat)| seat);
        let rows: Vec<(f32, u32)> =
            fits.chunk_by(|a, b| a.1 == b.1).map(|row| (row.iter().map(|fit| fit.0).sum(), row[0].1)).collect();
        let score = |&(fit, seat): &(f32, u32)| fit + self.row_nudges[seat as usize];
        highest(rows.iter().map(score).collect()).take(VOTERS[VOTERS.len() - 1]).map(|at| rows[at as usize]).collect()
    }
}
