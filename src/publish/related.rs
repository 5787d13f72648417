//! Finding, for each item with few ratings, the rated items that it resembles: its nearest neighbours by their terms.
//!
//! ```text
//! likeness(i, j) = cos(x_i, x_j) · n_j / (n_j + RATERS_PRIOR)
//! ```

use super::expected::Regression;
use super::terms::Terms;
use crate::Dataset;
use crate::catalog::{Item, Related};
use crate::classic::parts::map;
use crate::linalg::highest;
use crate::ratings::Scale;

const RELATED: usize = 8;
/// An item with so many raters needs no others. Only a new one borrows when no more than its genres are known: an old one
/// would be taken for the classics of its genre.
const ENOUGH_RATERS: u32 = 20;
/// Related items are among so many of the most rated, which keeps the work linear in the catalogue's size.
const SOURCES: usize = 5000;
const RATERS_PRIOR: f32 = 3.0;
/// A new item is expected to be this much as popular as those that its catalogue names, which are named for being known.
const BESIDE_NAMED: f32 = 0.3;
/// An unrated item without a year may be new, or only unwanted, so it is given this share of a new one's popularity.
const UNDATED: f32 = 0.3;

/// `data` with what stands in for ratings, wherever an item needs it and the catalogue does not give it: related items,
/// and for an unrated item an expected rating and, if it may be new, an expected popularity.
pub fn relate(data: Dataset) -> Dataset {
    relate_with(data, false)
}

/// With `is_shop`, every titled item gets related ones too, as its alternatives.
pub(super) fn relate_with(mut data: Dataset, is_shop: bool) -> Dataset {
    let (items, raters) = (data.catalog().items(), data.matrix().raters());
    let rated = raters.partition_point(|&count| count > 0);
    // An old item that nobody rated is unpopular, where a new one has only had no chance.
    let last_rated_year = items[..rated.min(SOURCES)].iter().filter_map(|item| item.year).max();
    let is_new = |at: usize, item: &Item| at >= rated && item.year.is_none_or(|year| Some(year) >= last_rated_year);
    let is_needy = |at: usize| {
        let item = &items[at];
        is_new(at, item) || raters[at] < ENOUGH_RATERS && is_described(item) || is_shop && !item.title.is_empty()
    };
    if !(0..items.len()).any(is_needy) {
        return data;
    }
    let terms = Terms::of(items);
    let nearest = nearest(&terms, &raters[..rated.min(SOURCES)]);
    let has_own = |at: usize| items[at].related.iter().any(|other| raters[other.item as usize] > 0);
    let mut found = map(items.len(), 64, move |at| if is_needy(at) && !has_own(at) { nearest(at) } else { Vec::new() });

    let old = (0..items.len()).filter(|&at| !is_new(at, &items[at]) && !terms.vectors[at].is_empty());
    let popularity = Regression::of_popularity(&data, &terms, old);
    let rating = data.scale().map(|scale| (scale, Regression::of_ratings(&data, &terms)));
    let log_raters: Vec<f32> = raters.iter().map(|&count| (count as f32).ln_1p()).collect();
    data.edit_items(|at, item| {
        let raters = if !found[at].is_empty() {
            item.related = std::mem::take(&mut found[at]);
            if let Some((scale, rating)) = rating.as_ref().filter(|_| at >= rated) {
                item.expected_rating.get_or_insert(rounded(rating.at(&terms.vectors[at]), scale));
            }
            popularity.at(&terms.vectors[at]).exp() * if item.year.is_some() { 1.0 } else { UNDATED }
        } else if !item.related.is_empty() {
            let sum: f32 = item.related.iter().map(|other| log_raters[other.item as usize]).sum();
            BESIDE_NAMED * (sum / item.related.len() as f32).exp()
        } else {
            return;
        };
        if is_new(at, item) {
            item.expected_popularity.get_or_insert(raters.ceil());
        }
    });
    data
}

/// `rating` on the `scale`, to three digits of its range, since more would only cost bytes.
fn rounded(rating: f32, scale: &Scale) -> f32 {
    let unit = 10_f64.powf((scale.max - scale.min).max(f64::EPSILON).log10().floor() - 2.0);
    scale.clamp((f64::from(rating) / unit).round() * unit) as f32
}

fn is_described(item: &Item) -> bool {
    [&item.creator, &item.cast, &item.tags, &item.summary, &item.description].iter().any(|field| !field.is_empty())
}

/// What finds an item's related items among the first ones, which have these numbers of `raters`.
fn nearest<'a>(terms: &'a Terms, raters: &'a [u32]) -> impl Fn(usize) -> Vec<Related> + Sync + 'a {
    let mut postings = vec![Vec::new(); terms.count];
    for (source, (vector, &raters)) in terms.vectors.iter().zip(raters).enumerate() {
        let reliability = raters as f32 / (raters as f32 + RATERS_PRIOR);
        vector.iter().for_each(|&(id, weight)| postings[id as usize].push((source, weight * reliability)));
    }
    move |at| {
        let mut likeness = vec![0.0; raters.len()];
        for &(id, weight) in &terms.vectors[at] {
            postings[id as usize].iter().for_each(|&(source, theirs)| likeness[source] += weight * theirs);
        }
        Related::ranked(highest(likeness).filter(|&other| other as usize != at).take(RELATED))
    }
}
