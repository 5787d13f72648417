//! For the packer.

use serde::Serialize;

use crate::Info;
use crate::import::TableReport;
use crate::publish::PackReport;

/// What a packed file holds, and how it came about.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PackSummary"))]
pub struct PackView {
    pub info: Info,
    pub tables: Vec<TableReport>,
    pub report: PackReport,
    /// `tables` and `report` as the command line prints them.
    pub text: String,
}
