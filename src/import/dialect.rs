//! How a table's text is cut into cells, and where its rows start.

use std::cmp::Reverse;
use std::io::{Cursor, Read, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};
use memchr::memmem::{find, find_iter};
use serde_json::{Map, Value};

use super::cells::{is_missing, number, rating};
use super::roles::{Role, meanings, plain_name};

/// In order of preference: a comma or a space is the likeliest to be part of a cell.
const SEPARATORS: [&str; 7] = ["::", "\t", ";", "|", ",", DASH, " "];
/// As in a typed list: "Heat - 9/10". Only a line's last one separates.
const DASH: &str = " - ";
/// A last row that no text can hold. A quote that is never closed swallows it.
pub(super) const END: &str = "\n\u{FFFF}\n";
/// In place of a separator, where each line is a JSON object.
const JSON_LINES: &str = "json";
const SAMPLE_ROWS: usize = 200;
pub(super) const MAX_KEYS: usize = 1000;
/// Past this, a sample takes rows only until it has the fewest that tell anything.
const SAMPLE_BYTES: usize = 1 << 17;
const FEWEST_ROWS: usize = 4;
/// How far down a header may be.
const HEADER_ROWS: usize = 25;

#[derive(Default)]
pub(super) struct Dialect {
    pub separator: &'static str,
    has_backslashes: bool,
    /// Whether lines end in semicolons, as they do once a spreadsheet that expects those has saved a file with commas.
    is_padded: bool,
    /// The columns of JSON lines.
    keys: Vec<String>,
    /// What cuts wrapped rows. It is kept, since a reader is slow to make.
    unwrapper: Option<Records<Cursor<Vec<u8>>>>,
}

/// The rows of a text that are not empty.
pub(super) struct Records<R> {
    reader: csv::Reader<R>,
    separator: &'static str,
    is_padded: bool,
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
            "::" | DASH | " " | JSON_LINES => builder.delimiter(0).quoting(false),
            separator => builder.delimiter(separator.as_bytes()[0]),
        };
        Records {
            reader: builder.from_reader(text),
            separator: self.separator,
            is_padded: self.is_padded,
            keys: self.keys.clone(),
            uncut: StringRecord::new(),
        }
    }

    /// The `width` cells of a row that a spreadsheet has taken for one cell, and so has wrapped in quotes.
    pub fn unwrapped(&mut self, cell: &str, width: usize) -> Option<StringRecord> {
        if width <= 2 || !cell.contains(self.separator) {
            return None;
        }
        let records = self.unwrapper.take().unwrap_or_else(|| self.records(Cursor::default()));
        let (records, mut record) = (self.unwrapper.insert(records), StringRecord::new());
        *records.text_mut() = Cursor::new(cell.into());
        records.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        records.next(&mut record).ok()??;
        (record.len() == width).then_some(record)
    }

    fn sample(&self, head: &str) -> Vec<Vec<String>> {
        let (mut records, mut record, mut rows) = (self.records(head.as_bytes()), StringRecord::new(), Vec::new());
        let wanted = |bytes: u64| if bytes < SAMPLE_BYTES as u64 { SAMPLE_ROWS } else { FEWEST_ROWS };
        while rows.len() < wanted(records.reader.position().byte())
            && let Ok(Some(_)) = records.next(&mut record)
        {
            rows.push(record.iter().map(|cell| tidy(cell).to_owned()).collect());
        }
        rows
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
        let inner = |key: &str| key.split_once('.').and_then(|(outer, inner)| object.get(outer)?.get(inner));
        let values = self.keys.iter().map(|key| object.get(key).or_else(|| inner(key)));
        Ok(values.map(|value| value.map(json_cell).unwrap_or_default()).collect())
    }

    /// Does what the library cannot.
    fn cut_again(&mut self, record: &mut StringRecord) {
        std::mem::swap(record, &mut self.uncut);
        record.clear();
        let line = self.uncut.as_slice();
        match self.separator {
            " " => record.extend(line.split_whitespace()),
            "::" => record.extend(line.split("::")),
            DASH => record.extend(line.rsplit_once(DASH).map_or(vec![line], |(title, rating)| vec![title, rating])),
            _ => {
                record.extend(self.uncut.iter().take(self.uncut.len() - 1));
                record.extend(self.uncut.iter().next_back().map(|last| last.trim_end_matches(';')));
            }
        }
    }

    /// Fills `record`, and gives its first and last line.
    #[inline(always)]
    pub fn next(&mut self, record: &mut StringRecord) -> csv::Result<Option<(u32, u32)>> {
        loop {
            let before = self.reader.position().line();
            if !self.reader.read_record(record)? {
                return Ok(None);
            }
            if self.is_padded || matches!(self.separator, "::" | DASH | " ") {
                self.cut_again(record);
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

/// The keys in the first lines, if there are several lines and each is a JSON object. Of an inner object's keys, those
/// count that make a known name, such as `user.id`.
pub(super) fn json_keys(head: &str) -> Vec<String> {
    let lines = head.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let objects: Vec<Map<String, Value>> = lines.map_while(|line| serde_json::from_str(line).ok()).collect();
    let mut keys = Vec::new();
    for (key, value) in objects.iter().flatten().filter(|_| objects.len() > 1) {
        if let Value::Object(inner) = value {
            let paths = inner.keys().map(|inner| format!("{key}.{inner}"));
            keys.extend(paths.filter(|path| !meanings(&plain_name(path)).is_empty()));
        } else {
            keys.push(key.clone());
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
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
    /// The shape of the JSON lines that start with `head` and have these `keys`.
    pub fn of_json(head: &str, keys: Vec<String>) -> Self {
        let (header, width) = (Some(keys.clone()), keys.len());
        let dialect = Dialect { separator: JSON_LINES, keys, ..Dialect::default() };
        Self { sample: dialect.sample(head), dialect, preamble: 0, header, width }
    }

    /// The shape of the table that starts with `head`. `given` are names of columns that the caller expects.
    pub fn of(head: &str, given: &[&str]) -> Self {
        let given: Vec<String> = given.iter().map(|name| plain_name(name)).collect();
        let is_name = |cell: &&String| {
            let name = number(cell).is_none().then(|| plain_name(cell));
            name.is_some_and(|name| !meanings(&name).is_empty() || given.contains(&name))
        };
        // `\"` at the end of a cell is a backslash and a closing quote. Anywhere else it is an escape.
        let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with([',', ';', '\t', '|', '\n', '"']);
        let has_backslashes = find_iter(head.as_bytes(), b"\\\"").any(|at| !ends_cell(&head[at + 2..]));
        let start = &head.as_bytes()[..head.len().min(SAMPLE_BYTES)];
        // A table of one column has no separator, and counts as having tabs.
        let is_tried = |separator: &&str| *separator == "\t" || find(start, separator.as_bytes()).is_some();
        let shapes = SEPARATORS.into_iter().filter(is_tried).map(|separator| {
            let is_padded = separator == "," && head.lines().next().is_some_and(|line| line.ends_with(';'));
            let dialect = Dialect { separator, has_backslashes, is_padded, ..Dialect::default() };
            let mut rows = dialect.sample(head);
            // A spreadsheet that took each line for one cell has wrapped the header in quotes too.
            if separator != DASH
                && rows.iter().all(|row| row.len() == 1)
                && let Some(first) = rows.first_mut()
            {
                let cells: Vec<String> =
                    first[0].split(separator).map(|cell| tidy(cell).trim_matches('"').into()).collect();
                if cells.len() > 2 && cells.iter().filter(is_name).count() > 1 {
                    *first = cells;
                }
            }
            let (width, agreeing) = usual_width(&rows);
            let is_header = |at: usize, row: &[String], names: usize| match (separator, names) {
                (_, 0) => false,
                (DASH, _) => names == 2,
                (" ", _) => names == row.len() && names == width && agreeing * 10 > rows.len() * 9,
                (_, 1) => row.len() >= width && (width == 1 || filled(row) > 1) && at == first_full(&rows, width),
                _ => true,
            } && (names > 1 || heads_users(&row[0]) || row.iter().all(|cell| number(cell).is_none()));
            let counts = rows.iter().take(HEADER_ROWS).map(|row| row.iter().filter(is_name).count());
            let headers = counts.enumerate().filter(|&(at, names)| is_header(at, &rows[at], names));
            let named = headers.map(|(at, names)| (names, Reverse(at))).max();
            let evidence = match separator {
                " " if agreeing * 10 <= rows.len() * 9 || !rows.last().is_some_and(|row| is_numeric(row)) => 0,
                " " => 1,
                DASH => usize::from(rows.iter().filter(|row| is_rated(row)).count() * 2 > rows.len()),
                _ if width > 1 => agreeing * 2,
                _ => 0,
            };
            let rank = (named.map_or(0, |(count, _)| count), evidence);
            (rank, Self::from_rows(dialect, rows, width, named.map(|(_, Reverse(at))| at)))
        });
        let best = shapes.min_by_key(|(rank, _)| Reverse(*rank));
        best.expect("there are separators").1
    }

    fn from_rows(mut dialect: Dialect, mut rows: Vec<Vec<String>>, width: usize, named: Option<usize>) -> Self {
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

fn is_rated(row: &[String]) -> bool {
    matches!(row, [_, last] if rating(last).is_some_and(|(value, _)| value <= 100.0))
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

/// Whether the first row has only words, one of them above a column of numbers, or two above numbers with gaps.
fn is_unknown_header(rows: &[Vec<String>]) -> bool {
    let Some((first, rest)) = rows.split_first() else { return false };
    let weight = |at: usize| {
        let filled = rest.iter().filter_map(|row| row.get(at)).filter(|cell| !is_missing(cell));
        let numbers = filled.clone().filter(|cell| number(cell).is_some()).count();
        [rest.len(), filled.count()].into_iter().filter(|all| numbers * 10 > all * 9).count()
    };
    let named = (0..first.len()).filter(|&at| !first[at].is_empty());
    first.iter().all(|cell| number(cell).is_none()) && named.map(weight).sum::<usize>() >= 2
}
