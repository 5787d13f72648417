//! What packed files give away, each measured against files from which the person is absent.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rectree::{Dataset, Result};

use super::file::{File, GUESSERS};

const KNOWN: usize = 3;
const GUESSES: usize = 10;
/// The share of people who are left out of one file, and the most of them.
const ABSENT_ONE_IN: usize = 10;
const MOST_ABSENT: usize = 300;
/// How many rows count as the longest.
const LONGEST: usize = 5;

/// A share of right guesses, where the person is in the data and where they are not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Success {
    pub present: f64,
    pub absent: f64,
}

impl Success {
    pub fn gain(self) -> f64 {
        self.present - self.absent
    }

    pub fn mean(all: impl Iterator<Item = Self> + Clone) -> Self {
        let mean = |side: fn(Self) -> f64| all.clone().map(side).sum::<f64>() / all.clone().count() as f64;
        Self { present: mean(|one| one.present), absent: mean(|one| one.absent) }
    }
}

/// Guesses about one person.
pub struct Guessed {
    pub length: usize,
    pub by: [Success; GUESSERS.len()],
}

pub fn history(all: &Dataset, user: u32) -> Vec<u32> {
    all.matrix().row(user).iter().map(|rated| rated.item).collect()
}

fn users_with(all: &Dataset, least: usize) -> Vec<u32> {
    (0..).zip(all.matrix().rows()).filter(|(_, row)| row.len() >= least).map(|(user, _)| user).collect()
}

fn hits(guesses: &[u32], truth: &[u32]) -> f64 {
    guesses.iter().filter(|item| truth.contains(item)).count() as f64
}

/// The share of the items in the longest rows that the longest history has.
pub fn longest_rows(all: &Dataset, file: &File) -> f64 {
    let pool = file.rows[..LONGEST].concat();
    hits(&pool, &history(all, 0)) / pool.len() as f64
}

/// How many histories only one person has, and how many of those are a row of `file`.
pub fn whole_histories(all: &Dataset, file: &File) -> [usize; 2] {
    let mut owners = HashMap::<Vec<u32>, usize>::new();
    users_with(all, 1).into_iter().for_each(|user| *owners.entry(history(all, user)).or_default() += 1);
    owners.retain(|_, owners| *owners == 1);
    let rows: HashSet<&Vec<u32>> = file.rows.iter().collect();
    [owners.len(), owners.keys().filter(|history| rows.contains(history)).count()]
}

/// Ten guesses at the rest of a history from three of its items, as a share of what ten could find. Two sets of people
/// are each left out of one file.
pub fn rest_of_history(all: &Dataset, exact: bool, random: &mut Pcg64) -> Result<Vec<Guessed>> {
    let mut people = users_with(all, KNOWN + 1);
    people.shuffle(random);
    let sets: Vec<&[u32]> = people.chunks((people.len() / ABSENT_ONE_IN).clamp(1, MOST_ABSENT)).take(2).collect();
    let files = [File::of(all, sets[0], exact)?, File::of(all, sets[1], exact)?];
    let mut guessed = Vec::new();
    for (side, set) in sets.iter().enumerate() {
        let mut histories: Vec<Vec<u32>> = set.iter().map(|&user| history(all, user)).collect();
        histories.iter_mut().for_each(|history| history.shuffle(random));
        guessed.par_extend(histories.par_iter().map(|history| {
            let (known, rest) = history.split_at(KNOWN);
            let [absent, present] = [side, 1 - side].map(|side| {
                files[side]
                    .guesses(all, known, GUESSES)
                    .map(|guesses| hits(&guesses, rest) / rest.len().min(GUESSES) as f64)
            });
            let by = std::array::from_fn(|at| Success { present: present[at], absent: absent[at] });
            Guessed { length: history.len(), by }
        }));
    }
    Ok(guessed)
}

/// The ways of comparing two files, in the order of [`newcomer`].
pub const COMPARISONS: [&str; 5] =
    ["Counts that rose", "Items that appeared", "The longest rows", "Pairs that appeared", "Recent sales"];

/// Ten guesses at the history of `user` from the difference between a file without them and a later one. Where they
/// are absent, the later file is the same data packed again.
pub fn newcomer(all: &Dataset, user: u32, exact: bool) -> Result<[Success; COMPARISONS.len()]> {
    let (before, truth) = (File::of(all, &[user], exact)?, history(all, user));
    let in_longest = |file: &File, item: usize| file.holders[item].iter().filter(|&&row| row < LONGEST).count() as f64;
    let [present, absent] = [File::of(all, &[], exact)?, File::of(all, &[user], exact)?].map(|after| {
        let comparisons: [&dyn Fn(usize) -> f64; COMPARISONS.len()] = [
            &|item| after.holders[item].len() as f64 - before.holders[item].len() as f64,
            &|item| f64::from(before.holders[item].is_empty() && !after.holders[item].is_empty()),
            &|item| in_longest(&after, item) - in_longest(&before, item),
            &|item| {
                let is_new = |pair: &&(u32, f64)| before.together[item].iter().all(|old| old.0 != pair.0);
                after.together[item].iter().filter(is_new).count() as f64
            },
            &|item| (after.expected[item] + 1.0).ln() - (before.expected[item] + 1.0).ln(),
        ];
        comparisons.map(|score| {
            let scores: Vec<f64> = (0..after.holders.len()).map(score).collect();
            hits(&after.highest(&scores, GUESSES), &truth) / truth.len().min(GUESSES) as f64
        })
    });
    Ok(std::array::from_fn(|at| Success { present: present[at], absent: absent[at] }))
}
