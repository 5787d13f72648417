//! A visitor who is in the data too. Their own ratings are part of everything known about the items that they rated,
//! and are taken out again, or the regression would learn to read them back.

use super::Model;
use super::baseline::ITEM_PRIOR;
use super::bots::{AVERAGE, FAME, Verdicts, fame};
use super::tastes::POOLED;
use super::vector::add_scaled;

pub struct Member<'a> {
    model: &'a Model,
    user: u32,
    /// Their row of `A`.
    entries: Vec<f32>,
}

impl<'a> Member<'a> {
    pub fn new(model: &'a Model, user: u32) -> Self {
        let mut entries = Vec::new();
        model.viewing.row(model.data.matrix(), &model.baseline, user, &mut entries);
        Self { model, user, entries }
    }

    /// Takes their rating of `item`, if there is one, out of the item's pooled tastes and the bots' verdicts.
    pub fn withdraw(&self, item: u32, pooled: &mut [f32; POOLED], verdicts: &mut Verdicts) {
        let (matrix, baseline) = (self.model.data.matrix(), &self.model.baseline);
        let row = matrix.row(self.user);
        let Ok(at) = row.items.binary_search(&item) else { return };
        if let Some(weights) = self.model.tastes.weights_of(matrix, self.user) {
            add_scaled(pooled, -self.entries[at], weights);
        }
        let raters = matrix.raters()[item as usize];
        let own = baseline.values[usize::from(row.levels[at])] - baseline.users[self.user as usize];
        let count = raters as f32 + ITEM_PRIOR;
        verdicts[AVERAGE] = (verdicts[AVERAGE] * count - own) / (count - 1.0);
        verdicts[FAME] += fame(raters - 1) - fame(raters);
    }
}
