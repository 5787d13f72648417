//! Genres and tags: which a visitor wants, which a shelf reaches, and which set some items apart.

use crate::linalg::{Scored, highest};
use crate::model::Query;
use crate::model::fit::features::{Features, Field};

/// For each genre and tag, about the chance that the visitor wants it: high if it is common, or among their likes.
pub(super) fn wants(query: &Query) -> Vec<f32> {
    let features = &query.model.features;
    let mut counts: Vec<f32> = (0..features.fields.len() as u32).map(|id| 100.0 * features.share(id)).collect();
    let likes = query.items.iter().zip(query.is_liked()).filter(|(_, is_liked)| **is_liked);
    likes.flat_map(|(&item, _)| features.of_item(item)).for_each(|feature| counts[feature.id as usize] += 1.0);
    let want =
        |(count, field): (f32, &Field)| f32::from(matches!(field, Field::Genre | Field::Tag)) * count / (count + 3.0);
    counts.into_iter().zip(&features.fields).map(want).collect()
}

/// `count` of the `candidates`, chosen greedily. Each meets its features' `wants`.
pub(super) fn broadest(
    features: &Features,
    mut candidates: Vec<Scored>,
    wants: &mut [f32],
    breadth: f32,
    count: usize,
) -> Vec<u32> {
    let next = || {
        let worth = |own: &Scored| {
            let met: f32 = features.of_item(own.place()).iter().map(|feature| wants[feature.id as usize]).sum();
            own.score() * (breadth * met).exp()
        };
        let item = candidates.remove(highest(candidates.iter().map(worth).collect()).next()? as usize).place();
        features.of_item(item).iter().for_each(|feature| wants[feature.id as usize] = 0.0);
        Some(item)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// The features that `admit` takes and that `least` of the `items` have, from the one that chance would explain worst.
pub(super) fn distinctive(
    features: &Features,
    items: &[u32],
    least: f32,
    admit: &dyn Fn(u32) -> bool,
) -> impl Iterator<Item = u32> + use<> {
    let mut shares = vec![0.0; features.fields.len()];
    let own = items.iter().flat_map(|&item| features.of_item(item));
    own.for_each(|feature| shares[feature.id as usize] += 1.0 / items.len() as f32);
    let surprise = |(id, share): (u32, f32)| {
        if share >= least - 1e-4 && admit(id) { share * (share / features.share(id)).ln() } else { 0.0 }
    };
    highest((0..).zip(shares).map(surprise).collect())
}
