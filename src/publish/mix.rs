//! Mixing: rows that teach what the true histories teach about items, and next to nothing about any one person.
//!
//! People are seated in like-minded [`groups`](super::groups), each item's ratings are [`deal`](super::deal)t among
//! them as widely as an [`audit`] finds necessary, and the rows are [`screen`](super::screen)ed.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::deal::{Hand, Strength, deal};
use super::groups::Seating;
use super::screen::{Screen, size};
use super::{audit, rebuilt, tastes};
use crate::ratings::{Entry, Matrix, Row};
use crate::{Dataset, Error, ErrorCode, Remedy, Result};

/// The fewest people whose ratings are mixed together, and the fewest raters that an item's ratings need to be kept.
pub(super) const GROUP: usize = 5;
const FEWEST_PEOPLE: usize = 2 * GROUP;
/// A deal must keep one in so many of the ratings that could be kept. On tiny data chance decides that, so it has
/// several tries.
const KEPT_ONE_IN: usize = 5;
const DEALS: usize = 8;

/// Mixed data, and how many ratings were lost because their items had too few raters.
pub(super) fn mix(data: &Dataset, random: &mut StdRng, progress: &dyn Fn(f64)) -> Result<(Dataset, usize)> {
    let (matrix, mixer) = (data.matrix(), Mixer::new(data.matrix())?);
    let common_ratings: usize = mixer.rows.iter().map(Row::len).sum();
    let strength = audit::strength(&mixer, random, &|share| progress(0.8 * share));
    let seating = mixer.seat(mixer.users().collect(), random);
    progress(0.9);
    let mut deals = (0..DEALS).map(|_| mixer.deal(&seating, strength, random));
    let hands = deals.find(|hands| size(hands) * KEPT_ONE_IN >= common_ratings);
    let hands =
        hands.ok_or_else(|| refusal("too few people share items: hiding them would take most of the ratings"))?;
    let (mut entries, mut is_rated) = (Vec::with_capacity(size(&hands)), vec![false; matrix.item_count()]);
    for (user, hand) in (0..).zip(hands) {
        for card in hand {
            is_rated[card.item as usize] = true;
            entries.push(Entry { user, item: card.item, value: matrix.values()[card.level as usize] });
        }
    }
    let mixed = rebuilt(data, entries, |item| is_rated[item] || data.catalog().items()[item].is_listed())?;
    Ok((mixed, matrix.rating_count() - common_ratings))
}

/// A cryptographic generator, so that what someone learns about one part of a deal says nothing about the rest.
pub(super) fn fresh_generator() -> Result<StdRng> {
    let mut seed = [0; 32];
    let refusal = |error| ErrorCode::BadOption.because(format!("mixing needs randomness, and there is none: {error}"));
    getrandom::fill(&mut seed).map_err(refusal)?;
    Ok(StdRng::from_seed(seed))
}

fn refusal(fault: &str) -> Error {
    ErrorCode::BadFile.because(fault).suggest(". If the data is public, pack it with ", Remedy::Exact)
}

/// What the rehearsals and the final deal share.
pub(super) struct Mixer<'a> {
    pub matrix: &'a Matrix,
    /// How many items have [`GROUP`] raters.
    pub common: usize,
    /// Each user's ratings of those.
    rows: Vec<Row<'a>>,
    screen: Screen,
}

impl<'a> Mixer<'a> {
    fn new(matrix: &'a Matrix) -> Result<Self> {
        let common = matrix.raters().partition_point(|&raters| raters as usize >= GROUP);
        let rows = matrix.rows().map(|row| row.head(common)).collect();
        let mixer = Self { matrix, common, rows, screen: Screen::new(matrix, common) };
        match mixer.users().count() {
            FEWEST_PEOPLE.. => Ok(mixer),
            found => Err(refusal(&format!(
                "hiding histories takes {FEWEST_PEOPLE} people with an item that has {GROUP} raters, and there are {found}"
            ))),
        }
    }

    /// Those who have something to mix.
    pub fn users(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.rows).filter(|(_, row)| !row.is_empty()).map(|(user, _)| user)
    }

    /// The groups depend on the order of `users`, which is shuffled so that no two files have the same.
    pub fn seat(&self, mut users: Vec<u32>, random: &mut StdRng) -> Seating {
        users.shuffle(random);
        let rows: Vec<Row> = users.iter().map(|&user| self.rows[user as usize]).collect();
        Seating::like_minded(&users, &tastes::of(&rows, self.common, self.matrix))
    }

    pub fn deal(&self, seating: &Seating, strength: Strength, random: &mut StdRng) -> Vec<Hand> {
        deal(&self.rows, self.common, seating, &self.screen, strength, random)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::RngExt;

    use super::*;
    use crate::About;
    use crate::catalog::{Catalog, Item};

    /// Histories of one to three items, and one each of 60 and 150.
    fn lopsided(random: &mut StdRng) -> Dataset {
        let mut entries = Vec::new();
        for user in 0..1500 {
            let length = [60, 150].get(user as usize).copied().unwrap_or(1 + user % 3);
            let mut entry =
                |at| Entry { user, item: if length > 3 { at } else { random.random_range(0..150) }, value: 1.0 };
            entries.extend((0..length).map(&mut entry));
        }
        let catalog = Catalog::new((0..150).map(|id| Item::bare(id.to_string())).collect(), Vec::new());
        Dataset::new(About::default(), None, catalog, entries).unwrap().0
    }

    #[test]
    #[cfg(feature = "study")]
    fn the_number_of_threads_changes_nothing() {
        let data = lopsided(&mut StdRng::seed_from_u64(1));
        let mixer = Mixer::new(data.matrix()).unwrap();
        let dealt = |threads| {
            let random = &mut StdRng::seed_from_u64(2);
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let seating = mixer.seat(mixer.users().collect(), random);
                format!("{:?}", mixer.deal(&seating, Strength { crowd: 1.5, noise: 2.0 }, random))
            })
        };
        assert_eq!(dealt(1), dealt(3));
    }

    #[test]
    fn nobody_supplies_over_a_third_of_a_pool_or_a_whole_history_to_one_row() {
        let random = &mut StdRng::seed_from_u64(1);
        let data = lopsided(random);
        let mixer = Mixer::new(data.matrix()).unwrap();
        for crowd in [1.0, 1.5, 3.0, f64::INFINITY] {
            let seating = mixer.seat(mixer.users().collect(), random);
            let hands = mixer.deal(&seating, Strength { crowd, noise: 2.0 }, random);
            assert!(size(&hands) > data.matrix().rating_count() / 2, "{crowd}: {}", size(&hands));
            let supplies = |hands: &[Hand]| {
                let mut supplies = BTreeMap::<u32, usize>::new();
                hands.iter().flatten().for_each(|card| *supplies.entry(card.owner).or_default() += 1);
                supplies
            };
            for pool in (0..seating.groups()).map(|group| &hands[seating.seats(group..group + 1)]) {
                assert!(supplies(pool).values().all(|supply| 3 * supply <= size(pool)), "{crowd}: {pool:?}");
            }
            for (owner, supply) in hands.chunks(1).flat_map(supplies) {
                assert!(supply < data.matrix().row(owner).len().max(3), "{crowd}: user {owner}");
            }
        }
    }
}
