//! Popularity as a mixture of two publics: the data's raters, and the present one that the catalogue expects.
//!
//! ```text
//! p_i(λ) = (1 − λ) · past_i + λ · present_i      past_i = n_i + ½
//! ```
//!
//! `present` is the expected popularity, scaled to the same total as `past`. A visitor's `λ` is its posterior mean given
//! the items that they have seen, by expectation maximisation.

use crate::catalog::Item;
use crate::linalg::raise;
use crate::model::Params;

/// Everyone is taken to have seen this many items from each public, the past first.
const PRIOR: [f32; 2] = [0.1, 1.0];
const STEPS: usize = 5;

pub struct Popularity {
    past: Vec<f32>,
    /// `None` where the catalogue expects nothing.
    present: Option<Present>,
}

struct Present {
    raters: Vec<f32>,
    /// For each item, `past` and `present` to the power `popularity_power`, and the reciprocal of the first.
    powers: [Vec<f32>; 3],
}

impl Popularity {
    #[inline(never)]
    pub fn of(items: &[Item], raters: &[u32], params: &Params) -> Self {
        let past: Vec<f32> = raters.iter().map(|&count| count as f32 + 0.5).collect();
        let present = items.iter().any(|item| item.expected_popularity.is_some()).then(|| {
            let expected =
                |(item, &past): (&Item, &f32)| item.expected_popularity.map_or(past, |raters| raters.clamp(0.5, 1e9));
            let mut raters: Vec<f32> = items.iter().zip(&past).map(expected).collect();
            let scale = past.iter().sum::<f32>() / raters.iter().sum::<f32>();
            raters.iter_mut().for_each(|raters| *raters *= scale);
            let power = params.popularity_power;
            let powers = [(&past, power), (&raters, power), (&past, -power)].map(|(values, power)| {
                let mut values = values.clone();
                raise(&mut values, power);
                values
            });
            Present { raters, powers }
        });
        Self { past, present }
    }

    /// `λ` for someone who has seen `items`.
    pub fn present_share(&self, items: &[u32]) -> f32 {
        let Some(Present { raters, .. }) = &self.present else { return 0.0 };
        let posterior = |count: f32| (count + PRIOR[1]) / (items.len() as f32 + PRIOR[0] + PRIOR[1]);
        (0..STEPS).fold(0.5, |share, _| {
            let responsibility = |&item: &u32| {
                let present = share * raters[item as usize];
                present / (present + (1.0 - share) * self.past[item as usize])
            };
            posterior(items.iter().map(responsibility).sum())
        })
    }

    /// `p(λ)`, in raters.
    pub fn mixed(&self, present_share: f32) -> Vec<f32> {
        let present = self.present.as_ref().map_or(&self.past, |present| &present.raters);
        self.past.iter().zip(present).map(|(past, present)| past + present_share * (present - past)).collect()
    }

    /// `present · √(present / (past + mean past))`: the second factor favours what has risen, where there is enough of it.
    pub fn trends(&self) -> Vec<f32> {
        let mean = self.past.iter().sum::<f32>() / self.past.len() as f32;
        self.mixed(1.0)
            .iter()
            .zip(&self.past)
            .map(|(present, past)| present * (present / (past + mean)).sqrt())
            .collect()
    }

    /// Turns the interest that the data's raters show into that of a mixed public. In between, `borrow` is given it with
    /// popularity taken out.
    #[inline(never)]
    pub fn transfer(&self, interests: &mut [f32], present_share: f32, borrow: impl FnOnce(&mut [f32])) {
        let Some(Present { powers: [past, present, per_past], .. }) = &self.present else { return borrow(interests) };
        crate::linalg::multiply(interests, per_past);
        borrow(interests);
        for (interest, (past, present)) in interests.iter_mut().zip(past.iter().zip(present)) {
            *interest *= past + present_share * (present - past);
        }
    }
}
