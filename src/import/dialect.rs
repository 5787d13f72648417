//! How a table's text is cut into cells, and where its rows start.

use std::cmp::Reverse;
use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::cells::number;
use super::columns::{is_known, plain_name};

/// In order of preference: a comma or a space is the likeliest to be part of a cell.
const SEPARATORS: [&str; 6] = ["::", "\t", ";", "|", ",", " "];
/// A last row that no text can hold. A quote that is never closed swallows it.
pub(super) const END: &str = "\n\u{FFFF}\n";
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: u64 = 1 << 17;
/// How far down a header may be.
const HEADER_ROWS: usize = 25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub separator: &'static str,
    has_backslashes: bool,
}

/// The rows of a text that are not empty.
pub(super) struct Records<R> {
    reader: csv::Reader<R>,
    separator: &'static str,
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
    pub fn records<R: Read>(self, text: R) -> Records<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).escape(self.has_backslashes.then_some(b'\\'));
        match self.separator {
            // The library gives these as whole lines.
            "::" | " " => builder.delimiter(0).quoting(false),
            separator => builder.delimiter(separator.as_bytes()[0]),
        };
        Records { reader: builder.from_reader(text), separator: self.separator, uncut: StringRecord::new() }
    }

    fn sample(self, head: &str) -> Vec<Vec<String>> {
        let (mut records, mut record) = (self.records(head.as_bytes().take(SAMPLE_BYTES)), StringRecord::new());
        let rows = std::iter::from_fn(|| {
            records.next(&mut record).ok()??;
            Some(record.iter().map(|cell| tidy(cell).to_owned()).collect())
        });
        rows.take(SAMPLE_ROWS).collect()
    }
}

impl<R: Read> Records<R> {
    pub fn text(&mut self) -> &mut R {
        self.reader.get_mut()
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
            if is_tight(record.as_slice()) || !record.as_slice().trim().is_empty() {
                let last = self.reader.position().line() - u64::from(!record.as_slice().ends_with(END));
                let breaks = if last > before { record.as_slice().matches('\n').count() as u64 } else { 0 };
                return Ok(Some((last.saturating_sub(breaks).max(before) as u32, last as u32)));
            }
        }
    }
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
        let given: Vec<String> = given.iter().map(|name| plain_name(name)).collect();
        let is_name = |cell: &&String| {
            let name = plain_name(cell);
            is_known(&name) || (given.contains(&name) && number(cell).is_none())
        };
        // `\"` at the end of a cell is a backslash and a closing quote. Anywhere else it is an escape.
        let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with([',', ';', '\t', '|', '\n', '"']);
        let has_backslashes = head.split("\\\"").skip(1).any(|rest| !ends_cell(rest));
        let shapes = SEPARATORS.map(|separator| {
            let dialect = Dialect { separator, has_backslashes };
            let rows = dialect.sample(head);
            let (width, agreeing) = usual_width(&rows);
            let names = |row: &Vec<String>| row.iter().filter(is_name).count();
            let is_header = |at: usize, row: &Vec<String>| match (separator, names(row)) {
                (_, 0) => false,
                (" ", count) => count == row.len() && agreeing * 10 > rows.len() * 9,
                (_, 1) => row.len() >= width && (width == 1 || filled(row) > 1) && at == first_full(&rows, width),
                _ => true,
            } && row.iter().all(|cell| number(cell).is_none() || names(row) > 1);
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
        let sample = rows.split_off(preamble);
        let header = header_at.and_then(|_| rows.pop());
        Self { dialect, preamble, width: header.as_ref().map_or(width, Vec::len), header, sample }
    }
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
