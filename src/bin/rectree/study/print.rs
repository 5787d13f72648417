//! Where a report goes, and in what form.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use comfy_table::{CellAlignment, Table, presets};
use rectree::evaluate::report::{Report, Section};
use rectree::import::printable;

use crate::output;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// Tables, in Markdown
    Table,
    Json,
    /// One page with charts, which needs no other file
    Html,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct PrintArgs {
    /// [default: by the ending of --output, else table]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PrintArgs {
    pub fn format(&self) -> Format {
        let by_ending = || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_ending).unwrap_or(Format::Table)
    }

    /// Refuses a file that plainly cannot be written, before minutes are spent on its contents.
    pub fn check(&self) -> anyhow::Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "{} cannot be written: there is no folder {}", path.display(), folder.display());
        ensure!(!path.is_dir(), "{} cannot be written: it is a folder", path.display());
        Ok(())
    }

    pub fn print(&self, report: &Report) -> anyhow::Result<()> {
        let text = match self.format() {
            Format::Json if self.output.is_none() => return output::json(report),
            Format::Json => serde_json::to_string_pretty(report)? + "\n",
            Format::Html => output::lines(report.to_html()) + "\n",
            Format::Table => {
                printable(&report.summary()).to_string()
                    + "\n"
                    + &report.sections.iter().map(markdown).collect::<String>()
            }
        };
        match &self.output {
            Some(path) => std::fs::write(path, text).with_context(|| format!("{} cannot be written", path.display())),
            None => Ok(std::io::stdout().lock().write_all(text.as_bytes())?),
        }
    }
}

fn markdown(section: &Section) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(section.columns.iter().map(|column| &column.label));
    table.add_rows(
        section.shown().map(|row| row.iter().map(|cell| printable(cell).replace('|', "\\|")).collect::<Vec<_>>()),
    );
    for column in table.column_iter_mut().filter(|column| !section.is_text(column.index)) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    let heading = format!("{}\n{}", section.title, section.note);
    format!("\n{}\n\n{table}\n", heading.trim_end())
}
