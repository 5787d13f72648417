//! A catalogue, and the table that links its items to IMDb and TMDB.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::cells::{self, id};
use super::columns::Field;
use super::details::{DetailColumns, add_alias, barred, has_comma_lists, listed};
use super::fields::OwnFields;
use super::join::{Join, Joiner};
use super::layout::Columns;
use super::like;
use super::ratings::{Ids, check_id, check_unrounded};
use super::report::TableReport;
use super::source::too_large;
use super::table::{Cells, TOO_WIDE, Table};
use super::tags::Tagged;
use crate::catalog::{Catalog, ImdbId, Item, Title};
use crate::ratings::MAX_ITEMS;
use crate::{Remedy, Result};

/// The genres that MovieLens 100K flags in columns 7 to 24. Column 6 is "unknown".
const FLAGGED_GENRES: &str = "Action Adventure Animation Children Comedy Crime Documentary Drama Fantasy Film-Noir \
                              Horror Musical Mystery Romance Sci-Fi Thriller War Western";
const FIRST_FLAG: usize = 6;
const FLAGGED_WIDTH: usize = 24;
/// What shops write under "published" or "status" for a product that is not on show.
const HIDDEN: [&str; 6] = ["-1", "false", "draft", "archived", "private", "trash"];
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

#[derive(Default)]
struct ItemLayout {
    id: usize,
    title: Option<usize>,
    original_title: Option<usize>,
    year: Option<usize>,
    genres: Option<usize>,
    imdb: Option<usize>,
    tmdb: Option<usize>,
    creator: Option<usize>,
    link: Option<usize>,
    available: Option<usize>,
    like: Option<usize>,
    family: Option<usize>,
    /// Columns that may say that a product is not on show.
    published: Vec<usize>,
    details: DetailColumns,
    has_genre_lists: bool,
    has_flags: bool,
    /// Whether titles are written as MovieLens does: "Matrix, The (1999)".
    has_filed_titles: bool,
}

impl ItemLayout {
    fn of(table: &Table, columns: &Columns, rated: &Rated) -> Result<Self> {
        let pick = |choice: &Option<String>| choice.as_deref().map(|choice| table.chosen(choice)).transpose();
        let (id, title) = (pick(&columns.id)?, pick(&columns.title)?);
        let mut layout = match table.shape.header {
            Some(_) => Self::by_name(table, id, title, rated)?,
            None => Self::by_place(table, id.unwrap_or(0), title.unwrap_or(1)),
        };
        layout.has_filed_titles =
            layout.title.is_some_and(|at| table.mostly(at, |cell| Title::dated(cell).1.is_some()));
        layout.has_genre_lists = layout.genres.is_some_and(|at| has_comma_lists(table, at));
        Ok(layout)
    }

    fn by_name(table: &Table, id: Option<usize>, title: Option<usize>, rated: &Rated) -> Result<Self> {
        let column = |field| table.column(field);
        let (thing, title, imdb) = (column(Field::Thing)?, title.or(column(Field::Title)?), column(Field::Imdb)?);
        let as_in_ratings = table.names.iter().position(|name| !name.is_empty() && name == rated.column);
        // Only columns named as ids compete: a title such as "300" is a rated id by chance.
        let ids = table.columns(&[Field::Item, Field::Key]);
        let hits = |at: &usize| table.sample(*at).filter(|cell| rated.ids.contains(&*cells::id(cell))).count();
        let fullest = ids.iter().copied().rev().max_by_key(hits);
        let meeting = as_in_ratings.into_iter().chain(fullest).find(|at| hits(at) > 0);
        let id = id.or(meeting).or(as_in_ratings).or(fullest).or(thing).or(imdb).or(title);
        let id = id.ok_or_else(|| table.lacks("item's id", Remedy::IdColumn))?;
        let published =
            column(Field::Published)?.filter(|&at| table.sample(at).all(|cell| cells::year(cell).is_none()));
        let title = title.or(thing.filter(|&thing| thing != id));
        Ok(Self {
            id,
            title,
            imdb,
            original_title: column(Field::OriginalTitle)?,
            year: column(Field::Year)?.filter(|&at| Some(at) != published),
            published: published.into_iter().chain(column(Field::Status)?).collect(),
            genres: column(Field::Genres)?,
            tmdb: column(Field::Tmdb)?,
            creator: column(Field::Creator)?.filter(|&creator| Some(creator) != title),
            link: column(Field::Link)?,
            available: column(Field::Available)?,
            like: column(Field::Like)?,
            family: column(Field::Family)?,
            details: DetailColumns::of(table)?,
            ..Self::default()
        })
    }

    fn by_place(table: &Table, id: usize, title: usize) -> Self {
        let width = table.shape.width;
        let has_flags = width == FLAGGED_WIDTH && table.mostly(FIRST_FLAG, |cell| matches!(cell, "0" | "1"));
        let others = || (0..width).filter(|&at| at != id && at != title && !has_flags);
        let year = others().find(|&at| table.mostly(at, |cell| cell.len() == 4 && cells::year(cell).is_some()));
        let genres = others().find(|&at| table.mostly(at, |cell| !cell.contains(|mark: char| mark.is_ascii_digit())));
        // MovieTweetings numbers its films as IMDb does.
        let is_padded = |cell: &str| matches!(cell.len(), 7 | 8) && cells::whole(cell).is_some();
        let has_imdb_ids = table.shape.dialect.separator == "::"
            && table.sample(id).all(is_padded)
            && table.sample(id).any(|cell| cell.starts_with('0'));
        Self { id, title: Some(title), year, genres, imdb: has_imdb_ids.then_some(id), has_flags, ..Self::default() }
    }

    fn roles(&self) -> Vec<(&'static str, Option<usize>)> {
        let Self {
            id, title, original_title, year, genres, imdb, tmdb, creator, link, available, like, family, ..
        } = *self;
        let named = [
            ("id", Some(id)),
            ("title", title),
            ("year", year),
            ("genres", genres),
            ("creator", creator),
            ("link", link),
            ("available", available),
        ];
        // The others' names say what they are.
        let flags = (FIRST_FLAG - 1..FLAGGED_WIDTH).filter(|_| self.has_flags);
        let others = [original_title, imdb, tmdb, like, family]
            .into_iter()
            .chain(self.details.columns().chain(flags).chain(self.published.iter().copied()).map(Some));
        named.into_iter().chain(others.map(|column| ("", column))).collect()
    }

    fn says_nothing(&self) -> bool {
        let Self { title, year, genres, imdb, tmdb, creator, link, available, like, .. } = *self;
        [title, year, genres, imdb, tmdb, creator, link, available, like].iter().all(Option::is_none)
            && self.details.is_empty()
    }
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
        mut table: Table,
        columns: &Columns,
        rated: &Rated,
        adds_items: bool,
    ) -> Result<TableReport> {
        let layout = ItemLayout::of(&table, columns, rated)?;
        let name = table.name;
        let own = self.own.columns_in(&table)?;
        if layout.says_nothing() && own.roles().is_empty() || table.shape.width < 2 {
            return Err(table.lacks("title", Remedy::TitleColumn));
        }
        let has_imdb_ids = layout.imdb.is_some_and(|column| table.sample(column).next().is_some());
        self.holds_films |= has_imdb_ids || (layout.has_filed_titles && table.shape.header.is_none());
        let mut report = TableReport::of(name);
        let mut lines: HashMap<u32, u32> = HashMap::default();
        let mut unread = BTreeMap::<usize, (usize, u32)>::new();
        // The last product that had a title: what its variants share, and its place.
        let mut head = (String::new(), 0);
        while let Some(cells) = table.next()? {
            report.count_row();
            let id = &*id(cells.single(layout.id)?);
            let fault = match check_id(id, "no id") {
                _ if cells.is_too_wide() => Err(TOO_WIDE),
                _ if cells.is_lone() => Err("not a row of data"),
                Ok(()) if !adds_items && !self.places.contains_key(id) => Err("not in the ratings or the catalogue"),
                checked => checked,
            };
            if let Err(reason) = fault {
                report.drop_row(cells.line, reason);
                continue;
            }
            check_unrounded(name, id)?;
            let place = self.place(id);
            match (cells.get(layout.family), cells.get(layout.title)) {
                ("", _) => {}
                (family, "") if family == head.0 => {
                    self.items[place as usize] = Item { id: id.into(), ..self.items[head.1].clone() }
                }
                (family, _) => head = (family.into(), place as usize),
            }
            self.describe(place, &cells, &layout, name, !lines.contains_key(&place))?;
            let item = &mut self.items[place as usize];
            own.describe(item, &cells, layout.family.is_some() && cells.get(layout.title).is_empty());
            let stock = layout.available.filter(|&at| !cells::is_missing(cells.get(at)));
            let available = stock.and_then(|at| cells::truth(cells.get(at)));
            let is_hidden = |&at: &usize| HIDDEN.iter().any(|word| cells.get(at).eq_ignore_ascii_case(word));
            item.available = available.unwrap_or(item.available) && !layout.published.iter().any(is_hidden);
            for column in layout.details.describe(item, &cells).into_iter().chain(stock.filter(|_| available.is_none()))
            {
                unread.entry(column).or_insert((0, cells.line)).0 += 1;
            }
            if let Some(earlier) = lines.insert(place, cells.line) {
                report.drop_row(earlier, "replaced by a later row with the same id");
            }
            if self.len() > MAX_ITEMS {
                return Err(too_large(name, format!("{MAX_ITEMS} items")));
            }
        }
        report.notes = table.notes(&[layout.roles(), own.roles()].concat());
        for (column, (count, line)) in unread {
            let label = table.label(column);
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
        read: impl Fn(&mut Self) -> Result<TableReport>,
    ) -> Result<TableReport> {
        let mut alone = Self { own: std::mem::take(&mut self.own), ..Self::default() };
        read(&mut alone)?;
        self.own = alone.own;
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

    /// A title from an earlier table becomes an alias, but not one from an earlier row, which is a slip.
    fn describe(
        &mut self,
        place: u32,
        cells: &Cells,
        layout: &ItemLayout,
        name: &str,
        is_first_row: bool,
    ) -> Result<()> {
        let item = &mut self.items[place as usize];
        let text = |column| Some(cells.get(column)).filter(|cell| !matches!(*cell, "" | "NULL" | "\\N"));
        if let Some(cell) = text(layout.title) {
            let cell = cells::text(cells.single(layout.title).map(|_| cell)?);
            let earlier = std::mem::take(&mut item.title);
            if layout.has_filed_titles {
                Title { name: item.title, aliases: item.aliases, year: item.year } = Title::filed(&cell);
            } else {
                item.title = cell;
            }
            item.aliases.retain(|alias| *alias != item.title);
            add_alias(item, if is_first_row { &earlier } else { "" });
        }
        add_alias(item, &cells::text(text(layout.original_title).unwrap_or_default()));
        item.year = text(layout.year).and_then(cells::year).or(item.year);
        item.imdb = text(layout.imdb).and_then(cells::imdb).or(item.imdb);
        item.tmdb = text(layout.tmdb).and_then(cells::whole).or(item.tmdb);
        if let Some(cell) = text(layout.creator) {
            // A comma may be part of one name: "Austen, Jane".
            item.creator = barred(cells::text(cell).split('|'));
        }
        if let Some(cell) = text(layout.link) {
            item.link = format!("{}{}", if cell.starts_with("www.") { "https://" } else { "" }, cells::text(cell));
        }
        self.likes.extend(text(layout.like).map(|cell| (place, cells::text(cell))));
        if text(layout.genres).is_some() || layout.has_flags {
            let flagged = FLAGGED_GENRES.split(' ').zip(FIRST_FLAG..);
            let flagged = flagged.filter(|&(_, at)| layout.has_flags && cells.get(at) == "1").map(|(genre, _)| genre);
            let cell = cells::text(text(layout.genres).unwrap_or_default());
            // A bar at the end makes it the separator, so that commas stay inside names.
            let cell = if layout.has_genre_lists || cell.contains([';', '[', '{']) { cell } else { cell + "|" };
            let names = listed(&cell).filter(|&name| name != "(no genres listed)").chain(flagged);
            item.genres = names.map(|genre| self.genres.number(genre) as u16).collect();
        }
        if self.genres.len() > MAX_GENRES { Err(too_large(name, format!("{MAX_GENRES} genres"))) } else { Ok(()) }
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
