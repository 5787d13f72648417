//! What a table of ratings must have, once its columns have roles.

use super::cells::{self, is_missing, is_total, number};
use super::evidence::{Context, distinct, stray_numbers};
use super::owner::DataOptions;
use super::reading::settle;
use super::roles::{Kind, Role};
use super::table::Table;
use crate::{Remedy, Result};

/// Gives the columns their roles, or asks. In a table with a column for each item, the result has those columns and
/// their items. `knows` says whether the catalogue has an id.
pub(super) fn lay_out(
    table: &mut Table,
    options: &DataOptions,
    knows: &dyn Fn(&str) -> bool,
) -> Result<Vec<(usize, String)>> {
    let barred: &[Role] = if options.positive_only { &[Role::Rating] } else { &[] };
    if !settle(table, &options.columns, &Context { barred, knows, ..Context::of(Kind::Ratings) })? {
        let fault = "does not clearly have a user, an item and perhaps a rating in each row";
        return Err(table
            .ambiguity(format!("{fault} ({})", table.describe()))
            .suggest(": number its columns with ", Remedy::UserColumn)
            .suggest(", ", Remedy::ItemColumn)
            .suggest(" and ", Remedy::RatingColumn)
            .suggest(", or give ", Remedy::PositiveOnly));
    }
    table.retain(|role| !barred.contains(&role));
    if let Some((user, items)) = spread(table).filter(|_| !options.positive_only) {
        table.retain(|_| false);
        table.set(Role::User, user);
        items.iter().for_each(|&column| table.set(Role::ItemRatings, column));
        let header = table.header();
        return Ok(items.into_iter().map(|column| (column, cells::text(header[column]))).collect());
    }
    // Orders with no customers are all guests'.
    if let Some(order) = table.column(Role::Order).filter(|_| !table.has_any(&[Role::User, Role::Rating])) {
        table.set(Role::User, order);
    }
    table.column(Role::User).ok_or_else(|| table.lacks("user", Remedy::UserColumn))?;
    table.column(Role::Item).ok_or_else(|| table.lacks("item", Remedy::ItemColumn))?;
    let (is_rated, is_liked) = (table.has_any(&[Role::Rating]), table.has_any(&[Role::Liked]));
    table.retain(|role| match role {
        Role::Count => !is_rated && !is_liked,
        Role::Liked | Role::Status | Role::Cancelled | Role::Event => !is_rated,
        _ => role != Role::ItemRatings,
    });
    let is_settled = options.positive_only || table.has_any(&[Role::Rating, Role::Liked, Role::Count, Role::Event]);
    match stray_numbers(table).next() {
        Some(stray) if !is_settled => {
            Err(table.doubts_rating(stray).suggest("; if there is none, give ", Remedy::PositiveOnly))
        }
        _ => Ok(Vec::new()),
    }
}

/// The user's column and the items' columns, where there is a row for each user and a column for each item.
fn spread(table: &Table) -> Option<(usize, Vec<usize>)> {
    let (header, rows) = (table.shape.header.as_ref()?, table.shape.sample.len());
    let user = table.column(Role::User).or(matches!(table.names.first()?.as_str(), "" | "name").then_some(0))?;
    let is_rated = |at| table.mostly(at, |cell| is_missing(cell) || number(cell).is_some_and(|it| it.abs() <= 100.0));
    let is_item = |&at: &usize| match table.chosen.iter().find(|&&(_, column)| column == at) {
        Some(&(role, _)) => role == Role::ItemRatings,
        None => at != user && !is_total(&header[at]) && (is_rated(at) || table.sample(at).next().is_none()),
    };
    let items: Vec<usize> = (0..header.len()).filter(is_item).collect();
    let has_gaps = items.iter().any(|&at| table.sample(at).count() < rows);
    let fits = items.len() >= if has_gaps { 2 } else { 3 }
        && items.len() * 2 > header.len()
        && rows > 1
        && distinct(table, user) == table.sample(user).count()
        && !table.has_any(&[Role::Item, Role::Rating, Role::Count])
        && table.named_for(Role::Year).next().is_none();
    (fits || table.has_any(&[Role::ItemRatings])).then_some((user, items))
}
