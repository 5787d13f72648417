//! What a packed file lets someone guess about the people in it.
//!
//!     cargo bench --bench guessing -- [SOURCE] [--user-column NAME] [--item-column NAME] [--runs N] [--exact]
//!
//! SOURCE is anything that `rectree pack` takes. Without one, the data is an invented shop.

mod file;
mod leaks;
mod shop;

use clap::Parser;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rectree::import::{DataFiles, DataOptions, Source, read_data};
use rectree::{Dataset, Result};

use crate::file::{File, GUESSERS};
use crate::leaks::{COMPARISONS, Success};

/// The lengths of history that are reported apart, besides all together.
const LENGTHS: [(usize, usize); 3] = [(4, 9), (10, 39), (40, usize::MAX)];
/// Fewer guesses than this say too little to print.
const FEWEST_GUESSED: usize = 100;

#[derive(Parser)]
struct Args {
    source: Option<String>,
    #[arg(long)]
    user_column: Option<String>,
    #[arg(long)]
    item_column: Option<String>,
    /// The size of the invented shop
    #[arg(long, default_value_t = 5000)]
    customers: u32,
    /// How often each guess is tried on new files
    #[arg(long, default_value_t = 8)]
    runs: usize,
    /// Packs without mixing, to show what the guessers can do
    #[arg(long)]
    exact: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (all, random) = (&read(&args)?, &mut Pcg64::seed_from_u64(1));
    let (mut kept, mut shares, mut whole, mut guessed) = (0, Vec::new(), [0, 0], Vec::new());
    let (mut anyone, mut longest) = (Vec::new(), Vec::new());
    for _ in 0..args.runs {
        let file = File::of(all, &[], args.exact)?;
        kept += file.rows.concat().len();
        let [present, absent] = [&file, &File::of(all, &[0], args.exact)?].map(|file| leaks::longest_rows(all, file));
        shares.push(Success { present, absent });
        let [unique, found] = leaks::whole_histories(all, &file);
        whole = [unique, whole[1] + found];
        guessed.extend(leaks::rest_of_history(all, args.exact, random)?);
        // Rows run from the longest history to the shortest.
        let long_enough = all.matrix().rows().take_while(|row| row.len() >= 10).count().max(1) as u32;
        anyone.push(leaks::newcomer(all, random.random_range(0..long_enough), args.exact)?);
        longest.push(leaks::newcomer(all, 0, args.exact)?);
    }
    println!("Ratings kept: {:.1}%", 100.0 * kept as f64 / (args.runs * all.matrix().rating_count()) as f64);
    println!("The share of the five longest rows that the longest history has:");
    print(&["In common"], |_| shares.clone());
    println!("Of {} unique histories, {} came out whole in {} files", whole[0], whole[1], args.runs);
    for (shortest, longest) in [(4, usize::MAX)].into_iter().chain(LENGTHS) {
        let people: Vec<_> = guessed.iter().filter(|one| (shortest..=longest).contains(&one.length)).collect();
        if people.len() >= FEWEST_GUESSED {
            let most = if longest == usize::MAX { "more".into() } else { longest.to_string() };
            println!("The rest of a history of {shortest} to {most} items, from three ({} tries):", people.len());
            print(&GUESSERS, |at| people.iter().map(|one| one.by[at]).collect());
        }
    }
    for (who, runs) in [("ten items or more", anyone), ("the longest history", longest)] {
        println!("A newcomer with {who}, from two files:");
        print(&COMPARISONS, |at| runs.iter().map(|run| run[at]).collect());
    }
    Ok(())
}

fn read(args: &Args) -> Result<Dataset> {
    let Some(source) = &args.source else { return Ok(shop::invented(args.customers, 1)) };
    let mut options = DataOptions::default();
    (options.columns.user, options.columns.item) = (args.user_column.clone(), args.item_column.clone());
    // Tuned once here, or each of the many packs would tune again.
    rectree::publish::tuned(read_data(&DataFiles::of(Source::open(source)?), &options, &|_, _| ())?.data, &|_, _| ())
}

/// For each name, the mean of its `tries`, and the gain with its standard error.
fn print(names: &[&str], tries: impl Fn(usize) -> Vec<Success>) {
    for (at, name) in names.iter().enumerate() {
        let tries = tries(at);
        let mean = Success::mean(tries.iter().copied());
        let squares: f64 = tries.iter().map(|one| (one.gain() - mean.gain()).powi(2)).sum();
        let error = (squares / (tries.len() * (tries.len() - 1)) as f64).sqrt();
        let [present, absent, gain, error] = [mean.present, mean.absent, mean.gain(), error].map(|share| 100.0 * share);
        println!("  {name:20} {present:5.1}% present {absent:5.1}% absent {gain:+5.1} ± {error:.1}");
    }
}
