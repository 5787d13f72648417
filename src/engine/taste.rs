//! Where a visitor parts from the crowd.
//!
//! ```text
//! gap_i  = r_i − crowd_i
//! bias   = mean of gap_i
//! lean_g = Σ_{i ∈ g} (gap_i − bias) / (n_g + PRIOR)
//! ```
//!
//! `crowd_i` is the prediction for someone with no ratings, and `g` is a genre, a tag, a person, a decade or a language.

use std::collections::HashMap;

use serde::Serialize;

use super::{Engine, Listing};
use crate::catalog::{Item, names};
use crate::linalg::highest;
use crate::order::order_by;
use crate::ratings::History;

/// Each group counts as if it also had this many ratings with no lean, so that a small one does not lead by luck.
const PRIOR: f64 = 3.0;
/// The fewest ratings that make a group, and the fewest raters that make a crowd to disagree with.
const SMALLEST_GROUP: usize = 3;
const SMALLEST_CROWD: u32 = 10;
/// How many are given at each end of a list.
const EACH_END: usize = 5;

/// How a visitor's ratings differ from the crowd's. Each list has up to five at each end, from the highest down.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Taste {
    /// How many ratings it rests on.
    pub count: usize,
    /// How far above the crowd the visitor rates on average, in the scale's units.
    pub bias: f64,
    /// By genre.
    pub genres: Vec<Leaning>,
    /// By tag.
    pub tags: Vec<Leaning>,
    /// By creator or actor.
    pub people: Vec<Leaning>,
    /// By decade, named like `1990s`. It has every decade with three ratings, in order of time.
    pub decades: Vec<Leaning>,
    /// By main language.
    pub languages: Vec<Leaning>,
    /// The ratings that are farthest from the crowd's, among items with ten raters or more.
    pub disagreements: Vec<Disagreement>,
}

/// How a visitor rates one group of items.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Leaning {
    /// What the items share.
    pub name: String,
    /// How many of them the visitor rated: three or more.
    pub count: usize,
    /// How far above the crowd, beyond the visitor's bias, in the scale's units. It is shrunk where the items are few.
    pub lean: f64,
}

/// An item that a visitor and the crowd rate differently.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Disagreement {
    /// The item.
    #[serde(flatten)]
    pub listing: Listing,
    /// The visitor's rating.
    pub rating: f64,
    /// The prediction for someone with no ratings.
    pub crowd: f64,
}

impl Engine {
    /// What the visitor rates above and below the crowd. `None` without a known rating, and for positive-only data.
    pub fn taste(&self, history: &History) -> Option<Taste> {
        let (catalog, ratings) = (self.data.catalog(), history.ratings());
        let scale = self.data.scale().filter(|_| !ratings.is_empty())?;
        let biases = &self.model().biases;
        let crowd = |item: u32| scale.clamp(biases.rating(biases.items[item as usize]));
        let gaps: Vec<f64> = ratings.iter().map(|rated| rated.value - crowd(rated.item)).collect();
        let bias = gaps.iter().sum::<f64>() / gaps.len() as f64;
        // In order of year, so that the decades are met in order.
        let year_of = |item: u32| catalog.item(item).year.unwrap_or(0).abs_diff(i16::MIN).into();
        let residual = |&at: &u32| (catalog.item(ratings[at as usize].item), gaps[at as usize] - bias);
        let residuals: Vec<_> =
            order_by(ratings.iter().map(|rated| year_of(rated.item))).iter().map(residual).collect();

        let ends_by = |groups_of: &dyn Fn(&Item) -> Vec<String>| {
            let all = leanings(&residuals, groups_of);
            ends(all.iter().map(|group| group.lean).collect()).into_iter().map(|at| all[at].clone()).collect()
        };
        let listed = |field: &str| names(field).map(String::from).collect::<Vec<_>>();
        let decade = |year: i16| format!("{}s", i32::from(year).div_euclid(10) * 10);

        let has_crowd = |item: u32| self.data.matrix().raters()[item as usize] >= SMALLEST_CROWD;
        let real_gaps = ratings.iter().zip(&gaps).map(|(rated, &gap)| if has_crowd(rated.item) { gap } else { 0.0 });
        let disagreement = |at: usize| Disagreement {
            listing: Listing::of(&self.data, ratings[at].item),
            rating: ratings[at].value,
            crowd: crowd(ratings[at].item),
        };
        Some(Taste {
            count: ratings.len(),
            bias,
            genres: ends_by(&|item| item.genres.iter().map(|&at| catalog.genres()[usize::from(at)].clone()).collect()),
            tags: ends_by(&|item| listed(&item.tags)),
            people: ends_by(&|item| [listed(&item.creator), listed(&item.cast)].concat()),
            decades: leanings(&residuals, &|item| item.year.map(decade).into_iter().collect()),
            languages: ends_by(&|item| listed(&item.language)),
            disagreements: ends(real_gaps.collect()).into_iter().map(disagreement).collect(),
        })
    }
}

/// Every group that is large enough, in the order in which they are met.
fn leanings(residuals: &[(&Item, f64)], groups_of: &dyn Fn(&Item) -> Vec<String>) -> Vec<Leaning> {
    let (mut groups, mut places) = (Vec::new(), HashMap::<String, u32>::new());
    for (item, residual) in residuals {
        let own = groups_of(item);
        // Someone who directs and acts in a film has made one film.
        for (_, name) in own.iter().enumerate().filter(|&(at, name)| !own[..at].contains(name)) {
            let place = *places.entry(name.clone()).or_insert(groups.len() as u32) as usize;
            if place == groups.len() {
                groups.push(Leaning { name: name.clone(), count: 0, lean: 0.0 });
            }
            groups[place].count += 1;
            groups[place].lean += residual;
        }
    }
    groups.retain(|group| group.count >= SMALLEST_GROUP);
    groups.iter_mut().for_each(|group| group.lean /= group.count as f64 + PRIOR);
    groups
}

/// The places of the highest positive and the lowest negative `values`, from the highest down.
fn ends(values: Vec<f64>) -> Vec<usize> {
    let end = |sign: f64| -> Vec<usize> {
        let signed = values.iter().map(|value| (sign * value) as f32).collect();
        highest(signed).take(EACH_END).map(|place| place as usize).collect()
    };
    end(1.0).into_iter().chain(end(-1.0).into_iter().rev()).collect()
}
