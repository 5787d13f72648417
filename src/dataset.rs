//! Ratings and their catalogue, as one value.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Item};
use crate::order::order_by;
use crate::ratings::{
    Entry, History, LIKE, Line, MAX_ITEMS, MAX_RATINGS, MAX_USERS, Matrix, Orders, Rated, Rating, Scale,
};
use crate::{ErrorCode, Result};

/// What a data set says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct About {
    /// A short name. Browsers store ratings under it, so it should stay the same when the data is packed again.
    pub name: String,
    /// What one item is called: "film".
    pub noun: String,
    /// What several are called: "films".
    pub plural: String,
    /// One line of credit, for showing wherever the data is used.
    pub credit: String,
    /// The terms under which the data may be used.
    pub licence: String,
    /// The prices' currency, as a code such as `EUR`.
    pub currency: Option<String>,
}

impl Default for About {
    fn default() -> Self {
        let (name, noun, plural) = ("ratings".into(), "item".into(), "items".into());
        Self { name, noun, plural, credit: String::new(), licence: String::new(), currency: None }
    }
}

/// Everything that a recommender is built from. The catalogue and the matrix number the items alike.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// The name, nouns, credit and licence.
    pub about: About,
    pub(crate) scale: Option<Scale>,
    pub(crate) catalog: Catalog,
    pub(crate) matrix: Matrix,
    /// The default model's parameters that were chosen for this data, by name.
    pub(crate) tuning: Vec<(String, f32)>,
    pub(crate) orders: Option<Arc<Orders>>,
}

impl Dataset {
    /// A data set from entries in any order. Of a repeated pair, the last counts. Without a scale the data is
    /// positive-only, and the entries' values are ignored.
    ///
    /// Users and items are numbered anew (see [`Matrix`]). The second result is, for each row of the matrix, the number
    /// that `entries` gave that user.
    ///
    /// # Panics
    /// If an entry's item, or a related one, is not a place in `catalog`.
    pub fn new(
        about: About,
        scale: Option<Scale>,
        catalog: Catalog,
        mut entries: Vec<Entry>,
    ) -> Result<(Self, Vec<u32>)> {
        if entries.is_empty() {
            return Err(ErrorCode::BadFile.because("there are no ratings"));
        }
        let scale = scale.map(Scale::checked).transpose()?;
        for entry in entries.iter_mut().filter(|entry| !scale.is_some_and(|scale| scale.contains(entry.value))) {
            entry.value = checked_value(scale, &catalog.item(entry.item).id, Some(entry.value))?;
        }
        for item in catalog.items().iter().filter(|_| scale.is_some()) {
            let expected = item.expected_rating.map(f64::from);
            // The margin is for an end of the scale that `f32` cannot hold.
            let is_off =
                |value: &f64| scale.is_some_and(|scale| (scale.clamp(*value) - value).abs() > 1e-6 * value.abs());
            if let Some((value, scale)) = expected.filter(is_off).zip(scale) {
                let fault = format!(
                    "the expected rating of item \"{}\" is {}, off the scale of {scale}",
                    item.id, value as f32
                );
                return Err(ErrorCode::BadRating.because(fault));
            }
        }
        let (entries, raters) = grouped_by_user(entries, catalog.items().len());
        let by_id = catalog.by_id().to_vec();
        let raters: Vec<u32> = by_id.iter().map(|&item| raters[item as usize]).collect();
        let (mut items, genres) = catalog.into_parts();
        let mut take = |at: usize| Some(std::mem::replace(&mut items[by_id[at] as usize], Item::bare("")));
        let (mut items, new_by_id, raters) = by_popularity(&raters, &mut take).expect("every item is there");
        let places = Catalog::renumbering(&by_id, &new_by_id);
        items.iter_mut().flat_map(Item::relations).flatten().for_each(|other| other.item = places[other.item as usize]);
        let catalog = Catalog::indexed(items, genres, new_by_id, &raters);
        let (matrix, users) = Matrix::from_entries(entries, &places, raters);
        check_size(matrix.user_count(), matrix.item_count(), matrix.rating_count())?;
        Ok((Self { about, scale, catalog, matrix, tuning: Vec::new(), orders: None }, users))
    }

    /// Another catalogue and other ratings, under this data set's name, scale and tuning.
    pub fn with_ratings(&self, catalog: Catalog, entries: Vec<Entry>) -> Result<Self> {
        Ok(Self { tuning: self.tuning.clone(), ..Self::new(self.about.clone(), self.scale, catalog, entries)?.0 })
    }

    /// The same data with only the users that `keeps` passes, and their orders.
    pub fn with_users(&self, keeps: impl Fn(u32) -> bool) -> Result<Self> {
        match self.orders() {
            Some(orders) => {
                self.with_lines(orders.lines().iter().filter(|line| keeps(line.user)).copied().collect(), |_| true)
            }
            None => self
                .with_ratings(self.catalog.clone(), self.matrix.entries().filter(|entry| keeps(entry.user)).collect()),
        }
    }

    /// Positive-only data like this, with these `lines` and the items that `keeps` passes.
    pub(crate) fn with_lines(&self, mut lines: Vec<Line>, keeps: impl Fn(u32) -> bool) -> Result<Self> {
        let (catalog, places) = self.catalog.subset(keeps);
        lines.retain_mut(|line| places[line.item as usize].map(|place| line.item = place).is_some());
        let entries = lines.iter().map(|line| Entry { user: line.user, item: line.item, value: LIKE }).collect();
        let by_id = catalog.by_id().to_vec();
        let (mut data, users) = Self::new(self.about.clone(), None, catalog, entries)?;
        data.take_lines(lines, &users, &by_id);
        Ok(Self { tuning: self.tuning.clone(), ..data })
    }

    /// Takes `lines` that are numbered as the entries given to [`new`](Self::new) were. `users` is what that returned, and
    /// `by_id` is of the catalogue that it was given.
    pub(crate) fn take_lines(&mut self, mut lines: Vec<Line>, users: &[u32], by_id: &[u32]) {
        let mut rows = vec![0; users.iter().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(users).for_each(|(row, &user)| rows[user as usize] = row);
        let places = Catalog::renumbering(by_id, self.catalog.by_id());
        lines
            .iter_mut()
            .for_each(|line| (line.user, line.item) = (rows[line.user as usize], places[line.item as usize]));
        self.orders = Some(Arc::new(Orders::new(lines)));
    }

    /// The orders, times and strengths behind positive-only data, where its table had any.
    pub fn orders(&self) -> Option<&Orders> {
        self.orders.as_deref()
    }

    /// Each history as one basket. A rating's strength rises from 0 at a quarter of the scale to 1 at three quarters.
    #[cfg(feature = "files")]
    pub(crate) fn rows_as_orders(&self, users: impl Iterator<Item = u32>) -> Orders {
        let strength = |value: f64| {
            let height = self.scale.map_or(1.0, |scale| (value - scale.min) / (scale.max - scale.min));
            (2.0 * height - 0.5).clamp(0.0, 1.0).powi(2) as f32
        };
        let lines = |user: u32| {
            let line =
                move |rated: Rated| Line { user, order: 0, item: rated.item, time: 0, strength: strength(rated.value) };
            self.matrix.row(user).iter().map(line)
        };
        Orders::new(users.flat_map(lines).collect())
    }

    #[cfg(any(feature = "files", feature = "study"))]
    pub(crate) fn forget_together(&mut self) {
        if self.catalog.items().iter().any(|item| !item.together.is_empty()) {
            self.edit_items(|_, item| item.together.clear());
        }
    }

    /// Changes what is known about each item, which `edit` is given with its index. Ids must stay as they are.
    #[cfg(any(feature = "files", feature = "study"))]
    pub(crate) fn edit_items(&mut self, mut edit: impl FnMut(usize, &mut Item)) {
        let by_id = self.catalog.by_id().to_vec();
        let (mut items, genres) = std::mem::take(&mut self.catalog).into_parts();
        items.iter_mut().enumerate().for_each(|(at, item)| edit(at, item));
        self.catalog = Catalog::indexed(items, genres, by_id, self.matrix.raters());
    }

    /// The range of the ratings; `None` for positive-only data.
    pub fn scale(&self) -> Option<Scale> {
        self.scale
    }

    /// The items.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The ratings.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// A visitor's ratings as a query. Items outside the catalogue are passed over; a rating that is off the scale is
    /// refused by the item's id.
    pub fn history(&self, ratings: &[Rating]) -> Result<History> {
        let mut known = Vec::with_capacity(ratings.len());
        for Rating { item, rating, weight } in ratings {
            if weight.is_some_and(|weight| !(f64::MIN_POSITIVE..=1.0).contains(&weight)) {
                let fault = format!("the weight of item \"{item}\" must be above 0, and at most 1");
                return Err(ErrorCode::BadRating.because(fault));
            }
            let value = checked_value(self.scale, item, *rating)?;
            known.extend(self.catalog.find(item).map(|item| Rated { item, value }));
        }
        let mut history = History::new(known);
        if ratings.iter().any(|given| given.weight.is_some()) {
            for Rating { item, weight, .. } in ratings {
                if let Some(item) = self.catalog.find(item) {
                    history.weigh(item, weight.unwrap_or(1.0) as f32);
                }
            }
        }
        Ok(history)
    }
}

fn checked_value(scale: Option<Scale>, item: &str, value: Option<f64>) -> Result<f64> {
    let fault = match (scale, value) {
        (None, _) => return Ok(LIKE),
        (Some(scale), Some(value)) if scale.contains(value) => return Ok(value),
        (Some(scale), Some(value)) if !value.is_nan() => format!("is {value}, off the scale of {scale}"),
        (Some(_), Some(_)) => "is not a number".into(),
        (Some(_), None) => "is missing".into(),
    };
    Err(ErrorCode::BadRating.because(format!("the rating of item \"{item}\" {fault}")))
}

/// Refuses a data set that is past the documented limits.
pub(crate) fn check_size(users: usize, items: usize, ratings: usize) -> Result<()> {
    for (count, limit, noun) in
        [(users, MAX_USERS, "users"), (items, MAX_ITEMS, "items"), (ratings, MAX_RATINGS, "ratings")]
    {
        if count > limit {
            return Err(
                ErrorCode::TooLarge.because(format!("the data has more than {limit} {noun}, which is the limit"))
            );
        }
    }
    Ok(())
}

/// The entries with each user's together, and only the last of a repeated pair; and each item's number of raters.
fn grouped_by_user(mut entries: Vec<Entry>, items: usize) -> (Vec<Entry>, Vec<u32>) {
    entries.sort_by_key(|entry| entry.user);
    // For each item, where its last entry was put.
    let (mut raters, mut last, mut kept) = (vec![0; items], vec![usize::MAX; items], 0);
    let mut row = (0, 0);
    for at in 0..entries.len() {
        let entry = entries[at];
        if entry.user != row.0 {
            row = (entry.user, kept);
        }
        let place = &mut last[entry.item as usize];
        if !(row.1..kept).contains(place) {
            (*place, kept) = (kept, kept + 1);
            raters[entry.item as usize] += 1;
        }
        entries[*place] = entry;
    }
    entries.truncate(kept);
    (entries, raters)
}

/// The items from the most rated to the least, their new places in order of id, and the `raters` in the new order. Both
/// `raters` and `item` go by places in order of id. `None` if `item` ever is.
#[inline(never)]
pub(crate) fn by_popularity(
    raters: &[u32],
    item: &mut dyn FnMut(usize) -> Option<Item>,
) -> Option<(Vec<Item>, Vec<u32>, Vec<u32>)> {
    let order = order_by(raters.iter().map(|&count| !count));
    let (mut items, mut by_id) = (Vec::with_capacity(order.len()), vec![0; order.len()]);
    for (place, &at) in (0..).zip(&order) {
        items.push(item(at as usize)?);
        by_id[at as usize] = place;
    }
    Some((items, by_id, order.iter().map(|&at| raters[at as usize]).collect()))
}
