//! Making data fit to publish: mixing histories so that nobody can be found, and cutting it to a size.

mod addresses;
mod audit;
mod cut;
mod deal;
mod expected;
mod groups;
mod guess;
mod held_out;
mod lessons;
mod mix;
mod rehearsal;
mod related;
mod screen;
mod tastes;
mod terms;
mod together;
mod tune;
mod validation;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt;

use serde::{Deserialize, Serialize};

use self::cut::Ranking;
pub use self::held_out::OrderScore;
#[cfg(feature = "study")]
pub(crate) use self::held_out::{GIVEN, HeldOut};
use self::lessons::Lessons;
use self::mix::GROUP;
pub use self::related::relate;
pub use self::tune::{tune, tuned};
#[cfg(feature = "study")]
pub(crate) use self::validation::{Attempt, Validation};
use crate::classic::with_lists;
use crate::import::{Progress, Stage};
use crate::ratings::{Entry, Row};
use crate::{Dataset, ErrorCode, Result, format};

/// How to pack.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PublishOptions", optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct PackOptions {
    /// Keeps every history as it is. A history identifies its owner, so this is for data that is public already.
    pub exact: bool,
    /// The most bytes that the file may have. JavaScript also takes a text such as "2MB".
    #[serde(deserialize_with = "crate::import::written::size")]
    #[cfg_attr(test, ts(optional, type = "number | string"))]
    pub max_size: Option<usize>,
    /// The ids of items that a cut to `max_size` must keep.
    #[serde(skip)]
    pub keep: Vec<String>,
    /// Leaves out the score on held-out orders, which takes about as long as packing itself.
    pub unscored: bool,
}

impl PackOptions {
    /// No size limit, and histories as they are or mixed.
    pub fn new(exact: bool) -> Self {
        Self { exact, ..Self::default() }
    }
}

/// How much a data set holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tally {
    /// People.
    pub users: usize,
    /// Items in the catalogue, rated or not.
    pub items: usize,
    /// Ratings.
    pub ratings: usize,
}

/// What packing kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PackReport {
    /// The items that were left out because they look like e-mail addresses.
    pub addresses: usize,
    /// What there was, besides those.
    pub source: Tally,
    /// What was chosen to fit the size; `None` where everything fitted.
    pub cut: Option<Tally>,
    /// The ratings that mixing dropped, as their items had too few raters; `None` where nothing was mixed.
    pub too_rare: Option<usize>,
    /// The other ratings that mixing left out, so that nobody shows.
    pub withheld: usize,
    /// What the file holds.
    pub packed: Tally,
    /// How many of its items have a list of what goes with them.
    pub paired: usize,
    /// How such a file does on the data's last orders; `None` for ratings, or too few or too many orders.
    pub score: Option<OrderScore>,
}

/// A `.rtree` file, and how it came about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The file.
    pub bytes: Vec<u8>,
    /// What it kept.
    pub report: PackReport,
}

/// The `.rtree` file that a site can publish for `data`. Unless `options.exact` is set, histories are mixed with fresh
/// randomness, so no two calls give the same bytes, and data in which people cannot be hidden is refused.
pub fn pack(data: &Dataset, options: &PackOptions, progress: Progress) -> Result<Packed> {
    pack_with_lists(data, &[], options, progress)
}

/// [`pack`], with each curated list of ids as one more advisor (see [`with_lists`]). Lists are public already, so they
/// are added after the mixing, and after the cut has chosen its users.
pub fn pack_with_lists(
    data: &Dataset,
    lists: &[Vec<String>],
    options: &PackOptions,
    progress: Progress,
) -> Result<Packed> {
    let listed = data.matrix().item_count();
    let data = &*addresses::removed(data)?;
    let tuning = if data.tuning.is_empty() { tune(data, progress)?.changes() } else { data.tuning.clone() };
    let Packed { bytes, mut report } = assembled(data, &tuning, lists, options, progress)?;
    report.addresses = listed - data.matrix().item_count();
    if !options.unscored {
        let scoring = |_, share| progress(Stage::Scoring, share);
        report.score = held_out::score(data, |train| Ok(assembled(train, &tuning, lists, options, &scoring)?.bytes));
    }
    Ok(Packed { bytes, report })
}

/// `data` with all that an exact [`pack`] would learn from its orders and its catalogue.
pub fn as_if_packed(data: Dataset) -> Dataset {
    Lessons::of(&data, &data.tuning, None).given_to(data)
}

fn assembled(
    data: &Dataset,
    tuning: &[(String, f32)],
    lists: &[Vec<String>],
    options: &PackOptions,
    progress: Progress,
) -> Result<Packed> {
    let secret = || (!options.exact).then(mix::fresh_generator).transpose();
    let for_lessons = secret()?;
    // They take long, so they wait until mixing has had its chance to refuse the data.
    let lessons = LazyCell::new(|| Lessons::of(data, tuning, for_lessons));
    let finish = |mut data: Cow<Dataset>, progress: Progress| {
        let (source, mut too_rare, mut withheld) = (Tally::of(&data), None, 0);
        if let Some(mut random) = secret()? {
            let (mixed, rare) = mix::mix(&data, &mut random, &|share| progress(Stage::Mixing, share))?;
            (too_rare, withheld) = (Some(rare), source.ratings - rare - mixed.matrix().rating_count());
            data = Cow::Owned(mixed);
        }
        if !lists.is_empty() {
            data = Cow::Owned(with_lists(&data, lists)?.0);
        }
        progress(Stage::Writing, 0.0);
        let data = lessons.given_to(data.into_owned());
        let paired = data.catalog().items().iter().filter(|item| !item.together.is_empty()).count();
        let packed = Tally::of(&data);
        let report = PackReport { addresses: 0, source, cut: None, too_rare, withheld, packed, paired, score: None };
        Ok(Packed { bytes: format::write(&data), report })
    };
    let packed = match options.max_size {
        Some(budget) => {
            let ranking = Ranking::of(data, &options.keep, &lessons.together, secret()?);
            let finish = |part| finish(Cow::Owned(part), &|_, _| ());
            cut::to_size(&ranking, budget, &finish, &|share| progress(Stage::Cutting, share))
        }
        None => finish(Cow::Borrowed(data), progress),
    }?;
    // Writing checks no limits, and a file that cannot be opened must not replace one that can.
    format::read(&packed.bytes)
        .map_err(|error| ErrorCode::TooLarge.because(format!("the data cannot be packed: {error}")))?;
    Ok(packed)
}

/// A data set like `data`, with these rows, and only the items that `keeps` passes.
fn rebuilt(data: &Dataset, mut entries: Vec<Entry>, keeps: impl Fn(usize) -> bool) -> Result<Dataset> {
    let (catalog, places) = data.catalog().subset(|item| keeps(item as usize));
    entries.retain_mut(|entry| places[entry.item as usize].map(|place| entry.item = place).is_some());
    data.with_ratings(catalog, entries)
}

fn entries_of(user: u32, row: Row<'_>) -> impl Iterator<Item = Entry> {
    row.iter().map(move |rated| Entry { user, item: rated.item, value: rated.value })
}

impl Tally {
    fn of(data: &Dataset) -> Self {
        let matrix = data.matrix();
        Self { users: matrix.user_count(), items: matrix.item_count(), ratings: matrix.rating_count() }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ratings, {} users, {} items", self.ratings, self.users, self.items)
    }
}

impl fmt::Display for PackReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { addresses, source, withheld, .. } = *self;
        if addresses > 0 {
            writeln!(formatter, "left out {addresses} items that look like e-mail addresses")?;
        }
        if let Some(Tally { users, items, ratings }) = self.cut {
            let dropped =
                Tally { users: source.users - users, items: source.items - items, ratings: source.ratings - ratings };
            writeln!(formatter, "dropped to fit the size: {dropped}")?;
        }
        match self.too_rare {
            Some(count) => writeln!(
                formatter,
                "mixed histories: dropped {count} ratings of items with under {GROUP} raters, and withheld {withheld} more so that nobody shows"
            )?,
            None => writeln!(formatter, "histories are exact: publish this file only if they are public already")?,
        }
        if self.paired > 0 {
            writeln!(formatter, "{} items have a list of what goes with them", self.paired)?;
        }
        self.score.iter().try_for_each(|score| writeln!(formatter, "{score}"))?;
        write!(formatter, "packed {}", self.packed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tuning_survives_mixing_cutting_and_lists() {
        let mut data = format::read(include_bytes!("../../tests/fixtures/version-1/ordinary.rtree")).unwrap();
        data.tuning = vec![("of a later release".into(), 0.25)];
        let lists = [vec!["3".into()]];
        for (exact, max_size) in [(false, None), (true, Some(1400))] {
            let packed = pack_with_lists(
                &data,
                &lists,
                &PackOptions { max_size, unscored: true, ..PackOptions::new(exact) },
                &|_, _| (),
            )
            .unwrap();
            assert_eq!(packed.report.cut.is_some(), exact);
            assert_eq!(format::read(&packed.bytes).unwrap().tuning, data.tuning);
        }
    }
}
