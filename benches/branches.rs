//! What cohorts are worth: held-out visitors' lists when their own advises them, when a random one does, and when
//! an even sample of everyone does.
//!
//!     cargo bench --bench branches -- SOURCE
//!
//! The three differ only where the data is too large for one panel.

mod visitors;

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rectree::ratings::{History, Rated, Rating};
use rectree::tree::ROOT;
use rectree::{Dataset, Engine, RecommendOptions, Result};

use crate::visitors::{folds, is_liked, mean, ndcg, read, subset};

const SEED: u64 = 1;
const SHORT: usize = 10;

/// nDCG@10 with the visitor's own branch, with `random`, and with everyone.
fn visit(engine: &Engine, all: &Dataset, ratings: &[Rated], given: usize, random: usize) -> Result<Vec<Option<f64>>> {
    let id = |rated: &Rated| all.catalog().item(rated.item).id.as_str();
    let (given, withheld) = ratings.split_at(given);
    let history = engine.history(&given.iter().map(|rated| Rating::new(id(rated), rated.value)).collect::<Vec<_>>())?;
    let liked: Vec<&str> = withheld.iter().filter(|rated| is_liked(all, rated)).map(id).collect();
    let options = RecommendOptions::default();
    let [random, everyone] = [random, ROOT].map(|branch| engine.recommend_in_branch(&history, branch, &options));
    [engine.recommend(&history, &options), random, everyone].into_iter().map(|list| Ok(ndcg(&list?, &liked))).collect()
}

fn main() -> Result<()> {
    let (all, mut random) = (read(std::env::args().nth(1))?, Pcg64::seed_from_u64(SEED));
    let mut rows = [("10", Some(SHORT), Vec::new()), ("four fifths", None, Vec::new())];
    for fold in folds(&all, SEED) {
        let engine = Engine::new(Arc::new(subset(&all, &fold.rest, false)?));
        let branches = engine.tree(&History::default()).branches;
        let ends: Vec<usize> = branches
            .iter()
            .map(|end| end.id)
            .filter(|&id| branches.iter().all(|other| other.parent != Some(id)))
            .collect();
        let visitors: Vec<_> = fold.visitors.iter().map(|ratings| (ratings, ends.choose(&mut random))).collect();
        for (_, given, scores) in &mut rows {
            let each = visitors.par_iter().map(|&(ratings, end)| {
                visit(&engine, &all, ratings, given.unwrap_or(ratings.len() * 4 / 5), *end.unwrap_or(&ROOT))
            });
            scores.extend(each.collect::<Result<Vec<_>>>()?);
        }
    }
    println!(
        "| Given | Own cohort | A random one | Own over it | An even sample | Own over it |\n|---|---|---|---|---|---|"
    );
    for (name, _, scores) in rows {
        let [own, random, even] = [0, 1, 2].map(|at| mean(scores.iter().filter_map(|scores| scores[at]).collect()));
        println!("| {name} | {own:.4} | {random:.4} | {:.3} | {even:.4} | {:.3} |", own / random, own / even);
    }
    Ok(())
}
