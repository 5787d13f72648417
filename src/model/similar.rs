//! Items that are like a given one.

use super::Model;
use super::bots::{ERAS, GENRES};
use super::kernel::{Emphasis, Kernel};
use crate::linalg::highest;
use crate::tree::ROOT;

const LIKENESS: Emphasis = Emphasis {
    opinion: 1.2,
    seen: 1.0,
    taste: 0.0,
    genre: 0.2,
    era: 0.05,
    series: 0.0,
    constant: 0.0,
    average: 0.0,
    fame: 0.0,
};
const FAME_PRIOR: f32 = 10.0;
const SAME_CREATOR: f32 = 0.2;
/// An item that nobody has rated could never win on ratings. So one place in this many is for such an item, if it is
/// by the same creator or its genres and era agree this well, out of one.
const NEWCOMER_EVERY: usize = 5;
const NEWCOMER_AGREEMENT: f32 = 0.85;

/// The `count` of `candidates` that are most like `item`.
pub fn similar(model: &Model, item: u32, candidates: &[u32], count: usize) -> Vec<u32> {
    let panel = model.panel(ROOT, 0);
    let kernel = Kernel::new(model, &panel, LIKENESS, None);
    let weights = kernel.combine(&kernel.describe(vec![item]), &[1.0]);
    let catalog = model.data.catalog();
    let creator = &catalog.item(item).creator;
    let shares_creator = |other: u32| !creator.is_empty() && *creator == catalog.item(other).creator;
    let agrees = |other: u32| {
        let [one, other] = [item, other].map(|item| model.bots.kind(item));
        let shared = one.times(other);
        let is_dated = [one, other].iter().all(|kind| ERAS.into_iter().any(|era| kind[era] > 0.0));
        let eras = if is_dated { ERAS.map(|era| shared[era]).sum() } else { 1.0 };
        (3.0 * GENRES.map(|genre| shared[genre]).sum::<f32>() + eras) / 4.0 >= NEWCOMER_AGREEMENT
    };
    let raters = |item: u32| model.data.matrix().raters()[item as usize] as f32 + FAME_PRIOR;
    let most_like = |items: Vec<u32>| {
        // The best-known items are seen with everything, so fame beyond the item's own counts against them.
        let modesty = |other: u32| (raters(item) / (raters(item) + raters(other))).sqrt();
        let likeness = |other: u32| {
            kernel.product(other, &weights) * modesty(other) + if shares_creator(other) { SAME_CREATOR } else { 0.0 }
        };
        highest(items.iter().map(|&other| likeness(other)).collect()).map(move |at| items[at as usize])
    };
    let is_newcomer =
        |&other: &u32| model.data.matrix().raters()[other as usize] == 0 && (shares_creator(other) || agrees(other));
    let (newcomers, others): (Vec<u32>, Vec<u32>) = candidates.iter().partition(|other| is_newcomer(other));
    let (mut newcomers, mut others) = (most_like(newcomers), most_like(others));
    let fill = |place: usize| {
        let newcomer = if place % NEWCOMER_EVERY == NEWCOMER_EVERY - 1 { newcomers.next() } else { None };
        newcomer.or_else(|| others.next()).or_else(|| newcomers.next())
    };
    (0..count).map_while(fill).collect()
}
