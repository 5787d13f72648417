//! The users and items that predictions are wanted for.

use super::cells::{self, id};
use super::choices::Columns;
use super::evidence::Context;
use super::ids::Ids;
use super::reading::settle;
use super::roles::{Kind, Role};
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
        settle(&mut table, columns, &Context::of(Kind::Pairs))?;
        if !table.has_any(&[Role::Item]) {
            return Err(table.ambiguity(format!("needs the columns user and item, but {}", table.describe())));
        }
        let (mut users, mut items, mut rows) = (Ids::default(), Ids::default(), Vec::new());
        while let Some(cells) = table.next()? {
            let (user, item) = (&*cells::user(cells.single(Role::User)?), &*id(cells.single(Role::Item)?));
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
