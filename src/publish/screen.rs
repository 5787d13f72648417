//! The rules that dealt rows must meet. A rating that breaks one is withheld, so they always can be.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use rand::RngExt;
use rand::rngs::StdRng;

use super::GROUP;
use super::deal::{Card, Hand};
use super::groups::Seating;
use crate::ratings::{Matrix, Row};

/// A pool is at least this many times what any one person supplies.
const POOL_PER_SHARE: usize = 3;

/// What is known of the true histories.
pub(super) struct Screen {
    /// The fingerprints that only one person has: of all their items or of the common ones, with ratings or without.
    unique: HashSet<u64>,
    /// For each user who has such a fingerprint and several common items: the first of those, and their number.
    outlines: Vec<Option<(u32, usize)>>,
}

impl Screen {
    /// For the users of `matrix`, of whose items the first `common` can be published.
    pub fn new(matrix: &Matrix, common: usize) -> Self {
        let forms = |row: Row| [fingerprints(row.cells()), fingerprints(row.head(common).cells())];
        let prints: Vec<[[u64; 2]; 2]> = matrix.rows().map(forms).collect();
        let mut unique = HashSet::default();
        for form in 0..2 {
            let mut all: Vec<u64> = prints.iter().flat_map(|forms| forms[form]).collect();
            all.sort_unstable();
            unique.extend(all.chunk_by(u64::eq).filter(|same| same.len() == 1).map(|same| same[0]));
        }
        let outline = |(row, forms): (Row, &[[u64; 2]; 2])| {
            let (row, is_unique) = (row.head(common), forms.as_flattened().iter().any(|print| unique.contains(print)));
            row.iter().next().filter(|_| is_unique && row.len() > 1).map(|first| (first.item, row.len()))
        };
        Self { outlines: matrix.rows().zip(&prints).map(outline).collect(), unique }
    }

    /// Withholds ratings until no hand gives a history away, nobody dominates a group, and each item has [`GROUP`]
    /// ratings or none. Meeting one rule can break another, so it goes round until nothing changes.
    pub fn apply(&self, hands: &mut [Hand], items: usize, seating: &Seating, random: &mut StdRng) {
        let mut passed_at = vec![0; seating.groups()];
        let mut is_settled = false;
        while !is_settled {
            let mut raters = vec![0; items];
            hands.iter().flatten().for_each(|card| raters[card.item as usize] += 1);
            is_settled = true;
            for (group, passed_at) in passed_at.iter_mut().enumerate() {
                let hands = &mut hands[seating.seats(group..group + 1)];
                let before = size(hands);
                hands.iter_mut().for_each(|hand| hand.retain(|card| raters[card.item as usize] >= GROUP));
                while size(hands) != *passed_at {
                    *passed_at = size(hands);
                    hands.iter_mut().for_each(|hand| self.disguise(hand, random));
                    limit_shares(hands, random);
                }
                is_settled &= *passed_at == before;
            }
        }
    }

    /// Withholds ratings until `hand` is nobody's unique history, and was not dealt the whole of one.
    fn disguise(&self, hand: &mut Hand, random: &mut StdRng) {
        loop {
            let from = |owner: u32| (0..hand.len()).filter(|&at| hand[at].owner == owner).collect::<Vec<_>>();
            let whole_from = |card: &Card| {
                let (_, length) = self.outlines[card.owner as usize].filter(|&(first, _)| first == card.item)?;
                Some(from(card.owner)).filter(|places| places.len() == length)
            };
            let prints = fingerprints(hand.iter().map(|card| (card.item as usize, card.level as usize)));
            let culprit = match hand.iter().find_map(whole_from) {
                Some(places) => places[random.random_range(0..places.len())],
                None if hand.is_empty() || !prints.iter().any(|print| self.unique.contains(print)) => return,
                None => random.random_range(0..hand.len()),
            };
            hand.remove(culprit);
        }
    }
}

/// Withholds ratings at random from those who supply too much of one group's `hands`, and no more than it must.
pub(super) fn limit_shares(hands: &mut [Hand], random: &mut StdRng) {
    let mut supplies = HashMap::<u32, usize>::default();
    hands.iter().flatten().for_each(|card| *supplies.entry(card.owner).or_default() += 1);
    let allowed = |limit: usize| supplies.values().map(|&supply| supply.min(limit)).sum::<usize>() / POOL_PER_SHARE;
    let mut limit = usize::MAX;
    while allowed(limit) < limit {
        limit = allowed(limit);
    }
    // Selection sampling: for each of them, the cards still to come, and how many of those must stay.
    let excessive = supplies.into_iter().filter(|&(_, supply)| supply > limit);
    for (owner, mut to_come) in excessive.collect::<std::collections::BTreeMap<_, _>>() {
        let mut wanted = limit;
        let mut stays = || {
            let stays = random.random_range(0..to_come) < wanted;
            (to_come, wanted) = (to_come - 1, wanted - usize::from(stays));
            stays
        };
        hands.iter_mut().for_each(|hand| hand.retain(|card| card.owner != owner || stays()));
    }
}

pub(super) fn size(hands: &[Hand]) -> usize {
    hands.iter().map(Vec::len).sum()
}

/// A hash of the items in some cells, and one of the items with their levels.
fn fingerprints(cells: impl Iterator<Item = (usize, usize)>) -> [u64; 2] {
    let hash = |seed: u64, value: u64| FixedState::with_seed(seed).hash_one(value);
    cells.fold([0, 0], |[items, ratings]: [u64; 2], (item, level)| {
        [items.wrapping_add(hash(1, item as u64)), ratings.wrapping_add(hash(2, (item as u64) << 16 | level as u64))]
    })
}
