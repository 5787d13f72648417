use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::split::{Person, Split, marked};
use crate::{Dataset, ErrorCode, Result};

/// The sizes of the thesis's GivenXUser sets (Table 9).
pub const USER_COUNTS: [usize; 6] = [200, 400, 600, 800, 1000, 1400];
/// The training ratings a user in its GivenXRating sets (Table 10).
pub const RATING_COUNTS: [usize; 4] = [20, 40, 60, 80];

/// The thesis works with users who have this many ratings, and withholds so many from each.
const LONG_HISTORY: usize = 100;
const WITHHELD: usize = 20;
/// It has this many users join, each with so many ratings.
const JOINERS: usize = 20;
const FIRST_RATINGS: usize = 10;
/// A visitor needs this many ratings beyond those given.
const SPARE_RATINGS: usize = 5;
/// Up to twice this many visitors are tested in five folds. Of more, this many are tested once.
const MOST_VISITORS: usize = 1000;
/// Fewer than this say little.
const FEWEST_VISITORS: usize = 50;

/// A way to split a data set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Protocol {
    /// The ratings dealt at random into this many folds, each of which is the test once.
    Folds(usize),
    /// GivenXUser and GivenXRating (4.1.3): users with long histories, with 20 ratings withheld from each.
    Given {
        /// How many users.
        users: usize,
        /// How many training ratings each has, up to 80.
        ratings: usize,
    },
    /// InteractiveXUser (4.1.3.3): of this many users with 80 ratings, 20 stay out of training, give 10 ratings, and
    /// are tested on 20.
    Interactive(usize),
    /// Users who stay out of training give this many ratings, and are tested on the rest. Zero gives four fifths.
    Visitors(usize),
    /// The same, among all users whose histories are long enough, where those of [`Self::Visitors`] have 15 ratings.
    VisitorsFrom {
        /// The ratings that each gives.
        given: usize,
        /// The fewest that a visitor has in all.
        shortest: usize,
    },
    /// This many users with whole histories, a fifth of which is withheld.
    Batch(usize),
    /// This many users with whole histories, a tenth of whom join as in [`Self::Interactive`].
    Joining(usize),
}

impl fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folds(count) => write!(formatter, "{count} random folds"),
            Self::Given { users, ratings } => write!(formatter, "{users} users with {ratings} ratings each"),
            Self::Interactive(users) => {
                write!(formatter, "{JOINERS} of {users} users join with {FIRST_RATINGS} ratings")
            }
            Self::Visitors(0) => write!(formatter, "Unseen visitors who give four fifths of their ratings"),
            Self::Visitors(given) => write!(formatter, "Unseen visitors who give {given} ratings"),
            Self::VisitorsFrom { given, shortest } => {
                write!(formatter, "{}, and have {shortest} or more", Self::Visitors(*given))
            }
            Self::Batch(users) => write!(formatter, "{users} users with a fifth of their ratings withheld"),
            Self::Joining(users) => write!(formatter, "A tenth of {users} users join with {FIRST_RATINGS} ratings"),
        }
    }
}

/// What turns a size in the thesis's study into one for `data`: the same, or in proportion where `data` has fewer than
/// 1,400 users with long histories.
pub fn thesis_sizes(data: &Dataset) -> Result<impl Fn(usize) -> usize + Copy + use<>> {
    let (full, found) = (USER_COUNTS[5], working_set(data, 0).len());
    // The smallest set must still have someone left once the joiners are out.
    enough(found, (JOINERS + 1) * full / USER_COUNTS[0])?;
    Ok(move |size: usize| (size * found.min(full) / full).max(1))
}

fn enough(found: usize, needed: usize) -> Result<()> {
    let fault = format!(
        "this needs {needed} users who have {LONG_HISTORY} or more ratings, not all equal, and the data has {found}"
    );
    if found < needed { Err(ErrorCode::BadFile.because(fault)) } else { Ok(()) }
}

fn shuffled<T>(values: impl Iterator<Item = T>, seed: u64, stream: u64) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.shuffle(&mut Pcg64::seed_from_u64(seed.rotate_left(32) ^ stream));
    values
}

/// In random order, the users with at least `least` ratings.
fn users_with(data: &Dataset, least: usize, seed: u64) -> Vec<u32> {
    let users = (0..).zip(data.matrix().rows()).filter(|(_, row)| row.len() >= least);
    shuffled(users.map(|(user, _)| user), seed, 0)
}

fn working_set(data: &Dataset, seed: u64) -> Vec<u32> {
    let mut users = users_with(data, LONG_HISTORY, seed);
    users.retain(|&user| {
        let levels = data.matrix().row(user).cells().map(|(_, level)| level);
        levels.clone().zip(levels.skip(1)).any(|(level, next)| level != next)
    });
    users
}

/// Of a user's ratings in random order, withholds the first `withheld` and keeps the next `known`. The order depends
/// on the seed and the user alone, so sets of different sizes ask the same questions.
fn deal(data: &Dataset, seed: u64, user: u32, [withheld, known]: [usize; 2], is_visitor: bool) -> Person {
    let mut ratings = shuffled(data.matrix().row(user).iter(), seed, u64::from(user) + 1).into_iter();
    let withheld = ratings.by_ref().take(withheld).collect();
    Person { user, withheld, known: ratings.take(known).collect(), is_visitor }
}

impl Protocol {
    /// [`Self::Visitors`] who give ten ratings, or as many as stated. Where too few users have so long a history, as in
    /// a shop, everyone who can be tested is, and gives four fifths unless stated.
    pub fn visitors_for(data: &Dataset, given: Option<usize>) -> Self {
        let (usual, given) = (given.unwrap_or(FIRST_RATINGS), given.unwrap_or(0));
        let shortest = given.max(1).saturating_add(1);
        let [long, short] = [least_ratings(usual), shortest].map(|least| users_with(data, least, 0).len());
        let is_short = long < FEWEST_VISITORS && short >= 2 * long.max(1);
        if is_short { Self::VisitorsFrom { given, shortest } } else { Self::Visitors(usual) }
    }

    /// How many splits there are of `data`, or why there can be none.
    pub fn count(self, data: &Dataset) -> Result<usize> {
        let refuse = |fault: String| Err(ErrorCode::BadOption.because(fault));
        let (ratings, most) = (data.matrix().rating_count(), LONG_HISTORY - WITHHELD);
        match self {
            Self::Folds(count) if count < 2 || count > ratings => {
                refuse(format!("{ratings} ratings cannot make {count} folds"))
            }
            Self::Folds(count) => Ok(count),
            Self::Given { ratings, .. } if ratings > most => {
                refuse(format!("a user can be given at most {most} ratings"))
            }
            Self::Interactive(..=JOINERS) => refuse(format!("there must be more users than the {JOINERS} who join")),
            Self::Given { users, .. } | Self::Interactive(users) => {
                enough(working_set(data, 0).len(), users).map(|()| 1)
            }
            Self::Visitors(given) => Self::VisitorsFrom { given, shortest: least_ratings(given) }.count(data),
            Self::VisitorsFrom { given, shortest } if shortest <= given.max(1) => {
                refuse(format!("a visitor with {shortest} ratings would have none left to be tested on"))
            }
            Self::VisitorsFrom { shortest, .. } => match users_with(data, shortest, 0).len() {
                ..2 => Err(ErrorCode::BadFile.because(format!("this needs two users with {shortest} ratings"))),
                found if found > 2 * MOST_VISITORS => Ok(1),
                found => Ok(found.min(5)),
            },
            Self::Batch(_) | Self::Joining(_) => Ok(1),
        }
    }

    /// One of the splits of `data`, counted from zero.
    pub fn split(self, data: &Dataset, seed: u64, index: usize) -> Result<Split> {
        let (count, matrix) = (self.count(data)?, data.matrix());
        let deal = |user, sizes, is_visitor| deal(data, seed, user, sizes, is_visitor);
        let (whole, joining) = ([0, usize::MAX], [WITHHELD, FIRST_RATINGS]);
        let people = match self {
            Self::Folds(_) => marked(data, shuffled((0..matrix.rating_count()).map(|at| at % count == index), seed, 0)),
            Self::Given { users, ratings } => {
                working_set(data, seed)[..users].iter().map(|&user| deal(user, [WITHHELD, ratings], false)).collect()
            }
            Self::Interactive(users) => {
                let chosen = working_set(data, seed);
                let sizes = |at| if at < JOINERS { joining } else { [0, LONG_HISTORY - WITHHELD] };
                (0..users).map(|at| deal(chosen[at], sizes(at), at < JOINERS)).collect()
            }
            Self::Visitors(given) => {
                return Self::VisitorsFrom { given, shortest: least_ratings(given) }.split(data, seed, index);
            }
            Self::VisitorsFrom { given, shortest } => {
                let eligible = users_with(data, shortest, seed).into_iter();
                let mut chosen: Vec<u32> = eligible.skip(index).step_by(count).take(MOST_VISITORS).collect();
                chosen.sort_unstable();
                let person = |user| {
                    let (size, is_visitor) = (matrix.row(user).len(), chosen.binary_search(&user).is_ok());
                    let known = if given == 0 { size * 4 / 5 } else { given };
                    deal(user, if is_visitor { [size - known, known] } else { whole }, is_visitor)
                };
                (0..matrix.user_count() as u32).map(person).collect()
            }
            Self::Batch(users) => {
                let person = |user| deal(user, [matrix.row(user).len() / 5, usize::MAX], false);
                users_with(data, 0, seed).into_iter().take(users).map(person).collect()
            }
            Self::Joining(users) => {
                let person = |(at, user)| {
                    let joins = at % 10 == 9 && matrix.row(user).len() >= WITHHELD + FIRST_RATINGS;
                    deal(user, if joins { joining } else { whole }, joins)
                };
                users_with(data, 0, seed).into_iter().take(users).enumerate().map(person).collect()
            }
        };
        Split::new(data, data.catalog(), people)
    }
}

fn least_ratings(given: usize) -> usize {
    given.max(FIRST_RATINGS).saturating_add(SPARE_RATINGS)
}
