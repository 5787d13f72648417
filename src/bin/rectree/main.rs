//! The command line: arguments and printing only.

mod browse;
mod conditions;
mod data;
#[cfg(test)]
mod flags;
mod import;
mod inspect;
mod options;
mod output;
mod pack;
mod predict;
mod progress;
mod recommend;
mod similar;
mod study;
mod target;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use rectree::{ErrorCode, Remedy};

const EXAMPLES: &str = "\
Examples:
  rectree recommend --ratings letterboxd-export.zip
  rectree recommend --ratings ratings.csv --genre Western --to-year 1980 -n 20
  rectree similar \"Spirited Away\"
  rectree pack orders.csv --items books.csv -o books.rtree

Results go to standard output; progress and counts go to standard error.
Exit status: 0 for success, 1 for bad input or a failure, 2 for wrong usage.";

#[derive(Parser)]
#[command(name = "rectree", version, about, after_help = EXAMPLES, max_term_width = 100)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    Recommend(recommend::Recommend),
    Predict(predict::Predict),
    Explain(browse::Explain),
    Search(browse::Search),
    Similar(similar::Similar),
    Import(import::Import),
    Pack(pack::Pack),
    Unpack(inspect::Unpack),
    Inspect(inspect::Inspect),
    #[command(flatten)]
    Study(study::Command),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Recommend(command) => command.run(),
        Command::Predict(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Search(command) => command.run(),
        Command::Similar(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Pack(command) => command.run(),
        Command::Unpack(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Study(command) => command.run(),
    };
    match outcome {
        Err(error) if !error.chain().any(is_closed_pipe) => {
            output::note(format!("error: {}", error.chain().map(worded).collect::<Vec<_>>().join(": ")));
            let is_usage = error.downcast_ref::<rectree::Error>().is_some_and(|own| own.code() == ErrorCode::BadOption);
            ExitCode::from(if is_usage { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// An error's message, with the library's remedies as flags.
fn worded(error: &(dyn std::error::Error + 'static)) -> String {
    let flag = |remedy: Remedy| format!("--{}", remedy.as_str().replace(' ', "-"));
    error.downcast_ref::<rectree::Error>().map_or_else(|| error.to_string(), |own| own.worded(flag))
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let in_csv = error.downcast_ref::<csv::Error>().and_then(|error| match error.kind() {
        csv::ErrorKind::Io(error) => Some(error.kind()),
        _ => None,
    });
    let in_json = error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    let kind = error.downcast_ref::<std::io::Error>().map(std::io::Error::kind);
    kind.or(in_csv).or(in_json) == Some(ErrorKind::BrokenPipe)
}
