//! Measuring what a file gives away, by making it with and without some people.
//!
//! ```text
//! gain = mean over people p of (success(p | p is in the data) − success(p | p is not))
//! ```
//!
//! Two sets of people are drawn. One side of a rehearsal lacks the first set and the other the second, and a guesser who
//! knows three items of each of those people tries both sides.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::guess::KNOWN;
use crate::ratings::{Matrix, Row};

/// The highest gain over everyone, and over those with the shorter or the longer histories. The promise is five points:
/// the rest is room for chance, and for cleverer guessers.
const MOST_GAIN: f64 = 0.035;
const MOST_GAIN_OF_HALF: f64 = 0.045;
/// With so many guesses, a gain is measured to about half a point.
const PROBES: usize = 3000;
/// At most one in so many is left out of a side.
const ABSENT_ONE_IN: usize = 6;

/// Small data is rehearsed again with other people, until it reaches one of these limits.
pub(super) struct Effort {
    /// The ratings in all rehearsals.
    pub ratings: usize,
    pub rehearsals: usize,
    /// Enough rehearsals that nobody is asked about more often than this.
    pub probes_each: Option<usize>,
}

/// One person's history, split for the guesser.
pub(super) struct Probe {
    pub known: Vec<u32>,
    /// Rising.
    pub rest: Vec<u32>,
}

struct Rehearsal<Side> {
    sides: [Side; 2],
    /// About those who are absent from the first side, and then about those absent from the second.
    probes: Vec<Probe>,
    absent_from_first: usize,
}

/// None where nobody has more items than the guesser knows.
pub(super) struct Rehearsals<Side>(Vec<Rehearsal<Side>>);

impl Probe {
    fn draw(history: Row, random: &mut StdRng) -> Self {
        let mut known: Vec<u32> = history.iter().map(|rated| rated.item).collect();
        known.shuffle(random);
        let mut rest = known.split_off(KNOWN);
        rest.sort_unstable();
        Self { known, rest }
    }
}

impl<Side> Rehearsals<Side> {
    /// Rehearsals without some of `users`. `prepare` makes a side, given who is present in it.
    pub fn new(
        matrix: &Matrix,
        users: impl Iterator<Item = u32>,
        effort: Effort,
        random: &mut StdRng,
        progress: &dyn Fn(f64),
        prepare: impl Fn(&dyn Fn(u32) -> bool, &mut StdRng) -> Side,
    ) -> Self {
        let mut people: Vec<u32> = users.filter(|&user| matrix.row(user).len() > KNOWN).collect();
        if people.is_empty() {
            return Self(Vec::new());
        }
        let absent = people.len().div_ceil(ABSENT_ONE_IN).min(PROBES / 2);
        let affordable = (effort.ratings / matrix.rating_count()).clamp(1, effort.rehearsals);
        let count = effort.probes_each.map_or(affordable, |each| PROBES.div_ceil(2 * absent * each).min(affordable));
        let rehearsal = |done: usize| {
            progress(done as f64 / count as f64);
            people.shuffle(random);
            let mut sets = people.chunks(absent).map(<[u32]>::to_vec);
            let mut sets = [(); 2].map(|()| sets.next().unwrap_or_default());
            sets.iter_mut().for_each(|set| set.sort_unstable());
            let sides = sets.each_ref().map(|set| prepare(&|user| set.binary_search(&user).is_err(), random));
            let [first, second] = sets.each_ref().map(|set| set.iter().cycle().take(PROBES / count / 2));
            let absent_from_first = first.clone().count();
            let probes = first.chain(second).map(|&user| Probe::draw(matrix.row(user), random)).collect();
            Rehearsal { sides, probes, absent_from_first }
        };
        Self((0..count).map(rehearsal).collect())
    }

    /// The best guesser's mean gain, as a multiple of what is allowed. `guess` makes a side's file, and gives each
    /// guesser's success at each probe.
    pub fn excess<const GUESSERS: usize>(&self, mut guess: impl FnMut(&Side, &[Probe]) -> Vec<[f64; GUESSERS]>) -> f64 {
        // Each probe's gains, with its history's length.
        let mut gains: Vec<(usize, [f64; GUESSERS])> = Vec::new();
        for Rehearsal { sides, probes, absent_from_first } in &self.0 {
            let [first, second] = sides.each_ref().map(|side| guess(side, probes));
            for (at, probe) in probes.iter().enumerate() {
                let (absent, present) = if at < *absent_from_first { (&first, &second) } else { (&second, &first) };
                gains.push((probe.rest.len(), std::array::from_fn(|one| present[at][one] - absent[at][one])));
            }
        }
        gains.sort_by_key(|&(length, _)| length);
        let best = |gains: &[(usize, [f64; GUESSERS])]| {
            let sums = (0..GUESSERS).map(|guesser| gains.iter().map(|(_, gain)| gain[guesser]).sum());
            sums.fold(0.0, f64::max) / gains.len().max(1) as f64
        };
        let (shorter, longer) = gains.split_at(gains.len() / 2);
        (best(&gains) / MOST_GAIN).max(best(shorter).max(best(longer)) / MOST_GAIN_OF_HALF)
    }
}
