//! Learning from the true data what goes with each item, and keeping only what enough different people share.
//!
//! Mixed rows have no orders, times or strengths, and they blur the close ties between items. These lists give that back.

mod audit;
mod baskets;
mod clock;
mod pairs;
mod recent;
mod weights;

use std::borrow::Cow;

use rand::rngs::StdRng;

use self::baskets::Recipe;
use self::pairs::Pairs;
pub(super) use self::recent::Recent;
use super::mix::fresh_generator;
use crate::catalog::Related;
use crate::{Dataset, Result};

/// An exact file hides nobody, so one person is enough for a pair.
const PEOPLE_IF_EXACT: u32 = 1;
/// What the lists weigh beside the rows where they come from orders, which tell far more about a basket.
const WEIGHT_OF_ORDERS: f32 = 8.0;

/// `data` with the list of what goes with each item, where that adds to the rows that will be published.
pub(super) fn paired(data: Cow<Dataset>, exact: bool) -> Result<Cow<Dataset>> {
    let has_lists = data.catalog().items().iter().any(|item| !item.together.is_empty());
    if has_lists || exact && data.orders().is_none() {
        return Ok(data);
    }
    let recipe = Recipe::of(&data);
    let mut lists = if exact {
        weights::lists(&Pairs::count(&recipe.baskets(&|_| true, None)), PEOPLE_IF_EXACT)
    } else {
        private_lists(&recipe, &mut fresh_generator()?)
    };
    let mut data = data.into_owned();
    data.edit_items(|at, item| item.together = lists.get_mut(at).map(std::mem::take).unwrap_or_default());
    Ok(Cow::Owned(data))
}

/// The `tuning`, with the weight of the lists.
pub(super) fn weighed(tuning: &[(String, f32)], is_from_orders: bool) -> Vec<(String, f32)> {
    tuning.iter().cloned().chain(is_from_orders.then(|| ("pair_weight".into(), WEIGHT_OF_ORDERS))).collect()
}

fn private_lists(recipe: &Recipe, random: &mut StdRng) -> Vec<Vec<Related>> {
    let Some(people) = audit::fewest_people(recipe, random) else { return Vec::new() };
    weights::lists(&Pairs::count(&recipe.baskets(&|_| true, Some(random))), people)
}
