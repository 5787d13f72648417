//! Whether a data set's own terms let it be published.

use super::about::licence_in;
use super::files::DataFiles;
use super::options::DataOptions;
use crate::{ErrorCode, Remedy, Result};

/// GroupLens's words, in the README of each set that needs permission.
const REFUSAL: &str = "may not redistribute the data without separate permission";
/// The folders of those sets, by which they are known when their README is not at hand or is not plain text.
const RESTRICTED: [&str; 6] = ["ml-100k", "ml-1m", "ml-10m", "ml-10m100k", "ml-20m", "ml-25m"];

/// Refuses a MovieLens set whose terms forbid redistribution, unless `options` say that there is permission. Call it
/// before reading files that are to be published: reading them for one's own use needs no permission.
pub fn check_permission(files: &DataFiles, options: &DataOptions) -> Result<()> {
    if options.permitted || files.ratings.packed()?.is_some() {
        return Ok(());
    }
    // Terms that the owner supplies do not take the place of the set's own.
    let own = DataFiles::of(files.ratings.clone()).opened()?;
    let mut is_restricted = own.ratings.name().to_lowercase().split(['/', '\\']).any(|part| RESTRICTED.contains(&part));
    for terms in own.licence.iter().chain(&files.licence) {
        is_restricted |= licence_in(terms)?.split_whitespace().collect::<Vec<_>>().join(" ").contains(REFUSAL);
    }
    if !is_restricted {
        return Ok(());
    }
    let fault = format!(
        "the terms of {} forbid redistribution, and a packed file is made to be published. MovieLens 32M allows it",
        files.ratings.name()
    );
    let lead = ". If GroupLens has given you permission, or the file stays with you, give ";
    Err(ErrorCode::BadFile.because(fault).suggest(lead, Remedy::Permitted))
}
