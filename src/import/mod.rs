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
mod join;
mod latest;
mod layout;
mod like;
mod lists;
mod log;
mod owner;
mod pairs;
mod permission;
mod ratings;
mod report;
mod source;
mod table;
mod tags;
mod text;
mod times;
#[cfg(feature = "workbooks")]
mod workbook;
pub(crate) mod written;

pub use cells::{guard_id, guard_text, printable};
pub use history::{
    Counts, HistoryOptions, Import, List, Outcome, Person, Row, ScaleTaken, Verdict, match_rows, read_history,
};
pub use layout::Columns;
pub use lists::read_lists;
pub use owner::{DataFiles, DataOptions, Loaded, read_data};
pub use pairs::{Pairs, read_pairs};
pub use permission::check_permission;
pub use report::{Dropped, Progress, Stage, TableReport};
pub use source::Source;
pub use times::read_times;
pub use written::{parse_scale, parse_size};
