//! Dealing each item's ratings out to other people's rows.
//!
//! Of an item's n ratings, n − D are kept, with D geometric: P(D = d) ∝ (m / (m + 1))^d for a mean of m. One more
//! rater then makes no count more than 1 + 1/m times as likely, bar the highest. Each kept rating goes to a random row
//! of the smallest branch of the [`Seating`] in which `crowd` people rated the item.

use std::ops::Range;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::GROUP;
use super::groups::Seating;
use super::screen::{Screen, limit_shares};
use crate::classic::parts::map;
use crate::order::running_sums;
use crate::ratings::Row;

/// How often a row is drawn by its group's size before any row will do. An item that nearly everyone has needs that.
const WEIGHTED_DRAWS: usize = 8;
/// The items are dealt in this many interleaved runs, each with its own generator, however many threads there are.
const RUNS: usize = 16;

/// How many of the longest histories are cut to one length. Otherwise the longest rows would be one known group's.
pub(super) fn levelled(people: usize) -> usize {
    (people / 10).min(40)
}

/// The least mean of the noise in an item's count.
pub(super) const LEAST_NOISE: f64 = 2.0;

/// How hard to mix.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    /// The fewest raters of an item among whom its ratings are dealt. At 1.25, the quarter of all ratings that falls on
    /// the rarest items takes 2, and the rest 1: it is rare items that give a person away.
    pub crowd: f64,
    /// How many of an item's ratings are withheld, on average.
    pub noise: f64,
}

/// A rating, with who gave it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Card {
    pub item: u32,
    pub level: u32,
    pub owner: u32,
}

/// A row of the file, in order of item.
pub(super) type Hand = Vec<Card>;

/// A hand for each seat, some of them empty. The seating's users are places in `rows`, whose items are under `items`.
pub(super) fn deal(
    rows: &[Row],
    items: usize,
    seating: &Seating,
    screen: &Screen,
    strength: Strength,
    random: &mut StdRng,
) -> Vec<Hand> {
    let mut lengths: Vec<usize> = seating.users.iter().map(|&user| rows[user as usize].len()).collect();
    let (_, &mut longest, _) = lengths.select_nth_unstable_by(levelled(seating.users.len()), |a, b| b.cmp(a));
    // For each item, its ratings, each with its owner's group.
    let mut columns = vec![Vec::new(); items];
    let mut pools = Vec::with_capacity(seating.groups());
    for group in 0..seating.groups() {
        let users = &seating.users[seating.seats(group..group + 1)];
        let mut hands: Vec<Hand> =
            users.iter().map(|&owner| hand_of(owner, rows[owner as usize], longest, random)).collect();
        limit_shares(&mut hands, random);
        hands.iter().flatten().for_each(|&card| columns[card.item as usize].push((group as u32, card)));
        pools.push(hands.iter().map(Vec::len).sum::<usize>().max(1) as u32);
    }
    let pool_starts = running_sums(&pools);
    let (total, mut dealt, mut crowds) = (f64::from(pool_starts[pools.len()]), 0.0, Vec::with_capacity(items));
    for column in &mut columns {
        crowds.push((strength.crowd + dealt / total) as usize);
        dealt += column.len() as f64;
        for _ in 0..geometric(strength.noise, random).min(column.len()) {
            column.remove(random.random_range(0..column.len()));
        }
        if column.len() < GROUP {
            column.clear();
        }
    }
    let seeds: [[u8; 32]; RUNS] = std::array::from_fn(|_| random.random());
    let runs = map(RUNS, 1, |run| {
        let (random, latest) = (StdRng::from_seed(seeds[run]), vec![None; seating.users.len()]);
        let (mut dealer, mut seats) = (Dealer { seating, pool_starts: &pool_starts, latest, random }, Vec::new());
        for item in (run..items).step_by(RUNS) {
            let first = seats.len();
            seats.extend(columns[item].iter().map(|&(group, _)| group));
            dealer.descend(item as u32, &mut seats[first..], 0..seating.groups(), crowds[item]);
        }
        seats
    });
    let mut hands = gathered(columns, &runs, seating.users.len());
    screen.apply(&mut hands, items, seating, random);
    hands
}

/// The hands of so many `seats`. Each of the `runs` has the seat of every card in its columns.
fn gathered(columns: Vec<Vec<(u32, Card)>>, runs: &[Vec<u32>], seats: usize) -> Vec<Hand> {
    let mut sizes = vec![0; seats];
    runs.iter().flatten().for_each(|&seat| sizes[seat as usize] += 1);
    let mut hands: Vec<Hand> = sizes.into_iter().map(Hand::with_capacity).collect();
    let mut runs: Vec<_> = runs.iter().map(|run| run.iter()).collect();
    for (item, column) in columns.into_iter().enumerate() {
        column.into_iter().zip(&mut runs[item % RUNS]).for_each(|((_, card), &seat)| hands[seat as usize].push(card));
    }
    hands
}

/// A draw from 0, 1, 2 and so on, each a fixed share as likely as the one before.
pub(super) fn geometric(mean: f64, random: &mut StdRng) -> usize {
    ((1.0 - random.random::<f64>()).ln() / (mean / (mean + 1.0)).ln()) as usize
}

/// At most `most` of someone's ratings, in any order.
fn hand_of(owner: u32, row: Row, most: usize, random: &mut StdRng) -> Hand {
    let mut hand: Hand =
        row.cells().map(|(item, level)| Card { item: item as u32, level: level as u32, owner }).collect();
    if hand.len() > most {
        hand.shuffle(random);
        hand.truncate(most);
    }
    hand
}

struct Dealer<'a> {
    seating: &'a Seating,
    /// For each group, how many ratings the groups before it brought.
    pool_starts: &'a [u32],
    /// For each seat, the item that this dealer last gave it.
    latest: Vec<Option<u32>>,
    random: StdRng,
}

impl Dealer<'_> {
    /// Deals some of an item's `cards`, as far down the branch `groups` as a crowd of them stays together. Each card is
    /// given as its owner's group, rising, and becomes the seat that gets it.
    fn descend(&mut self, item: u32, cards: &mut [u32], groups: Range<usize>, crowd: usize) {
        let Some([low, high]) = Seating::halves(&groups) else { return self.scatter(item, cards, &groups) };
        let (below, above) = cards.split_at_mut(cards.partition_point(|&group| (group as usize) < low.end));
        let mut halves = [(below, low), (above, high)];
        // A crowd goes first, since strays could take the seats that it needs.
        halves.sort_by_key(|(cards, _)| cards.len() < crowd);
        for (cards, half) in halves {
            if cards.len() >= crowd {
                self.descend(item, cards, half, crowd)
            } else {
                self.scatter(item, cards, &groups)
            }
        }
    }

    /// Gives each card to a seat in `groups` that lacks the item. Groups that brought more get more.
    fn scatter(&mut self, item: u32, cards: &mut [u32], groups: &Range<usize>) {
        for card in cards {
            for draw in 0.. {
                let among = if draw < WEIGHTED_DRAWS { self.one_of(groups) } else { groups.clone() };
                let seat = self.random.random_range(self.seating.seats(among));
                if self.latest[seat].replace(item) != Some(item) {
                    *card = seat as u32;
                    break;
                }
            }
        }
    }

    fn one_of(&mut self, groups: &Range<usize>) -> Range<usize> {
        if groups.len() == 1 {
            return groups.clone();
        }
        let rating = self.random.random_range(self.pool_starts[groups.start]..self.pool_starts[groups.end]);
        let end = groups.start + self.pool_starts[groups.clone()].partition_point(|&start| start <= rating);
        end - 1..end
    }
}
