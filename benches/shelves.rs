//! What shelves are worth: held-out visitors' first five shelves of six, beside their top thirty.
//!
//!     cargo bench --bench shelves -- SOURCE
//!
//! A hit is a withheld like. Reach is the share of their withheld likes' distinct genres and tags that the items have.

#[expect(dead_code, reason = "shelves have no nDCG")]
mod visitors;

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use rectree::ratings::{Rated, Rating};
use rectree::{Dataset, Engine, Listing, RecommendOptions, Recommendation, Result};

use crate::visitors::{folds, is_liked, mean, read, subset};

const SEED: u64 = 1;
const SHORT: usize = 10;
const SHELVES: usize = 5;
const ON_A_SHELF: usize = 6;

fn themes<'a>(items: impl Iterator<Item = &'a Listing>) -> HashSet<&'a String> {
    items.flat_map(|item| item.genres.iter().chain(&item.tags)).collect()
}

/// The number of items, the hits and the reach: of the shelves, and then of the list. `None` if nothing withheld is liked.
fn visit(engine: &Engine, all: &Dataset, ratings: &[Rated], given: usize) -> Result<Option<[[f64; 3]; 2]>> {
    let (given, withheld) = ratings.split_at(given);
    let rating = |rated: &Rated| Rating::new(&all.catalog().item(rated.item).id, rated.value);
    let history = engine.history(&given.iter().map(rating).collect::<Vec<_>>())?;
    let liked = withheld.iter().filter(|rated| is_liked(all, rated));
    let liked: Vec<Listing> = liked.map(|rated| Listing::of(all, rated.item)).collect();
    let wanted = themes(liked.iter());
    let score = |list: Vec<Recommendation>| {
        let hits = list.iter().filter(|place| liked.iter().any(|item| item.item == place.listing.item)).count();
        let reached = themes(list.iter().map(|place| &place.listing)).intersection(&wanted).count();
        [list.len() as f64, hits as f64, reached as f64 / wanted.len() as f64]
    };
    let mut options = RecommendOptions::default();
    // The visitors could not have rated anything later.
    options.to_year = all
        .catalog()
        .items()
        .iter()
        .zip(all.matrix().raters())
        .filter(|own| *own.1 > 0)
        .filter_map(|own| own.0.year)
        .max()
        .map(i32::from);
    options.count = ON_A_SHELF;
    let shelves = engine.shelves(&history, &[], &options)?.into_iter().take(SHELVES).flat_map(|shelf| shelf.items);
    options.count = SHELVES * ON_A_SHELF;
    let list = engine.recommend(&history, &options)?;
    Ok((!wanted.is_empty()).then(|| [shelves.collect(), list].map(score)))
}

fn main() -> Result<()> {
    let all = read(std::env::args().nth(1))?;
    let mut rows = [("10", Some(SHORT), Vec::new()), ("four fifths", None, Vec::new())];
    for fold in folds(&all, SEED) {
        let engine = Engine::new(Arc::new(subset(&all, &fold.rest, false)?));
        for (_, given, scores) in &mut rows {
            let visit = |own: &Vec<Rated>| visit(&engine, &all, own, given.unwrap_or(own.len() * 4 / 5));
            scores.extend(fold.visitors.par_iter().map(visit).collect::<Result<Vec<_>>>()?.into_iter().flatten());
        }
    }
    println!("| Given | Items on the shelves | Hits: shelves, list | Reach: shelves, list |\n|---|---|---|---|");
    for (name, _, scores) in rows {
        let of = |figure: usize| [0, 1].map(|side| mean(scores.iter().map(|own| own[side][figure]).collect()));
        let ([items, _], hits, reach) = (of(0), of(1), of(2).map(|share| 100.0 * share));
        println!("| {name} | {items:.1} | {:.2}, {:.2} | {:.1}%, {:.1}% |", hits[0], hits[1], reach[0], reach[1]);
    }
    Ok(())
}
