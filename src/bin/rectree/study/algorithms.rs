use std::io::Write;

use rectree::classic::{self, Algorithm};
use rectree::{DEFAULT_ALGORITHM, Param, Params};

use crate::output;

const DEFAULT_SUMMARY: &str = "The default: a tree of advisors, ridge regression, and ranking by interest times liking";

/// List the algorithms, or the settings of one
#[derive(clap::Args)]
#[command(after_help = "Numbers in brackets are the thesis's sections, or the lecture's algorithms.")]
pub struct Algorithms {
    /// The algorithm whose settings to show
    name: Option<String>,
}

impl Algorithms {
    pub fn run(self) -> anyhow::Result<()> {
        let text = match self.name.as_deref() {
            None => overview(),
            Some(DEFAULT_ALGORITHM) => default_details(),
            Some(name) => details(classic::find(name)?),
        };
        Ok(writeln!(std::io::stdout().lock(), "{}", output::lines(text))?)
    }
}

fn overview() -> String {
    let entry = |algorithm: &Algorithm| {
        let defaults: Vec<_> =
            algorithm.settings().map(|setting| format!("{}={}", setting.name, setting.default)).collect();
        let defaults = if defaults.is_empty() { String::new() } else { format!("\n    {}", defaults.join(" ")) };
        format!("{}\n    {}{defaults}\n\n", algorithm.name, summary(algorithm))
    };
    let others: String = classic::algorithms().map(entry).collect();
    let usage = "Choose one with --algorithm NAME --set KEY=VALUE. `rectree algorithms NAME` explains its settings.";
    format!("{DEFAULT_ALGORITHM}\n    {DEFAULT_SUMMARY}.\n\n{others}{usage}")
}

fn summary(algorithm: &Algorithm) -> String {
    let lists = if algorithm.predicts { "" } else { " Lists only." };
    format!("{}.{lists}{}", algorithm.summary, if algorithm.needs_genres { " Needs genres." } else { "" })
}

fn default_details() -> String {
    let entry = |Param { name, default, range: [least, most], purpose, .. }: &Param| {
        format!("\n\n{name}={default}\n    {purpose}.\n    It is a number from {least} to {most}.")
    };
    let entries: String = Params::ALL.iter().map(entry).collect();
    format!("{DEFAULT_SUMMARY}.\nA data set may have its own values of some of these.{entries}")
}

fn details(algorithm: &Algorithm) -> String {
    if algorithm.settings().next().is_none() {
        return format!("{}\n\nIt has no settings.", summary(algorithm));
    }
    let entry = |setting: &classic::Setting| {
        format!("\n\n{}={}\n    {}.\n    It is {}.", setting.name, setting.default, setting.help, setting.values)
    };
    summary(algorithm) + &algorithm.settings().map(entry).collect::<String>()
}
