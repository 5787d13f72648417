//! Printing that keeps users' text as text.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use rectree::import::printable;

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// A CSV writer on standard output, with its header written.
pub fn csv(header: &[&str]) -> csv::Result<csv::Writer<impl Write + use<>>> {
    let mut writer = csv::Writer::from_writer(stdout());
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
