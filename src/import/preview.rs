//! How a table was read, for a person to check.

use std::fmt;

use serde::Serialize;

use super::cells::printable;
use super::roles::Role;
use super::table::{Table, excerpt};

const ROWS_SHOWN: usize = 3;

/// A table's first rows, under the role that each column was given.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TablePreview"))]
#[non_exhaustive]
pub struct Preview {
    /// The file's name.
    pub file: String,
    /// Every column, from left to right.
    pub columns: Vec<PreviewColumn>,
    /// The roles that a column of this table can be given.
    pub roles: Vec<Role>,
    /// The encoding that it was read in.
    pub encoding: &'static str,
    /// A title, or else another cell, which shows whether the encoding is right. `None` where any would do.
    pub example: Option<String>,
    /// The people who share the account that it is from.
    pub profiles: Vec<String>,
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PreviewColumn {
    /// Empty without a header.
    pub name: String,
    /// What it was taken for.
    pub role: Role,
    /// Its cells in the first three rows.
    pub cells: Vec<String>,
}

impl Preview {
    pub(super) fn of(table: &Table) -> Self {
        let shown = |cell: &str| excerpt(&printable(cell));
        let column = |(at, name): (usize, &str)| {
            let cells =
                table.shape.sample.iter().take(ROWS_SHOWN).map(|row| shown(row.get(at).map_or("", String::as_str)));
            PreviewColumn { name: name.into(), role: table.roles[at], cells: cells.collect() }
        };
        let title = table.column(Role::Title).and_then(|at| table.sample(at).find(|cell| !cell.is_ascii()));
        Self {
            file: table.name.into(),
            columns: table.header().into_iter().enumerate().map(column).collect(),
            roles: table.kind.roles(),
            encoding: table.text().encoding(),
            example: title.map(shown).or_else(|| table.text().example.clone()),
            profiles: table.profiles.clone(),
        }
    }
}

/// A line each for the roles, the unused columns and the encoding.
impl fmt::Display for Preview {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = |role: Role| {
            let own = (1..).zip(&self.columns).filter(|(_, column)| column.role == role);
            let label = |(number, PreviewColumn { name, .. }): (usize, &PreviewColumn)| match name.as_str() {
                "" => format!("column {number}"),
                name => format!("\"{}\"", printable(name)),
            };
            Some(excerpt(&own.map(label).collect::<Vec<_>>().join(", "))).filter(|labels| !labels.is_empty())
        };
        let used = self.roles.iter().filter(|&&role| role != Role::Unused);
        let used: Vec<_> = used.filter_map(|&role| Some(format!("{role} is {}", labels(role)?))).collect();
        formatter.write_str(&used.join(", "))?;
        labels(Role::Unused).map_or(Ok(()), |labels| write!(formatter, "\nnot used: {labels}"))?;
        let encoding = self.encoding;
        self.example.as_ref().map_or(Ok(()), |cell| write!(formatter, "\nread as {encoding}, which gives \"{cell}\""))
    }
}
