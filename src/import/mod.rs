//! Reading people's files: a site owner's tables, and a visitor's export from a service.

mod about;
mod cells;
mod choices;
mod deeds;
mod details;
mod dialect;
mod evidence;
mod fields;
mod files;
mod history;
mod ids;
mod items;
mod latest;
mod layout;
mod like;
mod lists;
mod log;
mod options;
mod owner;
mod pairs;
#[cfg(feature = "parquet")]
mod parquet;
mod permission;
mod preview;
mod ratings;
mod reading;
mod report;
mod roles;
mod rows;
mod source;
mod table;
mod tags;
mod text;
mod times;
mod titles;
mod words;
#[cfg(feature = "workbooks")]
mod workbook;
pub(crate) mod written;

pub use cells::{guard_id, guard_text, printable};
pub use choices::{Choice, Columns};
pub use files::DataFiles;
pub use history::{
    Counts, HistoryOptions, Import, List, Outcome, Person, Row, ScaleTaken, Verdict, match_rows, read_history,
    read_history_showing,
};
pub use lists::read_lists;
pub use options::DataOptions;
pub use owner::{Loaded, read_data, read_data_showing};
pub use pairs::{Pairs, read_pairs};
pub use permission::check_permission;
pub use preview::{Preview, PreviewColumn};
pub use report::{Dropped, Progress, Stage, TableReport};
pub use roles::Role;
pub use source::Source;
pub use times::read_times;
pub use written::{parse_scale, parse_size};
