//! Finding the gentlest mixing that hides this data's people, by rehearsal.
//!
//! gain = mean over people p of (success(p | p is in the data) − success(p | p is not))
//!
//! Two sets of people are drawn. The data is mixed without the one, and again without the other, and a [`Guesser`]
//! who knows three items of each person tries both files.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::deal::{LEAST_NOISE, Strength};
use super::groups::Seating;
use super::guess::{Guesser, KNOWN, VOTERS};
use super::mix::Mixer;
use crate::classic::parts::map;
use crate::ratings::Row;

/// From the gentlest to the hardest. The last leaves only each item's count, and blurs that so that one rater changes
/// its chances by less than five points, so it needs no rehearsal.
const STRENGTHS: [Strength; 11] = [
    Strength { crowd: 1.0, noise: LEAST_NOISE },
    Strength { crowd: 1.25, noise: LEAST_NOISE },
    Strength { crowd: 1.5, noise: LEAST_NOISE },
    Strength { crowd: 2.0, noise: LEAST_NOISE },
    Strength { crowd: 2.5, noise: LEAST_NOISE },
    Strength { crowd: 3.0, noise: LEAST_NOISE },
    Strength { crowd: 4.5, noise: 3.0 },
    Strength { crowd: 7.0, noise: 4.0 },
    Strength { crowd: 12.0, noise: 7.0 },
    Strength { crowd: 24.0, noise: 12.0 },
    Strength { crowd: f64::INFINITY, noise: 20.0 },
];
/// The highest gain over everyone, and over those with the shorter or the longer histories. The promise is five points:
/// the rest is room for chance, and for cleverer guessers.
const MOST_GAIN: f64 = 0.035;
const MOST_GAIN_OF_HALF: f64 = 0.045;
/// With so many guesses, a gain is measured to about half a point.
pub(super) const PROBES: usize = 3000;
/// Small data is rehearsed again with other people, until each is asked about only so often, or up to so many ratings
/// in all, or so many times.
const PROBES_EACH: usize = 4;
const REHEARSED_RATINGS: usize = 200_000;
const MOST_REHEARSALS: usize = 30;
/// At most one in so many is left out of a file.
pub(super) const ABSENT_ONE_IN: usize = 6;

/// What each guesser gained about one person.
type Gain = [f64; VOTERS.len()];

/// One person's history, split for the guesser.
pub(super) struct Probe {
    pub known: Vec<u32>,
    /// Rising.
    pub rest: Vec<u32>,
}

impl Probe {
    pub fn draw(history: Row, random: &mut StdRng) -> Self {
        let mut known: Vec<u32> = history.iter().map(|rated| rated.item).collect();
        known.shuffle(random);
        let mut rest = known.split_off(KNOWN);
        rest.sort_unstable();
        Self { known, rest }
    }
}

/// The data without some people, and guesses to make about them.
struct Side {
    seating: Seating,
    absent: Vec<Probe>,
}

/// The gentlest strength at which guessing gains too little from a person's being in the data.
pub(super) fn strength(mixer: &Mixer, random: &mut StdRng, progress: &dyn Fn(f64)) -> Strength {
    let rehearsals = rehearsals(mixer, random, &|share| progress(0.4 * share));
    let mut step = 0;
    while step < STRENGTHS.len() - 1 {
        progress(1.0 - 0.6 * 0.75_f64.powi(step as i32));
        match excess(gains(mixer, &rehearsals, STRENGTHS[step], random)) {
            ..=1.0 => break,
            // No single step takes away half of a gain.
            2.0.. => step += 2,
            _ => step += 1,
        }
    }
    STRENGTHS[step.min(STRENGTHS.len() - 1)]
}

/// None where nobody has more items than the guesser knows.
fn rehearsals(mixer: &Mixer, random: &mut StdRng, progress: &dyn Fn(f64)) -> Vec<[Side; 2]> {
    let matrix = mixer.matrix;
    let mut people: Vec<u32> = mixer.users().filter(|&user| matrix.row(user).len() > KNOWN).collect();
    if people.is_empty() {
        return Vec::new();
    }
    let absent = people.len().div_ceil(ABSENT_ONE_IN).min(PROBES / 2);
    let affordable = (REHEARSED_RATINGS / matrix.rating_count()).clamp(1, MOST_REHEARSALS);
    let count = PROBES.div_ceil(2 * absent * PROBES_EACH).min(affordable);
    let probes = PROBES / count / 2;
    let rehearsal = |done: usize| {
        progress(done as f64 / count as f64);
        people.shuffle(random);
        let mut sets = people.chunks(absent).map(<[u32]>::to_vec);
        [(); 2].map(|()| {
            let mut absent = sets.next().unwrap_or_default();
            absent.sort_unstable();
            let present = mixer.users().filter(|user| absent.binary_search(user).is_err());
            let seating = mixer.seat(present.collect(), random);
            let probe = |&user: &u32| {
                let mut probe = Probe::draw(matrix.row(user), random);
                probe.known.retain(|&item| (item as usize) < mixer.common);
                probe
            };
            Side { seating, absent: absent.iter().cycle().take(probes).map(probe).collect() }
        })
    };
    (0..count).map(rehearsal).collect()
}

/// For each probe, with the length of the rest of its history.
fn gains(mixer: &Mixer, rehearsals: &[[Side; 2]], strength: Strength, random: &mut StdRng) -> Vec<(usize, Gain)> {
    let mut gains: Vec<(usize, Gain)> = Vec::new();
    for sides in rehearsals {
        let probes: Vec<&Probe> = sides.iter().flat_map(|side| &side.absent).collect();
        let [first, second] = sides.each_ref().map(|side| {
            let hands = mixer.deal(&side.seating, strength, random);
            let guesser = Guesser::new(&hands, mixer.common);
            map(probes.len(), 64, |at| guesser.success(&probes[at].known, &probes[at].rest))
        });
        for (at, probe) in probes.iter().enumerate() {
            let (absent, present) = if at < sides[0].absent.len() { (&first, &second) } else { (&second, &first) };
            gains.push((probe.rest.len(), std::array::from_fn(|voters| present[at][voters] - absent[at][voters])));
        }
    }
    gains
}

/// The best guesser's mean gain, as a multiple of what is allowed. Each probe's gains come with its history's length.
pub(super) fn excess<const GUESSERS: usize>(mut gains: Vec<(usize, [f64; GUESSERS])>) -> f64 {
    gains.sort_by_key(|&(length, _)| length);
    let best = |gains: &[(usize, [f64; GUESSERS])]| {
        let sums = (0..GUESSERS).map(|guesser| gains.iter().map(|(_, gain)| gain[guesser]).sum());
        sums.fold(0.0, f64::max) / gains.len().max(1) as f64
    };
    let (shorter, longer) = gains.split_at(gains.len() / 2);
    (best(&gains) / MOST_GAIN).max(best(shorter).max(best(longer)) / MOST_GAIN_OF_HALF)
}
