//! `rectree search` and `rectree explain`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use rectree::catalog::SearchField;
use rectree::import::{guard_id, guard_text};
use rectree::{Dataset, Engine, Explanation, Listing, Referral, SearchResult};

use crate::data::DataArgs;
use crate::options::{Format, HistoryArgs, ListArgs};
use crate::output::{self, DETAIL_COLUMNS, LISTING_COLUMNS, cell, detail_cells, details, listing_cells, note, titled};

/// Find items by title, person, tag or summary, forgiving typos
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rectree search godfater\n  rectree search king kong 1933 --format csv")]
pub struct Search {
    /// What to look for
    #[arg(required = true)]
    text: Vec<String>,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    data: DataArgs,
}

/// Take one prediction apart: what each of your ratings adds to it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectree explain \"Blade Runner\" --ratings imdb.csv")]
pub struct Explain {
    /// An id, an IMDb id, or a title to search for
    item: String,
    /// One person's history
    #[arg(short, long, value_name = "FILE")]
    ratings: PathBuf,
    /// How many ratings the table shows; CSV and JSON have them all
    #[arg(short = 'n', long, default_value_t = 10)]
    count: usize,
    /// How to print it
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    history: HistoryArgs,
    #[command(flatten)]
    data: DataArgs,
}

impl Search {
    pub fn run(self) -> anyhow::Result<()> {
        let engine = Engine::lazy(Arc::new(self.data.load()?.data));
        let results = engine.search_with_reasons(&self.text.join(" "), &self.list.options(&engine)?)?;
        if self.list.format == Format::Json {
            return output::json(&results);
        }
        let shown = |SearchResult { mut listing, found_by, .. }| {
            if found_by.field == SearchField::OtherTitle && self.list.format == Format::Table {
                listing.title = format!("{}, also called {}", listing.title, found_by.text);
            }
            listing
        };
        print(&results.into_iter().map(shown).collect::<Vec<_>>(), self.list.format)
    }
}

impl Explain {
    pub fn run(self) -> anyhow::Result<()> {
        let data = self.data.load()?.data;
        let people = self.history.people(Some(&self.ratings), &data, self.data.columns())?;
        anyhow::ensure!(people.len() == 1, "the ratings are of {} users, and explain takes one", people.len());
        let id = meant(&data, &self.item)?;
        let engine = Engine::new(Arc::new(data));
        let explanation = engine.explain(&people[0].history, &id);
        match self.format {
            Format::Json => output::json(&explanation),
            Format::Table => self.print_table(&explanation, &engine.chain(&people[0].history, &id), engine.data()),
            Format::Csv => {
                let mut csv = output::csv(&["item", "title", "rating", "share"])?;
                for reason in &explanation.shares {
                    let (item, title) = (guard_id(&reason.item), guard_text(&reason.title));
                    csv.write_record([&*item, &title, &cell(reason.rating), &output::prediction(Some(reason.share))])?;
                }
                Ok(csv.flush()?)
            }
        }
    }

    fn print_table(&self, explanation: &Explanation, chain: &[Referral], data: &Dataset) -> anyhow::Result<()> {
        let Explanation { prediction, baseline, shares, because, against, .. } = explanation;
        let liked: Vec<&str> = because.iter().map(|reason| reason.title.as_str()).collect();
        let steps: Vec<String> = chain.iter().map(|step| format!("{} > {}", step.from.title, step.person)).collect();
        let listing = data.catalog().find(&prediction.item).map(|item| Listing::of(data, item));
        let facts = [
            ("About", listing.iter().flat_map(details).collect::<Vec<_>>().join("\n       ")),
            ("Predicted", output::estimate(prediction.estimate, data)),
            ("With no ratings", cell(baseline.map(|value| output::stars(value, data)))),
            ("Because you liked", liked.join("; ")),
            ("Low, as you disliked", against.iter().map(|reason| reason.title.as_str()).collect::<Vec<_>>().join("; ")),
            ("Through people", steps.join(" > ")),
        ];
        for (label, fact) in facts.iter().filter(|(_, fact)| !fact.is_empty()) {
            writeln!(std::io::stdout(), "{label}: {}", output::lines(fact))?;
        }
        if shares.is_empty() {
            return Ok(());
        }
        let (shown, rest) = shares.split_at(self.count.min(shares.len()));
        let rows = shown.iter().map(|reason| (reason.share, cell(reason.rating), reason.title.clone()));
        let others = (rest.iter().map(|reason| reason.share).sum(), String::new(), format!("{} others", rest.len()));
        let rows = rows.chain((!rest.is_empty()).then_some(others));
        writeln!(std::io::stdout())?;
        Ok(output::table(
            &["Share", "Rated", "Title"],
            rows.map(|(share, rating, title)| vec![format!("{share:+.3}"), rating, title]),
        )?)
    }
}

/// The id of the item that `text` means, which is also named on standard error.
pub fn meant(data: &Dataset, text: &str) -> anyhow::Result<String> {
    let catalog = data.catalog();
    let found = catalog.find(text).or_else(|| catalog.search(text, 1).pop());
    let item = catalog.item(found.with_context(|| format!("nothing in the catalogue matches \"{text}\""))?);
    note(format!("{} [{}]", titled(item.name(), item.year), item.id));
    Ok(item.id.clone())
}

pub fn print(listings: &[Listing], format: Format) -> anyhow::Result<()> {
    match format {
        Format::Json => output::json(&listings),
        Format::Table => {
            let rows =
                listings.iter().map(|listing @ Listing { item, title, year, genres, creator, raters, .. }| {
                    let (title, creator) = (titled(title, *year), cell(creator.as_ref()));
                    (vec![item.clone(), title, creator, genres.join(", "), raters.to_string()], details(listing))
                });
            Ok(output::annotated_table(&["Id", "Title", "By", "Genres", "Raters"], rows)?)
        }
        Format::Csv => {
            let mut csv = output::csv(&listing_header())?;
            (1..).zip(listings).try_for_each(|(rank, listing)| csv.write_record(listing_record(rank, listing)))?;
            Ok(csv.flush()?)
        }
    }
}

pub fn listing_header() -> Vec<&'static str> {
    [&["rank", "item"][..], &LISTING_COLUMNS, &["raters"], &DETAIL_COLUMNS].concat()
}

pub fn listing_record(rank: usize, listing: &Listing) -> impl Iterator<Item = String> {
    let own = [rank.to_string(), guard_id(&listing.item).into()];
    own.into_iter().chain(listing_cells(listing)).chain([listing.raters.to_string()]).chain(detail_cells(listing))
}
