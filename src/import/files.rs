//! Which of an owner's files is which.

use std::path::{Path, PathBuf};

use super::roles::{Kind, Role, meanings};
use super::source::{MAX_TABLE_BYTES, Source};
use super::table::{Table, excerpt};
use crate::{ErrorCode, Result};

const ENDINGS: &str = "csv tsv dat txt md jsonl ndjson parquet xlsx xls ods";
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
        let (items, ratings) = (items.or_else(|| only(Kind::Catalogue)), ratings.or_else(|| only(Kind::Ratings)));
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
            unused: [inside.unused, self.unused.clone()].concat(),
        })
    }
}

/// What a table's header says that it holds.
fn kind_of(file: &Source) -> Result<Option<Kind>> {
    file.read(MAX_TABLE_BYTES, &|_| (), |text| {
        let table = Table::open(text, &[])?;
        // A name with few points is a last resort, as a title is for an id.
        let has = |role, least| {
            table.names.iter().flat_map(|name| meanings(name)).any(|it| it.role == role && it.points >= least)
        };
        Ok(match has(Role::User, 0) || has(Role::Order, 8) && !has(Role::Title, 20) {
            true if has(Role::Item, 4) => Some(Kind::Ratings),
            false if has(Role::Item, 6) && has(Role::Title, 16) => Some(Kind::Catalogue),
            _ => None,
        })
    })
}

/// The files that have the first of `names` that any has, alone or as their last word.
fn named(files: &[Source], names: &str) -> Vec<Source> {
    let has_name = |file: &Source, name: &str| {
        let file = file.file_name();
        let stem = file.rsplit_once('.').filter(|(_, end)| ENDINGS.split(' ').any(|own| own == *end));
        stem.map_or(&*file, |(stem, _)| stem)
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
