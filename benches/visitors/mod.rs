//! Users held out of a data set, who come back as visitors.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rectree::import::{DataFiles, DataOptions, Source, read_data};
use rectree::ratings::{Entry, Rated};
use rectree::{Dataset, ErrorCode, Recommendation, Result};

const VISITORS: usize = 5000;
const SHORTEST_HISTORY: usize = 15;
/// The share of the scale from which a rating is a like: 4 stars of 5.
const LIKED: f64 = 0.75;

pub struct Fold {
    /// The users who stay in the data, in random order.
    pub rest: Vec<u32>,
    /// Each visitor's ratings, in random order.
    pub visitors: Vec<Vec<Rated>>,
}

/// The data at `source`, as `rectree pack` takes it.
pub fn read(source: Option<String>) -> Result<Dataset> {
    // Cargo passes a flag of its own last.
    let source = source.filter(|source| source != "--bench");
    let source = source.ok_or_else(|| ErrorCode::BadOption.because("give the data, as `rectree pack` takes it"))?;
    Ok(read_data(&DataFiles::of(Source::open(source)?), &DataOptions::default(), &|_, _| ())?.data)
}

/// Five folds of a small data set, or one of up to 5,000 visitors from a large one.
pub fn folds(all: &Dataset, seed: u64) -> Vec<Fold> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut users: Vec<u32> = (0..all.matrix().user_count() as u32).collect();
    users.shuffle(&mut random);
    let eligible: Vec<u32> =
        users.iter().copied().filter(|&user| all.matrix().row(user).len() >= SHORTEST_HISTORY).collect();
    let fold = |held_out: &[u32]| {
        let mut visitors: Vec<Vec<Rated>> =
            held_out.iter().map(|&user| all.matrix().row(user).iter().collect()).collect();
        visitors.iter_mut().for_each(|ratings| ratings.shuffle(&mut random));
        Fold { rest: users.iter().copied().filter(|user| !held_out.contains(user)).collect(), visitors }
    };
    let count = if users.len() < VISITORS { 5 } else { 1 };
    eligible.chunks(eligible.len().div_ceil(5).min(VISITORS)).take(count).map(fold).collect()
}

/// The data of some users, with the whole catalogue or only what they rated.
pub fn subset(all: &Dataset, users: &[u32], only_rated: bool) -> Result<Dataset> {
    let rows = users.iter().flat_map(|&user| all.matrix().row(user).iter().map(move |rated| (user, rated)));
    let mut is_kept = vec![!only_rated; all.matrix().item_count()];
    rows.clone().for_each(|(_, rated)| is_kept[rated.item as usize] = true);
    let (catalog, places) = all.catalog().subset(|item| is_kept[item as usize]);
    let entries =
        rows.filter_map(|(user, Rated { item, value })| Some(Entry { user, item: places[item as usize]?, value }));
    Ok(Dataset::new(all.about.clone(), all.scale(), catalog, entries.collect())?.0)
}

pub fn is_liked(all: &Dataset, rated: &Rated) -> bool {
    all.scale().is_none_or(|scale| rated.value >= scale.min + LIKED * (scale.max - scale.min))
}

/// nDCG@10; `None` for a visitor who liked nothing.
pub fn ndcg(list: &[Recommendation], liked: &[&str]) -> Option<f64> {
    let discount = |place: usize| (place as f64 + 2.0).log2().recip();
    let hits = list.iter().enumerate().filter(|(_, place)| liked.contains(&place.listing.item.as_str()));
    let ideal = (!liked.is_empty()).then(|| (0..liked.len().min(10)).map(discount).sum::<f64>())?;
    Some(hits.map(|(place, _)| discount(place)).sum::<f64>() / ideal)
}

pub fn mean(values: Vec<f64>) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
