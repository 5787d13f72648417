//! What reading a table did, and how far a long job has come.

use std::fmt;

use serde::Serialize;

use super::preview::Preview;

pub(super) const NO_RATING: &str = "no rating";
pub(super) const NOT_A_NUMBER: &str = "the rating is not a number";
pub(super) const REPLACED: &str = "replaced by a later rating";

/// How many line numbers a report keeps for one reason.
const LINES_KEPT: usize = 5;

/// A part of a long job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PackStage"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Reading the ratings.
    Reading,
    /// Choosing the model's parameters.
    Tuning,
    /// Choosing what fits the size.
    Cutting,
    /// Mixing histories.
    Mixing,
    /// Compressing.
    Writing,
    /// Packing again without the last orders, to score on them.
    Scoring,
}

/// Is told the stage of a job, and the share of that stage which is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(Stage, f64);

/// The rows of one table that were read, kept and dropped.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableReport {
    /// The file's name.
    pub file: String,
    /// Rows, without the header and empty rows.
    pub read: usize,
    /// Rows that count.
    pub kept: usize,
    /// The other rows, by reason.
    pub dropped: Vec<Dropped>,
    /// What was taken for granted, such as the scale.
    pub notes: Vec<String>,
    /// What was ignored that the owner is likely to miss, such as a whole file.
    pub warnings: Vec<String>,
    /// Which column was taken for what. `None` for a curated list.
    pub preview: Option<Preview>,
}

/// The rows that were dropped for one reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Dropped {
    /// Why.
    pub reason: String,
    /// How many.
    pub count: usize,
    /// The lines of the first few, counted from 1 as an editor does.
    pub lines: Vec<u32>,
}

impl TableReport {
    pub(super) fn of(file: &str) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    /// Counts a row, as kept until it is dropped.
    pub(super) fn count_row(&mut self) {
        self.read += 1;
        self.kept += 1;
    }

    pub(super) fn drop_row(&mut self, line: u32, reason: &str) {
        self.kept -= 1;
        let at = self.dropped.iter().position(|dropped| dropped.reason == reason).unwrap_or_else(|| {
            self.dropped.push(Dropped { reason: reason.into(), count: 0, lines: Vec::new() });
            self.dropped.len() - 1
        });
        let dropped = &mut self.dropped[at];
        dropped.count += 1;
        let place = dropped.lines.partition_point(|&other| other <= line);
        if place < LINES_KEPT {
            dropped.lines.insert(place, line);
            dropped.lines.truncate(LINES_KEPT);
        }
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.lines.iter().map(u32::to_string).collect();
        let noun = if self.count == 1 { "line" } else { "lines" };
        let more = if self.count > lines.len() { ", ..." } else { "" };
        write!(formatter, "{} dropped: {} ({noun} {}{more})", self.count, self.reason, lines.join(", "))
    }
}

impl fmt::Display for TableReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, read, kept, .. } = self;
        write!(formatter, "{file}: {read} rows read, {kept} kept, {} dropped", read - kept)?;
        self.dropped.iter().try_for_each(|dropped| write!(formatter, "\n  {dropped}"))?;
        let preview = self.preview.as_ref().map(Preview::to_string).unwrap_or_default();
        preview
            .lines()
            .chain(self.notes.iter().map(String::as_str))
            .try_for_each(|note| write!(formatter, "\n  {note}"))?;
        self.warnings.iter().try_for_each(|warning| write!(formatter, "\n  warning: {warning}"))
    }
}
