//! Reading people's files: a site owner's tables, and a visitor's export from a service.

mod about;
mod cells;
mod columns;
mod deeds;
mod details;
mod dialect;
mod evidence;
mod fields;
mod history;
mod items;
mod latest;
mod layout;
mod like;
mod owner;
mod pairs;
mod ratings;
mod report;
mod source;
mod table;
mod tags;
mod text;
mod times;
#[cfg(feature = "workbooks")]
mod workbook;

pub use cells::{guard_id, guard_text, printable};
pub use history::{
    Counts, HistoryOptions, Import, List, Outcome, Person, Row, ScaleTaken, Verdict, match_rows, read_history,
};
pub use layout::Columns;
pub use owner::{DataFiles, DataOptions, Loaded, read_data};
pub use pairs::{Pairs, read_pairs};
pub use report::{Dropped, Progress, Stage, TableReport};
pub use source::Source;
pub use times::read_times;
