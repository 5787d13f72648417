//! Finding the gentlest mixing that hides this data's people, by [rehearsal](super::rehearsal).

use rand::rngs::StdRng;

use super::deal::{LEAST_NOISE, Strength};
use super::groups::Seating;
use super::guess::Guesser;
use super::mix::Mixer;
use super::rehearsal::{Effort, Probe, Rehearsals};
use crate::classic::parts::map;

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
const EFFORT: Effort = Effort { ratings: 200_000, rehearsals: 30, probes_each: Some(4) };

/// The gentlest strength at which guessing gains too little from a person's being in the data.
pub(super) fn strength(mixer: &Mixer, random: &mut StdRng, progress: &dyn Fn(f64)) -> Strength {
    let seat = |is_present: &dyn Fn(u32) -> bool, random: &mut StdRng| {
        mixer.seat(mixer.users().filter(|&user| is_present(user)).collect(), random)
    };
    let rehearsals = Rehearsals::new(mixer.matrix, mixer.users(), EFFORT, random, &|share| progress(0.4 * share), seat);
    let mut step = 0;
    while step < STRENGTHS.len() - 1 {
        progress(1.0 - 0.6 * 0.75_f64.powi(step as i32));
        let guess = |seating: &Seating, probes: &[Probe]| {
            let hands = mixer.deal(seating, STRENGTHS[step], random);
            let guesser = Guesser::new(&hands, mixer.common);
            map(probes.len(), 64, |at| guesser.success(&probes[at]))
        };
        match rehearsals.excess(guess) {
            ..=1.0 => break,
            // No single step takes away half of a gain.
            2.0.. => step += 2,
            _ => step += 1,
        }
    }
    STRENGTHS[step.min(STRENGTHS.len() - 1)]
}
