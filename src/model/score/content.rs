//! Content: one step of raking, which moves the candidates' features towards those that the visitor voted for.
//!
//! ```text
//! observed_f = Σ_i v_i·X_if      expected_f = (Σ_i max(v_i, 0)) · Σ_c p_c·X_cf
//! lift_i = Π_f ((observed_f + 1) / (expected_f + 1)) ^ (content_lift·X_if)
//! ```
//!
//! `p` is the candidates' share of their interest, so a feature counts only as far as the other raters failed to foresee it.
//! A series or a person's work is too small to be expected, and gives `exp(series_lift · clamp(observed, ±1))` or a root of it.

use crate::linalg::Scored;
use crate::model::Params;
use crate::model::fit::features::{Features, Field};

/// Votes against a feature bring `observed + 1` down to this at the least.
const FLOOR: f32 = 0.2;
/// The power for being newer than the ratings. It is high because the raters could foresee nothing of that.
const NOVELTY_LIFT: f32 = 0.5;

pub struct Content<'a> {
    features: &'a Features,
    /// For each feature, the logarithm of its lift.
    log_lifts: Vec<f32>,
}

impl<'a> Content<'a> {
    pub fn fit(features: &'a Features, items: &[u32], votes: &[f32], candidates: &[Scored], params: &Params) -> Self {
        let count = features.fields.len();
        let (mut observed, mut expected, mut met) = (vec![0.0; count], vec![0.0; count], Vec::new());
        let mut add = |sums: &mut [f32], item: u32, amount: f32| {
            for feature in features.of_item(item) {
                let sum = &mut sums[feature.id as usize];
                met.extend((*sum == 0.0).then_some(feature.id));
                *sum += amount * feature.value;
            }
        };
        items.iter().zip(votes).for_each(|(&item, &vote)| add(&mut observed, item, vote));
        let total: f32 = candidates.iter().map(|candidate| candidate.score()).sum();
        let per_score = votes.iter().map(|vote| vote.max(0.0)).sum::<f32>() / (total + f32::MIN_POSITIVE);
        candidates.iter().for_each(|candidate| add(&mut expected, candidate.place(), per_score * candidate.score()));

        let mut log_lifts = vec![0.0; count];
        for id in met {
            let (observed, expected) = (observed[id as usize], expected[id as usize]);
            let log_ratio = || ((observed + 1.0).max(FLOOR) / (expected + 1.0)).ln();
            let kin = params.series_lift * observed.clamp(-1.0, 1.0);
            log_lifts[id as usize] = match features.field(id) {
                Field::Series => kin,
                Field::Creator => kin / 2.0,
                Field::Cast => kin / 4.0,
                // An item has many tags, which say much the same.
                Field::Tag => params.content_lift / 2.0 * log_ratio(),
                Field::Novelty => NOVELTY_LIFT * log_ratio(),
                _ => params.content_lift * log_ratio(),
            };
        }
        Self { features, log_lifts }
    }

    pub fn log_lift(&self, item: u32) -> f32 {
        self.features.of_item(item).iter().map(|feature| feature.value * self.log_lifts[feature.id as usize]).sum()
    }
}
