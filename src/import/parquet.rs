//! A Parquet file as a table.

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use super::source::{Source, megabytes, too_large, unreadable};
use crate::Result;
use crate::ratings::MAX_RATINGS;

/// The rows as CSV, made as they are read.
pub(super) struct Csv {
    rows: RowIter<'static>,
    line: Cursor<String>,
}

impl Csv {
    /// Refuses a file that claims more than `limit` bytes once unpacked.
    pub fn open(source: &Source, bytes: Arc<[u8]>, limit: u64) -> Result<Self> {
        let file = guarded(|| SerializedFileReader::new(bytes::Bytes::from_owner(bytes)));
        let file = file.map_err(|error| unreadable(source.name(), error))?;
        let (about, groups) = (file.metadata().file_metadata(), file.metadata().row_groups());
        if about.num_rows() > MAX_RATINGS as i64 {
            return Err(too_large(source.name(), format!("{MAX_RATINGS} rows")));
        }
        if groups.iter().fold(0_u64, |sum, group| sum.saturating_add(group.total_byte_size() as u64)) > limit {
            return Err(too_large(source.name(), megabytes(limit)));
        }
        let header = line(about.schema().get_fields().iter().map(|field| field.name().into()));
        Ok(Self { rows: RowIter::from_file_into(Box::new(file)), line: header })
    }
}

impl Read for Csv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64
            && let Some(row) = guarded(|| self.rows.next().transpose())?
        {
            self.line = line(row.get_column_iter().map(|(_, field)| cell(field)));
        }
        self.line.read(buffer)
    }
}

/// The library panics at some kinds of damage.
fn guarded<T>(call: impl FnOnce() -> parquet::errors::Result<T>) -> io::Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| io::Error::other("it is damaged"))?.map_err(io::Error::other)
}

fn line(cells: impl Iterator<Item = String>) -> Cursor<String> {
    Cursor::new(cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Vec<_>>().join(",") + "\n")
}

fn cell(field: &Field) -> String {
    match field {
        Field::Null | Field::Group(_) | Field::MapInternal(_) => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        Field::Float(number) => number.to_string(),
        Field::Double(number) => number.to_string(),
        Field::Date(days) => (i64::from(*days) * 86_400).to_string(),
        Field::TimestampMillis(time) => (*time as f64 / 1e3).to_string(),
        Field::TimestampMicros(time) => (*time as f64 / 1e6).to_string(),
        Field::ListInternal(list) => list.elements().iter().map(cell).collect::<Vec<_>>().join("|"),
        other => other.to_string(),
    }
}
