//! Genres as the content of items: they stand in for the cast, keywords and page text of the surveyed systems.

use std::cmp::Reverse;

use crate::Dataset;
use crate::classic::parts::{Levels, add, dot, inner, mean_and_deviation, normalised, ratio, transposed};
use crate::ratings::Rated;

/// Only this many of the commonest genres count, since each costs a bot that rates every item.
const MOST_GENRES: usize = 64;
/// The bands that an agent cuts its ranking into.
const BANDS: usize = 5;

pub(super) struct Genres {
    /// Each item's TF-IDF vector over the genres, of length one.
    pub vectors: Vec<Vec<Rated>>,
    /// Each genre's items, with the value one.
    pub members: Vec<Vec<Rated>>,
    levels: Levels,
    /// For each band of the scale that is in use: the share of people's ratings at or below it, and their mean in it.
    bands: Vec<(f64, f64)>,
}

impl Genres {
    pub fn new(data: &Dataset) -> Self {
        let (items, levels) = (data.catalog().items(), Levels::of(data.scale()));
        let mut members = vec![Vec::new(); data.catalog().genres().len()];
        for (item, entry) in (0..).zip(items) {
            entry.genres.iter().for_each(|&genre| members[usize::from(genre)].push(Rated { item, value: 1.0 }));
        }
        members.retain(|members| !members.is_empty());
        members.sort_by_key(|members| Reverse(members.len()));
        members.truncate(MOST_GENRES);
        let rarity = |genre: u32| (items.len() as f64 / members[genre as usize].len() as f64).ln();
        let vector = |genres: &Vec<Rated>| {
            normalised(&genres.iter().map(|genre| Rated { value: rarity(genre.item), ..*genre }).collect::<Vec<_>>())
        };
        let vectors = transposed(&members, items.len()).iter().map(vector).collect();

        let mut totals = [(0.0, 0.0); BANDS];
        for entry in data.matrix().entries() {
            let (count, sum) = &mut totals[((levels.share(entry.value) * BANDS as f64) as usize).min(BANDS - 1)];
            (*count, *sum) = (*count + 1.0, *sum + entry.value);
        }
        let (mut bands, mut below) = (Vec::new(), 0.0);
        for (count, sum) in totals.into_iter().filter(|total| total.0 > 0.0) {
            below += count;
            bands.push((below / data.matrix().rating_count() as f64, sum / count));
        }
        Self { vectors, members, levels, bands }
    }

    /// The direction of a person's taste, of length one or zero: their items' vectors, weighed by how far each rating is
    /// above their mean, or above the middle of the scale if their ratings are all the same.
    pub fn profile(&self, ratings: &[Rated]) -> Vec<f64> {
        let (average, deviation) = mean_and_deviation(ratings);
        let neutral = if deviation > 0.0 { self.levels.share(average) } else { 0.5 };
        let mut profile = vec![0.0; self.members.len()];
        for rated in ratings {
            add(&mut profile, &self.vectors[rated.item as usize], self.levels.share(rated.value) - neutral);
        }
        let length = inner(&profile, &profile).sqrt();
        profile.iter().map(|&value| if length > 1e-9 { ratio(value, length) } else { 0.0 }).collect()
    }

    /// How the agent of someone with `ratings` rates every item: it ranks them by cosine with the profile, and cuts the
    /// ranking into bands as large as people's own. `None` if the ratings give no profile.
    pub fn agent(&self, ratings: &[Rated]) -> Option<Vec<Rated>> {
        let profile = Some(self.profile(ratings)).filter(|profile| profile.iter().any(|&value| value != 0.0))?;
        let mut ranking: Vec<_> = self.vectors.iter().map(|vector| dot(vector, &profile)).zip(0..).collect();
        ranking.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut rated, mut below) = (vec![Rated { item: 0, value: 0.0 }; ranking.len()], 0);
        for tied in ranking.chunk_by(|a, b| a.0 == b.0) {
            let middle = (below as f64 + tied.len() as f64 / 2.0) / ranking.len() as f64;
            let (_, value) = self.bands[self.bands.partition_point(|band| band.0 < middle)];
            tied.iter().for_each(|&(_, item)| rated[item as usize] = Rated { item, value });
            below += tied.len();
        }
        Some(rated)
    }

    /// For each genre, a bot that gives its items the top rating and all others the lowest.
    pub fn bots(&self) -> impl Iterator<Item = Vec<Rated>> {
        self.members.iter().map(|members| {
            let all = 0..self.vectors.len() as u32;
            let mut bot: Vec<_> = all.map(|item| Rated { item, value: self.levels.at(0.0) }).collect();
            members.iter().for_each(|member| bot[member.item as usize].value = self.levels.at(1.0));
            bot
        })
    }
}
