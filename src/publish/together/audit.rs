//! Finding how many people must share a pair, by [rehearsal](crate::publish::rehearsal).

use rand::rngs::StdRng;

use super::baskets::Recipe;
use super::pairs::Pairs;
use super::weights::lists;
use crate::catalog::Related;
use crate::linalg::highest;
use crate::publish::GROUP;
use crate::publish::guess::GUESSES;
use crate::publish::rehearsal::{Effort, Probe, Rehearsals};

const PEOPLE: [u32; 9] = [GROUP as u32, 7, 10, 14, 20, 28, 40, 60, 90];
const EFFORT: Effort = Effort { ratings: 300_000, rehearsals: 8, probes_each: None };

/// The least number of people at which the lists give too little away. `None` if there is none.
pub fn fewest_people(recipe: &Recipe, random: &mut StdRng) -> Option<u32> {
    let matrix = recipe.data.matrix();
    let count =
        |is_present: &dyn Fn(u32) -> bool, random: &mut StdRng| Pairs::count(&recipe.baskets(is_present, Some(random)));
    let rehearsals = Rehearsals::new(matrix, 0..matrix.user_count() as u32, EFFORT, random, &|_| (), count);
    PEOPLE.into_iter().find(|&people| {
        let guess = |pairs: &Pairs, probes: &[Probe]| {
            let lists = lists(pairs, people);
            probes.iter().map(|probe| [success(&lists, probe)]).collect()
        };
        rehearsals.excess(guess) <= 1.0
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
