//! A site owner's files, as one data set.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::about::{credit_in, licence_in, name_of, noun_of, plural_of, restated};
use super::choices::Columns;
use super::evidence::unrated_code;
use super::fields::OwnFields;
use super::files::DataFiles;
use super::items::{Rated, Shelf};
use super::options::DataOptions;
use super::preview::Preview;
use super::ratings::{self, Ratings};
use super::report::{Progress, Stage, TableReport};
use super::roles::Role;
use super::source::{MAX_TABLE_BYTES, Source};
use super::table::{Table, excerpt};
use super::{cells, tags};
use crate::catalog::{Item, is_address};
use crate::identity::join::Joiner;
use crate::ratings::{Entry, LIKE, Scale};
use crate::{About, Dataset, ErrorCode, Remedy, Result, format};

const MAX_CATALOG_BYTES: u64 = 1 << 30;

/// A data set, with what only its tables knew.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The ratings and the catalogue.
    pub data: Dataset,
    /// The id of each row of the matrix. `None` for a `.rtree` file, which holds no ids.
    pub users: Option<Vec<String>>,
    /// One for each table read.
    pub reports: Vec<TableReport>,
}

/// Reads a data set. Nothing is mixed or cut: that is for [`crate::publish`].
///
/// ```
/// use rectree::import::{DataFiles, DataOptions, Source, read_data};
///
/// let table = Source::from_bytes("ratings.csv", *b"user;book;stars\nann;Emma;4,5\nbob;Emma;1\n");
/// let loaded = read_data(&DataFiles::of(table), &DataOptions::default(), &|_, _| ())?;
/// assert_eq!(loaded.data.matrix().values(), [1.0, 4.5]);
/// assert_eq!(loaded.data.about.plural, "books");
/// # Ok::<(), rectree::Error>(())
/// ```
pub fn read_data(files: &DataFiles, options: &DataOptions, progress: Progress) -> Result<Loaded> {
    read_data_showing(files, options, progress, &mut Vec::new())
}

/// The same, and even where it fails, `previews` has the tables that were opened, for a person to set right.
pub fn read_data_showing(
    files: &DataFiles,
    options: &DataOptions,
    progress: Progress,
    previews: &mut Vec<Preview>,
) -> Result<Loaded> {
    if let Some([min, max]) = options.scale {
        Scale::spanning(min, max, &[])?;
    }
    let mut loaded = match files.ratings.packed()? {
        Some(bytes) => read_packed(&bytes, files, options)?,
        None => read_tables(files, options, progress, previews)?,
    };
    loaded.data.about = restated(loaded.data.about, options)?;
    Ok(loaded)
}

fn read_packed(bytes: &[u8], files: &DataFiles, options: &DataOptions) -> Result<Loaded> {
    let mut data = format::read(bytes)?;
    let restates_scale = options.scale.is_some_and(|given| data.scale.map(|own| [own.min, own.max]) != Some(given));
    let adds_fields = !options.fields.is_empty() || options.link_pattern.is_some() || options.image_pattern.is_some();
    let describes_table = restates_scale || adds_fields || options.positive_only || !options.columns.given().is_empty();
    if files.items.iter().chain(&files.overlays).chain(&files.tags).chain(&files.links).count() > 0 || describes_table {
        let fault = "is packed already: a catalogue, links, a scale and columns go with a table";
        return Err(ErrorCode::BadOption.because(format!("{} {fault}", files.ratings.name())));
    }
    if let Some(licence) = &files.licence {
        data.about.licence = licence_in(licence)?;
    }
    Ok(Loaded { data, users: None, reports: Vec::new() })
}

fn read_tables(
    given: &DataFiles,
    options: &DataOptions,
    progress: Progress,
    previews: &mut Vec<Preview>,
) -> Result<Loaded> {
    let (files, name, encoding) = (&given.opened()?, name_of(&given.ratings), options.encoding.as_deref());
    let listed_ids =
        LazyCell::new(|| files.items.as_ref().and_then(|items| first_ids(items, encoding).ok()).unwrap_or_default());
    let is_listed: &dyn Fn(&str) -> bool = &|id| listed_ids.contains(id);
    let Ratings { mut entries, log, mut users, items, titles, is_positive_only, item_column, mut report } =
        files.ratings.encoded(encoding)?.read(MAX_TABLE_BYTES, &|share| progress(Stage::Reading, share), |text| {
            let catalog = files.items.is_some().then_some(is_listed);
            Table::read(text, &options.columns, previews, |table| ratings::read(table, options, catalog))
        })?;
    if !files.unused.is_empty() {
        // A download has many files that nobody misses.
        let remarks = if given.unused.is_empty() { &mut report.notes } else { &mut report.warnings };
        remarks.push(format!("files not used: {}", excerpt(&files.unused.join(", "))));
    }
    let mut shelf = Shelf::default();
    shelf.own = OwnFields::asked_in(options)?;
    let rated = Rated { column: &item_column, ids: items.iter().map(String::as_str).collect() };
    let mut describe = |shelf: &mut Shelf, source: &Source, columns: &Columns, adds_items: bool| {
        source.encoded(encoding)?.read(MAX_CATALOG_BYTES, &|_| (), |text| {
            Table::read(text, columns, previews, |table| shelf.read(table, columns, &rated, adds_items))
        })
    };
    let mut reports = Vec::new();
    let unchosen = Columns { roles: options.columns.roles.clone(), ..Columns::default() };
    if let Some(items) = &files.items {
        reports.push(describe(&mut shelf, items, &options.columns, true)?);
    }
    // A join goes by the IMDb ids of the first catalogue's items.
    if let Some(links) = files.links.as_ref().filter(|_| options.join) {
        reports.push(describe(&mut shelf, links, &unchosen, false)?);
    }
    let mut joiner = options.join.then(|| Joiner::new(raters_by_id(&items, &entries)));
    for overlay in &files.overlays {
        let mut read = |shelf: &mut Shelf| describe(shelf, overlay, &unchosen, true);
        reports.push(match &mut joiner {
            Some(joiner) => shelf.read_joined(joiner, read)?,
            None => read(&mut shelf)?,
        });
    }
    shelf.own.check_met()?;
    let listed = shelf.len();
    let places: Vec<u32> = items.iter().map(|id| shelf.place(id)).collect();
    places.iter().zip(titles).for_each(|(&place, title)| shelf.title(place, title));
    match (&files.items, shelf.len() - listed) {
        (None, _) | (_, 0) => {}
        (Some(catalog), unlisted) if unlisted == items.len() => {
            let example = excerpt(&items[0]);
            let own = shelf.first_id().filter(|_| listed > 0).map(|id| format!(" (its first is \"{}\")", excerpt(id)));
            let fault =
                catalog.fault(format!("has none of the rated items, such as \"{example}\"{}", own.unwrap_or_default()));
            return Err(fault.suggest(": check ", Remedy::IdColumn));
        }
        (_, unlisted) => {
            report.notes.push(format!("{unlisted} rated items are not in the catalogue, and are shown by id"))
        }
    }
    if let Some(links) = files.links.as_ref().filter(|_| !options.join) {
        reports.push(describe(&mut shelf, links, &unchosen, false)?);
    }
    if let Some(tags) = &files.tags {
        let (tagged, report) = tags.encoded(encoding)?.read(MAX_CATALOG_BYTES, &|_| (), |text| {
            Table::read(text, &unchosen, previews, |table| tags::read(table, &unchosen))
        })?;
        shelf.tag(tagged);
        reports.push(report);
    }
    options.columns.check_taken(previews)?;
    entries.iter_mut().for_each(|entry| entry.item = places[entry.item as usize]);

    let scale = if is_positive_only { None } else { scale_of(&files.ratings, &entries, options.scale)? };
    report.notes.push(match (scale, options.scale) {
        (None, _) => "positive-only: every row counts as a like".into(),
        (Some(scale), None) => format!("scale {scale}, going by the lowest and highest rating"),
        (Some(scale), Some(_)) => format!("scale {scale}"),
    });
    let usual = About::default();
    let noun = noun_of(&item_column).or(shelf.holds_films.then_some("film")).unwrap_or(&usual.noun);
    let licence = files.licence.as_ref().map(licence_in).transpose()?.unwrap_or_default();
    let credit = credit_in(&licence);
    let (name, currency) = (name.unwrap_or(usual.name), shelf.own.currency.take());
    let about = About { name, noun: noun.into(), plural: plural_of(noun), credit, licence, currency };
    let (catalog, note) = shelf.into_catalog();
    report.notes.extend(note);
    let by_id = catalog.by_id().to_vec();
    let (mut data, rows) = Dataset::new(about, scale, catalog, entries)?;
    if let Some(mut lines) = log {
        lines.iter_mut().for_each(|line| line.item = places[line.item as usize]);
        data.take_lines(lines, &rows, &by_id);
    }
    let users = rows.iter().map(|&user| std::mem::take(&mut users[user as usize])).collect();
    report.warnings.extend(losses(data.catalog().items(), previews));
    reports.insert(0, report);
    for report in &mut reports {
        report.preview = previews.iter().rfind(|preview| preview.file == report.file).cloned();
        report.warnings.extend((report.kept == 0).then(|| "none of its rows is used".into()));
    }
    Ok(Loaded { data, users: Some(users), reports })
}

/// What may be ids in a catalogue's first rows, which tells the ratings' item column from their other codes.
fn first_ids(catalog: &Source, encoding: Option<&str>) -> Result<HashSet<String>> {
    catalog.encoded(encoding)?.read(MAX_CATALOG_BYTES, &|_| (), |text| {
        let table = Table::open(text, &[])?;
        let columns = table.named_for(Role::Item).filter(|at| table.named_for(Role::Title).all(|title| title != *at));
        Ok(columns.flat_map(|at| table.sample(at)).map(|cell| cells::id(cell).into()).collect())
    })
}

/// What the tables seem to hold for every item, and no item has.
fn losses(items: &[Item], previews: &[Preview]) -> Vec<String> {
    let unused = previews.iter().flat_map(|preview| &preview.columns).filter(|column| column.role == Role::Unused);
    let is_worded = |cell: &String| cell.contains(char::is_alphabetic) && !cell.contains('@');
    let lacks_titles = items.iter().all(|item| item.title.is_empty()) && unused.flat_map(|it| &it.cells).any(is_worded);
    let lacks_links =
        items.iter().any(|item| !item.link.is_empty()) && !items.iter().any(|item| is_address(&item.link));
    let losses = [
        (lacks_titles, "no column was taken for the titles, so items are shown by their ids"),
        (lacks_links, "no link is a web address, so none is shown"),
    ];
    losses.into_iter().filter(|(is_so, _)| *is_so).map(|(_, loss)| loss.into()).collect()
}

fn raters_by_id<'a>(ids: &'a [String], entries: &[Entry]) -> HashMap<&'a str, u32> {
    let mut raters = vec![0; ids.len()];
    entries.iter().for_each(|entry| raters[entry.item as usize] += 1);
    ids.iter().map(String::as_str).zip(raters).collect()
}

/// `None` where every rating is 1, which is how many exports write a like.
fn scale_of(source: &Source, entries: &[Entry], given: Option<[f64; 2]>) -> Result<Option<Scale>> {
    // More different values than any scale with steps has.
    const ENOUGH: usize = 2000;
    let (mut seen, mut range) = (HashMap::<u64, usize>::default(), [f64::MAX, f64::MIN]);
    for &Entry { value, .. } in entries {
        range = [range[0].min(value), range[1].max(value)];
        if seen.len() < ENOUGH {
            *seen.entry(value.to_bits()).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = seen.into_iter().map(|(bits, count)| (f64::from_bits(bits), count)).collect();
    counts.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((code, [low, high])) = unrated_code(&counts).filter(|_| given.is_none()) {
        let fault = format!("{} has ratings of {code}, which seems to mean \"not rated\"", source.name());
        let [min, max] = range;
        let choice = format!(": to drop them give {low}..{high}, or to keep them {min}..{max}, as ");
        return Err(ErrorCode::AmbiguousFile.because(fault).suggest(choice, Remedy::Scale));
    }
    let values: Vec<f64> = counts.iter().map(|&(value, _)| value).collect();
    let [min, max] = given.unwrap_or(range);
    (given.is_some() || range != [LIKE; 2]).then(|| Scale::spanning(min, max, &values)).transpose()
}
