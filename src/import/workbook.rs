//! An Excel workbook as a table.

use std::io::Cursor;

use calamine::{Data, DataType, Reader, SheetVisible, Xlsx};

use super::source::{Source, megabytes, too_large};
use crate::Result;

/// The most bytes in a workbook's parts once unpacked, and in its sheet as text.
pub(super) const MAX_BYTES: u64 = 512 << 20;

/// The only visible sheet that has cells, as CSV with a line for each row.
pub(super) fn as_csv(source: &Source, bytes: &[u8]) -> Result<String> {
    let damaged = |error| source.fault(format!("is a workbook that cannot be read ({error}): save it as CSV"));
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let (mut text, mut filled) = (String::new(), None);
    for name in &names {
        // Cell by cell: a whole range is as large as its farthest cell makes it.
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        let mut last = (0, 0);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let ((row, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
            if value.is_empty() {
                continue;
            }
            if let Some(first) = filled.replace(name).filter(|&first| first != name) {
                let fault = format!("has several sheets (\"{first}\", \"{name}\"): save the one that you mean as CSV");
                return Err(source.fault(fault));
            }
            let lines = row.saturating_sub(last.0);
            let commas = if lines > 0 { column } else { column.saturating_sub(last.1) };
            if text.len() as u64 + u64::from(lines) + u64::from(commas) > MAX_BYTES {
                return Err(too_large(source.name(), megabytes(MAX_BYTES)));
            }
            let date = value.is_datetime().then(|| value.as_datetime()).flatten();
            let cell = date.map_or_else(|| value.to_string(), |date| date.to_string()).replace('"', "\"\"");
            text += &format!("{}{}\"{cell}\"", "\n".repeat(lines as usize), ",".repeat(commas as usize));
            last = (row, column);
        }
    }
    Ok(text)
}
