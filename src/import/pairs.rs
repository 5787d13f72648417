//! The users and items that predictions are wanted for.

use super::cells::{self, id};
use super::columns::Field;
use super::layout::Columns;
use super::ratings::Ids;
use super::source::{MAX_TABLE_BYTES, Source, too_large};
use super::table::{TOO_WIDE, Table};
use crate::ratings::MAX_RATINGS;
use crate::{ErrorCode, Result};

/// A table of users and items.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairs {
    /// Each different user. The only one is empty where the table has no user column.
    pub users: Vec<String>,
    /// Each different item.
    pub items: Vec<String>,
    /// Each row, as places in `users` and `items`.
    pub rows: Vec<(u32, u32)>,
}

/// Reads a table with an item column and perhaps a user column. Other columns are passed over.
pub fn read_pairs(source: &Source, columns: &Columns) -> Result<Pairs> {
    source.read(MAX_TABLE_BYTES, &|_| (), |text| {
        let mut table = Table::open(text, &columns.given())?;
        let [user, item] = places(&table, &columns.present_in(&table))?;
        let (mut users, mut items, mut rows) = (Ids::default(), Ids::default(), Vec::new());
        while let Some(cells) = table.next()? {
            let (user, item) = (&*cells::user(cells.single(user)?), &*id(cells.single(item)?));
            if item.is_empty() || cells.is_too_wide() {
                let fault = if item.is_empty() { "no item" } else { TOO_WIDE };
                return Err(ErrorCode::BadFile.because(format!("{}, line {}: {fault}", source.name(), cells.line)));
            }
            if rows.len() == MAX_RATINGS {
                return Err(too_large(source.name(), format!("{MAX_RATINGS} rows")));
            }
            rows.push((users.number(user), items.number(item)));
        }
        Ok(Pairs { users: users.into_list(), items: items.into_list(), rows })
    })
}

fn places(table: &Table, columns: &Columns) -> Result<[Option<usize>; 2]> {
    let find = |choice: &Option<String>, fields: &[Field]| match choice {
        Some(choice) => table.chosen(choice).map(Some),
        None => fields.iter().find_map(|&field| table.column(field).transpose()).transpose(),
    };
    let user = find(&columns.user, &[Field::User])?;
    match (user, find(&columns.item, &[Field::Item, Field::Thing, Field::Imdb])?, &table.shape.header) {
        (None, None, None) if table.shape.width == 1 => Ok([None, Some(0)]),
        (None, None, None) => Ok([Some(0), Some(1)]),
        (_, None, _) => Err(table.ambiguity(format!("needs the columns user and item, but {}", table.describe()))),
        (user, item, _) => Ok([user, item]),
    }
}
