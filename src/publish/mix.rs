//! Dealing ratings out within groups, so that no row of the file is a real person's history.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::{entries_of, groups, rebuilt, tastes};
use crate::classic::parts::map;
use crate::ratings::{Entry, Row};
use crate::{Dataset, ErrorCode, Result};

/// The fewest people whose ratings are mixed together, and the fewest raters that an item's ratings need to be kept.
pub const GROUP: usize = 5;
/// How often a group is dealt before a row that chance made equal to a member's history is let pass. People with the
/// very same history leave no other way.
const DEALS: usize = 20;
const GROUPS_AT_ONCE: usize = 256;

pub(super) fn mix(data: &Dataset, progress: &dyn Fn(f64)) -> Result<Dataset> {
    let common = data.matrix().raters().partition_point(|&raters| raters as usize >= GROUP);
    if common == 0 {
        return Err(ErrorCode::BadFile.because(format!(
            "no item has {GROUP} raters, so nobody's history can be hidden: if the data is public, pack it with --exact"
        )));
    }
    let rows: Vec<Row> = data.matrix().rows().map(|row| row.head(common)).filter(|row| !row.is_empty()).collect();
    let tastes = tastes::of(&rows, data.matrix(), &|share| progress(0.5 * share));
    let groups = groups::like_minded(&tastes, &|share| progress(0.5 + 0.4 * share));
    let mut entries = Vec::with_capacity(data.matrix().rating_count());
    for groups in groups.chunks(GROUPS_AT_ONCE) {
        // A new key for each group, so that what someone learns about one deal says nothing about another.
        for dealt in map(groups.len(), 8, |at| Ok(deal(&groups[at], &rows, &mut fresh_generator()?))) {
            entries.extend(dealt?);
        }
    }
    // An id that only customers' rows hold is theirs. What the owner's catalogue describes is public.
    rebuilt(data, entries, |item| item < common || !data.catalog().items()[item].title.is_empty())
}

fn fresh_generator() -> Result<Pcg64> {
    let mut seed = [0; 32];
    let refusal = |error| ErrorCode::BadOption.because(format!("mixing needs randomness, and there is none: {error}"));
    getrandom::fill(&mut seed).map_err(refusal)?;
    Ok(Pcg64::from_seed(seed))
}

/// The group's ratings, each item's given to members chosen at random.
fn deal(group: &[u32], rows: &[Row], random: &mut Pcg64) -> Vec<Entry> {
    let mut pool: Vec<Entry> = group.iter().flat_map(|&user| entries_of(user, rows[user as usize])).collect();
    pool.sort_by_key(|entry| entry.item);
    let mut seats = group.to_vec();
    for _ in 0..DEALS {
        for ratings in pool.chunk_by_mut(|a, b| a.item == b.item) {
            let (chosen, _) = seats.partial_shuffle(random, ratings.len());
            ratings.iter_mut().zip(chosen).for_each(|(entry, seat)| entry.user = *seat);
        }
        let is_real = |&seat: &u32| {
            let dealt = || pool.iter().filter(move |entry| entry.user == seat).map(|entry| (entry.item, entry.value));
            let real = |&user: &u32| rows[user as usize].iter().map(|rated| (rated.item, rated.value));
            group.iter().any(|user| dealt().eq(real(user)))
        };
        if !group.iter().any(is_real) {
            break;
        }
    }
    pool
}
