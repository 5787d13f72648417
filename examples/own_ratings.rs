//! Recommends from ratings that a program already holds: `cargo run --example own_ratings`.

use std::sync::Arc;

use rectree::catalog::{Catalog, Item};
use rectree::ratings::{Entry, Rating, Scale};
use rectree::{About, Dataset, Engine, RecommendOptions};

const BOOKS: [&str; 5] = ["Dune", "Foundation", "Solaris", "Emma", "Persuasion"];

fn main() -> rectree::Result<()> {
    // A reader, a place in BOOKS, and marks out of ten.
    let marks = [(0, 0, 9), (0, 1, 8), (0, 2, 9), (1, 0, 10), (1, 2, 8), (1, 3, 3), (2, 3, 9), (2, 4, 10), (2, 1, 4)];
    let entries = marks.map(|(user, item, mark)| Entry { user, item, value: f64::from(mark) });
    let catalog = Catalog::new(BOOKS.map(Item::bare).into(), Vec::new());
    let scale = Scale { min: 1.0, max: 10.0, step: Some(1.0) };
    let (data, _) = Dataset::new(About::default(), Some(scale), catalog, entries.into())?;

    let engine = Engine::new(Arc::new(data));
    let history = engine.history(&[Rating::new("Dune", 10.0)])?;
    let mut options = RecommendOptions::default();
    options.count = 2;
    for place in engine.recommend(&history, &options)? {
        println!("{}: {:.1}", place.listing.title, place.estimate.prediction.unwrap_or_default());
    }
    Ok(())
}
