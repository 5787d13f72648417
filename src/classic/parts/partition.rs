use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Bearing, Centre, Clustering, KMeans, KMeansPlus, Means, first_highest, map, random_for};
use crate::ratings::{History, Rated};

/// A way to share users out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Shuffled with this seed and dealt out in turn (thesis 3.2.2).
    Random(u64),
    /// By k-means of their filled vectors.
    KMeans(KMeans),
    /// By KMeans+.
    KMeansPlus(KMeansPlus),
}

/// Users in parts that do not overlap, and a rule for which part a visitor joins.
#[derive(Clone, Debug)]
pub struct Partition {
    homes: Vec<usize>,
    parts: Vec<Vec<u32>>,
    door: Door,
}

#[derive(Clone, Debug)]
enum Door {
    Random(u64),
    Nearest(Means, Clustering),
    Correlated(Means, Vec<Bearing>),
}

impl Partition {
    /// `users` users in one part.
    pub fn whole(users: usize) -> Self {
        Self { homes: vec![0; users], parts: vec![(0..users as u32).collect()], door: Door::Random(0) }
    }

    /// `rows` in `count` parts, or fewer where there are too few different users.
    pub fn new(rows: &[&[Rated]], method: Method, count: usize) -> Self {
        let count = count.clamp(1, rows.len());
        match method {
            Method::Random(seed) => {
                let mut homes: Vec<usize> = (0..rows.len()).map(|user| user % count).collect();
                homes.shuffle(&mut random_for(seed, &[]));
                Self { parts: parts_of(&homes, count), homes, door: Door::Random(seed) }
            }
            Method::KMeans(kmeans) => {
                let means = Means::of(rows);
                let found = kmeans.cluster(&means.offsets_of(rows), means.values().len(), count);
                Self {
                    parts: parts_of(&found.homes, count),
                    homes: found.homes.clone(),
                    door: Door::Nearest(means, found),
                }
            }
            Method::KMeansPlus(kmeans) => {
                let means = Means::of(rows);
                let Some(homes) = kmeans.cluster(rows, &means, count) else { return Self::whole(rows.len()) };
                let parts = parts_of(&homes, count);
                let bearings = map(count, 1, |part| {
                    let members: Vec<_> = parts[part].iter().map(|&user| rows[user as usize]).collect();
                    Bearing::towards(&means, &Centre::of_part(&means, &Means::of(&members), members.len()), None)
                });
                Self { homes, parts, door: Door::Correlated(means, bearings) }
            }
        }
    }

    /// Each user's part.
    pub fn homes(&self) -> &[usize] {
        &self.homes
    }

    /// Each part's users, rising.
    pub fn parts(&self) -> &[Vec<u32>] {
        &self.parts
    }

    /// A member's part and their slot in it, or the part that a visitor would join.
    pub fn place(&self, history: &History) -> (usize, Option<usize>) {
        if let Some(user) = history.member() {
            let part = self.homes[user as usize];
            return (part, self.parts[part].binary_search(&user).ok());
        }
        let ratings = history.ratings();
        let part = match &self.door {
            Door::Random(seed) => random_for(*seed, ratings).random_range(0..self.parts.len()),
            Door::Nearest(means, clustering) => clustering.nearest(&means.offsets(ratings).collect::<Vec<_>>()),
            Door::Correlated(means, bearings) => first_highest(bearings.iter().map(|one| one.product(means, ratings))),
        };
        (part, None)
    }
}

fn parts_of(homes: &[usize], count: usize) -> Vec<Vec<u32>> {
    let mut parts = vec![Vec::new(); count];
    (0..).zip(homes).for_each(|(user, &home)| parts[home].push(user));
    parts
}
