//! A catalogue, and the table that links its items to IMDb and TMDB.

use foldhash::{HashMap, HashSet};

use super::cells::{self, id};
use super::choices::Columns;
use super::details::{add_alias, add_details, barred, has_comma_lists, listed};
use super::evidence::Context;
use super::fields::OwnFields;
use super::ids::{Ids, check_id, check_unrounded};
use super::like;
use super::reading::settle;
use super::report::TableReport;
use super::roles::{Kind, Role};
use super::source::too_large;
use super::table::{Cells, TOO_WIDE, Table};
use super::tags::Tagged;
use super::words::Wording;
use crate::catalog::{Catalog, ImdbId, Item, Title};
use crate::identity::join::{Join, Joiner};
use crate::ratings::MAX_ITEMS;
use crate::{Remedy, Result};

/// The genres that MovieLens 100K flags in columns 7 to 24. Column 6 is "unknown".
const FLAGGED_GENRES: &str = "Action Adventure Animation Children Comedy Crime Documentary Drama Fantasy Film-Noir \
                              Horror Musical Mystery Romance Sci-Fi Thriller War Western";
const FIRST_FLAG: usize = 6;
const FLAGGED_WIDTH: usize = 24;
const MAX_GENRES: usize = 10_000;

/// The items of a data set while it is read.
#[derive(Default)]
pub(super) struct Shelf {
    items: Vec<Item>,
    places: HashMap<String, u32>,
    genres: Ids,
    /// Cells of the `like` column, with their items. They may name items of later rows.
    likes: Vec<(u32, String)>,
    /// Whether the catalogue is laid out as only those of films are.
    pub holds_films: bool,
    pub own: OwnFields,
}

/// What the ratings say of their items, which tells a catalogue's id from its other codes.
pub(super) struct Rated<'a> {
    pub column: &'a str,
    pub ids: HashSet<&'a str>,
}

/// How a catalogue writes its titles and genres.
struct Style {
    has_genre_lists: bool,
    has_flags: bool,
    /// Whether titles are written as MovieLens does: "Matrix, The (1999)".
    has_filed_titles: bool,
}

/// Gives the columns their roles, or asks.
fn lay_out(table: &mut Table, columns: &Columns, rated: &Rated) -> Result<Style> {
    let knows = |id: &str| rated.ids.contains(id);
    settle(table, columns, &Context { knows: &knows, key: rated.column, ..Context::of(Kind::Catalogue) })?;
    let id = table.column(Role::Item).ok_or_else(|| table.lacks("item's id", Remedy::IdColumn))?;
    let is_bare = table.shape.header.is_none() && table.chosen.iter().all(|&(role, _)| role != Role::Genres);
    let has_flags =
        is_bare && table.shape.width == FLAGGED_WIDTH && table.mostly(FIRST_FLAG, |cell| matches!(cell, "0" | "1"));
    if has_flags {
        table.retain(|role| role != Role::Genres);
        table.roles[FIRST_FLAG..].fill(Role::Genres);
    }
    // MovieTweetings numbers its films as IMDb does.
    let is_padded = |cell: &str| matches!(cell.len(), 7 | 8) && cells::whole(cell).is_some();
    let has_imdb_ids = table.sample(id).all(is_padded) && table.sample(id).any(|cell| cell.starts_with('0'));
    if has_imdb_ids && table.shape.header.is_none() && table.shape.dialect.separator == "::" {
        table.set(Role::Imdb, id);
    }
    let is_dated = |cell: &str| Title::dated(cell).1.is_some();
    Ok(Style {
        has_genre_lists: table.column(Role::Genres).is_some_and(|at| has_comma_lists(table, at)),
        has_flags,
        has_filed_titles: table.column(Role::Title).is_some_and(|at| table.mostly(at, is_dated)),
    })
}

impl Shelf {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn first_id(&self) -> Option<&str> {
        self.items.first().map(|item| item.id.as_str())
    }

    /// The place of the item with this id, which is added if it is new.
    pub fn place(&mut self, id: &str) -> u32 {
        self.places.get(id).copied().unwrap_or_else(|| {
            let place = self.items.len() as u32;
            self.items.push(Item { imdb: id.parse::<ImdbId>().ok(), ..Item::bare(id) });
            self.places.insert(id.into(), place);
            place
        })
    }

    /// Gives an item the title that its rows in the ratings have.
    pub fn title(&mut self, place: u32, title: String) {
        let item = &mut self.items[place as usize];
        (item.title, item.has_private_title) = (title, true);
    }

    /// Takes in what a table says about items. A filled cell replaces what an earlier table said.
    /// Unless `adds_items`, rows about unknown items are dropped.
    pub fn read(
        &mut self,
        table: &mut Table,
        columns: &Columns,
        rated: &Rated,
        adds_items: bool,
    ) -> Result<TableReport> {
        let (style, name) = (lay_out(table, columns, rated)?, table.name);
        let own = self.own.columns_in(table)?;
        let is_idle = |role: &Role| matches!(role, Role::Item | Role::Family | Role::Unused);
        if (table.roles.iter().all(is_idle) && !table.has_any(&[Role::Title, Role::Imdb])) || table.shape.width < 2 {
            return Err(table.lacks("title", Remedy::TitleColumn));
        }
        let has_imdb_ids = table.column(Role::Imdb).is_some_and(|column| table.sample(column).next().is_some());
        self.holds_films |= has_imdb_ids || (style.has_filed_titles && table.shape.header.is_none());
        let mut report = TableReport::of(name);
        // For each item, its line in this table, or 0.
        let mut lines = Vec::new();
        let mut unread = [None::<(Role, usize, u32)>; Role::COUNT];
        // The row of each product that may have variants.
        let mut heads = HashMap::default();
        while let Some(cells) = table.next()? {
            report.count_row();
            let id = &*id(cells.single(Role::Item)?);
            let (family, is_titled) = (cells.get(Role::Family), !cells.single(Role::Title)?.is_empty());
            if is_titled && !family.is_empty() {
                heads.insert(family.to_owned(), cells.to_record());
            }
            let fault = match check_id(id, "no id") {
                _ if cells.is_too_wide() => Err(TOO_WIDE),
                _ if !is_titled && cells::is_total(id) => Err("a row of totals"),
                _ if cells.is_lone() => Err("not a row of data"),
                Ok(()) if !adds_items && !self.places.contains_key(id) => Err("not in the ratings or the catalogue"),
                checked => checked,
            };
            if let Err(reason) = fault {
                report.drop_row(cells.line, reason);
                continue;
            }
            let place = self.place(id);
            lines.resize(self.len(), 0);
            let earlier = std::mem::replace(&mut lines[place as usize], cells.line);
            if earlier > 0 {
                report.drop_row(earlier, "replaced by a later row with the same id");
            }
            let head = heads.get(family).filter(|_| !is_titled);
            if let Some(head) = head.map(|head| cells.with(head)) {
                self.describe(place, &head, &style, earlier == 0);
                own.describe(&mut self.items[place as usize], &head, false);
            }
            for role in self.describe(place, &cells, &style, earlier == 0) {
                unread[role as usize].get_or_insert((role, 0, cells.line)).1 += 1;
            }
            own.describe(&mut self.items[place as usize], &cells, head.is_some());
            if self.genres.len() > MAX_GENRES {
                return Err(too_large(name, format!("{MAX_GENRES} genres")));
            }
            if self.len() > MAX_ITEMS {
                return Err(too_large(name, format!("{MAX_ITEMS} items")));
            }
        }
        let listed = self.items.iter().zip(&lines).filter(|&(_, &line)| line > 0);
        check_unrounded(name, listed.map(|(item, _)| item.id.as_str()))?;
        for (role, count, line) in unread.into_iter().flatten() {
            let label = table.label(table.column(role).expect("its cells were read"));
            report
                .notes
                .push(format!("{count} cells of {label} make no sense and are left out, the first on line {line}"));
        }
        Ok(report)
    }

    /// Takes in a table by `read`, once its rows have been joined to the items that are here under other ids. Such an
    /// item takes its row's id, unless that is an IMDb id, by which it is found already.
    pub fn read_joined(
        &mut self,
        joiner: &mut Joiner,
        mut read: impl FnMut(&mut Self) -> Result<TableReport>,
    ) -> Result<TableReport> {
        let (own, genres) = (std::mem::take(&mut self.own), std::mem::take(&mut self.genres));
        let mut alone = Self { own, genres, ..Self::default() };
        read(&mut alone)?;
        (self.own, self.genres) = (alone.own, alone.genres);
        let joins = joiner.join(&self.items, |id| self.places.get(id).copied(), &alone.items);
        let (joined, known) = (joins.len(), self.len());
        let is_own = |id: &str| id.parse::<ImdbId>().is_err();
        for Join { id, place } in joins {
            let item = &mut self.items[place as usize];
            match id.parse() {
                Ok(imdb) => item.imdb = Some(imdb),
                Err(()) => item.id.clone_from(&id),
            }
            self.places.insert(id, place);
        }
        let mut report = read(self)?;
        joiner.settle((known..self.len()).filter(|&at| is_own(&self.items[at].id)).map(|at| at as u32));
        report.notes.push(format!("{joined} rows are joined to earlier items, and {} are new", self.len() - known));
        Ok(report)
    }

    /// Gives tags to the items that have none.
    pub fn tag(&mut self, tagged: Tagged) {
        for (id, tags) in tagged {
            let item = self.places.get(&id).map(|&place| &mut self.items[place as usize]);
            if let Some(item) = item.filter(|item| item.tags.is_empty()) {
                item.tags = barred(tags.iter().map(String::as_str));
            }
        }
    }

    /// Writes a row's filled cells into an item, and gives the roles whose cells made no sense. A title from an earlier
    /// table becomes an alias, but not one from an earlier row, which is a slip.
    fn describe(&mut self, place: u32, cells: &Cells, style: &Style, is_first_row: bool) -> Vec<Role> {
        let item = &mut self.items[place as usize];
        let text = |role| Some(cells.get(role)).filter(|cell| !matches!(*cell, "" | "NULL" | "\\N"));
        if let Some(cell) = text(Role::Title) {
            let cell = cells::text(cell);
            let earlier = std::mem::take(&mut item.title);
            if style.has_filed_titles {
                Title { name: item.title, aliases: item.aliases, year: item.year } = Title::filed(&cell);
            } else {
                item.title = cell;
            }
            item.aliases.retain(|alias| *alias != item.title);
            add_alias(item, if is_first_row { &earlier } else { "" });
        }
        if let Some(cell) = text(Role::OriginalTitle) {
            add_alias(item, &cells::text(cell));
        }
        item.year = text(Role::Year).and_then(cells::year).or(item.year);
        item.imdb = text(Role::Imdb).and_then(cells::imdb).or(item.imdb);
        item.tmdb = text(Role::Tmdb).and_then(cells::whole).or(item.tmdb);
        if let Some(cell) = text(Role::Creator) {
            // A comma may be part of one name: "Austen, Jane".
            item.creator = barred(cells::text(cell).split('|'));
        }
        if let Some(cell) = text(Role::Link) {
            item.link = format!("{}{}", if cell.starts_with("www.") { "https://" } else { "" }, cells::text(cell));
        }
        self.likes.extend(text(Role::Like).map(|cell| (place, cells::text(cell))));
        if text(Role::Genres).is_some() || style.has_flags {
            let flags = style.has_flags.then(|| FLAGGED_GENRES.split(' ').zip(FIRST_FLAG..));
            let flagged = flags.into_iter().flatten().filter(|&(_, at)| cells.at(at) == "1").map(|(genre, _)| genre);
            let cell = cells::text(text(Role::Genres).unwrap_or_default());
            // A bar at the end makes it the separator, so that commas stay inside names.
            let cell = if style.has_genre_lists || cell.contains([';', '[', '{']) { cell } else { cell + "|" };
            let names = listed(&cell).filter(|&name| name != "(no genres listed)").chain(flagged);
            item.genres = names.map(|genre| self.genres.number(genre) as u16).collect();
        }
        let unread = add_details(item, cells);
        let is_hidden = |cell: &str| ["hidden", "no"].iter().any(|meaning| Wording::of(cell).is(meaning));
        // Nothing is published at 0 or -1, but a status of 0 may mean anything.
        let is_unpublished = |cell: &str| cells::number(cell).map_or_else(|| is_hidden(cell), |code| code <= 0.0);
        item.available &= !text(Role::Published).is_some_and(is_unpublished);
        item.available &= !text(Role::Status).is_some_and(|cell| cell == "-1" || is_hidden(cell));
        unread
    }

    /// The catalogue, with its genres in alphabetical order, and a note on any name under `like` that meant no item.
    pub fn into_catalog(mut self) -> (Catalog, Option<String>) {
        let names = self.genres.into_list();
        let mut sorted = names.clone();
        sorted.sort_unstable();
        let places: Vec<u16> = names.iter().map(|name| sorted.partition_point(|other| other < name) as u16).collect();
        for item in &mut self.items {
            item.genres.iter_mut().for_each(|genre| *genre = places[usize::from(*genre)]);
            item.genres.sort_unstable();
            item.genres.dedup();
        }
        like::resolve(Catalog::new(self.items, sorted), &self.likes)
    }
}
