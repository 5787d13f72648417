//! The native side of `benches/peers.py`, on one thread. Prints its timings, in milliseconds, as JSON.
//!
//! `cargo bench --bench native -- rectree FILE.rtree HISTORIES.json`
//! `cargo bench --bench native -- discorec TRAIN.csv TEST.csv`

mod clock;

use std::error::Error;

use rectree::ratings::Rating;
use rectree::{Engine, RecommendOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::clock::median_time;

type Outcome<T> = Result<T, Box<dyn Error>>;

const FITS: usize = 5;

#[derive(Deserialize)]
struct Histories {
    short: Vec<Vec<Rating>>,
    long: Vec<Vec<Rating>>,
}

fn rectree(file: &str, histories: &str) -> Outcome<Value> {
    let bytes = std::fs::read(file)?;
    let Histories { short, long } = serde_json::from_slice(&std::fs::read(histories)?)?;
    let list = |engine: &Engine, ratings: &[Rating]| {
        let history = engine.history(ratings).expect("the histories are on the data's scale");
        engine.recommend(&history, &RecommendOptions::default())
    };
    let engine = Engine::from_bytes(&bytes)?;
    // As in wasm, each history is timed when it is asked for the second time.
    let again = |histories: &[Vec<Rating>]| {
        median_time(histories.iter().inspect(|ratings| drop(list(&engine, ratings))), |ratings| list(&engine, ratings))
    };
    Ok(json!({
        "first": median_time(0..FITS, |_| Engine::from_bytes(&bytes).and_then(|engine| list(&engine, &short[0]))),
        "later": again(&short),
        "long": again(&long),
    }))
}

fn discorec(train: &str, test: &str) -> Outcome<Value> {
    let read = |path| csv::Reader::from_path(path)?.deserialize().collect::<Result<Vec<(u32, u32, f32)>, _>>();
    let (train, test) = (read(train)?, read(test)?);
    let mut fitted = None;
    let first = median_time(0..3, |_| fitted = Some(discorec::Recommender::fit_explicit(&train)));
    let fitted = fitted.ok_or("nothing was fitted")?;
    Ok(json!({
        "first": first,
        "later": median_time(fitted.user_ids().iter().take(200), |user| fitted.user_recs(user, 10)),
        "predictions": test.iter().map(|(user, item, _)| fitted.predict(user, item)).collect::<Vec<_>>(),
    }))
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let figures = match &arguments[..] {
        [subject, file, histories] if subject == "rectree" => rectree(file, histories)?,
        [subject, train, test] if subject == "discorec" => discorec(train, test)?,
        _ => return Err("run this through benches/peers.py".into()),
    };
    println!("{figures}");
    Ok(())
}
