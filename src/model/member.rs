//! A visitor who is in the data too. Their own ratings are part of everything known about the items that they rated,
//! and are taken out again, or the regression would learn to read them back.

use super::Model;
use super::baseline::ITEM_PRIOR;
use super::kernel::Profile;
use super::viewing::ViewingRow;
use crate::linalg::Block;

pub struct Member<'a> {
    row: ViewingRow<'a>,
    offset: f32,
    /// Their weight in each pooled taste.
    weights: Block,
}

impl<'a> Member<'a> {
    pub fn new(model: &'a Model, user: u32) -> Self {
        let (matrix, Model { baseline, viewing, tastes, .. }) = (model.data.matrix(), model);
        Self {
            row: viewing.row(matrix, baseline, user),
            offset: baseline.users[user as usize],
            weights: tastes.range.row(&(matrix, baseline, viewing), user),
        }
    }

    /// Takes their rating of `item`, if there is one, out of the item's profile.
    pub fn withdraw(&self, item: u32, profile: &mut Profile) {
        let Some((entry, value)) = self.row.find(item) else { return };
        profile.pooled.add(-entry, &self.weights);
        let count = profile.raters as f32 + ITEM_PRIOR;
        profile.offset = (profile.offset * count - (value - self.offset)) / (count - 1.0);
        profile.raters -= 1;
    }
}
