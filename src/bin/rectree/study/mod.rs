//! The commands for studying the algorithms.

mod algorithms;
mod evaluate;
mod exchange;
mod print;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    Evaluate(evaluate::Evaluate),
    Algorithms(algorithms::Algorithms),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Evaluate(command) => command.run(),
            Self::Algorithms(command) => command.run(),
        }
    }
}
