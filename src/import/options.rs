//! What an owner says about their files.

use serde::Deserialize;

use super::choices::Columns;

/// What the files do not say for themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct DataOptions {
    /// The lowest and the highest possible rating. Rows outside them are dropped. JavaScript also takes "1..10".
    #[serde(deserialize_with = "super::written::scale")]
    #[cfg_attr(test, ts(optional, type = "[number, number] | string"))]
    pub scale: Option<[f64; 2]>,
    /// Takes every row as a like.
    pub positive_only: bool,
    /// Which column is which.
    pub columns: Columns,
    /// The tables' encoding, such as `windows-1251`, where the one detected is wrong.
    pub encoding: Option<String>,
    /// Further columns of the catalogue to publish, by their names.
    pub fields: Vec<String>,
    /// Makes each item's link from its cells: `/products/{Handle}`.
    pub link_pattern: Option<String>,
    /// The same for its image.
    pub image_pattern: Option<String>,
    /// The prices' currency, as a code such as `EUR`, where the catalogue does not show it.
    pub currency: Option<String>,
    /// Takes a row of a later catalogue for an earlier item that has its IMDb id, or its title and year.
    pub join: bool,
    /// Says that a MovieLens set may be packed, although its terms forbid redistribution without permission.
    pub permitted: bool,
    /// Replaces the name. Browsers store ratings under it, so keep it the same when you pack again.
    pub name: Option<String>,
    /// Replaces what one item is called.
    pub noun: Option<String>,
    /// Replaces what several are called.
    pub plural: Option<String>,
    /// Replaces the line of credit.
    pub credit: Option<String>,
    /// Replaces the terms of use.
    pub licence: Option<String>,
}
