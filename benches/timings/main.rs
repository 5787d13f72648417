//! The crate's part of `npm run bench:timings`. Prints milliseconds as JSON, by the names in `table.ts`.

#[path = "../clock/mod.rs"]
mod clock;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rectree::evaluate::{Contender, Protocol, Study};
use rectree::import::{DataFiles, DataOptions, HistoryOptions, Source, read_data, read_history};
use rectree::publish::{PackOptions, pack};
use rectree::ratings::{History, Rating};
use rectree::{DEFAULT_ALGORITHM, Engine, Mode, RecommendOptions, classic, format};
use serde::Deserialize;

use crate::clock::median_time;

type Figures = BTreeMap<String, f64>;

/// As in `plan.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    source: PathBuf,
    folder: PathBuf,
    short: Vec<Rating>,
    friend: Vec<Rating>,
    long: Vec<Rating>,
    filters: BTreeMap<String, RecommendOptions>,
    items: Vec<String>,
    search: String,
    request: String,
    party: Vec<Vec<Rating>>,
    max_size: usize,
    repeats: Repeats,
}

#[derive(Deserialize)]
struct Repeats {
    most: usize,
    ms: f64,
}

impl Repeats {
    /// The median time of `job`, or its only one if it is slow.
    fn time<T>(&self, job: impl Fn() -> rectree::Result<T>) -> f64 {
        let run = |_| job().expect("the plan is sound");
        let first = median_time(0..1, run);
        match self.most.min((self.ms / first) as usize) {
            0 | 1 => first,
            count => median_time(0..count, run),
        }
    }
}

fn features(plan: &Plan, bytes: &[u8]) -> Result<Figures> {
    let Plan { repeats, items, search, .. } = plan;
    let (data, usual) = (Arc::new(format::read(bytes)?), RecommendOptions::default());
    let [short, friend, long] = [&plan.short, &plan.friend, &plan.long].map(|ratings| data.history(ratings));
    let (short, friend, long) = (short?, friend?, long?);
    let first_list = |name| {
        let engine = Engine::with_algorithm(Arc::new(format::read(bytes)?), name, &[])?;
        engine.recommend(&short, &usual).map(|_| engine)
    };
    let import = |name| read_history(&Source::open(plan.folder.join(name))?, &data, &HistoryOptions::default());
    let read = || read_data(&DataFiles::of(Source::open(&plan.source)?), &DataOptions::default(), &|_, _| ());
    let packed = |exact, max_size| {
        let mut options = PackOptions::new(exact);
        options.max_size = max_size;
        pack(&read()?.data, &options, &|_, _| ())
    };
    let study = Study::of(&data);
    let (contender, huge): (Contender, History) =
        (DEFAULT_ALGORITHM.parse()?, import("importHuge.csv")?.people().remove(0).history);

    let engine = first_list(DEFAULT_ALGORITHM)?;
    let mut thesis = None;
    let thesis_load = median_time(0..1, |_| thesis = Some(first_list("rectree-2000")));
    let thesis = thesis.context("nothing was loaded")??;
    let party = plan.party.iter().map(|ratings| data.history(ratings)).collect::<rectree::Result<Vec<_>>>()?;
    let requested = || {
        let mut options = usual.clone();
        options.add(engine.understand(&plan.request).options);
        engine.recommend(&short, &options)
    };
    let start = &bytes[format::start(bytes).unwrap_or(0..bytes.len())];
    let figures = [
        ("start", repeats.time(|| Engine::from_bytes(start)?.recommend(&short, &usual))),
        ("party", repeats.time(|| engine.recommend_together(&party, &usual))),
        ("request", repeats.time(requested)),
        ("understand", repeats.time(|| Ok(engine.understand(&plan.request)))),
        ("shelves", repeats.time(|| engine.shelves(&short, &[], &usual))),
        ("basket", repeats.time(|| engine.related(&items[..3], Mode::Together, &usual))),
        ("trending", repeats.time(|| engine.trending(&usual))),
        ("chain", repeats.time(|| Ok(engine.chain(&short, &items[0])))),
        ("taste", repeats.time(|| Ok(engine.taste(&long)))),
        ("load", repeats.time(|| first_list(DEFAULT_ALGORITHM))),
        ("recommend", repeats.time(|| engine.recommend(&short, &usual))),
        ("long", repeats.time(|| engine.recommend(&long, &usual))),
        ("huge", repeats.time(|| engine.recommend(&huge, &usual))),
        ("together", repeats.time(|| engine.recommend_together(&[short.clone(), friend.clone()], &usual))),
        ("predict", repeats.time(|| Ok(engine.predict(&short, items)))),
        ("explain", repeats.time(|| Ok(engine.explain(&short, &items[0])))),
        ("similar", repeats.time(|| engine.similar(&items[0], &usual))),
        ("ask", repeats.time(|| engine.ask(&short, &[], &usual))),
        ("searchFirst", median_time(0..1, |_| engine.search(search, &usual))),
        ("search", repeats.time(|| engine.search(search, &usual))),
        ("treeFirst", median_time(0..1, |_| engine.tree(&short))),
        ("tree", repeats.time(|| Ok(engine.tree(&short)))),
        ("accuracy", repeats.time(|| Ok(engine.accuracy(&short)))),
        ("accuracyLong", repeats.time(|| Ok(engine.accuracy(&long)))),
        ("import", repeats.time(|| import("import.csv"))),
        ("importHuge", repeats.time(|| import("importHuge.csv"))),
        ("read", repeats.time(read)),
        ("pack", repeats.time(|| packed(true, None))),
        ("mix", repeats.time(|| packed(false, None))),
        ("cut", repeats.time(|| packed(true, Some(plan.max_size)))),
        ("unpack", repeats.time(|| format::read(bytes))),
        ("evaluate", repeats.time(|| study.score(&[Protocol::Visitors(10)], std::slice::from_ref(&contender)))),
        ("thesisLoad", thesis_load),
        ("thesis", repeats.time(|| thesis.recommend(&short, &usual))),
    ];
    let filtered =
        plan.filters.iter().map(|(name, filter)| (name.as_str(), repeats.time(|| engine.recommend(&short, filter))));
    Ok(figures.into_iter().chain(filtered).map(|(name, time)| (name.into(), time)).collect())
}

/// By algorithm: the fit, a list for the short history, and one for the long.
fn algorithms(plan: &Plan, bytes: &[u8]) -> Result<[Figures; 3]> {
    let (data, mut figures) = (Arc::new(format::read(bytes)?), <[Figures; 3]>::default());
    let histories = [data.history(&plan.short)?, data.history(&plan.long)?];
    for algorithm in classic::algorithms() {
        let fit = || Engine::with_algorithm(data.clone(), algorithm.name, &[]);
        let engine = fit()?;
        let list = |at: usize| plan.repeats.time(|| engine.recommend(&histories[at], &RecommendOptions::default()));
        for (column, time) in figures.iter_mut().zip([plan.repeats.time(fit), list(0), list(1)]) {
            column.insert(algorithm.name.into(), time);
        }
    }
    Ok(figures)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [part, folder] = &arguments[..] else { anyhow::bail!("run this through `npm run bench:timings`") };
    let read = |name| std::fs::read(Path::new(folder).join(name));
    let (plan, bytes) = (serde_json::from_slice(&read("plan.json")?)?, read("data.rtree")?);
    let figures = match part.as_str() {
        "algorithms" => serde_json::to_string(&algorithms(&plan, &bytes)?),
        _ => serde_json::to_string(&features(&plan, &bytes)?),
    };
    println!("{}", figures?);
    Ok(())
}
