//! Reading people's files: a site owner's tables, and a visitor's export from a service.

mod about;
mod cells;
mod columns;
mod dialect;
mod items;
mod latest;
mod layout;
mod owner;
mod ratings;
mod report;
mod source;
mod table;
mod text;

pub use cells::{guard_id, guard_text, printable};
pub use layout::Columns;
pub use owner::{DataFiles, DataOptions, Loaded, read_data};
pub use report::{Dropped, Progress, Stage, TableReport};
pub use source::Source;
