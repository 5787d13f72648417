//! What mixing and cutting cost visitors whom the data has never seen.
//!
//!     cargo bench --bench publish -- SOURCE [--max-size BYTES] [--seed N]
//!
//! SOURCE is anything that `rectree pack` takes. Without a size, mixed data is compared with exact data. With one, the
//! cut is compared with a random choice of users at the same size, and with all the data.

mod visitors;

use std::sync::Arc;

use clap::Parser;
use rayon::prelude::*;
use rectree::publish::{PackOptions, pack};
use rectree::ratings::{History, Rated};
use rectree::{Dataset, Engine, RecommendOptions, Result, format};

use crate::visitors::{Fold, folds, is_liked, mean, ndcg, read, subset};

const GIVEN: usize = 10;
/// How many of the data's last years count as recent.
const RECENT_YEARS: i16 = 3;

#[derive(Parser)]
struct Args {
    source: Option<String>,
    #[arg(long)]
    max_size: Option<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Files by name, and for each its bytes and the figures of [`score`].
type Results = Vec<(&'static str, [f64; 6])>;

fn main() -> Result<()> {
    let args = Args::parse();
    let all = read(args.source.clone())?;
    let folds = folds(&all, args.seed);
    let mut means = Results::new();
    for Fold { rest, visitors } in &folds {
        for (at, (name, bytes)) in files(&all, rest, args.max_size)?.into_iter().enumerate() {
            means.resize(means.len().max(at + 1), (name, [0.0; 6]));
            let figures = std::iter::once(bytes.len() as f64).chain(score(&bytes, &all, visitors)?);
            means[at].1.iter_mut().zip(figures).for_each(|(mean, figure)| *mean += figure / folds.len() as f64);
        }
    }
    println!(
        "{:14} {:>9} {:>16} {:>16} {:>7} {:>7} {:>7}",
        "", "bytes", "nDCG, 10 given", "nDCG, 80% given", "RMSE", "listed", "recent"
    );
    let [_, few_first, most_first, ..] = means[0].1;
    for (name, [bytes, few, most, rmse, listed, recent]) in means {
        let [few, most] = [(few, few_first), (most, most_first)]
            .map(|(own, first)| format!("{own:.4} {:+5.1}%", 100.0 * (own / first - 1.0)));
        println!("{name:14} {bytes:9.0} {few:>16} {most:>16} {rmse:7.4} {listed:7.3} {recent:7.4}");
    }
    Ok(())
}

fn files(all: &Dataset, users: &[u32], max_size: Option<usize>) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let train = subset(all, users, false)?;
    let packed = |exact, max_size| {
        let mut options = PackOptions::new(exact);
        options.max_size = max_size;
        pack(&train, &options, &|_, _| ()).map(|packed| packed.bytes)
    };
    let Some(budget) = max_size else {
        return Ok(vec![("exact", packed(true, None)?), ("mixed", packed(false, None)?)]);
    };
    let random = |count: usize| subset(all, &users[..count], true).map(|data| format::write(&data));
    let mut count = (budget / 100).clamp(1, users.len());
    for _ in 0..4 {
        count = (count as u64 * budget as u64 / random(count)?.len() as u64).clamp(1, users.len() as u64) as usize;
    }
    Ok(vec![("cut", packed(true, max_size)?), ("random users", random(count)?), ("everything", format::write(&train))])
}

/// nDCG@10 with ten ratings given and with four fifths; then, with four fifths, the RMSE, the share of withheld
/// ratings whose item the file lists, and nDCG@10 among recent items.
fn score(file: &[u8], all: &Dataset, visitors: &[Vec<Rated>]) -> Result<[f64; 5]> {
    let engine = Engine::new(Arc::new(format::read(file)?));
    let id = |rated: &Rated| all.catalog().item(rated.item).id.as_str();
    let history = |given: &[Rated]| {
        History::new(
            given.iter().filter_map(|rated| Some(Rated { item: engine.data().catalog().find(id(rated))?, ..*rated })),
        )
    };
    let quality = |given: fn(usize) -> usize, from_year: Option<i16>| {
        let mut options = RecommendOptions::default();
        options.from_year = from_year.map(i32::from);
        let gains = visitors.par_iter().filter_map(|ratings| {
            let (given, withheld) = ratings.split_at(given(ratings.len()));
            let is_wanted = |rated: &&Rated| all.catalog().item(rated.item).year >= from_year;
            let liked: Vec<&str> =
                withheld.iter().filter(|rated| is_liked(all, rated)).filter(is_wanted).map(id).collect();
            ndcg(&engine.recommend(&history(given), &options).expect("the options are sound"), &liked)
        });
        mean(gains.collect())
    };
    let most = |length: usize| length * 4 / 5;
    let squares = visitors.par_iter().flat_map_iter(|ratings| {
        let (given, withheld) = ratings.split_at(most(ratings.len()));
        let answers = engine.predict(&history(given), &withheld.iter().map(id).collect::<Vec<_>>());
        answers
            .into_iter()
            .zip(withheld)
            .filter_map(|(answer, rated)| Some((answer.estimate.prediction? - rated.value).powi(2)))
    });
    let withheld = visitors.iter().flat_map(|ratings| &ratings[most(ratings.len())..]);
    let listed = withheld.map(|rated| f64::from(engine.data().catalog().find(id(rated)).is_some())).collect();
    let last_year = all.catalog().items().iter().take(all.matrix().item_count() / 2).filter_map(|item| item.year).max();
    let recent = quality(most, last_year.map(|year| year - RECENT_YEARS + 1));
    Ok([quality(|_| GIVEN, None), quality(most, None), mean(squares.collect()).sqrt(), mean(listed), recent])
}
