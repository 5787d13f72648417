//! Finding how many people must share a pair, by rehearsal as for [mixing](crate::publish::audit): lists are made
//! without one set of people and again without another, and someone who knows three items of each person tries both.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::baskets::Recipe;
use super::pairs::Pairs;
use super::weights::lists;
use crate::catalog::Related;
use crate::linalg::highest;
use crate::publish::GROUP;
use crate::publish::audit::{ABSENT_ONE_IN, PROBES, Probe, excess};
use crate::publish::guess::{GUESSES, KNOWN};

const PEOPLE: [u32; 9] = [GROUP as u32, 7, 10, 14, 20, 28, 40, 60, 90];
/// Small data is rehearsed again with other people, up to so many ratings in all, or so many times.
const REHEARSED_RATINGS: usize = 300_000;
const MOST_REHEARSALS: usize = 8;

/// The least number of people at which the lists give too little away. `None` if there is none.
pub fn fewest_people(recipe: &Recipe, random: &mut StdRng) -> Option<u32> {
    let matrix = recipe.data.matrix();
    let mut people: Vec<u32> = (0..).zip(matrix.rows()).filter(|(_, row)| row.len() > KNOWN).map(|one| one.0).collect();
    let rehearsals = (REHEARSED_RATINGS / matrix.rating_count()).clamp(1, MOST_REHEARSALS);
    let absent = people.len().div_ceil(ABSENT_ONE_IN).clamp(1, PROBES / 2);
    let mut sides = Vec::new();
    for _ in 0..rehearsals {
        people.shuffle(random);
        let mut sets = people.chunks(absent).map(<[u32]>::to_vec);
        sides.push([(); 2].map(|()| {
            let mut absent = sets.next().unwrap_or_default();
            absent.sort_unstable();
            let pairs = Pairs::count(&recipe.baskets(&|user| absent.binary_search(&user).is_err(), Some(&mut *random)));
            let probed = absent.iter().cycle().take(PROBES / rehearsals / 2);
            (pairs, probed.map(|&user| Probe::draw(matrix.row(user), random)).collect::<Vec<_>>())
        }));
    }
    PEOPLE.into_iter().find(|&people| {
        let mut gains = Vec::new();
        for sides in &sides {
            let files = sides.each_ref().map(|(pairs, _)| lists(pairs, people));
            for (side, (_, probes)) in sides.iter().enumerate() {
                let gain = |probe: &Probe| success(&files[1 - side], probe) - success(&files[side], probe);
                gains.extend(probes.iter().map(|probe| (probe.rest.len(), [gain(probe)])));
            }
        }
        excess(gains) <= 1.0
    })
}

/// The share of the rest that the lists of the known items give, of as much as they could.
fn success(lists: &[Vec<Related>], Probe { known, rest }: &Probe) -> f64 {
    let mut named: Vec<Related> =
        known.iter().filter_map(|&item| lists.get(item as usize)).flatten().copied().collect();
    named.retain(|other| !known.contains(&other.item));
    named.sort_by_key(|other| other.item);
    let named: Vec<&[Related]> = named.chunk_by(|a, b| a.item == b.item).collect();
    let guesses = highest(named.iter().map(|same| same.iter().map(|other| other.strength()).sum()).collect());
    let hits = guesses.take(GUESSES).filter(|&at| rest.binary_search(&named[at as usize][0].item).is_ok()).count();
    hits as f64 / rest.len().min(GUESSES) as f64
}
