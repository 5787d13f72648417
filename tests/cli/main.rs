//! The command line, run as its users run it.

mod asking;
mod fields;
mod lists;
mod owners;
mod packing;
mod safety;
mod shops;

use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

/// A scratch folder to run commands in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(desk.0.path().join(name), text).unwrap());
        desk
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs a command on the films of 2016, which never change, unlike the built-in ones.
    #[track_caller]
    fn on_films(&self, line: &str) -> Ran {
        self.ok(&format!("{line} --data @../films-2016.rtree"))
    }

    /// Runs a line of arguments, in which `@name` is a sample file.
    fn run(&self, line: &str) -> Ran {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/imports");
        let arguments =
            line.split(' ').map(|word| word.strip_prefix('@').map_or(word.into(), |name| samples.join(name)));
        let output = Command::new(env!("CARGO_BIN_EXE_rectree")).current_dir(&self.0).args(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran
    }
}

impl Ran {
    fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.out.as_bytes());
        let at = reader.headers().unwrap().iter().position(|own| own == name).unwrap();
        reader.records().map(|record| record.unwrap()[at].to_owned()).collect()
    }
}

#[test]
fn help_has_examples() {
    for command in
        ["", "recommend ", "predict ", "explain ", "search ", "similar ", "import ", "pack ", "unpack ", "inspect "]
    {
        assert!(
            Desk::with(&[]).ok(&format!("{command}--help")).out.contains(&format!("\n  rectree {command}")),
            "{command}"
        );
    }
}

#[test]
fn wrong_usage_is_2_and_bad_input_is_1() {
    let desk = Desk::with(&[("page.rtree", "<html>"), ("odd.csv", "user,item,laughs\nann,a,4\n")]);
    for (line, status, words) in [
        ("recommend --frobnicate", 2, "--frobnicate"),
        ("recommend --algorithm nope", 2, "nope"),
        ("recommend --genre Nope --format csv", 2, "Western"),
        ("pack x.csv -o x.rtree --scale 5", 2, "like 1..10"),
        ("recommend --ratings missing.csv", 1, "missing.csv cannot be read"),
        ("pack odd.csv -o x.rtree", 1, "name it with --rating-column; if there is none, give --positive-only"),
        ("pack odd.csv --positive-only -o x.rtree", 1, "pack it with --exact"),
        ("inspect page.rtree", 1, "web page"),
        ("similar zzqqxxjj", 1, "nothing in the catalogue"),
    ] {
        let ran = desk.run(line);
        assert!(ran.status == status && ran.out.is_empty() && ran.err.contains(words), "{line}: {}", ran.err);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["unpack", "inspect", "recommend", "recommend --format json", "search the --format csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rectree"));
        let output = command.args(line.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("pipe"), "{line}");
    }
}
