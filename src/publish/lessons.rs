//! What is learnt from the true data, and given to the rows that are published in its place.

use rand::rngs::StdRng;

use super::related::relate_with;
use super::together::{Recent, Together};
use crate::Dataset;
use crate::ratings::Orders;

/// What the lists of what goes together weigh beside the rows where they come from orders, which tell far more about a
/// basket.
const WEIGHT_OF_ORDERS: f32 = 8.0;

pub(super) struct Lessons {
    pub together: Together,
    recent: Recent,
    tuning: Vec<(String, f32)>,
    is_shop: bool,
}

impl Lessons {
    /// With a `secret` generator, they hold only what enough people share.
    pub fn of(data: &Dataset, tuning: &[(String, f32)], mut secret: Option<StdRng>) -> Self {
        let is_shop = data.orders().is_some_and(Orders::are_numbered);
        let weight = is_shop.then(|| ("pair_weight".into(), WEIGHT_OF_ORDERS));
        Self {
            together: Together::of(data, secret.as_mut()),
            recent: Recent::of(data, secret.as_mut()),
            tuning: tuning.iter().cloned().chain(weight).collect(),
            is_shop,
        }
    }

    /// `data` with them, and with related items. It has some or all of the true data's items, in any order.
    pub fn given_to(&self, mut data: Dataset) -> Dataset {
        self.together.give_to(&mut data);
        // Which items need related ones, and which can serve, depends on the ratings that are left.
        let mut data = Dataset { tuning: self.tuning.clone(), ..relate_with(data, self.is_shop) };
        self.recent.expect(&mut data);
        data
    }
}
