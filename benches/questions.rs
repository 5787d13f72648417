//! What held-out visitors get from 36 questions, adaptive or about the most-rated items, and how honest the ranges are.
//!
//!     cargo bench --bench questions -- SOURCE
//!
//! A fifth of each visitor's ratings is withheld and never asked about. They answer from the rest, and say "haven't
//! seen" to anything else. Their list leaves out all of the rest, so that asking about an item neither helps nor harms
//! it by using the item up.

mod visitors;

use std::sync::Arc;

use rayon::prelude::*;
use rectree::ratings::{Rated, Rating};
use rectree::{Dataset, Engine, RecommendOptions, Result};

use crate::visitors::{folds, is_liked, mean, ndcg, read, subset};

const SEED: u64 = 2;
const ROUNDS: usize = 6;
const PER_ROUND: usize = 6;

/// What one visitor ends up with.
struct Outcome {
    ratings: f64,
    ndcg: Option<f64>,
    /// For each withheld rating, 1 if its range holds it.
    held: Vec<f64>,
}

fn interview(engine: &Engine, all: &Dataset, ratings: &[Rated], is_adaptive: bool) -> Result<Outcome> {
    let id = |rated: &Rated| all.catalog().item(rated.item).id.as_str();
    let (known, withheld) = ratings.split_at(ratings.len() * 4 / 5);
    let [known_ids, withheld_ids] =
        [known, withheld].map(|part| part.iter().map(|rated| id(rated).into()).collect::<Vec<String>>());
    let mut options = RecommendOptions::default();
    (options.count, options.exclude) = (PER_ROUND, withheld_ids.clone());
    let mut most_rated =
        engine.data().catalog().items().iter().map(|item| item.id.clone()).filter(|id| !withheld_ids.contains(id));

    let (mut given, mut unseen) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let questions: Vec<String> = if is_adaptive {
            engine.ask(&engine.history(&given)?, &unseen, &options)?.into_iter().map(|listing| listing.item).collect()
        } else {
            most_rated.by_ref().take(PER_ROUND).collect()
        };
        for question in questions {
            match known.iter().find(|rated| id(rated) == question) {
                Some(rated) => given.push(Rating::new(question, rated.value)),
                None => unseen.push(question),
            }
        }
    }
    let history = engine.history(&given)?;
    let mut options = RecommendOptions::default();
    options.exclude = known_ids;
    let list = engine.recommend(&history, &options)?;
    let liked: Vec<&str> = withheld.iter().filter(|rated| is_liked(all, rated)).map(id).collect();
    let ranges = engine.predict(&history, &withheld_ids).into_iter().map(|answer| answer.estimate.range);
    let held = ranges
        .zip(withheld)
        .filter_map(|(range, rated)| range.map(|[low, high]| f64::from((low..=high).contains(&rated.value))));
    Ok(Outcome { ratings: given.len() as f64, ndcg: ndcg(&list, &liked), held: held.collect() })
}

fn main() -> Result<()> {
    let all = read(std::env::args().nth(1))?;
    let mut outcomes = [("adaptive", true, Vec::new()), ("most rated", false, Vec::new())];
    for fold in folds(&all, SEED) {
        let engine = Engine::new(Arc::new(subset(&all, &fold.rest, false)?));
        for (_, is_adaptive, outcomes) in &mut outcomes {
            let each = fold.visitors.par_iter().map(|ratings| interview(&engine, &all, ratings, *is_adaptive));
            outcomes.extend(each.collect::<Result<Vec<_>>>()?);
        }
    }
    println!("{:12} {:>8} {:>8} {:>9}", "questions", "ratings", "nDCG@10", "in range");
    for (name, _, outcomes) in outcomes {
        let ratings = mean(outcomes.iter().map(|outcome| outcome.ratings).collect());
        let quality = mean(outcomes.iter().filter_map(|outcome| outcome.ndcg).collect());
        let held = mean(outcomes.into_iter().flat_map(|outcome| outcome.held).collect());
        println!("{name:12} {ratings:8.1} {quality:8.4} {held:9.3}");
    }
    Ok(())
}
