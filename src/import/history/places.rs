//! Which column of a history is which.

use super::service::Service;
use super::sheet::rating;
use super::{HistoryOptions, WHAT_IS_NEEDED};
use crate::identity::{Mention, identify};
use crate::import::cells::{self, number};
use crate::import::columns::Field;
use crate::import::evidence::could_be_ratings;
use crate::import::layout::{Layout, stray_number};
use crate::import::table::Table;
use crate::{Dataset, ErrorCode, Result};

#[derive(Default)]
pub(super) struct Places {
    pub user: Option<usize>,
    pub profile: Option<usize>,
    pub item: Option<usize>,
    pub imdb: Option<usize>,
    pub tmdb: Option<usize>,
    pub letterboxd: Option<usize>,
    pub title: Option<usize>,
    pub original_title: Option<usize>,
    pub year: Option<usize>,
    pub kind: Option<usize>,
    pub link: Option<usize>,
    pub time: Option<usize>,
    pub count: Option<usize>,
    /// Beside ratings, whether an item that has none was liked.
    pub liked: Option<usize>,
    pub status: Option<usize>,
    pub seen: Option<usize>,
    pub trailer: Option<usize>,
    pub thumbs: Option<usize>,
    /// From left to right, each with the best rating that its name implies. The last one that is filled counts.
    pub ratings: Vec<(usize, Option<f64>)>,
    /// Ids that go with other titles in the catalogue, and so are another site's.
    pub foreign: Option<usize>,
}

impl Places {
    pub fn of(table: &Table, service: Option<&Service>, data: &Dataset, options: &HistoryOptions) -> Result<Self> {
        let (columns, is_export) = (options.columns.present_in(table), service.is_some());
        if table.shape.header.is_none()
            && columns.user.is_none()
            && let Some(places) = Self::by_place(table, data)
        {
            return Ok(places);
        }
        let column = |field| table.column(field);
        let chosen = |choice: &Option<String>| choice.as_deref().map(|it| table.chosen(it)).transpose();
        let or_named = |choice, field| chosen(choice)?.map_or_else(|| column(field), |at| Ok(Some(at)));
        let (user, item) = (or_named(&columns.user, Field::User)?, or_named(&columns.item, Field::Item)?);
        let (thing, year, original_title) =
            (column(Field::Thing)?, column(Field::Year)?, column(Field::OriginalTitle)?);
        let title = column(Field::Title)?;
        // Beside a user, a bare "name" may be theirs.
        let witness = original_title.or(title.filter(|&at| user.is_none() || table.names[at] != "name"));
        let is_checked = !is_export && columns.item.is_none();
        let foreign =
            item.filter(|&item| is_checked && witness.is_some_and(|title| !are_ours(table, item, title, data)));
        let is_table = user.is_some() && foreign.is_none() && (item.is_some() || (thing.is_some() && year.is_none()));
        if table.shape.header.is_none() || (is_table && !is_export) {
            let Layout { user, item, rating, count, time, .. } = Layout::of(table, &columns, false)
                .or_else(|error| if data.scale().is_none() { Layout::of(table, &columns, true) } else { Err(error) })
                .map_err(|error| if table.shape.header.is_none() { unrecognised(table) } else { error })?;
            let ratings = rating.map(|at| (at, None)).into_iter().collect();
            return Ok(Self { user: Some(user), item: Some(item), time, count, ratings, ..Self::default() });
        }
        let has_crowd_rating = service.is_some_and(|service| service.has_crowd_rating);
        let rating = match chosen(&columns.rating)? {
            None => table.rating_column()?.filter(|&at| table.names[at] != "rating" || !has_crowd_rating),
            rating => rating,
        };
        let of_ten = column(Field::RatingOfTen)?.map(|at| (at, Some(10.0)));
        let plain = [rating, column(Field::ExactRating)?].into_iter().flatten().map(|at| (at, None));
        let mut ratings: Vec<_> = plain.chain(of_ten).collect();
        ratings.sort_by_key(|&(at, _)| at);
        let (title, imdb) = (title.or(thing), column(Field::Imdb)?);
        let key = column(Field::Key)?.filter(|_| title.or(original_title).is_none());
        let first = |field| table.columns(&[field]).first().copied();
        let places = Self {
            user: user.filter(|_| !is_export),
            profile: column(Field::Profile)?,
            item: item.or(key).filter(|_| !is_export && imdb.is_none() && foreign.is_none()),
            imdb,
            tmdb: column(Field::Tmdb)?,
            // The links of a diary, and of reviews, lead to one viewing and not to the film.
            letterboxd: column(Field::Letterboxd)?.filter(|_| !table.has("watcheddate")),
            title,
            original_title,
            year,
            kind: column(Field::Kind)?,
            link: column(Field::Link)?,
            time: or_named(&columns.time, Field::Time)?,
            count: first(Field::Approval).or(column(Field::Count)?).filter(|_| ratings.is_empty()),
            liked: first(Field::Approval).filter(|_| !ratings.is_empty()),
            status: first(Field::Status),
            seen: first(Field::Seen),
            trailer: first(Field::Trailer),
            thumbs: first(Field::Thumbs),
            ratings,
            foreign,
        };
        if [places.item, imdb, places.tmdb, title, original_title].iter().all(Option::is_none) {
            return Err(unrecognised(table));
        }
        // An export has many numbers, of which only small ones can be its ratings under a new name.
        let is_other = |at: &usize| is_export && (has_crowd_rating || !could_be_ratings(table, *at));
        let others: Vec<_> = (0..table.shape.width).filter(is_other).map(Some).collect();
        match stray_number(table, &others) {
            Some(stray) if !places.has_ratings() && options.list.is_none() => {
                Err(table
                    .ambiguity(format!("has no column named rating: if {} is that, rename it", table.label(stray))))
            }
            _ => Ok(places),
        }
    }

    /// One person's list without a header: a title or an id, perhaps a year, and perhaps a rating.
    fn by_place(table: &Table, data: &Dataset) -> Option<Self> {
        let is_year = |cell: &str| cell.parse().is_ok_and(|year: i16| (1870..2100).contains(&year));
        let is_rating = |at| table.mostly(at, |cell| rating(cell).is_some_and(|(value, _)| value <= 100.0));
        let mut firsts: Vec<&str> = table.sample(0).collect();
        firsts.sort_unstable();
        firsts.dedup();
        if firsts.len() * 2 <= table.sample(0).count() {
            return None;
        }
        let is_worded = table.mostly(0, |cell| number(cell).is_none());
        let has_imdb_ids = is_worded && table.mostly(0, |cell| cells::imdb(cell).is_some());
        let has_ids = table.mostly(0, |cell| data.catalog().find(cell).is_some());
        let (year, rating) = match table.shape.width {
            1 if has_imdb_ids => return Some(Self { imdb: Some(0), ..Self::default() }),
            1 if has_ids || are_titles(table, data) => (None, None),
            2 if data.scale().is_some() && is_rating(1) => (None, Some(1)),
            2 if is_worded && table.mostly(1, is_year) && are_titles(table, data) => (Some(1), None),
            3.. if is_worded && table.mostly(1, is_year) && is_rating(2) => (Some(1), Some(2)),
            3.. if is_worded && table.mostly(2, is_year) && is_rating(1) => (Some(2), Some(1)),
            _ => return None,
        };
        let (item, title) = if has_ids && year.is_none() { (Some(0), None) } else { (None, Some(0)) };
        Some(Self { item, title, year, ratings: rating.map(|at| (at, None)).into_iter().collect(), ..Self::default() })
    }

    pub fn has_ratings(&self) -> bool {
        !self.ratings.is_empty() || self.thumbs.is_some()
    }

    /// Which column is what.
    pub fn roles(&self) -> Vec<(&'static str, Option<usize>)> {
        let ratings = self.ratings.iter().map(|&(at, _)| ("rating", Some(at)));
        let before = [
            ("user", self.user),
            ("profile", self.profile),
            ("item", self.item),
            ("IMDb id", self.imdb),
            ("TMDB id", self.tmdb),
            ("title", self.title),
            ("original title", self.original_title),
            ("year", self.year),
        ];
        let after = [
            ("thumbs", self.thumbs),
            ("count", self.count),
            ("status", self.status),
            ("seen", self.seen),
            ("time", self.time),
        ];
        let unnamed = [self.letterboxd, self.kind, self.link, self.liked, self.trailer].map(|column| ("", column));
        before.into_iter().chain(ratings).chain(after).chain(unnamed).collect()
    }
}

/// Whether the ids in `item` are the data's own: some are in the catalogue, and four in five of those under the title
/// beside them.
fn are_ours(table: &Table, item: usize, title: usize, data: &Dataset) -> bool {
    let catalog = data.catalog();
    let rows = table.shape.sample.iter().filter_map(|row| Some((cells::id(row.get(item)?), row.get(title)?)));
    let known = rows.filter_map(|(id, title)| Some((catalog.item(catalog.find(&id)?), cells::text(title))));
    let agree: Vec<bool> = known
        .map(|(item, title)| {
            item.title.is_empty() || title.is_empty() || Mention { title, ..Mention::default() }.has_title_of(item)
        })
        .collect();
    let has_titles = || catalog.items().iter().any(|item| !item.title.is_empty());
    match agree.len() {
        0 => table.shape.sample.is_empty() || !has_titles(),
        known => agree.iter().filter(|&&agrees| agrees).count() * 5 >= known * 4,
    }
}

/// Whether the catalogue knows a third of the first column as titles, which no other text has.
fn are_titles(table: &Table, data: &Dataset) -> bool {
    let titled = |cell| Mention { title: cells::text(cell), ..Mention::default() };
    let found = identify(&table.sample(0).map(titled).collect::<Vec<_>>(), data);
    found.iter().filter(|it| it.item.is_some() || !it.candidates.is_empty()).count() * 3 >= found.len().max(1)
}

fn unrecognised(table: &Table) -> crate::Error {
    ErrorCode::BadFile.because(format!("{} is not a history: {}. {WHAT_IS_NEEDED}", table.name, table.describe()))
}
