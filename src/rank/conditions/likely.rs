//! The chance that an item without tags would have one, from three kinds of neighbour among the items that have tags.
//!
//! ```text
//! g_i = (Σ_j y_j + GENRE_PRIOR · mean_{f ∈ genres(i)} rate_f) / (n + GENRE_PRIOR)    over the n items j with just i's genres
//! r_u = (Σ_j y_j + 1) / (Σ_j g_j + 1)                                                over the items j that u rated
//! odds_i = odds(g_i) · (Π_u r_u) ^ (RATERS_POWER / (m + 1))                          over i's m raters u
//! ```
//!
//! `y_j` is 1 if `j` has the tag. Where `i` has related items, the chance is the mean of that and their share of `y`.

use crate::Dataset;
use crate::catalog::Item;
use crate::order::order_by;

const GENRE_PRIOR: f32 = 4.0;
const RATERS_POWER: f32 = 2.0;
/// Of more ratings than this, an even sample of the users is read.
const MAX_RATINGS: usize = 300_000;

/// For each item without tags, its chance of being one that `has_tag`. Zero for the others.
pub(super) fn chances(data: &Dataset, has_tag: &[bool]) -> Vec<f32> {
    let (items, matrix) = (data.catalog().items(), data.matrix());
    let is_known: Vec<bool> = items.iter().map(|item| !item.tags.is_empty()).collect();
    let by_genres = by_genres(items, data.catalog().genres().len(), has_tag);

    let mut lifts = vec![(0.0, 1.0); items.len()];
    for row in matrix.rows().step_by(matrix.rating_count() / MAX_RATINGS + 1) {
        let (mut observed, mut expected) = (1.0_f32, 1.0);
        for (item, _) in row.cells().filter(|&(item, _)| is_known[item]) {
            observed += f32::from(has_tag[item]);
            expected += by_genres[item];
        }
        let log_ratio = (observed / expected).ln();
        for (item, _) in row.cells().filter(|&(item, _)| !is_known[item]) {
            lifts[item] = (lifts[item].0 + log_ratio, lifts[item].1 + 1.0);
        }
    }

    let chance = |at: usize| {
        let (share, (sum, count)) = (by_genres[at], lifts[at]);
        let lifted = share * (RATERS_POWER * sum / count).exp();
        let own = lifted / (lifted + 1.0 - share);
        let mut related = Share::default();
        for other in items[at].related.iter().filter(|other| is_known[other.item as usize]) {
            related.add(has_tag[other.item as usize]);
        }
        related.towards(own, related.of.max(1.0))
    };
    (0..items.len()).map(|at| if is_known[at] { 0.0 } else { chance(at) }).collect()
}

#[derive(Clone, Copy, Default)]
struct Share {
    with: f32,
    of: f32,
}

impl Share {
    fn add(&mut self, is_with: bool) {
        self.with += f32::from(is_with);
        self.of += 1.0;
    }

    /// The share, with `weight` more items at the share `prior`.
    fn towards(self, prior: f32, weight: f32) -> f32 {
        (self.with + prior * weight) / (self.of + weight)
    }
}

/// `g`.
fn by_genres(items: &[Item], genres: usize, has_tag: &[bool]) -> Vec<f32> {
    let mut rates = vec![Share::default(); genres];
    for (item, &has) in items.iter().zip(has_tag).filter(|(item, _)| !item.tags.is_empty()) {
        item.genres.iter().for_each(|&genre| rates[usize::from(genre)].add(has));
    }
    let hash =
        |item: &Item| item.genres.iter().fold(0, |hash: u32, &at| hash.wrapping_mul(65_599) ^ (1 + u32::from(at)));
    let mut shares = vec![0.0; items.len()];
    for alike in
        order_by(items.iter().map(hash)).chunk_by(|&a, &b| items[a as usize].genres == items[b as usize].genres)
    {
        let (mut share, own) = (Share::default(), &items[alike[0] as usize].genres);
        alike.iter().filter(|&&at| !items[at as usize].tags.is_empty()).for_each(|&at| share.add(has_tag[at as usize]));
        let sum: f32 = own.iter().map(|&genre| rates[usize::from(genre)].towards(0.0, 1.0)).sum();
        let share = share.towards(sum / own.len().max(1) as f32, GENRE_PRIOR);
        alike.iter().for_each(|&at| shares[at as usize] = share);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::super::{LIKELY, POSSIBLE};
    use super::*;
    use crate::catalog::names;

    /// Hides the tags and related items of every third little-rated film, and guesses each tag of each.
    #[test]
    fn hidden_tags_are_guessed_far_better_than_by_chance() {
        let whole = crate::format::read(crate::DEFAULT_DATA).unwrap();
        let (items, raters) = (whole.catalog().items(), whole.matrix().raters());
        let is_hidden = |at: usize| at.is_multiple_of(3) && (1..20).contains(&raters[at]) && !items[at].tags.is_empty();
        let mut data = whole.clone();
        data.edit_items(|at, item| {
            if is_hidden(at) {
                (item.tags, item.related) = Default::default();
            }
        });
        let tags: std::collections::BTreeSet<&str> = items.iter().flat_map(|item| names(&item.tags)).collect();
        let [mut all, mut likely, mut possible] = [Share::default(); 3];
        for tag in tags {
            let has = |item: &Item| names(&item.tags).any(|own| own == tag);
            let chances = chances(&data, &data.catalog().items().iter().map(has).collect::<Vec<_>>());
            for at in (0..items.len()).filter(|&at| is_hidden(at)) {
                for (share, least) in [(&mut all, 0.0), (&mut likely, LIKELY), (&mut possible, POSSIBLE)] {
                    if chances[at] >= least {
                        share.add(has(&items[at]));
                    }
                }
            }
        }
        for (name, share) in [("all", all), ("likely", likely), ("possible", possible)] {
            println!("{name}: {} of {} are right, and {:.3} are found", share.with, share.of, share.with / all.with);
        }
        assert!(likely.with > 50.0 && likely.with / likely.of > 10.0 * all.with / all.of);
    }
}
