//! An Excel or OpenDocument workbook as a table.

use std::io::Cursor;

use calamine::{
    Data, DataType, MAX_CELLS, Ods, OdsError, Reader, SheetVisible, Sheets, Xls, XlsError, open_workbook_auto_from_rs,
};

use super::source::{MAX_WORKBOOK_BYTES, Source, megabytes, too_large};
use crate::Result;

/// The only visible sheet that has cells, as CSV with a line for each row.
pub(super) fn as_csv(source: &Source, bytes: &[u8]) -> Result<String> {
    let damaged =
        |error: calamine::Error| source.fault(format!("is no workbook that can be read ({error}): save it as CSV"));
    let mut book = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|error| {
        // That call tries each format, and does not say why one failed.
        let is_too_large = matches!(Ods::new(Cursor::new(bytes)), Err(OdsError::CellLimitExceeded { .. }))
            || matches!(Xls::new(Cursor::new(bytes)), Err(XlsError::CellLimitExceeded { .. }));
        let limit = format!("{MAX_CELLS} cells between its first and its last filled one");
        if is_too_large { too_large(source.name(), limit) } else { damaged(error) }
    })?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let (mut text, mut filled, mut last) = (String::new(), None, (0, 0));
    for name in &names {
        let mut write = |(row, column): (u32, u32), value: &Data| {
            if value.is_empty() {
                return Ok(());
            }
            if let Some(first) = filled.replace(name).filter(|&first| first != name) {
                let fault = format!("has several sheets (\"{first}\", \"{name}\"): save the one that you mean as CSV");
                return Err(source.fault(fault));
            }
            let lines = row.saturating_sub(last.0);
            let commas = if lines > 0 { column } else { column.saturating_sub(last.1) };
            if text.len() as u64 + u64::from(lines) + u64::from(commas) > MAX_WORKBOOK_BYTES {
                return Err(too_large(source.name(), megabytes(MAX_WORKBOOK_BYTES)));
            }
            let date = value.is_datetime().then(|| value.as_datetime()).flatten();
            let cell = date.map_or_else(|| value.to_string(), |date| date.to_string()).replace('"', "\"\"");
            text += &format!("{}{}\"{cell}\"", "\n".repeat(lines as usize), ",".repeat(commas as usize));
            last = (row, column);
            Ok(())
        };
        if let Sheets::Xlsx(book) = &mut book {
            // Cell by cell, where the library can: a whole range is as large as its farthest cell makes it.
            let mut cells = book.worksheet_cells_reader(name).map_err(|error| damaged(error.into()))?;
            while let Some(cell) = cells.next_cell().map_err(|error| damaged(error.into()))? {
                write(cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else {
            let range = book.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .try_for_each(|(row, column, value)| write((top + row as u32, left + column as u32), value))?;
        }
    }
    Ok(text)
}
