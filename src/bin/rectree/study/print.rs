//! Where a report goes, and in what form.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use comfy_table::{CellAlignment, Table, presets};
use rectree::evaluate::report::{Report, Section};
use rectree::import::printable;

use crate::output;
use crate::target::Target;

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

    /// The file to write, if there is one.
    pub fn target(&self) -> anyhow::Result<Option<Target>> {
        self.output.as_deref().map(Target::prepare).transpose()
    }

    pub fn print(&self, report: &Report, target: Option<Target>) -> anyhow::Result<()> {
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
        match target {
            Some(target) => target.replace(text.as_bytes()),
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
