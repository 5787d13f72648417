//! Any table, row by row.

use std::fmt::Display;
use std::io::{Chain, Read};

use csv::StringRecord;

use super::cells::printable;
use super::dialect::{END, MAX_KEYS, Records, Shape, json_keys, tidy};
use super::roles::{Kind, Role, meanings, plain_name};
use super::source::{too_large, unreadable};
use super::text::Text;
use crate::{Error, ErrorCode, Remedy, Result};

/// Why a row with too many cells is not used.
pub(super) const TOO_WIDE: &str = "more cells than columns (a separator inside a cell needs quotes)";
const NOWHERE: usize = usize::MAX;

pub(super) struct Table<'a> {
    pub name: &'a str,
    pub shape: Shape,
    /// The header's cells as [`plain_name`] gives them; empty without a header.
    pub names: Vec<String>,
    pub kind: Kind,
    /// Each column's role.
    pub roles: Vec<Role>,
    /// The roles that the caller gave.
    pub chosen: Vec<(Role, usize)>,
    /// The people who share the account, as far as they have been met.
    pub profiles: Vec<String>,
    /// Each role's column, or [`NOWHERE`].
    places: [usize; Role::COUNT],
    records: Records<Chain<Text<'a>, &'static [u8]>>,
    record: StringRecord,
    line: u32,
    /// A row with less text than this is not the header again.
    header_bytes: usize,
}

/// One row of data.
pub(super) struct Cells<'a> {
    pub line: u32,
    name: &'a str,
    record: &'a StringRecord,
    places: &'a [usize; Role::COUNT],
    width: usize,
    separator: &'static str,
    spans_lines: bool,
}

impl<'a> Table<'a> {
    /// `given` are names of columns that the caller expects, beyond the usual ones.
    pub fn open(text: Text<'a>, given: &[&str]) -> Result<Self> {
        let name = text.name;
        let start = text.head().trim_start();
        let is_page = ["<!doctype", "<html", "<?xml"]
            .iter()
            .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)));
        let keys = json_keys(start);
        let fault = match start {
            "" => "is empty",
            _ if is_page => "is a web page or XML, not a table: export it as CSV",
            _ if is_json(start) && keys.is_empty() => {
                "is JSON, not a table: export it as CSV, or as JSON lines of under 1 MB each"
            }
            _ => "",
        };
        if !fault.is_empty() {
            return Err(ErrorCode::BadFile.because(format!("{name} {fault}")));
        }
        if keys.len() > MAX_KEYS {
            return Err(too_large(name, format!("{MAX_KEYS} keys")));
        }
        let shape = if keys.is_empty() { Shape::of(text.head(), given) } else { Shape::of_json(start, keys) };
        if let Some(other) = shape.other_separator() {
            let own = shape.dialect.separator;
            let fault =
                format!("has rows with fewer cells than its header: they mix {own:?} and {other:?} as separators");
            return Err(ErrorCode::BadFile.because(format!("{name} {fault}")));
        }
        let names = shape.header.iter().flatten().map(|cell| plain_name(cell)).collect();
        let records = shape.dialect.records(text.chain(END.as_bytes()));
        let header_bytes = shape.header.iter().flatten().map(String::len).sum();
        let mut table = Self {
            name,
            names,
            kind: Kind::Ratings,
            roles: vec![Role::Unused; shape.width],
            chosen: Vec::new(),
            profiles: Vec::new(),
            places: [NOWHERE; Role::COUNT],
            shape,
            records,
            record: StringRecord::new(),
            line: 1,
            header_bytes,
        };
        for _ in 0..table.shape.preamble {
            table.advance()?;
        }
        Ok(table)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    pub fn text(&self) -> &Text<'a> {
        self.records.text().get_ref().0
    }

    /// Each column's name as it is written, which is empty without a header.
    pub fn header(&self) -> Vec<&str> {
        (0..self.shape.width).map(|at| self.shape.header.as_ref().map_or("", |header| &header[at])).collect()
    }

    /// The columns whose names can mean `role`.
    pub fn named_for(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&at| meanings(&self.names[at]).iter().any(|meaning| meaning.role == role))
    }

    /// The column that the caller means: by its name, or by its number from 1.
    pub fn find(&self, choice: &str) -> Result<usize> {
        let fault = || format!("{} has no column \"{choice}\", or has two: {}", self.name, self.describe());
        find(&self.header(), choice).ok_or_else(|| ErrorCode::BadOption.because(fault()))
    }

    #[inline]
    pub fn column(&self, role: Role) -> Option<usize> {
        Some(self.places[role as usize]).filter(|&column| column != NOWHERE)
    }

    pub fn has_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.column(role).is_some())
    }

    pub fn is_rated(&self) -> bool {
        self.has_any(&[Role::Rating, Role::ItemRatings])
    }

    /// Whether a column has no role, and the caller has not left it out.
    pub fn is_spare(&self, column: usize) -> bool {
        self.roles[column] == Role::Unused && self.chosen.iter().all(|&(_, at)| at != column)
    }

    /// Gives a column a role. One that is the item's id and more is shown as the id.
    pub fn set(&mut self, role: Role, column: usize) {
        self.places[role as usize] = column;
        if self.roles[column] != Role::Item {
            self.roles[column] = role;
        }
    }

    /// Takes every role away that `keeps` does not pass.
    pub fn retain(&mut self, keeps: impl Fn(Role) -> bool) {
        for role in self.roles.iter_mut().filter(|role| !keeps(**role)) {
            self.places[std::mem::replace(role, Role::Unused) as usize] = NOWHERE;
        }
    }

    /// The filled cells of one column in the first rows.
    pub fn sample(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.shape.sample.iter().filter_map(move |row| row.get(column)).map(String::as_str).filter(|c| !c.is_empty())
    }

    /// Whether most of a column's first cells pass `test`.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.sample(column).filter(|cell| test(cell)).count() * 2 > self.sample(column).count()
    }

    /// What to call a column in a message.
    pub fn label(&self, column: usize) -> String {
        match self.shape.header.as_ref().and_then(|header| header.get(column)) {
            Some(name) => format!("\"{}\"", excerpt(name)),
            None => format!("column {}", column + 1),
        }
    }

    /// The same, where another column may have its name.
    pub fn numbered_label(&self, column: usize) -> String {
        let number = if self.shape.header.is_some() { format!(" (column {})", column + 1) } else { String::new() };
        self.label(column) + &number
    }

    /// The columns, for a message.
    pub fn describe(&self) -> String {
        match (&self.shape.header, self.shape.sample.first()) {
            (Some(header), _) => format!("its columns are {}", excerpt(&printable(&header.join(", ")))),
            (None, Some(row)) => format!("it has no header, and starts with {}", excerpt(&printable(&row.join(", ")))),
            (None, None) => "it has no rows".into(),
        }
    }

    pub fn ambiguity(&self, fault: impl Display) -> Error {
        ErrorCode::AmbiguousFile.because(format!("{} {fault}", self.name))
    }

    /// The error for a table in which no column is clearly `what`.
    pub fn lacks(&self, what: &str, remedy: Remedy) -> Error {
        self.ambiguity(format!("has no column that is clearly the {what} ({})", self.describe()))
            .suggest(": name it with ", remedy)
    }

    /// The error for a table without ratings, whose `column` may hold them.
    pub fn doubts_rating(&self, column: usize) -> Error {
        let lead = format!(": if it is {}, name it with ", self.label(column));
        self.ambiguity("has no column that is clearly the rating").suggest(lead, Remedy::RatingColumn)
    }

    /// The next row of data. A header that comes again, as when two exports are pasted together, is passed over.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Cells<'_>>> {
        while let Some(last_line) = self.advance()? {
            let is_header = |header: &Vec<String>| {
                self.record.as_slice().len() >= self.header_bytes
                    && tidy(&self.record[0]) == header[0]
                    && self.record.iter().map(tidy).eq(header)
            };
            if !self.shape.header.as_ref().is_some_and(is_header) {
                if self.record.len() == 1
                    && let Some(cells) = self.shape.dialect.unwrapped(&self.record[0], self.shape.width)
                {
                    self.record = cells;
                }
                let Self { line, name, ref record, ref places, .. } = *self;
                return Ok(Some(Cells {
                    line,
                    name,
                    record,
                    places,
                    width: self.shape.width,
                    separator: self.shape.dialect.separator,
                    spans_lines: last_line > line,
                }));
            }
        }
        Ok(None)
    }

    /// Reads a record, and gives its last line.
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<u32>> {
        let lines = self.records.next(&mut self.record).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => match cause.get_ref().and_then(|cause| cause.downcast_ref::<Error>()) {
                Some(ours) => ours.clone(),
                None => unreadable(self.name, cause),
            },
            _ => unreadable(self.name, &error),
        })?;
        let Some((first, last)) = lines else { return Ok(None) };
        self.line = first;
        self.records.text_mut().get_mut().0.last_row = (last, 0);
        match self.record.as_slice() {
            all if all.ends_with(END) => Err(open_quote(self.name, first)),
            "\u{FFFF}" => Ok(None),
            _ => Ok(Some(last)),
        }
    }
}

impl<'a> Cells<'a> {
    /// The cell that has `role`; empty where there is none.
    #[inline(always)]
    pub fn get(&self, role: Role) -> &'a str {
        self.at(self.places[role as usize])
    }

    #[inline(always)]
    pub fn at(&self, column: usize) -> &'a str {
        self.record.get(column).map_or("", tidy)
    }

    /// Whether the table has a column for `role`.
    #[inline(always)]
    pub fn has(&self, role: Role) -> bool {
        self.places[role as usize] != NOWHERE
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.has(role).then_some(self.places[role as usize])
    }

    /// The row's cells, for [`Self::with`].
    pub fn to_record(&self) -> StringRecord {
        self.record.clone()
    }

    /// An earlier row of the same table.
    pub fn with(&self, record: &'a StringRecord) -> Self {
        Self { record, spans_lines: false, ..*self }
    }

    /// The first cell that is filled.
    pub fn first(&self) -> &'a str {
        self.record.iter().map(tidy).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// A short cell, such as an id or a title. If it holds a line break and a separator, a stray quote has swallowed
    /// other rows.
    #[inline(always)]
    pub fn single(&self, role: Role) -> Result<&'a str> {
        let cell = self.get(role);
        if self.spans_lines && cell.contains('\n') && cell.contains(self.separator) {
            Err(open_quote(self.name, self.line))
        } else {
            Ok(cell)
        }
    }

    /// Checks the cells that have `roles` as [`Self::single`] does.
    #[inline(always)]
    pub fn check_single(&self, roles: &[Role]) -> Result<()> {
        if self.spans_lines { roles.iter().try_for_each(|&role| self.single(role).map(drop)) } else { Ok(()) }
    }

    /// Whether the row is a line of text with no separator in it, such as a footer.
    pub fn is_lone(&self) -> bool {
        self.record.len() == 1 && self.width > 1
    }

    #[inline]
    pub fn is_too_wide(&self) -> bool {
        (self.width..self.record.len()).any(|column| !self.at(column).is_empty())
    }
}

/// The column that `choice` names or numbers. Without a header, the names are empty.
pub(super) fn find(header: &[&str], choice: &str) -> Option<usize> {
    let numbered =
        || choice.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < header.len());
    let plain = Some(plain_name(choice)).filter(|name| !name.is_empty());
    let mut alike = (0..header.len()).filter(|&at| Some(plain_name(header[at])) == plain);
    let exact = header.iter().position(|&cell| !cell.is_empty() && cell == choice);
    exact.or_else(numbered).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

pub(super) fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('['), Some('{' | ']')) | (Some('{'), Some('"' | '}')))
}

/// The start of a text that may be long.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    text.char_indices().nth(LONGEST).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

fn open_quote(name: &str, line: u32) -> Error {
    ErrorCode::BadFile.because(format!("{name}, line {line}: a quote (\") opens and is not closed on that line"))
}
