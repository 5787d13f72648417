//! Which column is which, in any kind of table.
//!
//! A reading gives roles to columns. It earns points for the columns' names (`names.tsv`), or without names for their
//! order (`layouts.tsv`), and earns or loses more by what the cells show (`evidence.rs`). The best is taken if no
//! other comes close.

use std::cmp::Reverse;

use super::choices::Columns;
use super::evidence::{Context, are_ratings, column_of, is_yes_or_no};
use super::preview::Preview;
use super::roles::{Kind, Role, meanings, parts, rows};
use super::table::Table;
use super::text::Text;
use crate::{Remedy, Result};

/// The roles that are weighed together, in an order in which each one's evidence needs only the earlier ones. The others
/// go to the best of the columns that are left.
const WEIGHED: [Role; 6] = [Role::User, Role::Imdb, Role::Title, Role::OriginalTitle, Role::Item, Role::Rating];
/// The points by which a reading must lead.
const MARGIN: i32 = 2;
const MOST_READINGS: usize = 32;
const MOST_CANDIDATES: usize = 4;

#[derive(Clone, Default)]
struct Reading {
    roles: Vec<(Role, usize)>,
    /// Its points and, to settle a tie, how far down their lists its names are.
    worth: Worth,
}

type Worth = (i32, Reverse<usize>);

impl Reading {
    fn column(&self, role: Role) -> Option<usize> {
        column_of(&self.roles, role)
    }

    /// A catalogue's id may be its title or its IMDb id as well.
    fn is_free(&self, column: usize, role: Role, kind: Kind) -> bool {
        let shares = |own| kind == Kind::Catalogue && own != Role::Unused && (own == Role::Item || role == Role::Item);
        self.roles.iter().all(|&(own, at)| at != column || shares(own))
    }

    fn with(&self, role: Role, column: usize, (points, Reverse(rank)): Worth) -> Self {
        let roles = [&self.roles[..], &[(role, column)]].concat();
        Self { roles, worth: (self.worth.0 + points, Reverse(self.worth.1.0 + rank)) }
    }
}

impl<'a> Table<'a> {
    /// Runs `job` on the table in `text`. Whatever comes of that, `previews` is told how the table was read.
    pub fn read<T>(
        text: Text<'a>,
        columns: &Columns,
        previews: &mut Vec<Preview>,
        job: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut table = Self::open(text, &columns.given())?;
        let result = job(&mut table);
        previews.push(Preview::of(&table));
        result
    }
}

/// Gives the table's columns their roles, and says whether any reading fits. If two are about as good, the table has the
/// better one, and the error asks.
pub(super) fn settle(table: &mut Table, columns: &Columns, context: &Context) -> Result<bool> {
    table.kind = context.kind;
    table.chosen = columns.chosen_in(table, context.kind)?;
    let start = Reading { roles: table.chosen.clone(), ..Reading::default() };
    let mut readings = match table.shape.header {
        Some(_) => by_names(table, context, &start),
        None => by_order(table, context, &start, |tables| context.kind.is_among(tables)),
    };
    let names_nothing = |best: &Reading| WEIGHED[1..5].iter().all(|&role| best.column(role).is_none());
    if context.kind == Kind::History && table.shape.header.is_some() && names_nothing(&readings[0]) {
        readings.splice(..0, by_order(table, context, &start, |tables| tables == "u"));
    }
    let mut best = readings.first().unwrap_or(&start).clone();
    for role in context.kind.roles().into_iter().filter(|role| !WEIGHED.contains(role) && *role != Role::Unused) {
        let found = candidates(table, context, role).into_iter().find(|&(_, at)| best.is_free(at, role, context.kind));
        best.roles.extend(found.filter(|_| best.column(role).is_none()).map(|(_, column)| (role, column)));
    }
    best.roles.iter().for_each(|&(role, column)| table.set(role, column));
    if let Some(column) = best.column(Role::Rating).filter(|&at| is_yes_or_no(table, at)) {
        table.retain(|role| !matches!(role, Role::Rating | Role::Liked));
        table.set(Role::Liked, column);
    }
    check_clear(table, &readings).map(|()| !readings.is_empty())
}

/// Every way to give the weighed roles to columns that are named for them, the best first.
fn by_names(table: &Table, context: &Context, start: &Reading) -> Vec<Reading> {
    let mut readings = vec![start.clone()];
    for role in WEIGHED.into_iter().filter(|&role| start.column(role).is_none()) {
        let earlier = readings.clone();
        for ((points, rank), column) in candidates(table, context, role) {
            for reading in earlier.iter().filter(|reading| reading.is_free(column, role, context.kind)) {
                let reading =
                    reading.with(role, column, (points + context.points(table, &reading.roles, role, column), rank));
                insert(&mut readings, reading, MOST_READINGS, |reading| reading.worth);
            }
        }
    }
    readings
}

/// The columns whose names and cells suit `role`, the best first.
fn candidates(table: &Table, context: &Context, role: Role) -> Vec<(Worth, usize)> {
    let mut found = Vec::new();
    let is_open = |name: &str| !name.is_empty() && name != context.ignored && !context.barred.contains(&role);
    for (column, name) in table.names.iter().enumerate().filter(|(_, name)| is_open(name)) {
        let own = Some(meanings(name)).filter(|own| !own.is_empty()).unwrap_or_else(|| meanings("?"));
        let own = own.iter().filter(|meaning| meaning.role == role && context.kind.is_among(meaning.tables));
        // Neither of two ratings is the plainer one, so a tie between them is asked about.
        let worths = own
            .filter(|meaning| context.passes(table, column, meaning.test))
            .map(|meaning| (meaning.points, Reverse(if role == Role::Rating { 0 } else { meaning.rank })));
        let as_key = (role == Role::Item && name == context.key).then_some((16, Reverse(0)));
        if let Some(worth) = worths.chain(as_key).max() {
            insert(&mut found, (worth, column), MOST_CANDIDATES, |&(worth, _)| worth);
        }
    }
    found
}

/// The readings of those layouts that `is_tried` and that fit, the best first.
fn by_order(table: &Table, context: &Context, start: &Reading, is_tried: impl Fn(&str) -> bool) -> Vec<Reading> {
    let mut readings = Vec::new();
    for [_, points, layout] in rows::<3>(include_str!("layouts.tsv")).filter(|[tables, ..]| is_tried(tables)) {
        let start = Reading { worth: (points.parse().expect("a number"), Reverse(0)), ..start.clone() };
        if let Some(reading) = laid_out(table, context, start, layout) {
            insert(&mut readings, reading, MOST_READINGS, |reading| reading.worth);
        }
    }
    readings
}

fn laid_out(table: &Table, context: &Context, mut reading: Reading, layout: &str) -> Option<Reading> {
    let steps = layout.split(' ').map(|step| parts::<3>(step, '/'));
    let steps: Vec<(Role, _, _)> =
        steps.filter_map(|[role, test, mark]| Some((role.parse().ok()?, test, mark))).collect();
    let is_settled = |role| table.chosen.iter().any(|&(own, _)| own == role) || context.barred.contains(&role);
    let lacks = |role: &Role| is_settled(*role) && steps.iter().all(|step| step.0 != *role);
    if context.kind == Kind::History && WEIGHED.iter().any(lacks) {
        return None;
    }
    let is_free = |&at: &usize| table.sample(at).next().is_some() && table.chosen.iter().all(|&(_, own)| own != at);
    let (mut free, mut laid) = ((0..table.shape.width).filter(is_free).collect::<Vec<_>>(), Vec::new());
    for &(role, test, mark) in steps.iter().filter(|step| !is_settled(step.0)) {
        match free.iter().position(|&at| mark.is_empty() || context.passes(table, at, test)) {
            Some(place) => laid.push((role, test, free.remove(place))),
            None if mark.is_empty() => return None,
            None => {}
        }
    }
    // Columns are left over without harm where none of them can be a rating that is missed.
    let is_unrated =
        context.data.is_some_and(|data| data.scale().is_none()) && steps.iter().any(|it| it.0 == Role::User);
    let is_idle = |&at: &usize| context.passes(table, at, "ranks") || !are_ratings(table, at);
    let is_open = layout.ends_with("...")
        || is_settled(Role::Rating)
        || is_unrated
        || (table.shape.header.is_some() && free.iter().all(is_idle));
    let suits = |&(role, test, at): &(Role, &str, usize)| {
        let known = table.names.get(at).map_or(&[][..], |name| meanings(name));
        (known.is_empty() || known.iter().any(|meaning| meaning.role == role)) && context.passes(table, at, test)
    };
    // From the last, since only a first column has a test that is slow.
    if !(free.is_empty() || is_open) || !laid.iter().rev().all(suits) {
        return None;
    }
    for (role, _, column) in laid {
        reading = reading.with(role, column, (context.points(table, &reading.roles, role, column), Reverse(0)));
    }
    Some(reading).filter(|reading| reading.worth.0 >= -MARGIN)
}

/// Puts `new` after all that are worth as much, and keeps the `most` best.
fn insert<T>(best: &mut Vec<T>, new: T, most: usize, worth: fn(&T) -> Worth) {
    best.insert(best.partition_point(|other| worth(other) >= worth(&new)), new);
    best.truncate(most);
}

/// Asks, if a reading that is nearly as good as the first has other cells in a role that matters.
fn check_clear(table: &Table, readings: &[Reading]) -> Result<()> {
    let Some((best, others)) = readings.split_first() else { return Ok(()) };
    let is_close =
        |other: &&Reading| other.worth == best.worth || (1..MARGIN).contains(&(best.worth.0 - other.worth.0));
    let remedies = [
        (Role::User, Remedy::UserColumn),
        (Role::Item, if table.kind == Kind::Catalogue { Remedy::IdColumn } else { Remedy::ItemColumn }),
        (Role::Rating, Remedy::RatingColumn),
        (Role::Title, Remedy::TitleColumn),
    ];
    // Titles in a table of ratings are checked again as it is read.
    for (role, remedy) in remedies.into_iter().take(if table.kind == Kind::Ratings { 3 } else { 4 }) {
        let mut pairs = others.iter().filter(is_close).filter_map(|other| best.column(role).zip(other.column(role)));
        if let Some((own, other)) = pairs.find(|&(own, other)| table.sample(own).ne(table.sample(other))) {
            let [own, other] = [own, other].map(|column| table.numbered_label(column));
            let fault = table.ambiguity(format!("has two columns that may be the {role}, {own} and {other}"));
            return Err(fault.suggest(": say which with ", remedy));
        }
    }
    Ok(())
}
