//! A site owner's files, as one data set.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::Deserialize;

use super::about::{credit_in, licence_in, name_of, noun_of, plural_of, restated};
use super::columns::Field;
use super::evidence::unrated_code;
use super::fields::OwnFields;
use super::items::{Rated, Shelf};
use super::join::Joiner;
use super::layout::Columns;
use super::ratings::{self, Ratings};
use super::report::{Progress, Stage, TableReport};
use super::source::{MAX_TABLE_BYTES, Source};
use super::table::{Table, excerpt};
use super::tags;
use crate::ratings::{Entry, LIKE, Scale};
use crate::{About, Dataset, ErrorCode, Remedy, Result, format};

const MAX_CATALOG_BYTES: u64 = 1 << 30;
/// What each file of a folder or zip is usually called, without its ending.
const RATINGS_NAMES: &str = "ratings u.data rating user_artists interactions reviews likes purchases plays";
const ITEMS_NAMES: &str = "movies u.item items catalog catalogue films books artists products movie";
const LINKS_NAMES: &str = "links link";
const TAGS_NAME: &str = "tags.csv";
const LICENCE_NAMES: &str = "license licence copying readme";

/// The files of one data set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DataFiles {
    /// A table of ratings, a folder or zip that holds one, or a `.rtree` file.
    pub ratings: Source,
    /// A catalogue: ids with titles, and whatever else is known about the items.
    pub items: Option<Source>,
    /// Further catalogues, laid over it in order: their filled cells replace its, and their new ids are new items.
    pub overlays: Vec<Source>,
    /// Who gave which tag to which item.
    pub tags: Option<Source>,
    /// The items' ids at IMDb and TMDB.
    pub links: Option<Source>,
    /// The terms of use, or a README that holds them.
    pub licence: Option<Source>,
    /// The names of files that came with these and have no use. The report lists them.
    pub unused: Vec<String>,
}

/// What the files do not say for themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct DataOptions {
    /// The lowest and the highest possible rating. Rows outside them are dropped. JavaScript also takes "1..10".
    #[serde(deserialize_with = "super::written::scale")]
    #[cfg_attr(test, ts(optional, type = "[number, number] | string"))]
    pub scale: Option<[f64; 2]>,
    /// Takes every row as a like.
    pub positive_only: bool,
    /// Which column is which.
    pub columns: Columns,
    /// The tables' encoding, such as `windows-1251`, where the one detected is wrong.
    pub encoding: Option<String>,
    /// Further columns of the catalogue to publish, by their names.
    pub fields: Vec<String>,
    /// Makes each item's link from its cells: `/products/{Handle}`.
    pub link_pattern: Option<String>,
    /// The same for its image.
    pub image_pattern: Option<String>,
    /// The prices' currency, as a code such as `EUR`, where the catalogue does not show it.
    pub currency: Option<String>,
    /// Takes a row of a later catalogue for an earlier item that has its IMDb id, or its title and year.
    pub join: bool,
    /// Says that a MovieLens set may be packed, although its terms forbid redistribution without permission.
    pub permitted: bool,
    /// Replaces the name. Browsers store ratings under it, so keep it the same when you pack again.
    pub name: Option<String>,
    /// Replaces what one item is called.
    pub noun: Option<String>,
    /// Replaces what several are called.
    pub plural: Option<String>,
    /// Replaces the line of credit.
    pub credit: Option<String>,
    /// Replaces the terms of use.
    pub licence: Option<String>,
}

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

impl DataFiles {
    /// A table, folder, zip or `.rtree` file by itself.
    pub fn of(ratings: Source) -> Self {
        Self { ratings, items: None, overlays: Vec::new(), tags: None, links: None, licence: None, unused: Vec::new() }
    }

    /// Tells several files apart by their names: `ratings.csv`, `movies.csv`, `links.csv`, `README.txt` and the like.
    /// Where names do not say which has the ratings or the catalogue, their columns do.
    pub fn among(files: &[Source]) -> Result<Self> {
        let ratings = one_named(files, RATINGS_NAMES)?;
        // "user_artists.dat" is not also the catalogue of artists.
        let rest = without(files, &[&ratings]);
        let (items, links) = (one_named(&rest, ITEMS_NAMES)?, one_named(&rest, LINKS_NAMES)?);
        let licence = named(&rest, LICENCE_NAMES).into_iter().next();
        let tags = rest.iter().find(|file| file.file_name() == TAGS_NAME).cloned();
        let rest = without(&rest, &[&items, &tags, &links, &licence]);
        let kinds: Vec<_> = rest.iter().filter(|_| ratings.is_none() || items.is_none()).map(kind_of).collect();
        let only = |kind| {
            let mut found = rest.iter().zip(&kinds).filter(|(_, own)| **own == Ok(Some(kind)));
            found.next().filter(|_| found.next().is_none()).map(|(file, _)| file.clone())
        };
        let (items, ratings) = (items.or_else(|| only(Kind::Items)), ratings.or_else(|| only(Kind::Ratings)));
        let rest = without(&rest, &[&items, &ratings]);
        let (ratings, unused) = match (ratings, &rest[..]) {
            (Some(ratings), rest) => (ratings, rest.iter().map(|file| file.name().into()).collect()),
            (None, [only]) => (only.clone(), Vec::new()),
            (None, _) => {
                let cause = kinds.iter().find_map(|kind| kind.as_ref().err()).map(|error| format!("; {error}"));
                let fault = format!("found no table of ratings among {}: ", listed(files));
                let need = "exactly one must have a column of users and one of items, or be named ratings.csv";
                return Err(ErrorCode::BadFile.because(format!("{fault}{need}{}", cause.unwrap_or_default())));
            }
        };
        Ok(Self { items, tags, links, licence, unused, ..Self::of(ratings) })
    }

    /// The files that will be read where the ratings are a folder.
    pub fn paths_in_folder(&self) -> Result<Vec<PathBuf>> {
        if !self.ratings.path().is_some_and(Path::is_dir) {
            return Ok(Vec::new());
        }
        let Self { ratings, items, tags, links, licence, .. } = self.opened()?;
        Ok([Some(ratings), items, tags, links, licence]
            .iter()
            .flatten()
            .filter_map(Source::path)
            .map(Into::into)
            .collect())
    }

    pub(super) fn opened(&self) -> Result<Self> {
        let Some(members) = self.ratings.members()? else { return Ok(self.clone()) };
        let (inside, Self { items, overlays, tags, links, licence, .. }) = (Self::among(&members)?, self.clone());
        let (items, links, licence) = (items.or(inside.items), links.or(inside.links), licence.or(inside.licence));
        Ok(Self {
            ratings: inside.ratings,
            items,
            overlays,
            tags: tags.or(inside.tags),
            links,
            licence,
            unused: inside.unused,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ratings,
    Items,
}

/// What a table's header says that it holds.
fn kind_of(file: &Source) -> Result<Option<Kind>> {
    file.read(MAX_TABLE_BYTES, &|_| (), |text| {
        let table = Table::open(text, &[])?;
        let has = |fields: &[Field]| !table.columns(fields).is_empty();
        Ok(match (has(&[Field::User]), has(&[Field::Item, Field::Thing])) {
            (true, true) => Some(Kind::Ratings),
            (false, has_items) if has(&[Field::Title]) && (has_items || has(&[Field::Key])) => Some(Kind::Items),
            _ => None,
        })
    })
}

/// The files that have the first of `names` that any has, alone or as their last word.
fn named(files: &[Source], names: &str) -> Vec<Source> {
    let has_name = |file: &Source, name: &str| {
        let file = file.file_name();
        let stem = [".csv", ".tsv", ".dat", ".txt", ".md"].iter().find_map(|end| file.strip_suffix(end));
        stem.unwrap_or(&file)
            .strip_suffix(name)
            .is_some_and(|start| start.is_empty() || start.ends_with(['-', '_', ' ']))
    };
    let mut each = names.split(' ').map(|name| files.iter().filter(|file| has_name(file, name)).cloned().collect());
    each.find(|found: &Vec<Source>| !found.is_empty()).unwrap_or_default()
}

fn one_named(files: &[Source], names: &str) -> Result<Option<Source>> {
    match &named(files, names)[..] {
        found @ ([] | [_]) => Ok(found.first().cloned()),
        several => Err(ErrorCode::AmbiguousFile.because(format!("only one of these can be used: {}", listed(several)))),
    }
}

fn without(files: &[Source], used: &[&Option<Source>]) -> Vec<Source> {
    files.iter().filter(|file| used.iter().copied().flatten().all(|used| used.name() != file.name())).cloned().collect()
}

fn listed(files: &[Source]) -> String {
    let names: Vec<&str> = files.iter().map(Source::name).collect();
    if names.is_empty() { "no files".into() } else { excerpt(&names.join(", ")) }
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
    if let Some([min, max]) = options.scale {
        Scale::spanning(min, max, &[])?;
    }
    let mut loaded = match files.ratings.packed()? {
        Some(bytes) => read_packed(&bytes, files, options)?,
        None => read_tables(&files.opened()?, name_of(&files.ratings), options, progress)?,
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

fn read_tables(files: &DataFiles, name: Option<String>, options: &DataOptions, progress: Progress) -> Result<Loaded> {
    let given = options.columns.given();
    let encoding = options.encoding.as_deref();
    let Ratings { mut entries, log, mut users, items, titles, is_positive_only, item_column, mut report } =
        files.ratings.encoded(encoding)?.read(MAX_TABLE_BYTES, &|share| progress(Stage::Reading, share), |text| {
            ratings::read(Table::open(text, &given)?, options, files.items.is_none())
        })?;
    if !files.unused.is_empty() {
        report.notes.push(format!("files not used: {}", excerpt(&files.unused.join(", "))));
    }
    let mut shelf = Shelf::default();
    shelf.own = OwnFields::asked_in(options)?;
    let rated = Rated { column: &item_column, ids: items.iter().map(String::as_str).collect() };
    let describe = |shelf: &mut Shelf, source: &Source, columns: &Columns, adds_items: bool| {
        source.encoded(encoding)?.read(MAX_CATALOG_BYTES, &|_| (), |text| {
            shelf.read(Table::open(text, &given)?, columns, &rated, adds_items)
        })
    };
    let mut reports = Vec::new();
    let unchosen = Columns::default();
    if let Some(items) = &files.items {
        reports.push(describe(&mut shelf, items, &options.columns, true)?);
    }
    // A join goes by the IMDb ids of the first catalogue's items.
    if let Some(links) = files.links.as_ref().filter(|_| options.join) {
        reports.push(describe(&mut shelf, links, &unchosen, false)?);
    }
    let mut joiner = options.join.then(|| Joiner::new(raters_by_id(&items, &entries)));
    for overlay in &files.overlays {
        let read = |shelf: &mut Shelf| describe(shelf, overlay, &unchosen, true);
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
        let (tagged, report) = tags.read(MAX_CATALOG_BYTES, &|_| (), |text| tags::read(Table::open(text, &[])?))?;
        shelf.tag(tagged);
        reports.push(report);
    }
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
    reports.insert(0, report);
    Ok(Loaded { data, users: Some(users), reports })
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
