//! No command harms its inputs, or whoever opens its CSV.

use std::fs::{self, File};
use std::process::Command;

use crate::Desk;

const RATINGS: &str = "user,item,rating\nann,a,4\nann,b,2\nbob,a,5\nbob,b,1\n";
const FILES: [(&str, &str); 5] = [
    ("ratings.txt", RATINGS),
    ("items.txt", "id,title\na,Ant\nb,Bee\n"),
    ("LICENSE", "Ours."),
    ("list.txt", "a\n"),
    ("test.txt", "user,item,rating\nann,a,4\n"),
];

#[test]
fn no_command_writes_over_an_input() {
    let desk = Desk::with(&FILES);
    let path = |name: &str| desk.0.path().join(name);
    fs::hard_link(path("ratings.txt"), path("hard")).unwrap();
    desk.ok("pack ratings.txt --exact -o old.rtree");
    let mut lines = vec![
        "pack ratings.txt --exact -o ratings.txt",
        "pack ratings.txt --exact -o ./hard",
        "pack ratings.txt --exact --items items.txt -o items.txt",
        "pack ratings.txt --exact --licence LICENSE -o LICENSE",
        "pack ratings.txt --exact --lists list.txt -o list.txt",
        "pack . --exact -o ratings.txt",
        "pack . --exact -o LICENSE",
        "pack old.rtree --exact -o old.rtree",
        "evaluate --folds 2 --data ratings.txt -o ratings.txt",
        "evaluate --folds 2 --data . -o items.txt",
        "evaluate --data ratings.txt --test test.txt -o test.txt",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("ratings.txt", path("soft")).unwrap();
        lines.extend(["pack ratings.txt --exact -o soft", "pack soft --exact -o ratings.txt"]);
    }
    for line in lines {
        let ran = desk.run(line);
        assert!(ran.status == 1 && ran.err.contains("both an input and the output"), "{line}: {}", ran.err);
    }
    let command = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rectree"));
        command.current_dir(&desk.0).args(line.split(' '));
        command
    };
    let piped = command("pack - --exact -o ratings.txt").stdin(File::open(path("ratings.txt")).unwrap()).output();
    let end = File::options().append(true).open(path("test.txt")).unwrap();
    let appended = command("predict --data ratings.txt --pairs test.txt").stdout(end).output();
    assert_eq!([piped, appended].map(|output| output.unwrap().status.code()), [Some(1); 2]);
    FILES.iter().for_each(|(name, text)| assert_eq!(desk.read(name), text.as_bytes()));
    // A file that only lies in the data's folder is no input.
    desk.ok("pack . --exact -o old.rtree");
}

#[test]
fn no_separator_brings_out_a_formula() {
    let ratings = "user,item,rating\nx;=1+1,x;=1+1,5\nx;=1+1,b,1\nbob,x;=1+1,4\nbob,c|=2,5\n";
    let items = "id,title,creator\nx;=1+1,\"A;\"\"=1+1\"\";\",\"Lee,+1+1\"\nb,B\t=3,;@SUM(1)\nc|=2,C; -1-1,\n";
    let desk = Desk::with(&[("ratings.csv", ratings), ("items.csv", items), ("one.csv", "item,rating\nx;=1+1,5\n")]);
    desk.ok("pack . --exact -o a.rtree");
    for line in [
        "unpack a.rtree",
        "recommend --data a.rtree --ratings ratings.csv --format csv",
        "predict --data ratings.csv --pairs ratings.csv",
        "explain b --data a.rtree --ratings one.csv --format csv",
        "search a --data a.rtree --format csv",
        "import one.csv --data a.rtree",
    ] {
        let out = desk.ok(line).out;
        let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '@']);
        assert!(out.contains("\"x;'=1+1\"") && !out.split([',', ';', '\t', '|']).any(is_formula), "{line}: {out}");
    }
    let again = Desk::with(&[("ratings.csv", &desk.ok("unpack a.rtree").out), ("items.csv", items)]);
    assert!(!again.ok("pack . --exact -o a.rtree").err.contains("not in the catalogue"));
}
