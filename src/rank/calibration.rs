//! Calibration: a genre, language, audience or era that most of a visitor's likes have gets its share of the list.
//!
//! ```text
//! quota_f = k / (n + 2) − calibration_slack · (1 − k / n)      k of the n likes have f
//! ```
//!
//! So five likes of five earn seven places in ten, seven of ten earn three, and five of ten none. Someone whose several likes are all fit for
//! children is offered nothing else.

use crate::model::Params;
use crate::model::fit::features::{Features, Field};

/// How early a place falls due, in places: a share over two thirds has the first.
const EARLY: f32 = 0.34;

struct Quota {
    id: u32,
    share: f32,
    listed: usize,
}

pub(super) struct Quotas<'a> {
    features: &'a Features,
    /// The rarest feature first.
    quotas: Vec<Quota>,
}

impl<'a> Quotas<'a> {
    /// For the likes of all the lists of items and `votes` together.
    pub fn of(features: &'a Features, votes: &[(&[u32], &[f32])], params: &Params) -> Self {
        let (mut counts, mut likes, mut met) = (vec![0_u32; features.fields.len()], 0.0, Vec::new());
        let is_broad = |&id: &u32| features.field(id) <= Field::Language;
        let votes = votes.iter().flat_map(|(items, votes)| items.iter().zip(*votes));
        for (&item, _) in votes.filter(|(_, vote)| **vote >= 1.0) {
            likes += 1.0;
            for id in features.of_item(item).iter().map(|feature| feature.id).take_while(is_broad) {
                met.extend((counts[id as usize] == 0).then_some(id));
                counts[id as usize] += 1;
            }
        }
        let mut quotas: Vec<Quota> = Vec::new();
        for id in met {
            let count = counts[id as usize] as f32;
            let share = count / (likes + 2.0) - params.calibration_slack * (1.0 - count / likes);
            let share = if features.family == Some(id) && count == likes && likes > 1.0 { 1.0 } else { share };
            if share > 0.0 {
                let at =
                    quotas.partition_point(|other| features.counts[other.id as usize] < features.counts[id as usize]);
                quotas.insert(at, Quota { id, share, listed: 0 });
            }
        }
        Self { features, quotas }
    }

    /// The features that the next item must have, when `listed` have gone before it. The rarest is first.
    pub fn due(&self, listed: usize) -> Vec<u32> {
        let is_due = |quota: &&Quota| quota.listed < (quota.share * (listed + 1) as f32 + EARLY) as usize;
        self.quotas.iter().filter(is_due).map(|quota| quota.id).collect()
    }

    pub fn count(&mut self, item: u32) {
        self.quotas.iter_mut().for_each(|quota| quota.listed += usize::from(self.features.has(item, quota.id)));
    }
}
