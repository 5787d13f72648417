//! Writes the flags of `pack` for the npm package's command, so that the two commands take the same ones.

use clap::{ArgAction, CommandFactory};
use serde_json::json;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/command/generated.ts");
const HEADER: &str = "// Written from the Rust command by `cargo test --bin rectree`. Do not edit it.\n";

#[test]
fn the_npm_commands_flags_are_current() {
    let mut command = crate::Command::command().term_width(100);
    command.build();
    let pack = command.find_subcommand_mut("pack").unwrap();
    let mut wanted = format!("{HEADER}\nexport const PACK_HELP = [\n");
    pack.render_help().to_string().lines().for_each(|line| wanted += &format!("  {},\n", json!(line)));
    wanted += "];\n\nexport const PACK_FLAGS = [\n";
    for flag in pack.get_arguments().filter(|flag| !flag.is_positional()) {
        let kind = match flag.get_action() {
            ArgAction::Append => "list",
            ArgAction::Set => "text",
            _ => "switch",
        };
        let described = json!({
            "name": flag.get_long(),
            "key": flag.get_id().as_str(),
            "short": flag.get_short(),
            "aliases": flag.get_all_aliases().unwrap_or_default(),
            "kind": kind,
            "isFile": flag.get_value_names().is_some_and(|names| names == ["FILE"]),
            "conflicts": pack.get_arg_conflicts_with(flag).iter().map(|other| other.get_long()).collect::<Vec<_>>(),
        });
        wanted += &format!("  {described},\n");
    }
    wanted += "];\n";
    if std::fs::read_to_string(FILE).unwrap_or_default().replace('\r', "") != wanted {
        std::fs::write(FILE, wanted).unwrap();
        panic!("{FILE} was out of date, and has been written again: commit it");
    }
}
