//! A packed file as someone who downloads it sees it, and what they can guess from it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rectree::publish::{PackOptions, pack};
use rectree::ratings::{History, LIKE, Rated};
use rectree::{Dataset, Engine, RecommendOptions, Result, format};

/// The ways of guessing, in the order of [`File::guesses`].
pub const GUESSERS: [&str; 7] =
    ["Nearest row", "Near rows", "Rare pairs", "Pair counts", "Recommender", "Together", "Near rows, together"];

/// Items are numbered as in the data that was packed, so that files can be compared.
pub struct File {
    /// From the longest row to the shortest. Each rises.
    pub rows: Vec<Vec<u32>>,
    /// For each item, the rows that hold it.
    pub holders: Vec<Vec<usize>>,
    /// For each item, what goes with it, and how strongly.
    pub together: Vec<Vec<(u32, f64)>>,
    /// For each item, its expected popularity, or zero.
    pub expected: Vec<f64>,
    engine: Engine,
}

impl File {
    /// `all`, packed without the `absent` users.
    pub fn of(all: &Dataset, absent: &[u32], exact: bool) -> Result<Self> {
        let absent: HashSet<&u32> = absent.iter().collect();
        let (data, mut options) = (all.with_users(|user| !absent.contains(&user))?, PackOptions::new(exact));
        options.unscored = true;
        let data = format::read(&pack(&data, &options, &|_, _| ())?.bytes)?;
        let places: Vec<u32> = data.catalog().items().iter().filter_map(|item| all.catalog().find(&item.id)).collect();
        let mut rows: Vec<Vec<u32>> =
            data.matrix().rows().map(|row| row.cells().map(|(item, _)| places[item]).collect()).collect();
        let mut holders = vec![Vec::new(); all.matrix().item_count()];
        for (at, row) in rows.iter_mut().enumerate() {
            row.sort_unstable();
            row.iter().for_each(|&item| holders[item as usize].push(at));
        }
        let (mut together, mut expected) = (vec![Vec::new(); holders.len()], vec![0.0; holders.len()]);
        for (item, &place) in data.catalog().items().iter().zip(&places) {
            let others = item.together.iter().map(|other| (places[other.item as usize], other.strength().into()));
            together[place as usize] = others.collect();
            expected[place as usize] = item.expected_popularity.map_or(0.0, f64::from);
        }
        Ok(Self { rows, holders, together, expected, engine: Engine::lazy(Arc::new(data)) })
    }

    /// For each of the [`GUESSERS`], up to `count` items that someone with the `known` ones may have, likeliest first.
    pub fn guesses(&self, all: &Dataset, known: &[u32], count: usize) -> [Vec<u32>; GUESSERS.len()] {
        // For each row that holds a known item: its summed inverse document frequency, and inverse count.
        let mut fits = BTreeMap::<usize, [f64; 2]>::new();
        for holders in known.iter().map(|&item| &self.holders[item as usize]) {
            for &row in holders {
                let fit = fits.entry(row).or_default();
                fit[0] += (self.rows.len() as f64 / holders.len() as f64).ln();
                fit[1] += (holders.len() as f64).recip();
            }
        }
        // Of rows that fit alike this takes the last, which is the shortest.
        let (&nearest, &[best, _]) = fits.iter().max_by(|a, b| a.1[0].total_cmp(&b.1[0])).unwrap_or((&0, &[0.0; 2]));
        let by_votes = |weight: &dyn Fn(usize, [f64; 2]) -> f64| {
            let mut votes = vec![0.0; self.holders.len()];
            for (row, weight) in fits.iter().map(|(&row, &fit)| (row, weight(row, fit))).filter(|vote| vote.1 > 0.0) {
                self.rows[row].iter().for_each(|&item| votes[item as usize] += weight);
            }
            votes
        };
        let best_of = |mut votes: Vec<f64>| {
            known.iter().for_each(|&item| votes[item as usize] = 0.0);
            self.highest(&votes, count)
        };
        let near = by_votes(&|row, fit| (fit[0] - best).exp() / (self.rows[row].len() as f64).sqrt());
        let mut together = vec![0.0; self.holders.len()];
        let others = known.iter().flat_map(|&item| &self.together[item as usize]);
        others.for_each(|&(other, strength)| together[other as usize] += strength);
        let [most_near, most_together] = [&near, &together].map(|votes| votes.iter().copied().fold(1e-12, f64::max));
        let both =
            near.iter().zip(&together).map(|(near, together)| near / most_near + together / most_together).collect();
        [
            best_of(by_votes(&|row, _| f64::from(row == nearest))),
            best_of(near),
            best_of(by_votes(&|_, fit| fit[1])),
            best_of(by_votes(&|_, _| 1.0)),
            self.recommended(all, known, count),
            best_of(together),
            best_of(both),
        ]
    }

    /// The `count` items with the highest scores above zero. A tie goes to the one that more rows hold.
    pub fn highest(&self, scores: &[f64], count: usize) -> Vec<u32> {
        let mut items: Vec<usize> = (0..scores.len()).filter(|&item| scores[item] > 0.0).collect();
        // The numbering follows the true popularity, which a guesser does not know.
        let tie = |item: usize| (self.holders[item].len(), (item as u32).wrapping_mul(0x9e37_79b9));
        items.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then_with(|| tie(b).cmp(&tie(a))));
        items.into_iter().take(count).map(|item| item as u32).collect()
    }

    fn recommended(&self, all: &Dataset, known: &[u32], count: usize) -> Vec<u32> {
        let (catalog, value) = (self.engine.data().catalog(), all.scale().map_or(LIKE, |scale| scale.max));
        let listed = known.iter().filter_map(|&item| catalog.find(&all.catalog().item(item).id));
        let history = History::new(listed.map(|item| Rated { item, value }));
        let mut options = RecommendOptions::default();
        options.count = count;
        let list = self.engine.recommend(&history, &options).expect("the options are sound");
        list.iter().filter_map(|place| all.catalog().find(&place.listing.item)).collect()
    }
}
