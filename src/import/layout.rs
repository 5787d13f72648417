//! Which column of a table of ratings is which.

use serde::Deserialize;

use super::cells::number;
use super::columns::{Field, is_known};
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub user: usize,
    pub item: usize,
    pub rating: Option<usize>,
    pub count: Option<usize>,
    pub time: Option<usize>,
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
        Ok(layout)
    }

    fn by_name(table: &Table, chosen: [Option<usize>; 4], is_positive_only: bool) -> Result<Self> {
        let find = |choice: Option<usize>, fields: &[Field]| -> Result<Option<usize>> {
            let mut found = choice;
            for &field in fields {
                if found.is_none() {
                    found = table.column(field)?.filter(|&column| !chosen.contains(&Some(column)));
                }
            }
            Ok(found)
        };
        // A bare "name" may be the customer's.
        let title = find(None, &[Field::Title])?.filter(|&column| table.names[column] != "name");
        let layout = Self {
            user: find(chosen[0], &[Field::User])?.ok_or_else(|| table.lacks("user", Remedy::UserColumn))?,
            item: find(chosen[1], &[Field::Item, Field::Thing, Field::Imdb, Field::Tmdb])?
                .or(title)
                .ok_or_else(|| table.lacks("item", Remedy::ItemColumn))?,
            rating: find(chosen[2], &[Field::Rating, Field::RatingOfTen])?,
            count: find(None, &[Field::Count])?,
            time: find(chosen[3], &[Field::Time])?,
        };
        match (layout.rating, stray_number(table, &chosen)) {
            (Some(_), _) if !is_positive_only => Ok(Self { count: None, ..layout }),
            (None, Some(stray)) if !is_positive_only && layout.count.is_none() => Err(table
                .ambiguity("has no column that is clearly the rating")
                .suggest(format!(": if it is {}, name it with ", table.label(stray)), Remedy::RatingColumn)
                .suggest("; if there is none, give ", Remedy::PositiveOnly)),
            _ => Ok(layout),
        }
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
        let is_rating = |column: usize| {
            table.mostly(column, |cell| number(cell).is_some())
                && table.sample(column).filter_map(number).filter(|value| value.abs() > 100.0).count() * 10
                    <= table.sample(column).count()
        };
        if !is_positive_only && chosen[2].is_none() && rating.is_some_and(|at| !is_rating(at) || !free.is_empty()) {
            return Err(unclear("has no column that is clearly the rating"));
        }
        Ok(Self { user, item, rating, count: None, time })
    }

    /// Which column was taken for what.
    pub fn describe(&self, table: &Table) -> String {
        let Self { user, item, rating, count, time } = *self;
        let roles = [("user", Some(user)), ("item", Some(item)), ("rating", rating), ("count", count), ("time", time)];
        let taken = roles.iter().filter_map(|&(role, column)| Some(format!("{role} is {}", table.label(column?))));
        taken.collect::<Vec<_>>().join(", ")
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
