//! What sells now, as each item's expected popularity. That is all that the file learns from the times.
//!
//! ```text
//! r_i = Σ over people of their highest strength · recent(age)      expected_i = (1 − PAST) · r_i · Σn / Σr + PAST · n_i
//! ```

use foldhash::HashMap;
use rand::rngs::StdRng;

use super::baskets::Lottery;
use super::clock::Clock;
use crate::Dataset;
use crate::publish::GROUP;

const PAST: f32 = 0.15;
/// Someone is behind an item's recent sales if their line still has this weight for its age.
const FRESH: f32 = 0.25;
/// Figures are rounded to one of so many in each doubling.
const STEPS: f32 = 4.0;

/// `r`, by the items' ids. Empty for data without times.
pub struct Recent(HashMap<String, f32>);

impl Recent {
    /// With a `secret` generator, an item has recent sales only if they are to several people.
    pub fn of(data: &Dataset, secret: Option<&mut StdRng>) -> Self {
        let (lines, items) = (data.orders().map_or(&[][..], |orders| orders.lines()), data.catalog().items());
        let rated = data.matrix().raters().partition_point(|&raters| raters > 0);
        let Some(clock) = Clock::of(lines, rated) else { return Self(HashMap::default()) };
        let (exact, survives) = (secret.is_none(), Lottery::for_dropout(data.matrix(), secret));
        let mut sales = vec![(0.0, 0); items.len()];
        for own in lines.chunk_by(|a, b| a.user == b.user) {
            let mut own: Vec<_> = own.iter().filter(|line| survives(line)).collect();
            own.sort_by_key(|line| line.item);
            for same in own.chunk_by(|a, b| a.item == b.item) {
                let (sum, people) = &mut sales[same[0].item as usize];
                *sum += same.iter().map(|line| line.strength * clock.recent(line)).fold(0.0, f32::max);
                *people += usize::from(same.iter().any(|line| clock.recent(line) >= FRESH));
            }
        }
        let shown = items.iter().zip(sales).filter(|(_, (_, people))| exact || *people >= GROUP);
        Self(shown.map(|(item, (sum, _))| (item.id.clone(), sum)).collect())
    }

    /// Gives each rated item of `data` its expected popularity, unless the catalogue did. `n` is taken from the rows that
    /// will be published, so it tells nothing more.
    pub fn expect(&self, data: &mut Dataset) {
        let of = |id: &str| self.0.get(id).copied().unwrap_or(0.0);
        let total: f32 = data.catalog().items().iter().map(|item| of(&item.id)).sum();
        if total == 0.0 {
            return;
        }
        let (raters, scale) = (data.matrix().raters().to_vec(), data.matrix().rating_count() as f32 / total);
        data.edit_items(|at, item| {
            let expected = (1.0 - PAST) * scale * of(&item.id) + PAST * raters[at] as f32;
            if expected > 0.0 {
                item.expected_popularity.get_or_insert(((STEPS * expected.log2()).round() / STEPS).exp2().ceil());
            }
        });
    }
}
