//! What a researcher does with `rectree evaluate`: other splits, other depths, spreads, and an algorithm of their own.

use std::fs;
use std::path::Path;

use rectree::evaluate::{Contender, Metric, Protocol, Study};
use serde_json::Value;
use tempfile::TempDir;

use crate::command::{folder, run, sections, text};
use crate::support::{Grid, assert_near, random_rows};

fn rows(folder: &Path, line: &str) -> Vec<Value> {
    sections(folder, line).last().unwrap()["rows"].as_array().unwrap().clone()
}

fn refusal(folder: &Path, line: &str) -> String {
    let output = run(folder, &format!("evaluate {line}"));
    assert!(!output.status.success(), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

fn with_table(table: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("t.csv"), table).unwrap();
    folder
}

fn sorted_lines(path: &Path) -> Vec<String> {
    let mut lines: Vec<String> = fs::read_to_string(path).unwrap().lines().skip(1).map(Into::into).collect();
    lines.sort();
    lines
}

#[test]
fn a_split_by_time_trains_on_the_past_alone() {
    let folder = with_table(
        "user,item,rating,date\nann,a,5,02/01/2024\nann,b,1,03/01/2024\nbob,b,2,13/01/2024\nbob,a,3,20/01/2024\n\
         cy,a,4,01/02/2024\nann,b,4,02/02/2024\nbob,c,5,01/03/2024\n",
    );
    text(folder.path(), "evaluate time --data t.csv --withhold 0.5 --write-splits out");
    let [train, given, test] =
        ["train", "given", "test"].map(|name| sorted_lines(&folder.path().join(format!("out/1/{name}.csv"))));
    assert_eq!(train, ["ann,a,5", "bob,a,3", "bob,b,2"]);
    assert_eq!((given, test), (train, vec!["ann,b,4".into(), "bob,c,5".into()]));
    assert_eq!(rows(folder.path(), "time --data t.csv --withhold 0.5 --algorithm popavg")[0]["mae"], 2.0);
    assert!(refusal(folder.path(), "time --data t.csv --write-splits out").contains("is not empty"));
    assert!(refusal(folder.path(), "time --data t.csv --withhold 1").contains("between 0 and 1"));
    assert!(refusal(folder.path(), "time --data out/1/train.csv").contains("--time-column"));
    assert!(refusal(folder.path(), "time").contains("holds no times"));
    let unclear = with_table("user,item,rating,date\nann,a,5,02/01/2024\nann,b,1,01/03/2024\n");
    assert!(refusal(unclear.path(), "time --data t.csv").contains("day first or month first"));
}

#[test]
fn answers_to_written_splits_score_as_the_algorithm_itself_does() {
    let (folder, study) = (folder(), "visitors --data ratings.csv --given 20 -k 5");
    let folder = folder.path();
    text(folder, &format!("evaluate {study} --write-splits out"));
    for (file, command) in
        [("lists.csv", "recommend -n 7 --format csv"), ("stars.csv", "predict --pairs out/N/test.csv")]
    {
        let mut answers = String::new();
        for split in 1..=5 {
            let line = format!("{command} --algorithm corrcf --data out/N/train.csv --ratings out/N/given.csv");
            let out = text(folder, &line.replace('N', &split.to_string()));
            answers.extend(out.lines().take(usize::from(split == 1)).map(|header| format!("split,{header}\n")));
            // Backwards, since the ranks give the order.
            answers.extend(out.lines().skip(1).collect::<Vec<_>>().iter().rev().map(|row| format!("{split},{row}\n")));
        }
        fs::write(folder.join(file), answers).unwrap();
    }
    let found = rows(folder, &format!("{study} --algorithm corrcf --answers lists.csv --answers stars.csv"));
    for (row, metrics) in
        [(1, &["ndcg", "list-recall", "mrr", "hit-rate", "catalogue"][..]), (2, &["rmse", "coverage"])]
    {
        metrics.iter().for_each(|metric| assert_near(found[row][metric].as_f64(), found[0][metric].as_f64().unwrap()));
    }
    assert!(found[1]["rmse"].is_null() && found[2]["ndcg"].is_null());
    assert!(text(folder, &format!("evaluate {study} --algorithm pop")).contains("| nDCG@5 | Recall@5 | MRR@5 |"));
    assert!(
        refusal(folder, &format!("{study} --algorithm pop --answers lists.csv --seed 2")).contains("options and seed")
    );
    assert!(refusal(folder, &format!("{study} --answers ratings.csv")).contains("rank or prediction"));
    assert!(refusal(folder, &format!("{study} --answers lists.csv -o lists.csv")).contains("an input and the output"));
}

#[test]
fn a_list_gains_nothing_by_repeats() {
    let folder = with_table("user,item,rating\nann,a,5\nann,b,5\nann,c,5\nbob,a,2\nbob,d,1\n");
    fs::write(folder.path().join("test.csv"), "user,item,rating\nann,b,5\nann,c,5\n").unwrap();
    fs::write(folder.path().join("own.csv"), "user,item,rank\nann,a,1\nann,new,2\nann,b,3\nann,b,4\n").unwrap();
    let own = &rows(folder.path(), "--data t.csv --test test.csv --algorithm pop --answers own.csv")[1];
    assert_eq!([&own["list-recall"], &own["mrr"], &own["catalogue"]], [0.5, 0.5, 0.25]);
}

#[test]
fn the_spread_is_that_of_the_runs_taken_singly() {
    let folder = folder();
    let row = |more: &str| {
        rows(folder.path(), &format!("--data ratings.csv --folds 2 --algorithm popavg --metrics mae {more}")).remove(0)
    };
    let [first, second] = ["--seed 1", "--seed 2"].map(|seed| row(seed)["mae"].as_f64().unwrap());
    let both = row("--runs 2");
    assert!(
        (both["mae-sd"].as_f64().unwrap() - (first - second).abs() / 2_f64.sqrt()).abs() < 1e-12 && first != second
    );
    assert_near(both["mae"].as_f64(), (first + second) / 2.0);
    assert!(row("--runs 1").get("mae-sd").is_none());
}

#[test]
fn short_histories_are_tested() {
    // Whoever buys one of a pair buys the other.
    let orders: String = (0..400).map(|at| format!("u{},i{}\n", at / 2, at % 40)).collect();
    let folder = with_table(&format!("user,item\n{orders}"));
    for options in ["", "--given 1 ", "--shortest 2 "] {
        let found = rows(folder.path(), &format!("visitors {options}--data t.csv -k 1 --algorithm ease,pop"));
        assert!(found[0]["hit-rate"] == 1.0 && found[1]["hit-rate"].as_f64() < Some(0.2), "{found:?}");
    }
    assert!(refusal(folder.path(), "visitors --data t.csv --given 2 --shortest 2").contains("none left"));
}

#[test]
fn a_baseline_is_reported_at_its_best_setting() {
    let folder = folder();
    let found = rows(folder.path(), "visitors --data ratings.csv --algorithm pop,best-ease");
    let name = found[1]["algorithm"].as_str().unwrap().strip_suffix(" (best of 16)").unwrap();
    let gain = |row: &Value| row["ndcg"].as_f64().unwrap();
    assert_near(found[0]["ndcg-ratio"].as_f64(), gain(&found[0]) / gain(&found[1]));
    let alone = |settings: &str| {
        gain(
            &rows(
                folder.path(),
                &format!("visitors --data ratings.csv --algorithm {}", settings.replace(' ', " --set ")),
            )[0],
        )
    };
    assert_eq!(alone(name), gain(&found[1]));
    assert!(
        ["ease lambda=30 liked=0", "ease lambda=3000 liked=75"].iter().all(|other| alone(other) <= gain(&found[1]))
    );
}

#[test]
fn a_scorer_of_one_s_own_is_judged_like_any_other() {
    let data = Grid::new(&random_rows(1, 40, 30, 0.7)).data;
    let study = with!(Study::of(&data), runs = 2);
    let own = Contender::own("mine", |train| rectree::fit("corrcf", &[], train.clone()));
    let scores = study.score(&[Protocol::Visitors(10)], &[own, "corrcf".parse().unwrap()]).unwrap().remove(0);
    for metric in [Metric::Rmse, Metric::Ndcg, Metric::Mrr] {
        assert!(scores[0].get(metric).is_some() && scores[0].get(metric) == scores[1].get(metric));
    }
}
