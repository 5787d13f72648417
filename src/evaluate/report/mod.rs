//! What an experiment found, as tables that can be printed, serialised or drawn.

mod charts;
mod html;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Fit, Study};

/// The findings of one study.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What was studied.
    pub title: String,
    /// The data's name.
    pub data: String,
    /// The data's line of credit.
    pub credit: String,
    /// The data's users.
    pub users: usize,
    /// The data's items.
    pub items: usize,
    /// The data's ratings.
    pub ratings: usize,
    /// The first seed.
    pub seed: u64,
    /// How many times each experiment was run.
    pub runs: usize,
    /// How many threads did the work.
    pub threads: usize,
    /// The findings.
    pub sections: Vec<Section>,
}

/// One table, and how to draw it. It serialises with each row as an object, by the columns' keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: String,
    /// How to read it; may be empty.
    pub note: String,
    /// The first column names each row, or is its x.
    pub columns: Vec<Column>,
    /// A cell for each column.
    pub rows: Vec<Vec<Cell>>,
    /// How to draw it.
    pub(super) charts: Vec<Chart>,
}

/// A column of a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Column {
    /// Its name for programs.
    pub key: String,
    /// Its heading.
    pub label: String,
    /// How many decimals its numbers are shown with.
    pub decimals: usize,
}

/// A cell of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// Words, which may come from the data.
    Text(String),
    /// A figure, or `None` where there is none.
    Number(Option<f64>),
}

/// A way to draw a table.
#[derive(Clone, Debug)]
pub(super) enum Chart {
    /// A line for each column, over the first.
    Lines {
        /// What the lines measure.
        label: String,
        /// Whether that is drawn on a logarithmic axis.
        is_log: bool,
        /// Fitted curves, each with the place of its column.
        fits: Vec<(usize, Fit)>,
    },
    /// A bar for each row.
    Bars {
        /// The place of the column that gives the lengths.
        column: usize,
    },
}

impl Study<'_> {
    pub(super) fn report(&self, title: &str, mut sections: Vec<Section>) -> Report {
        for Section { title, columns, charts, .. } in &mut sections {
            let axes = charts
                .iter_mut()
                .filter_map(|chart| if let Chart::Lines { label, .. } = chart { Some(label) } else { None });
            for label in columns.iter_mut().map(|column| &mut column.label).chain(axes).chain([title]) {
                if let Some(name) = label.strip_suffix("@k") {
                    *label = format!("{name}@{}", self.rules.k);
                }
            }
        }
        let (about, matrix) = (&self.data.about, self.data.matrix());
        Report {
            title: title.into(),
            data: about.name.clone(),
            credit: about.credit.clone(),
            users: matrix.user_count(),
            items: matrix.item_count(),
            ratings: matrix.rating_count(),
            seed: self.seed,
            runs: self.runs,
            threads: rayon::current_num_threads(),
            sections,
        }
    }
}

impl Report {
    /// The data and the method, in one line.
    pub fn summary(&self) -> String {
        let Self { data, users, items, ratings, seed, runs, threads, .. } = self;
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (runs, threads) = (counted(*runs, "run"), counted(*threads, "thread"));
        format!("{data}: {ratings} ratings of {items} items by {users} users. Seed {seed}, {runs}, {threads}.")
    }
}

impl Section {
    pub(super) fn new(title: &str, note: &str, columns: impl IntoIterator<Item = Column>) -> Self {
        let columns = columns.into_iter().collect();
        Self { title: title.into(), note: note.into(), columns, rows: Vec::new(), charts: Vec::new() }
    }

    pub(super) fn add(&mut self, first: impl Into<Cell>, numbers: impl IntoIterator<Item = Option<f64>>) {
        self.rows.push([first.into()].into_iter().chain(numbers.into_iter().map(Cell::Number)).collect());
    }

    /// The numbers in `column`, each with the number that starts its row, in order of that.
    pub fn points(&self, column: usize) -> Vec<(f64, f64)> {
        let mut points: Vec<_> = self.rows.iter().filter_map(|row| row[0].number().zip(row[column].number())).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    }

    /// The rows as they are shown.
    pub fn shown(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|row| row.iter().zip(&self.columns).map(|(cell, column)| cell.shown(column)).collect())
    }

    /// Whether `column` holds words.
    pub fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }
}

impl Serialize for Section {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = || self.columns.iter().map(|column| &column.key);
        let rows: Vec<_> = self.rows.iter().map(|row| keys().zip(row).collect::<BTreeMap<_, _>>()).collect();
        let columns: Vec<_> = keys().collect();
        serde_json::json!({ "title": self.title, "note": self.note, "columns": columns, "rows": rows })
            .serialize(serializer)
    }
}

impl Column {
    pub(super) fn new(label: impl ToString, decimals: usize) -> Self {
        let label = label.to_string();
        Self { key: label.to_lowercase(), label, decimals }
    }
}

impl Cell {
    pub(super) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// The figure, if the cell has one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { *number } else { None }
    }

    fn shown(&self, column: &Column) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(Some(number)) => format!("{number:.*}", column.decimals),
            Self::Number(None) => "-".into(),
        }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(Some(number))
    }
}
