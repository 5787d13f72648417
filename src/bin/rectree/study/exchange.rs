//! Splits out to a researcher's own program, and its answers back in.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rectree::ErrorCode;
use rectree::evaluate::{Answers, Contender, Split};
use rectree::import::guard_id;
use rectree::ratings::Rated;
use serde::Deserialize;

use crate::output::{self, note};
use crate::target::check_input;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own algorithm")]
pub struct ExchangeArgs {
    /// Score nothing, but write each split's train.csv, given.csv and test.csv into a new folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["answers", "algorithm", "test", "output"])]
    pub write_splits: Option<PathBuf>,
    /// Also score a CSV file with the columns split, user, item, and either rank or prediction. May be repeated
    #[arg(long, value_name = "FILE")]
    pub answers: Vec<PathBuf>,
}

/// For each split, or for all alike, the id of each user.
pub type UserIds = Vec<Vec<String>>;

fn ids_in<'a>(ids: &'a UserIds, split: &Split) -> &'a [String] {
    &ids[(split.number - 1) % ids.len()]
}

/// The folder must be new or empty, so that nothing is overwritten and no stale split stays.
pub fn write_splits(
    folder: &Path,
    splits: impl Iterator<Item = rectree::Result<Split>>,
    ids: &UserIds,
) -> anyhow::Result<()> {
    let is_used = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
    ensure!(!is_used, "{} is not empty: give a new folder", folder.display());
    let mut count = 0;
    for split in splits {
        let split = split?;
        let own = folder.join(split.number.to_string());
        write_split(&own, &split, ids_in(ids, &split))
            .with_context(|| format!("{} cannot be written", own.display()))?;
        count += 1;
    }
    note(format!("wrote {count} splits into {}", folder.display()));
    Ok(())
}

fn write_split(folder: &Path, split: &Split, ids: &[String]) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    let write = |name: &str, rows: &mut dyn Iterator<Item = (u32, Vec<Rated>)>| -> anyhow::Result<()> {
        let mut csv = output::csv_style().from_writer(File::create_new(folder.join(name))?);
        csv.write_record(["user", "item", "rating"])?;
        for (user, ratings) in rows {
            for Rated { item, value } in ratings {
                let (user, item) = (guard_id(&ids[user as usize]), guard_id(&split.train.catalog().item(item).id));
                csv.write_record([&*user, &item, &value.to_string()])?;
            }
        }
        Ok(csv.flush()?)
    };
    let rows = split.train.matrix().rows().map(|row| row.iter().collect());
    write("train.csv", &mut split.users.iter().copied().zip(rows))?;
    write("given.csv", &mut split.cases.iter().map(|case| (case.user, case.history.ratings().to_vec())))?;
    write("test.csv", &mut split.cases.iter().map(|case| (case.user, case.withheld.clone())))
}

#[derive(Deserialize)]
struct Row {
    split: Option<usize>,
    user: String,
    item: String,
    rank: Option<f64>,
    prediction: Option<f64>,
}

/// A contender for each file of answers.
pub fn contenders(paths: &[PathBuf], ids: UserIds) -> anyhow::Result<Vec<Contender>> {
    let ids = Arc::new(ids);
    let contender = |path: &PathBuf| {
        check_input(path)?;
        let (name, ids) = (path.display().to_string(), Arc::clone(&ids));
        let (rows, are_lists) = read_rows(path).with_context(|| format!("{name} cannot be read"))?;
        Ok(Contender::answering(name.clone(), move |split| {
            answers(&rows, are_lists, split, ids_in(&ids, split))
                .map_err(|fault| ErrorCode::BadFile.because(format!("{name}, split {}: {fault}", split.number)))
        }))
    };
    paths.iter().map(contender).collect()
}

/// The rows in order of rank, and whether they are lists.
fn read_rows(path: &Path) -> anyhow::Result<(Vec<Row>, bool)> {
    let file: Box<dyn std::io::Read> =
        if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(file);
    let header = reader.headers()?.clone();
    let has = |name: &str| header.iter().any(|own| own == name);
    ensure!(
        has("user") && has("item") && (has("rank") || has("prediction")),
        "it needs the columns user, item, and either rank or prediction"
    );
    let mut rows = Vec::new();
    for (line, row) in (2..).zip(reader.deserialize()) {
        let row: Row = row?;
        if has("rank") && !row.rank.is_some_and(f64::is_finite) {
            bail!("line {line} has no rank");
        }
        rows.push(row);
    }
    rows.sort_by(|a, b| a.rank.unwrap_or(0.0).total_cmp(&b.rank.unwrap_or(0.0)));
    Ok((rows, has("rank")))
}

fn answers(rows: &[Row], are_lists: bool, split: &Split, ids: &[String]) -> Result<Answers, &'static str> {
    // An id may come back as it was written, or as it really is.
    let spelt = |id: &str, number: u32| [(guard_id(id).into_owned(), number), (id.to_owned(), number)];
    let users: HashMap<String, u32> =
        split.cases.iter().flat_map(|case| spelt(&ids[case.user as usize], case.user)).collect();
    let catalog = split.train.catalog().items();
    let mut items: HashMap<String, u32> = catalog.iter().zip(0..).flat_map(|(item, at)| spelt(&item.id, at)).collect();
    let rows: Vec<&Row> = rows.iter().filter(|row| row.split.unwrap_or(1) == split.number).collect();
    if rows.is_empty() {
        return Err("there are no answers; with several splits, a column \"split\" must number them");
    }
    let (mut lists, mut predictions) = (HashMap::<u32, Vec<u32>>::new(), HashMap::new());
    for (row, &user) in rows.iter().filter_map(|row| Some((row, users.get(&row.user)?))) {
        let unknown = (catalog.len() + items.len()) as u32;
        let item = *items.entry(row.item.clone()).or_insert(unknown);
        lists.entry(user).or_default().push(item);
        predictions.insert((user, item), row.prediction.unwrap_or(f64::NAN));
    }
    let asked = split.cases.iter().flat_map(|case| case.withheld.iter().map(|rated| (case.user, rated.item)));
    let (answered, total) = match are_lists {
        true => (lists.len(), split.cases.len()),
        false => (asked.clone().filter(|pair| predictions.contains_key(pair)).count(), asked.count()),
    };
    if 2 * answered < total {
        return Err("most of the test has no row: give the data, options and seed that wrote the splits");
    }
    predictions.retain(|_, prediction| prediction.is_finite());
    Ok(if are_lists { Answers::Lists(lists) } else { Answers::Predictions(predictions) })
}
