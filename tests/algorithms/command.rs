//! `rectree evaluate` and `rectree algorithms`.

use std::fs;
use std::path::Path;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use rectree::Params;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{cells, random_rows};

const MARKUP: &str = "<script>alert(1)</script>";

/// A folder whose ratings.csv has just enough long histories for the thesis's study, and whose genre is markup.
pub fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut ratings = "user,item,rating\n".to_owned();
    for (user, row) in random_rows(1, 150, 110, 0.99).iter().enumerate() {
        ratings.extend(cells(row).map(|rated| format!("u{user},i{},{}\n", rated.item, rated.value)));
    }
    let items: String = (0..110)
        .map(|item| format!("i{item},Title {item},{}\n", ["Drama", "<img src=x onerror=alert(1)>"][item % 2]))
        .collect();
    fs::write(folder.path().join("ratings.csv"), ratings).unwrap();
    fs::write(folder.path().join("items.csv"), format!("id,title,genres\n{items}")).unwrap();
    folder
}

pub fn run(folder: &Path, line: &str) -> Output {
    cargo_bin_cmd!("rectree").current_dir(folder).args(line.split(' ')).output().unwrap()
}

pub fn text(folder: &Path, line: &str) -> String {
    let output = run(folder, line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn sections(folder: &Path, line: &str) -> Vec<Value> {
    let report: Value = serde_json::from_str(&text(folder, &format!("evaluate {line} --format json"))).unwrap();
    report["sections"].as_array().unwrap().clone()
}

#[test]
fn every_algorithm_is_listed_and_documented_and_explains_its_settings() {
    let (listing, docs) = (text(Path::new("."), "algorithms"), include_str!("../../docs/algorithms.md"));
    for algorithm in rectree::classic::algorithms() {
        let name = algorithm.name;
        assert!(listing.contains(&format!("\n{name}\n")));
        assert!(docs.contains(&format!("`{name}`")), "docs/algorithms.md lacks {name}");
        let help = text(Path::new("."), &format!("algorithms {name}"));
        for setting in algorithm.settings() {
            let entry = format!("\n{}={}\n    {}", setting.name, setting.default, setting.help);
            assert!(help.contains(&entry), "{name} does not explain {}", setting.name);
        }
    }
    assert!(text(Path::new("."), "algorithms rectree-2000").contains("beta=300\n    The size of a leaf"));
}

#[test]
fn the_default_s_parameters_are_listed_and_can_be_set() {
    let (folder, listing) = (folder(), text(Path::new("."), "algorithms rectree"));
    assert!(Params::ALL.iter().all(|param| listing.contains(&format!("\n{}={}\n", param.name, param.default))));
    let line = "--data ratings.csv --folds 2 --algorithm rectree --metrics rmse,ndcg";
    let scores = |settings: &str| {
        let row = sections(folder.path(), &format!("{line}{settings}")).remove(0)["rows"][0].take();
        [row["rmse"].clone(), row["ndcg"].clone()]
    };
    let highest: String =
        Params::ALL[..4].iter().map(|param| format!(" --set {}={}", param.name, param.range[1])).collect();
    assert_ne!(scores(""), scores(&highest));
    let refusal = run(folder.path(), &format!("evaluate {line} --set {}=1e30", Params::ALL[0].name)).stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("must be a number from"));
}

#[test]
fn a_given_pair_is_scored_as_worked() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("all.csv"), "user,item,rating\nann,a,5\nann,b,1\nbob,a,2\nbob,b,4\n").unwrap();
    fs::write(folder.path().join("test.csv"), "user,item,rating\nann,b,1\nbob,c,3\n").unwrap();
    let line = "--data all.csv --test test.csv --algorithm popavg --metrics mae,coverage";
    assert_eq!(
        sections(folder.path(), line)[0]["rows"],
        json!([{ "algorithm": "popavg", "mae": 3.0, "coverage": 0.5 }])
    );
    assert!(text(folder.path(), &format!("evaluate {line}")).contains("| popavg    | 3.0000 |   0.5000 |"));
}

#[test]
fn every_experiment_runs_and_repeats_its_figures() {
    let folder = folder();
    for line in ["folds --folds 2", "visitors", "given-users", "given-ratings", "interactive"] {
        let line = format!(
            "{line} --data ratings.csv --algorithm rectree-2000,randneighcorr --set beta=50 --metrics mae,ndcg"
        );
        let first = sections(folder.path(), &line);
        assert!(first.last().unwrap()["rows"][0]["mae"].is_f64(), "{line}");
        assert_eq!(first, sections(folder.path(), &line));
        assert_ne!(first, sections(folder.path(), &format!("{line} --seed 2")));
    }
    let replay = sections(folder.path(), "replay --data ratings.csv --positive-only --algorithm pop");
    assert!(replay[1]["rows"][0]["accuracy"].as_f64().unwrap() > 0.9);
}

#[test]
fn the_thesis_s_report_has_every_table_and_figure() {
    let folder = folder();
    assert_eq!(text(folder.path(), "evaluate thesis --data ratings.csv --runs 1 -o report.html"), "");
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    let figures = [4, 7].into_iter().chain(16..=32).map(|number| format!("<h2>Figure {number}."));
    for heading in figures.chain(["Table 5.", "Table 12.", "five claims", "Fitted growth"].map(String::from)) {
        assert!(page.contains(&heading), "{heading}");
    }
    assert!(page.matches("<svg").count() >= 19 && !page.contains("NaN") && !page.contains("Not measured"));
}

#[test]
fn text_from_the_data_stays_text_in_the_report() {
    let folder = folder();
    text(
        folder.path(),
        &format!("pack ratings.csv --items items.csv --exact --name {MARKUP} --credit {MARKUP} -o data.rtree"),
    );
    let page = text(folder.path(), "evaluate clusters --data data.rtree --clusters 3 --format html");
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert_eq!(page.matches("&lt;script&gt;").count(), 2);
    assert_eq!(page.matches("&lt;img").count(), 3, "once in the table and once in each chart");
}

#[test]
fn what_cannot_be_run_is_refused_with_the_cause() {
    let folder = folder();
    fs::write(folder.path().join("few.csv"), "user,item,rating\nann,a,5\nann,b,1\nbob,a,2\n").unwrap();
    fs::write(folder.path().join("pairs.csv"), "user,item\nann,a\n").unwrap();
    for (line, expected) in [
        ("--algorithm svd", "there are rectree, rectree-2000"),
        ("--algorithm popavg --set beta=3", "has a setting \"beta\""),
        ("newcomers --data few.csv", "a catalogue with years"),
        ("newcomers --withhold 1", "between 0 and 1"),
        ("--set beta", "KEY=VALUE"),
        ("--metrics auc", "the metrics are mae, mse"),
        ("--folds 1", "cannot make 1 folds"),
        ("--liked 8", "off the scale"),
        ("--test few.csv", "no user ids"),
        ("--data few.csv --test pairs.csv", "no ratings to test against"),
        ("--data few.csv --test few.csv", "no ratings are left"),
        ("thesis --algorithm corrcf", "--algorithm goes with"),
        ("thesis --data few.csv", "and the data has 0"),
        ("thesis -o missing/report.html", "there is no folder missing"),
        ("given-users --users 5000", "needs 5000 users"),
        ("visitors --data few.csv", "two users with 15 ratings"),
    ] {
        let output = run(folder.path(), &format!("evaluate {line}"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && said.contains(expected), "{line}: {said}");
    }
}

#[test]
fn tune_weighs_every_parameter_on_each_set_and_leaves_each_out() {
    let folder = folder();
    let rows = random_rows(2, 80, 40, 0.4).into_iter().enumerate();
    let rows = rows.flat_map(|(user, row)| Vec::from_iter(cells(&row).map(|rated| format!("{user},{}\n", rated.item))));
    fs::write(folder.path().join("orders.csv"), format!("user,item\n{}", rows.collect::<String>())).unwrap();
    let report = text(folder.path(), "evaluate tune --data ratings.csv --also orders.csv --set ridge=4");
    let row = |label: &str| -> Vec<&str> {
        let line = report.lines().find(|line| line.starts_with(&format!("| {label} "))).expect(label);
        line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).skip(1).collect()
    };
    assert_eq!(row("orders"), ["ridge=4"]);
    assert!(Params::ALL.iter().all(|param| row(&format!("{} higher", param.name)).len() == 3));
    // Positive-only data has no ratings to predict, and no chance of liking.
    assert!(row("noise higher")[0].parse::<f64>().is_ok() && row("noise higher")[1] == "-");
    assert!(row("like_slope off")[0].parse::<f64>().unwrap() != 0.0);
    assert_eq!(row("like_slope off")[1].parse(), Ok(0.0));
    assert_eq!(row("every move that the other sets choose").len(), 3);
}
