//! Printing that keeps users' text as text.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use rectree::catalog::Audience;
use rectree::import::{guard_text, printable};
use rectree::{Dataset, Estimate, Listing};

const ROW_END: char = '\u{1E}';

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// How every CSV is written. Cells with a semicolon are quoted too, as many spreadsheets split at both marks.
pub fn csv_style() -> csv::WriterBuilder {
    let mut style = csv::WriterBuilder::new();
    // To a writer, a comment mark is only one more byte that calls for quotes.
    style.comment(Some(b';'));
    style
}

/// A CSV writer on standard output, with its header written.
pub fn csv(header: &[&str]) -> csv::Result<csv::Writer<impl Write + use<>>> {
    let mut writer = csv_style().from_writer(stdout());
    writer.write_record(header)?;
    Ok(writer)
}

/// `text` with its line breaks, and nothing else that steers a terminal.
pub fn lines(text: impl Display) -> String {
    text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Progress, a count or an error, on standard error.
pub fn note(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", lines(text));
}

/// Aligned columns on standard output, wrapped to the terminal if there is one.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    annotated_table(header, rows.into_iter().map(|row| (row, Vec::new())))
}

/// The same, with some lines of text across the table under each row.
pub fn annotated_table(header: &[&str], rows: impl IntoIterator<Item = (Vec<String>, Vec<String>)>) -> io::Result<()> {
    let (rows, notes): (Vec<Vec<String>>, Vec<Vec<String>>) = rows.into_iter().unzip();
    let is_filled = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let shown: Vec<usize> = (0..header.len()).filter(is_filled).collect();
    if shown.is_empty() {
        note("nothing matches");
        return Ok(());
    }
    let cells = |row: &Vec<String>| shown.iter().map(|&column| printable(&row[column]).into_owned()).collect();
    // A row may wrap, so a row of one control character, which no cell can hold, marks where each ends.
    let marked = rows.iter().flat_map(|row| [cells(row), vec![ROW_END.to_string()]]);
    let text = aligned([shown.iter().map(|&column| header[column].into()).collect()].into_iter().chain(marked), 0);
    let (mut out, mut notes) = (stdout(), notes.iter());
    for line in text.lines() {
        match line.starts_with(ROW_END).then(|| notes.next()).flatten() {
            None => writeln!(out, "{line}")?,
            Some(lines) if lines.is_empty() => {}
            Some(lines) => writeln!(out, "{}", aligned(lines.iter().map(|line| vec![printable(line).into()]), 4))?,
        }
    }
    out.flush()
}

fn aligned(rows: impl Iterator<Item = Vec<String>>, indent: u16) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_content_arrangement(comfy_table::ContentArrangement::Dynamic);
    table.add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((indent, 2)));
    table.trim_fmt()
}

pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut out = stdout();
    // JSON escapes the control characters of ASCII, but not those above it.
    let (text, mut done) = (serde_json::to_string_pretty(value)?, 0);
    for (at, mark) in text.char_indices().filter(|(_, mark)| matches!(mark, '\u{7F}'..='\u{9F}')) {
        write!(out, "{}\\u{:04x}", &text[done..at], u32::from(mark))?;
        done = at + mark.len_utf8();
    }
    writeln!(out, "{}", &text[done..])?;
    Ok(out.flush()?)
}

pub fn titled(title: &str, year: Option<i16>) -> String {
    year.map_or_else(|| title.into(), |year| format!("{title} ({year})"))
}

/// A value, or an empty cell.
pub fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A rating for people to read: "4.3", or "0.43" on a short scale.
pub fn stars(value: f64, data: &Dataset) -> String {
    let span = data.scale().map_or(1.0, |scale| scale.max - scale.min);
    format!("{value:.*}", if span < 2.0 { 3 } else { 1 })
}

/// A prediction for programs to read, at the precision that the models compute in.
pub fn prediction(value: Option<f64>) -> String {
    cell(value.map(|value| value as f32))
}

/// An estimate for people to read: "4.3 (3.4 to 5.0)".
pub fn estimate(estimate: Estimate, data: &Dataset) -> String {
    let range = estimate.range.map(|[low, high]| format!(" ({} to {})", stars(low, data), stars(high, data)));
    cell(estimate.prediction.map(|value| stars(value, data))) + &cell(range)
}

/// The names of the cells that [`listing_cells`] gives.
pub const LISTING_COLUMNS: [&str; 5] = ["title", "year", "genres", "creator", "imdb_id"];

pub fn listing_cells(listing: &Listing) -> [String; 5] {
    let Listing { title, year, genres, creator, imdb, .. } = listing;
    [title.clone(), cell(*year), genres.join("|"), cell(creator.as_ref()), cell(imdb.as_ref())]
        .map(|text| guard_text(&text).into_owned())
}

/// The names of the cells that [`detail_cells`] gives, which end a row.
pub const DETAIL_COLUMNS: [&str; 7] = ["cast", "tags", "minutes", "language", "audience", "summary", "estimated"];

pub fn detail_cells(listing: &Listing) -> [String; 7] {
    let Listing { cast, tags, minutes, language, audience, summary, estimated, .. } = listing;
    let (language, audience) = (cell(language.as_ref()), cell(audience.map(Audience::as_str)));
    [cast.join("|"), tags.join("|"), cell(*minutes), language, audience, cell(summary.as_ref()), estimated.to_string()]
        .map(|text| guard_text(&text).into_owned())
}

/// The same for people to read, in up to two lines.
pub fn details(listing: &Listing) -> Vec<String> {
    let Listing { cast, tags, minutes, language, audience, summary, price, fields, estimated, .. } = listing;
    let facts = [
        cell(price.map(|price| format!("costs {price:.2}"))),
        cell(minutes.map(|minutes| format!("{minutes} min"))),
        cell(language.as_ref()),
        cell(audience.map(Audience::as_str)),
        cell((!cast.is_empty()).then(|| format!("with {}", cast.join(", ")))),
        tags.join(", "),
        fields
            .iter()
            .map(|(name, value)| format!("{name}: {}", value.replace('|', ", ")))
            .collect::<Vec<_>>()
            .join("; "),
        cell(estimated.then_some("estimated: no ratings in the data")),
    ];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    [cell(summary.as_ref()), facts.join("; ")].into_iter().filter(|line| !line.is_empty()).collect()
}
