//! What a table of ratings must have, once its columns have roles.

use super::cells::{is_missing, is_total, number};
use super::dialect::Shape;
use super::evidence::{Context, are_statuses, distinct, is_yes_or_no, stray_numbers, strays};
use super::options::DataOptions;
use super::reading::settle;
use super::roles::{Kind, Role, meanings};
use super::table::Table;
use crate::{Remedy, Result};

/// What heads the people in a table with a column for each item, and elsewhere may be anything.
const PEOPLE: &str = "name yourname respondent participant critic viewer student teilnehmer naam nom nombre nome имя";

/// Gives the columns their roles, or asks. `knows` says whether the catalogue has an id.
pub(super) fn lay_out(table: &mut Table, options: &DataOptions, knows: &dyn Fn(&str) -> bool) -> Result<()> {
    let barred: &[Role] = if options.positive_only { &[Role::Rating] } else { &[] };
    if is_ragged(table) && options.columns.given().is_empty() {
        let fault = "has no header, and rows of many lengths: if each is a basket, give one row to each order and item";
        return Err(table.ambiguity(fault));
    }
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
        return Ok(());
    }
    // Orders with no customers are all guests'.
    let stand_in = table.column(Role::Order).filter(|_| !table.is_rated());
    if let Some(order) = stand_in.filter(|_| !table.has_any(&[Role::User])) {
        table.set(Role::User, table.column(Role::Email).unwrap_or(order));
    }
    table.column(Role::User).ok_or_else(|| table.lacks("user", Remedy::UserColumn))?;
    table.column(Role::Item).ok_or_else(|| table.lacks("item", Remedy::ItemColumn))?;
    // An order may have a status for its payment and another for its delivery.
    for column in 0..table.names.len() {
        let own = meanings(&table.names[column]);
        let is_named = own.iter().any(|meaning| meaning.role == Role::Status);
        if !table.is_rated() && table.is_spare(column) && (is_named || own.is_empty() && are_statuses(table, column)) {
            table.set(Role::Status, column);
        }
    }
    let (is_rated, is_liked) = (table.has_any(&[Role::Rating]), table.has_any(&[Role::Liked]));
    table.retain(|role| match role {
        Role::Count => !is_rated && !is_liked,
        Role::Liked | Role::Status | Role::Cancelled | Role::Returned | Role::Price | Role::Event => !is_rated,
        _ => role != Role::ItemRatings,
    });
    let is_settled = options.positive_only || table.has_any(&[Role::Rating, Role::Liked, Role::Count, Role::Event]);
    // An order's yes or no is about something else, such as tax.
    let is_verdict = |&at: &usize| !table.has_any(&[Role::Order]) && is_yes_or_no(table, at) && distinct(table, at) > 1;
    match (!is_settled).then(|| stray_numbers(table).chain(strays(table).filter(is_verdict)).next()).flatten() {
        Some(stray) => Err(table.doubts_rating(stray).suggest("; if there is none, give ", Remedy::PositiveOnly)),
        None => Ok(()),
    }
}

/// Whether a table without a header has too many rows that are longer than the usual one for those to be slips.
fn is_ragged(table: &Table) -> bool {
    let Shape { header, sample, width, .. } = &table.shape;
    let longer = sample.iter().filter(|row| row.iter().skip(*width).any(|cell| !cell.is_empty())).count();
    header.is_none() && longer > 1 && longer * 5 > sample.len()
}

/// The user's column and the items' columns, where there is a row for each user and a column for each item.
fn spread(table: &Table) -> Option<(usize, Vec<usize>)> {
    let (header, rows) = (table.shape.header.as_ref()?, table.shape.sample.len());
    let is_corner = |at: usize| at == 0 && header[0].is_empty();
    let has_people = |&at: &usize| is_corner(at) || PEOPLE.split(' ').any(|name| name == table.names[at]);
    let user = table.column(Role::User).or_else(|| (0..header.len()).find(has_people))?;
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
