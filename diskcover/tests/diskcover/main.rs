//! The command, as its users run it.

mod lower_bound;
mod protocol;
mod record;
mod solve;
mod tampering;

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

/// What a command did.
#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    /// Asserts the exit code, and that the output holds the text.
    #[track_caller]
    fn expect(self, code: i32, text: &str) -> Self {
        assert!(
            self.code == code && (self.stdout.contains(text) || self.stderr.contains(text)),
            "wanted {code}, {text:?}: {self:#?}"
        );
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }
}

/// A scratch folder, in which commands run.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn solved(n: usize) -> Self {
        let scratch = Self::new();
        scratch
            .run(&format!("solve {n} --out . --budget 1h"))
            .expect(0, "1. polynomial: proved");
        scratch
    }

    fn proved(n: usize) -> Self {
        let scratch = Self::solved(n);
        scratch
            .run("prove .")
            .expect(0, "no covering has a smaller radius");
        scratch
    }

    fn copy(&self) -> Self {
        Self::copy_of(self.0.path())
    }

    fn copy_of(folder: &Path) -> Self {
        let copy = Self::new();
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), copy.0.path().join(entry.file_name())).unwrap();
        }
        copy
    }

    fn run(&self, line: &str) -> Ran {
        self.run_words(line.split(' '))
    }

    fn run_words<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Ran {
        let output = assert_cmd::cargo::cargo_bin_cmd!("diskcover")
            .current_dir(self.0.path())
            .args(words)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(file), content).unwrap();
    }

    fn remove(&self, files: &[&str]) {
        files
            .iter()
            .for_each(|file| std::fs::remove_file(self.path(file)).unwrap());
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    /// A copy in which one JSON file is changed.
    fn edited(&self, file: &str, edit: impl FnOnce(&mut Value)) -> Self {
        let (copy, mut value) = (self.copy(), self.json(file));
        edit(&mut value);
        assert_ne!(value, self.json(file), "the edit changes nothing");
        copy.write(file, value.to_string());
        copy
    }
}

/// A file of outside test data, if `../shared` lies beside the checkout.
fn shared(file: &str) -> Option<String> {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../shared/data/cover")
            .join(file),
    )
    .ok()
}
