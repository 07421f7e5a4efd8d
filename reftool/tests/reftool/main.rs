//! The real `reftool` command, in a fresh folder for each test.

mod draw;
mod hunt;
mod polish;
mod shards;
mod solve;
mod verify;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use exact::{Rational, number_from_json};
use serde_json::Value;

const SMALL_SET: &str = r#"{"n": 26, "width": "1"}
{"n": 9, "width": "3/2", "note": "mine"}

{"n": 31, "width": "1.25"}
{"n": 3, "width": "7"}
{"n": 88, "width": "1"}
"#;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `SMALL_SET` in `set.jsonl`.
    fn unsolved() -> Self {
        let folder = Self::new();
        folder.write("set.jsonl", SMALL_SET);
        folder
    }

    fn solved() -> Self {
        let folder = Self::unsolved();
        folder.run("solve set.jsonl --budget 2", 0);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn lines(&self, name: &str) -> Vec<Value> {
        self.read(name)
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn references(&self, name: &str) -> Vec<Rational> {
        self.lines(name)
            .iter()
            .map(|line| number_from_json(&line["ref"]).unwrap())
            .collect()
    }

    /// Stdout on success, and stderr otherwise.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reftool"));
        let ended = command
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .assert()
            .code(code);
        let output = ended.get_output();
        String::from_utf8_lossy(if code == 0 {
            &output.stdout
        } else {
            &output.stderr
        })
        .into_owned()
    }

    #[track_caller]
    fn says(&self, arguments: &str, code: i32, words: &str) {
        let said = self.run(arguments, code);
        assert!(said.contains(words), "{said}");
    }
}
