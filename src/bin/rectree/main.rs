//! The command line: arguments and printing only.

mod study;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    #[command(flatten)]
    Study(study::Command),
}

fn main() -> anyhow::Result<()> {
    match Command::try_parse() {
        Ok(Command::Study(command)) => command.run(),
        Err(error) => error.exit(),
    }
}
