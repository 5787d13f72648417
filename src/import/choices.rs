//! The roles that a caller gives to columns.

use std::str::FromStr;

use serde::Deserialize;

use super::cells::number;
use super::preview::Preview;
use super::roles::{Kind, Role};
use super::table::{Table, find};
use crate::{Error, ErrorCode, Result};

/// Columns that their names and cells do not settle: each by its name, or by its number from 1, as `3` or `#3`.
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
    /// The item's title in the catalogue or in a history.
    pub title: Option<String>,
    /// Any role for any column, such as `year=Jahr`, `unused=#3` or, in one file alone, `items.csv:title=Name`.
    #[cfg_attr(test, ts(type = "Array<`${ColumnRole}=${string}` | `${string}:${ColumnRole}=${string}`>"))]
    pub roles: Vec<Choice>,
}

/// A role for one column, parsed from `ROLE=COLUMN` or `FILE:ROLE=COLUMN`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Choice {
    role: Role,
    column: String,
    /// The end of a file's path. Without this it holds for every table that can have it.
    file: Option<String>,
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut choice = Err(ErrorCode::BadOption.because(format!("\"{text}\" is not ROLE=COLUMN, such as year=Jahr")));
        // The names of the file and of the column may hold either mark.
        for (at, _) in text.match_indices('=') {
            let (file, role) =
                text[..at].rsplit_once(':').map_or((None, &text[..at]), |(file, role)| (Some(file), role));
            let parsed = || Ok(Self { role: role.parse()?, column: text[at + 1..].into(), file: file.map(Into::into) });
            choice = choice.or_else(|_| parsed());
        }
        choice
    }
}

impl TryFrom<String> for Choice {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl Choice {
    /// The column that it means in a table with this `header`, whose columns can have `roles`.
    fn place(&self, file: &str, header: &[&str], roles: &[Role]) -> Option<usize> {
        let is_meant =
            |own: &String| file.strip_suffix(own).is_some_and(|start| start.is_empty() || start.ends_with(['/', '\\']));
        find(header, &self.column).filter(|_| self.file.as_ref().is_none_or(is_meant) && roles.contains(&self.role))
    }
}

impl Columns {
    pub(super) fn given(&self) -> Vec<&str> {
        let Self { user, item, rating, time, id, title, roles } = self;
        let named = [user, item, rating, time, id, title].into_iter().flatten();
        named.chain(roles.iter().map(|choice| &choice.column)).map(String::as_str).collect()
    }

    /// The columns of `table` that are given a role.
    pub(super) fn chosen_in(&self, table: &Table, kind: Kind) -> Result<Vec<(Role, usize)>> {
        let Self { user, item, rating, time, id, title, roles } = self;
        let of_deeds = [(Role::User, user), (Role::Item, item), (Role::Rating, rating), (Role::Time, time)];
        let of_items = [(Role::Title, title), (Role::Item, id)];
        let named = match kind {
            Kind::Ratings => of_deeds.to_vec(),
            Kind::Catalogue => of_items.to_vec(),
            Kind::History => [&of_deeds, &of_items[..1]].concat(),
            Kind::Pairs => of_deeds[..2].to_vec(),
        };
        let (header, possible, mut chosen) = (table.header(), kind.roles(), Vec::new());
        for (role, choice) in named.into_iter().filter_map(|(role, choice)| Some((role, choice.as_ref()?))) {
            if matches!(kind, Kind::Ratings | Kind::Catalogue) {
                chosen.push((role, table.find(choice)?));
            } else if number(choice).is_some() == table.shape.header.is_none() {
                // It may have been given for the data's table, and then holds here only if it makes sense.
                chosen.extend(find(&header, choice).map(|at| (role, at)));
            }
        }
        chosen.extend(roles.iter().filter_map(|it| Some((it.role, it.place(table.name, &header, &possible)?))));
        let clash = |a: (Role, usize), b: (Role, usize)| match (a.0 == b.0, a.1 == b.1) {
            (false, true) => kind != Kind::Catalogue || (a.0 != Role::Item && b.0 != Role::Item),
            (true, false) => !matches!(a.0, Role::ItemRatings | Role::Field | Role::Unused),
            _ => false,
        };
        if (0..chosen.len()).any(|at| chosen[..at].iter().any(|&other| clash(other, chosen[at]))) {
            let fault = "one column is given for two things, or two columns for one";
            return Err(ErrorCode::BadOption.because(format!("in {}, {fault}", table.name)));
        }
        Ok(chosen)
    }

    /// Refuses a choice that none of the tables that were read could take.
    pub(super) fn check_taken(&self, tables: &[Preview]) -> Result<()> {
        let takes = |table: &Preview, choice: &Choice| {
            let header: Vec<&str> = table.columns.iter().map(|column| column.name.as_str()).collect();
            choice.place(&table.file, &header, &table.roles).is_some()
        };
        match self.roles.iter().find(|choice| !tables.iter().any(|table| takes(table, choice))) {
            Some(Choice { role, column, file }) => Err(ErrorCode::BadOption.because(format!(
                "no table{} has a column \"{column}\" that can have the role {role}",
                file.as_ref().map(|file| format!(" named {file}")).unwrap_or_default()
            ))),
            None => Ok(()),
        }
    }
}
