//! Learning from the true data what goes with each item, and keeping only what enough different people share.
//!
//! Mixed rows have no orders, times or strengths, and they blur the close ties between items. These lists give that back.

mod audit;
mod baskets;
mod clock;
mod pairs;
mod recent;
mod weights;

use foldhash::HashMap;
use rand::rngs::StdRng;

use self::baskets::Recipe;
use self::pairs::Pairs;
pub(super) use self::recent::Recent;
use crate::Dataset;
use crate::catalog::Related;

/// An exact file hides nobody, so one person is enough for a pair.
const PEOPLE_IF_EXACT: u32 = 1;

/// The list of what goes with each item, in the true data's numbering.
#[derive(Default)]
pub(super) struct Together {
    lists: Vec<Vec<Related>>,
    /// By id, the number of each item up to the last that has a list.
    numbers: HashMap<String, usize>,
}

impl Together {
    /// With a `secret` generator, of only the pairs that enough people share. There are no lists where they would add
    /// nothing to the rows that will be published.
    pub fn of(data: &Dataset, secret: Option<&mut StdRng>) -> Self {
        let items = data.catalog().items();
        if items.iter().any(|item| !item.together.is_empty()) || secret.is_none() && data.orders().is_none() {
            return Self::default();
        }
        let recipe = Recipe::of(data);
        let lists = match secret {
            Some(random) => private_lists(&recipe, random),
            None => weights::lists(&Pairs::count(&recipe.baskets(&|_| true, None)), PEOPLE_IF_EXACT),
        };
        Self { numbers: items.iter().map(|item| item.id.clone()).zip(0..lists.len()).collect(), lists }
    }

    /// Gives each of `data`'s items its list, without the items that `data` lacks.
    pub fn give_to(&self, data: &mut Dataset) {
        let mut places = vec![None; self.lists.len()];
        for (place, item) in (0..).zip(data.catalog().items()) {
            self.numbers.get(&item.id).into_iter().for_each(|&number| places[number] = Some(place));
        }
        let renumbered = |other: &Related| Some(Related { item: places[other.item as usize]?, ..*other });
        data.edit_items(|_, item| {
            if let Some(&number) = self.numbers.get(&item.id) {
                item.together = self.lists[number].iter().filter_map(renumbered).collect();
            }
        });
    }
}

fn private_lists(recipe: &Recipe, random: &mut StdRng) -> Vec<Vec<Related>> {
    let Some(people) = audit::fewest_people(recipe, random) else { return Vec::new() };
    weights::lists(&Pairs::count(&recipe.baskets(&|_| true, Some(random))), people)
}
