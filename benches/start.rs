//! What a file's start is worth to visitors whom the data has never seen, and what it adds to the file.
//!
//!     cargo bench --bench start -- SOURCE
//!
//! SOURCE is anything that `rectree pack` takes. Visitors are held out first, and the rest is written as it is.

mod visitors;

use rayon::prelude::*;
use rectree::ratings::{History, Rated};
use rectree::{Dataset, Engine, ErrorCode, RecommendOptions, Result, format};

use crate::visitors::{Fold, folds, is_liked, mean, ndcg, read, subset};

/// How many of a visitor's ratings are given, by the length of their history.
type Given = fn(usize) -> usize;

const GIVEN: [(&str, Given); 3] = [("3", |_| 3), ("10", |_| 10), ("four fifths", |length| length * 4 / 5)];

fn main() -> Result<()> {
    let all = read(std::env::args().nth(1))?;
    let (folds, mut scores) = (folds(&all, 1), [[0.0; 2]; GIVEN.len()]);
    for Fold { rest, visitors } in &folds {
        let file = format::write(&subset(&all, rest, false)?);
        let start = format::start(&file).ok_or_else(|| ErrorCode::BadOption.because("this data gets no start"))?;
        let engines = [Engine::from_bytes(&file[start])?, Engine::from_bytes(&file)?];
        for (scores, (_, given)) in scores.iter_mut().zip(GIVEN) {
            for (sum, engine) in scores.iter_mut().zip(&engines) {
                *sum += score(engine, &all, visitors, given) / folds.len() as f64;
            }
        }
    }
    let [staged, plain] = [format::write(&all), format::write_without_start(&all)];
    let (start, growth) = (format::sizes(&staged)?.start, 100.0 * (staged.len() as f64 / plain.len() as f64 - 1.0));
    println!("{} bytes, of which the start has {start} and adds {growth:.1}%", staged.len());
    for ((name, _), [start, whole]) in GIVEN.into_iter().zip(scores) {
        println!("nDCG@10, {name} given: start {start:.4}, whole {whole:.4}, {:.1}%", 100.0 * start / whole);
    }
    Ok(())
}

/// nDCG@10. A liked item that the engine does not list counts as missed.
fn score(engine: &Engine, all: &Dataset, visitors: &[Vec<Rated>], given: Given) -> f64 {
    let id = |rated: &Rated| all.catalog().item(rated.item).id.as_str();
    let known = |rated: &Rated| Some(Rated { item: engine.data().catalog().find(id(rated))?, ..*rated });
    let gains = visitors.par_iter().filter_map(|ratings| {
        let (given, withheld) = ratings.split_at(given(ratings.len()));
        let liked: Vec<&str> = withheld.iter().filter(|rated| is_liked(all, rated)).map(id).collect();
        let list = engine.recommend(&History::new(given.iter().filter_map(known)), &RecommendOptions::default());
        ndcg(&list.expect("the options are sound"), &liked)
    });
    mean(gains.collect())
}
