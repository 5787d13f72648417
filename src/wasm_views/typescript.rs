//! Writes the npm package's types from the Rust ones.

use ts_rs::{Config, TS};

use super::engine::{Answers, Conversion, IdentitiesView, IdentityView, ItemName, Relation, Saved};
use super::importer::{ImportView, RowView};
use super::packer::PackView;
use crate::catalog::{Audience, FoundBy, SearchField};
use crate::identity::Mention;
use crate::import::{
    Columns, Counts, DataOptions, Dropped, HistoryOptions, List, Preview, PreviewColumn, Role, Row, ScaleTaken, Stage,
    TableReport, Verdict,
};
use crate::publish::{OrderScore, PackOptions, PackReport, Tally};
use crate::ratings::{GivenRating, Rating, Scale};
use crate::{
    Accuracy, Basis, Branch, Condition, Disagreement, ErrorCode, Explanation, Facet, FacetKind, Info, Leaning, Listing,
    Mode, Prediction, Reason, RecommendOptions, Recommendation, Referral, SearchResult, SharedRecommendation, Shelf,
    ShelfKind, Sort, Taste, Term, TreeView, Understanding, Wish,
};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/engine/generated.ts");
const HEADER: &str = "// Written from the Rust types by `cargo test --lib typescript`. Do not edit it.\n";

/// `wrapper` is a generic type to put around the definition, or empty.
fn declared<T: TS>(wrapper: &str) -> String {
    let config = Config::new().with_large_int("number");
    let definition = T::inline(&config);
    let definition = if wrapper.is_empty() { definition } else { format!("{wrapper}<{definition}>") };
    let docs = T::docs().as_deref().map(comment).unwrap_or_default();
    format!("\n{docs}export type {} = {};\n", T::name(&config), laid_out(&definition)).replace("= \n", "=\n")
}

/// A doc comment as it reads in JavaScript: on one line, with `null` for `None`, and without links to Rust's items.
fn comment(block: &str) -> String {
    let words = block.split_whitespace().filter(|word| !["/**", "*", "*/"].contains(word));
    let mut text = words.collect::<Vec<_>>().join(" ").replace("`None`", "`null`");
    while let Some((before, rest)) = text.split_once('[')
        && let Some((label, after)) = rest.split_once(']')
    {
        let after = after.strip_prefix('(').and_then(|target| target.split_once(')')).map_or(after, |(_, rest)| rest);
        text = [before, label, after].concat();
    }
    format!("/** {text} */\n")
}

/// One field or variant to a line. ts-rs breaks lines only around comments.
fn laid_out(definition: &str) -> String {
    if definition.contains("} | {") {
        return format!("\n  | {}", definition.replace("} | {", "}\n  | {"));
    }
    let Some((open, mut rest)) = definition.split_once('{') else { return definition.into() };
    let mut text = format!("{open}{{\n");
    loop {
        rest = rest.trim_start();
        if rest.starts_with('}') {
            return text + rest;
        }
        let is_comment = rest.starts_with("/**");
        let end = if is_comment { rest.find("*/").map(|at| at + 2) } else { field_end(rest) };
        let (part, after) = rest.split_at(end.expect("a comment or a field ends"));
        text += &format!("  {}", if is_comment { comment(part) } else { format!("{part};\n") });
        rest = after.trim_start_matches(',');
    }
}

/// The first comma that is outside a tuple.
fn field_end(fields: &str) -> Option<usize> {
    let is_outside = |&at: &usize| fields[..at].matches('[').count() == fields[..at].matches(']').count();
    fields.match_indices(',').map(|(at, _)| at).find(is_outside)
}

macro_rules! declarations {
    ($wrapper:literal: $($type:ty),* $(,)?) => { [$(declared::<$type>($wrapper)),*].concat() };
}

#[test]
fn the_typescript_types_are_current() {
    let whole = declarations!("":
        Rating, Scale, Info, Listing, Audience, SearchResult, FoundBy, SearchField, Prediction, Reason, Basis,
        Recommendation, SharedRecommendation, Explanation, Accuracy, Branch, TreeView, ErrorCode,
        Facet, FacetKind, Shelf, ShelfKind,
        Condition, Term, Sort, Mode, Wish, Understanding, Referral,
        Taste, Leaning, Disagreement,
        IdentitiesView, IdentityView, ItemName, GivenRating, Conversion,
        ImportView, RowView, Verdict, List, ScaleTaken, Counts, Preview, PreviewColumn, Role,
        PackView, PackReport, OrderScore, Tally, TableReport, Dropped, Stage,
    );
    // These have `#[serde(default)]`, which ts-rs does not take to mean that every field may be left out.
    let partial = declarations!("Partial": RecommendOptions, Relation, Saved, Answers, Mention, Row, HistoryOptions, Columns, DataOptions, PackOptions);
    let wanted = [HEADER, &whole, &partial].concat();
    if std::fs::read_to_string(FILE).unwrap_or_default().replace('\r', "") != wanted {
        std::fs::write(FILE, wanted).unwrap();
        panic!("{FILE} was out of date, and has been written again: commit it");
    }
}
