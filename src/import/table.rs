//! Any table, row by row.

use std::fmt::Display;
use std::io::{Chain, Read};

use csv::StringRecord;

use super::cells::number;
use super::columns::{Field, plain_name};
use super::dialect::{END, Records, Shape, json_keys, tidy};
use super::source::unreadable;
use super::text::Text;
use crate::{Error, ErrorCode, Remedy, Result};

/// Why a row with too many cells is not used.
pub(super) const TOO_WIDE: &str = "more cells than columns (a separator inside a cell needs quotes)";

pub(super) struct Table<'a> {
    pub name: &'a str,
    pub shape: Shape,
    /// The header's cells as [`plain_name`] gives them; empty without a header.
    pub names: Vec<String>,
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
        let fault = match start {
            "" => "is empty",
            _ if is_page => "is a web page or XML, not a table: export it as CSV",
            _ if is_json(start) && json_keys(start).is_none() => "is JSON, not a table: export it as CSV or JSON lines",
            _ => "",
        };
        if !fault.is_empty() {
            return Err(ErrorCode::BadFile.because(format!("{name} {fault}")));
        }
        let shape = Shape::of(text.head(), given);
        if let Some(other) = shape.other_separator() {
            let own = shape.dialect.separator;
            let fault =
                format!("has rows with fewer cells than its header: they mix {own:?} and {other:?} as separators");
            return Err(ErrorCode::BadFile.because(format!("{name} {fault}")));
        }
        let names = shape.header.iter().flatten().map(|cell| plain_name(cell)).collect();
        let records = shape.dialect.records(text.chain(END.as_bytes()));
        let header_bytes = shape.header.iter().flatten().map(String::len).sum();
        let mut table = Self { name, shape, names, records, record: StringRecord::new(), line: 1, header_bytes };
        for _ in 0..table.shape.preamble {
            table.advance()?;
        }
        Ok(table)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The column that holds `field`, by its name.
    pub fn column(&self, field: Field) -> Result<Option<usize>> {
        field.names().find(|name| self.has(name)).map_or(Ok(None), |name| self.named(name))
    }

    /// Every column whose name fits one of `fields`, the likeliest first.
    pub fn columns(&self, fields: &[Field]) -> Vec<usize> {
        let names = fields.iter().flat_map(|field| field.names());
        names.flat_map(|name| (0..self.names.len()).filter(move |&at| self.names[at] == name)).collect()
    }

    /// The column of ratings, by its name.
    pub fn rating_column(&self) -> Result<Option<usize>> {
        let is_numeric = |&at: &usize| self.mostly(at, |cell| number(cell).is_some());
        Ok(self.column(Field::Rating)?.or_else(|| self.columns(&[Field::Mark]).into_iter().find(is_numeric)))
    }

    /// For a report, once the table is read: the `roles` that columns were given, those without one, and the encoding.
    pub fn notes(&mut self, roles: &[(&str, Option<usize>)]) -> Vec<String> {
        let has_role = |at: &usize| roles.iter().any(|(_, column)| *column == Some(*at));
        let unused = (0..self.shape.width).filter(|at| !has_role(at) && self.sample(*at).next().is_some());
        let unused = unused.map(|at| self.label(at)).collect::<Vec<_>>().join(", ");
        let unused = (!unused.is_empty()).then(|| format!("not used: {}", excerpt(&unused)));
        [Some(self.roles(roles)), unused, self.records.text().get_ref().0.note()].into_iter().flatten().collect()
    }

    /// Which column was taken for what. A role without a name is left out.
    pub fn roles(&self, roles: &[(&str, Option<usize>)]) -> String {
        let named = roles.iter().filter(|(role, _)| !role.is_empty());
        let taken = named.filter_map(|&(role, column)| Some(format!("{role} is {}", self.label(column?))));
        taken.collect::<Vec<_>>().join(", ")
    }

    /// The column that the caller chose: by its name, or by its number from 1.
    pub fn chosen(&self, choice: &str) -> Result<usize> {
        let exact = self.shape.header.iter().flatten().position(|cell| cell == choice);
        let numbered = choice.parse::<usize>().ok().filter(|number| (1..=self.shape.width).contains(number));
        let found = match exact.or(numbered.map(|number| number - 1)) {
            None => self.named(&plain_name(choice))?,
            found => found,
        };
        let fault = || format!("{} has no column \"{choice}\": {}", self.name, self.describe());
        found.ok_or_else(|| ErrorCode::BadOption.because(fault()))
    }

    pub fn named(&self, name: &str) -> Result<Option<usize>> {
        let mut places = (0..self.names.len()).filter(|&at| self.names[at] == name);
        match (places.next(), places.next()) {
            (Some(first), Some(second)) => Err(self.ambiguity(format!(
                "has two columns named \"{name}\" ({} and {}): rename one",
                first + 1,
                second + 1
            ))),
            (first, _) => Ok(first),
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

    /// The columns, for a message.
    pub fn describe(&self) -> String {
        match (&self.shape.header, self.shape.sample.first()) {
            (Some(header), _) => format!("its columns are {}", excerpt(&header.join(", "))),
            (None, Some(row)) => format!("it has no header, and starts with {}", excerpt(&row.join(", "))),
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

    /// The next row of data. A header that comes again, as when two exports are pasted together, is passed over.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Cells<'_>>> {
        while let Some(last_line) = self.advance()? {
            let is_header = |header: &Vec<String>| {
                self.record.as_slice().len() >= self.header_bytes && self.record.iter().map(tidy).eq(header)
            };
            if !self.shape.header.as_ref().is_some_and(is_header) {
                if self.record.len() == 1
                    && let Some(cells) = self.shape.dialect.unwrapped(&self.record[0], self.shape.width)
                {
                    self.record = cells;
                }
                let Self { line, name, ref record, .. } = *self;
                return Ok(Some(Cells {
                    line,
                    name,
                    record,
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
        self.records.text().get_mut().0.last_row = (last, 0);
        match self.record.as_slice() {
            all if all.ends_with(END) => Err(open_quote(self.name, first)),
            "\u{FFFF}" => Ok(None),
            _ => Ok(Some(last)),
        }
    }
}

impl<'a> Cells<'a> {
    /// The cell in `column`; empty where there is none.
    #[inline(always)]
    pub fn get(&self, column: impl Into<Option<usize>>) -> &'a str {
        column.into().and_then(|column| self.record.get(column)).map_or("", tidy)
    }

    /// A short cell, such as an id or a title. If it holds a line break and a separator, a stray quote has swallowed
    /// other rows.
    #[inline(always)]
    pub fn single(&self, column: impl Into<Option<usize>>) -> Result<&'a str> {
        let cell = self.get(column);
        if self.spans_lines && cell.contains('\n') && cell.contains(self.separator) {
            Err(open_quote(self.name, self.line))
        } else {
            Ok(cell)
        }
    }

    /// Whether the row is a line of text with no separator in it, such as a footer.
    pub fn is_lone(&self) -> bool {
        self.record.len() == 1 && self.width > 1
    }

    #[inline]
    pub fn is_too_wide(&self) -> bool {
        (self.width..self.record.len()).any(|column| !self.get(column).is_empty())
    }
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
