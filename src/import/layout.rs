//! Which column of a table of ratings is which.

use serde::Deserialize;

use super::cells::{self, is_missing, is_total, number};
use super::columns::{Field, is_known};
use super::deeds::is_event;
use super::evidence::{agreement, is_filled, is_unique, is_yes_or_no, likeness_to_people, numbers_lines};
use super::latest::is_time;
use super::table::Table;
use crate::{Remedy, Result};

/// Columns that their names do not settle: each by its name, or by its number from 1.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Columns {
    /// Who rated.
    pub user: Option<String>,
    /// What they rated.
    pub item: Option<String>,
    /// The rating.
    pub rating: Option<String>,
    /// When. Of a repeated pair, the latest counts.
    pub time: Option<String>,
    /// The item's id in the catalogue.
    pub id: Option<String>,
    /// The item's title in the catalogue.
    pub title: Option<String>,
}

impl Columns {
    pub(super) fn given(&self) -> Vec<&str> {
        let Self { user, item, rating, time, id, title } = self;
        [user, item, rating, time, id, title].into_iter().flatten().map(String::as_str).collect()
    }

    /// Those that also make sense for a second table: names that it has, and numbers if it has no header.
    pub(super) fn present_in(&self, table: &Table) -> Self {
        let fits =
            |choice: &String| number(choice).is_some() == table.shape.header.is_none() && table.chosen(choice).is_ok();
        let [user, item, rating, time] =
            [&self.user, &self.item, &self.rating, &self.time].map(|it| it.clone().filter(fits));
        Self { user, item, rating, time, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub user: usize,
    pub item: usize,
    pub rating: Option<usize>,
    pub count: Option<usize>,
    pub time: Option<usize>,
    /// Who a guest is.
    pub email: Option<usize>,
    pub order: Option<usize>,
    pub status: Option<usize>,
    pub cancelled: Option<usize>,
    pub event: Option<usize>,
    /// What may be the item's title.
    pub title: Option<usize>,
    /// In a table with a column for each item, those columns and their items.
    pub spread: Vec<(usize, String)>,
}

impl Layout {
    pub fn of(table: &Table, columns: &Columns, is_positive_only: bool) -> Result<Self> {
        let pick = |choice: &Option<String>| choice.as_deref().map(|choice| table.chosen(choice)).transpose();
        let chosen = [pick(&columns.user)?, pick(&columns.item)?, pick(&columns.rating)?, pick(&columns.time)?];
        if (1..4).any(|at| chosen[at].is_some() && chosen[..at].contains(&chosen[at])) {
            return Err(crate::ErrorCode::BadOption.because("one column is given for two things"));
        }
        let mut layout = match table.shape.header {
            Some(_) => Self::by_name(table, chosen, is_positive_only)?,
            None => Self::by_place(table, chosen, is_positive_only)?,
        };
        layout.rating = layout.rating.filter(|_| !is_positive_only);
        if let Some(column) = layout.rating.filter(|&at| is_yes_or_no(table, at)) {
            (layout.rating, layout.count) = (None, Some(column));
        }
        if layout.rating.is_some() {
            (layout.count, layout.status, layout.cancelled, layout.event) = (None, None, None, None);
        }
        Ok(layout)
    }

    fn by_name(table: &Table, chosen: [Option<usize>; 4], is_positive_only: bool) -> Result<Self> {
        let is_free = |column: &usize| !chosen.contains(&Some(*column));
        let all = |fields: &[Field]| -> Vec<usize> { table.columns(fields).into_iter().filter(is_free).collect() };
        let first = |fields: &[Field]| all(fields).first().copied();
        // Two columns of one name are an error only where the name decides.
        let named = |field| Ok::<_, crate::Error>(table.column(field)?.filter(is_free));
        let best = |fields: &[Field], fits: &dyn Fn(usize) -> bool| -> Result<Option<usize>> {
            let found = all(fields).into_iter().find(|&at| fits(at));
            found.map(|at| table.named(&table.names[at]).map(|_| at)).transpose()
        };
        // A bare "name" may be the customer's, or the order's.
        let title = all(&[Field::Title]).into_iter().find(|&column| table.names[column] != "name");
        let user = match chosen[0] {
            None => best(&[Field::User], &|at| table.sample(at).next().is_some())?.or(named(Field::User)?),
            user => user,
        };
        const ITEMS: [Field; 4] = [Field::Item, Field::Thing, Field::Imdb, Field::Tmdb];
        let is_line = |at| all(&ITEMS).into_iter().chain(title).any(|other| numbers_lines(table, at, other));
        let item = match chosen[1] {
            None => best(&ITEMS, &|at| is_filled(table, at) && !is_line(at))?.or(title).or(first(&ITEMS)),
            item => item,
        };
        if let Some(layout) = Self::spread(table, user).filter(|_| item.is_none() && !is_positive_only) {
            return Ok(layout);
        }
        // Orders with no customers are all guests'.
        let user = user.or(first(&[Field::Order]).filter(|_| chosen[2].is_none()));
        let user = user.ok_or_else(|| table.lacks("user", Remedy::UserColumn))?;
        let item = item.ok_or_else(|| table.lacks("item", Remedy::ItemColumn))?;
        let is_title = |&at: &usize| {
            let (same, other) = agreement(table, item, at);
            at != item && same >= 4 * other
        };
        let layout = Self {
            user,
            item,
            rating: match chosen[2] {
                None => table.rating_column()?.filter(is_free).or(named(Field::RatingOfTen)?),
                rating => rating,
            },
            count: first(&[Field::Approval]).or(named(Field::Count)?),
            time: if chosen[3].is_some() { chosen[3] } else { named(Field::Time)? },
            email: first(&[Field::Email]).filter(|&at| at != user),
            order: first(&[Field::Order])
                .or_else(|| table.names.iter().position(|name| name == "name").filter(|_| table.has("lineitemname"))),
            status: first(&[Field::Status]),
            cancelled: first(&[Field::Cancelled]),
            event: all(&[Field::Event])
                .into_iter()
                .find(|&at| table.mostly(at, is_event) || table.names[at].starts_with("event")),
            title: title.into_iter().chain(first(&[Field::Description])).find(is_title),
            spread: Vec::new(),
        };
        let is_unrated = layout.rating.is_none() && !is_positive_only;
        let has_deeds = layout.count.is_some() || layout.event.is_some();
        match stray_number(table, &chosen) {
            Some(stray) if is_unrated && !has_deeds => Err(table
                .ambiguity("has no column that is clearly the rating")
                .suggest(format!(": if it is {}, name it with ", table.label(stray)), Remedy::RatingColumn)
                .suggest("; if there is none, give ", Remedy::PositiveOnly)),
            _ => Ok(layout),
        }
    }

    /// A row for each user, and a column of ratings for each item.
    fn spread(table: &Table, user: Option<usize>) -> Option<Self> {
        let header = table.shape.header.as_ref()?;
        let user = user.or(matches!(table.names.first()?.as_str(), "" | "name").then_some(0))?;
        let is_rated =
            |at| table.mostly(at, |cell| is_missing(cell) || number(cell).is_some_and(|it| it.abs() <= 100.0));
        let is_item =
            |&at: &usize| at != user && !is_total(&header[at]) && (is_rated(at) || table.sample(at).next().is_none());
        let items: Vec<usize> = (0..header.len()).filter(is_item).collect();
        let has_gaps = items.iter().any(|&at| table.sample(at).count() < table.shape.sample.len());
        let fits = items.len() >= if has_gaps { 2 } else { 3 }
            && items.len() * 2 > header.len()
            && table.shape.sample.len() > 1
            && is_unique(table, user)
            && table.columns(&[Field::Rating, Field::Count, Field::Year]).is_empty();
        let spread = items.iter().map(|&at| (at, cells::text(&header[at]))).collect();
        fits.then(|| Self { user, rating: Some(items[0]), spread, ..Self::default() })
    }

    /// Without a header the order is user, item, rating, as long as the cells bear that out.
    fn by_place(table: &Table, chosen: [Option<usize>; 4], is_positive_only: bool) -> Result<Self> {
        let is_used = |column: usize| table.sample(column).next().is_some();
        let mut free: Vec<usize> =
            (0..table.shape.width).filter(|&column| !chosen.contains(&Some(column)) && is_used(column)).collect();
        let mut take = |test: &dyn Fn(usize) -> bool| free.iter().position(|&at| test(at)).map(|at| free.remove(at));
        let (user, item) = (chosen[0].or_else(|| take(&|_| true)), chosen[1].or_else(|| take(&|_| true)));
        let time = chosen[3].or_else(|| take(&|column| table.mostly(column, is_time)));
        let rating = chosen[2].or_else(|| take(&|_| true));
        let unclear = |doubt: &str| {
            table
                .ambiguity(format!("{doubt} ({})", table.describe()))
                .suggest(": number its columns with ", Remedy::UserColumn)
                .suggest(", ", Remedy::ItemColumn)
                .suggest(" and ", Remedy::RatingColumn)
                .suggest(", or give ", Remedy::PositiveOnly)
        };
        let (Some(user), Some(item)) = (user, item) else {
            return Err(crate::ErrorCode::BadFile.because(format!(
                "{} is not a table of ratings, which needs a user and an item in each row: {}",
                table.name,
                table.describe()
            )));
        };
        let is_fraction = |cell: &str| number(cell).is_some() && cell.contains(['.', ',']);
        let is_measure = |column: usize| table.mostly(column, is_fraction) || table.mostly(column, is_date);
        if [(chosen[0], user), (chosen[1], item)].iter().any(|&(choice, at)| choice.is_none() && is_measure(at)) {
            return Err(unclear("does not start with a user and an item"));
        }
        // Each column that looks like the other's kind counts against the usual order.
        let against = likeness_to_people(table, item) - likeness_to_people(table, user);
        let (user, item) = match against {
            _ if chosen[0].is_some() || chosen[1].is_some() => (user, item),
            2 => (item, user),
            1 => return Err(unclear("seems to have the item before the user")),
            _ => (user, item),
        };
        let is_rating = |column: usize| {
            is_yes_or_no(table, column)
                || table.mostly(column, |cell| number(cell).is_some())
                    && table.sample(column).filter_map(number).filter(|value| value.abs() > 100.0).count() * 10
                        <= table.sample(column).count()
        };
        if !is_positive_only && chosen[2].is_none() && rating.is_some_and(|at| !is_rating(at) || !free.is_empty()) {
            return Err(unclear("has no column that is clearly the rating"));
        }
        Ok(Self { user, item, rating, time, ..Self::default() })
    }

    /// Which column is what.
    pub fn roles(&self) -> Vec<(&'static str, Option<usize>)> {
        let Self { user, item, rating, count, time, email, order, status, cancelled, event, title, .. } = *self;
        if !self.spread.is_empty() {
            return [("user", Some(user))]
                .into_iter()
                .chain(self.spread.iter().map(|(at, _)| ("", Some(*at))))
                .collect();
        }
        vec![
            ("user", Some(user)),
            ("item", Some(item)),
            ("rating", rating),
            ("count", count),
            ("time", time),
            ("a guest", email),
            ("order", order),
            ("status", status),
            ("cancelled", cancelled),
            ("event", event),
            ("title", title),
        ]
    }
}

/// A column of numbers under a name that means nothing here, which may well be the rating.
pub(super) fn stray_number(table: &Table, chosen: &[Option<usize>]) -> Option<usize> {
    (0..table.names.len()).find(|&column| {
        let name = &table.names[column];
        !(name.is_empty() || name.ends_with("id") || is_known(name) || chosen.contains(&Some(column)))
            && table.mostly(column, |cell| number(cell).is_some() && !is_time(cell))
    })
}

fn is_date(cell: &str) -> bool {
    number(cell).is_none() && is_time(cell)
}
