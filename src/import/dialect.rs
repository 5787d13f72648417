//! How a table's text is cut into cells, and where its rows start.

use std::cmp::Reverse;
use std::io::Read;

use csv::{ReaderBuilder, StringRecord};
use serde_json::{Map, Value};

use super::cells::number;
use super::roles::{Role, meanings, plain_name};

/// In order of preference: a comma or a space is the likeliest to be part of a cell.
const SEPARATORS: [&str; 6] = ["::", "\t", ";", "|", ",", " "];
/// A last row that no text can hold. A quote that is never closed swallows it.
pub(super) const END: &str = "\n\u{FFFF}\n";
/// In place of a separator, where each line is a JSON object.
const JSON_LINES: &str = "json";
const SAMPLE_ROWS: usize = 200;
pub(super) const MAX_KEYS: usize = 1000;
const SAMPLE_BYTES: u64 = 1 << 17;
/// How far down a header may be.
const HEADER_ROWS: usize = 25;

#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub separator: &'static str,
    has_backslashes: bool,
    /// The columns of JSON lines.
    keys: Vec<String>,
}

/// The rows of a text that are not empty.
pub(super) struct Records<R> {
    reader: csv::Reader<R>,
    separator: &'static str,
    keys: Vec<String>,
    uncut: StringRecord,
}

/// What the start of a table shows.
pub(super) struct Shape {
    pub dialect: Dialect,
    /// How many rows come before the first row of data.
    pub preamble: usize,
    pub header: Option<Vec<String>>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    pub width: usize,
}

impl Dialect {
    pub fn records<R: Read>(&self, text: R) -> Records<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).escape(self.has_backslashes.then_some(b'\\'));
        match self.separator {
            // The library gives these as whole lines.
            "::" | " " | JSON_LINES => builder.delimiter(0).quoting(false),
            separator => builder.delimiter(separator.as_bytes()[0]),
        };
        Records {
            reader: builder.from_reader(text),
            separator: self.separator,
            keys: self.keys.clone(),
            uncut: StringRecord::new(),
        }
    }

    /// The `width` cells of a row that a spreadsheet has taken for one cell, and so has wrapped in quotes.
    pub fn unwrapped(&self, cell: &str, width: usize) -> Option<StringRecord> {
        let mut record = StringRecord::new();
        (width > 2 && cell.contains(self.separator))
            .then(|| self.records(cell.as_bytes()).next(&mut record))?
            .ok()??;
        (record.len() == width).then_some(record)
    }

    fn sample(&self, head: &str) -> Vec<Vec<String>> {
        let (mut records, mut record) = (self.records(head.as_bytes().take(SAMPLE_BYTES)), StringRecord::new());
        let rows = std::iter::from_fn(|| {
            records.next(&mut record).ok()??;
            Some(record.iter().map(|cell| tidy(cell).to_owned()).collect())
        });
        rows.take(SAMPLE_ROWS).collect()
    }
}

impl<R: Read> Records<R> {
    pub fn text(&self) -> &R {
        self.reader.get_ref()
    }

    pub fn text_mut(&mut self) -> &mut R {
        self.reader.get_mut()
    }

    #[inline(never)]
    fn json_cells(&self, text: &str, line: u64) -> std::io::Result<StringRecord> {
        let fault = |_| std::io::Error::other(format!("line {line} is not a JSON object"));
        let object: Map<String, Value> = serde_json::from_str(text).map_err(fault)?;
        Ok(self.keys.iter().map(|key| object.get(key).map(json_cell).unwrap_or_default()).collect())
    }

    /// Fills `record`, and gives its first and last line.
    #[inline(always)]
    pub fn next(&mut self, record: &mut StringRecord) -> csv::Result<Option<(u32, u32)>> {
        loop {
            let before = self.reader.position().line();
            if !self.reader.read_record(record)? {
                return Ok(None);
            }
            if matches!(self.separator, "::" | " ") {
                std::mem::swap(record, &mut self.uncut);
                record.clear();
                match self.separator {
                    " " => record.extend(self.uncut.as_slice().split_whitespace()),
                    separator => record.extend(self.uncut.as_slice().split(separator)),
                }
            }
            if !self.keys.is_empty() && !matches!(record.as_slice().trim(), "" | "\u{FFFF}") {
                *record = self.json_cells(record.as_slice(), self.reader.position().line() - 1)?;
            }
            if is_tight(record.as_slice()) || !record.as_slice().trim().is_empty() {
                let last = self.reader.position().line() - u64::from(!record.as_slice().ends_with(END));
                let breaks = if last > before { record.as_slice().matches('\n').count() as u64 } else { 0 };
                return Ok(Some((last.saturating_sub(breaks).max(before) as u32, last as u32)));
            }
        }
    }
}

fn json_cell(value: &Value) -> String {
    match value {
        Value::Null | Value::Object(_) => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(json_cell).collect::<Vec<_>>().join("|"),
        _ => value.to_string(),
    }
}

/// The keys in the first lines, if there are several lines and each is a JSON object.
pub(super) fn json_keys(head: &str) -> Option<Vec<String>> {
    let lines = head.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let objects: Vec<Map<String, Value>> = lines.map_while(|line| serde_json::from_str(line).ok()).collect();
    let mut keys: Vec<String> = objects.iter().flat_map(Map::keys).cloned().collect();
    keys.sort_unstable();
    keys.dedup();
    (objects.len() > 1 && !keys.is_empty()).then_some(keys)
}

/// A cell without the spaces around it, and without the quotes that a space before them hid from the parser.
#[inline]
pub(super) fn tidy(cell: &str) -> &str {
    if is_tight(cell) { cell } else { trimmed(cell) }
}

/// Whether a cell plainly has no space at either end, as nearly all have not.
#[inline]
fn is_tight(cell: &str) -> bool {
    [cell.bytes().next(), cell.bytes().next_back()].iter().all(|end| end.is_some_and(|byte| byte.is_ascii_graphic()))
}

fn trimmed(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = || trimmed.strip_prefix('"')?.strip_suffix('"');
    if cell.starts_with(' ') { unquoted().unwrap_or(trimmed) } else { trimmed }
}

impl Shape {
    /// The shape of the table that starts with `head`. `given` are names of columns that the caller expects.
    pub fn of(head: &str, given: &[&str]) -> Self {
        if let Some(keys) = json_keys(head) {
            let (header, width) = (Some(keys.clone()), keys.len());
            let dialect = Dialect { separator: JSON_LINES, has_backslashes: false, keys };
            return Self { sample: dialect.sample(head), dialect, preamble: 0, header, width };
        }
        let given: Vec<String> = given.iter().map(|name| plain_name(name)).collect();
        let is_name = |cell: &&String| {
            let name = plain_name(cell);
            !meanings(&name).is_empty() || (given.contains(&name) && number(cell).is_none())
        };
        // `\"` at the end of a cell is a backslash and a closing quote. Anywhere else it is an escape.
        let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with([',', ';', '\t', '|', '\n', '"']);
        let has_backslashes = head.split("\\\"").skip(1).any(|rest| !ends_cell(rest));
        let shapes = SEPARATORS.map(|separator| {
            let dialect = Dialect { separator, has_backslashes, keys: Vec::new() };
            let rows = dialect.sample(head);
            let (width, agreeing) = usual_width(&rows);
            let names = |row: &Vec<String>| row.iter().filter(is_name).count();
            let is_header = |at: usize, row: &Vec<String>| match (separator, names(row)) {
                (_, 0) => false,
                (" ", count) => count == row.len() && count == width && agreeing * 10 > rows.len() * 9,
                (_, 1) => row.len() >= width && (width == 1 || filled(row) > 1) && at == first_full(&rows, width),
                _ => true,
            } && row.iter().all(|cell| number(cell).is_none() || names(row) > 1 || heads_users(&row[0]));
            let headers = rows.iter().enumerate().take(HEADER_ROWS).filter(|(at, row)| is_header(*at, row));
            let named = headers.map(|(at, row)| (names(row), Reverse(at))).max();
            let evidence = match separator {
                " " if agreeing * 10 <= rows.len() * 9 || !rows.last().is_some_and(|row| is_numeric(row)) => 0,
                " " => 1,
                _ if width > 1 => agreeing * 2,
                _ => 0,
            };
            let rank = (named.map_or(0, |(count, _)| count), evidence);
            (rank, Self::from_rows(dialect, rows, width, named.map(|(_, Reverse(at))| at)))
        });
        let best = shapes.into_iter().min_by_key(|(rank, _)| Reverse(*rank));
        best.expect("there are separators").1
    }

    fn from_rows(dialect: Dialect, mut rows: Vec<Vec<String>>, width: usize, named: Option<usize>) -> Self {
        let start = first_full(&rows, width);
        let header_at = named.or_else(|| is_unknown_header(&rows[start..]).then_some(start));
        let preamble = header_at.map_or(start, |at| at + 1);
        let mut sample = rows.split_off(preamble);
        let header = header_at.and_then(|_| rows.pop());
        let width = header.as_ref().map_or(width, Vec::len);
        for row in sample.iter_mut().filter(|row| row.len() == 1) {
            if let Some(cells) = dialect.unwrapped(&row[0], width) {
                *row = cells.iter().map(|cell| tidy(cell).into()).collect();
            }
        }
        Self { dialect, preamble, width, header, sample }
    }

    /// A second separator, which would give most rows the cells that they all lack.
    pub fn other_separator(&self) -> Option<&'static str> {
        let is_short = |row: &Vec<String>| row.len() < self.width;
        let mut others = [",", ";", "\t"].into_iter().filter(|&other| other != self.dialect.separator);
        let found = others.find(|other| {
            let cuts = |cell: &String| cell.split(other).skip(1).filter(|rest| !rest.starts_with(' ')).count();
            let lacking = |row: &Vec<String>| row.iter().filter(|cell| number(cell).is_none()).map(cuts).sum::<usize>();
            self.sample.iter().filter(|row| row.len() + lacking(row) == self.width).count() * 2 > self.sample.len()
        });
        found.filter(|_| self.sample.iter().all(is_short))
    }
}

/// Whether a cell can only be the name of a column of users, and so the start of a header that goes on with items' numbers.
fn heads_users(cell: &str) -> bool {
    let name = plain_name(cell);
    (name == "user" || name.ends_with("id")) && meanings(&name).iter().any(|meaning| meaning.role == Role::User)
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_numeric(row: &[String]) -> bool {
    row.len() > 1 && row.iter().skip(2).chain(row.last()).all(|cell| number(cell).is_some())
}

/// The first row that is not a title or a comment above the table.
fn first_full(rows: &[Vec<String>], width: usize) -> usize {
    rows.iter().position(|row| filled(row) >= width.min(2) && !row[0].starts_with("# ")).unwrap_or(0)
}

/// The number of cells that most rows have, and how many rows have it.
fn usual_width(rows: &[Vec<String>]) -> (usize, usize) {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let longest = widths.chunk_by(usize::eq).max_by_key(|run| run.len());
    longest.map_or((0, 0), |run| (run[0], run.len()))
}

/// Whether the first row has only words, one of them above a column of numbers.
fn is_unknown_header(rows: &[Vec<String>]) -> bool {
    let Some((first, rest)) = rows.split_first() else { return false };
    let is_number = |row: &&Vec<String>, at: usize| row.get(at).is_some_and(|cell| number(cell).is_some());
    let is_over_numbers = |at: usize| rest.iter().filter(|row| is_number(row, at)).count() * 10 > rest.len() * 9;
    first.iter().all(|cell| number(cell).is_none())
        && (0..first.len()).any(|at| !first[at].is_empty() && is_over_numbers(at))
}
