//! The command, as its users run it.

mod boundary;
mod budget;
mod files;
mod lower_bound;
mod protocol;
mod record;
mod solve;
mod stored;
mod tampering;
mod weakened;

use std::path::Path;

use harness::Scratch;
use serde_json::Value;

fn empty() -> Scratch {
    Scratch::new(env!("CARGO_BIN_EXE_diskcover"))
}

fn solved(n: usize) -> Scratch {
    let scratch = empty();
    let solve = format!("solve {n} --out . --budget 1h");
    scratch.run(&solve).exits(0).prints("1. polynomial: proved");
    scratch
}

fn proved(n: usize) -> Scratch {
    let scratch = solved(n);
    let finished = scratch.run("prove .").exits(0);
    finished.prints("no covering has a smaller radius");
    scratch
}

fn copy_of(folder: &Path) -> Scratch {
    let copy = empty();
    copy.copy(folder, "");
    copy
}

/// A copy of a folder under `tests/`.
fn test_data(folder: &str) -> Scratch {
    copy_of(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(folder),
    )
}

/// Changed copies of a solution folder.
trait Variants {
    fn duplicate(&self) -> Self;
    fn without(&self, files: &[&str]) -> Self;
    fn edited(&self, file: &str, edit: impl FnOnce(&mut Value)) -> Self;
}

impl Variants for Scratch {
    fn duplicate(&self) -> Self {
        copy_of(&self.path(""))
    }

    fn without(&self, files: &[&str]) -> Self {
        let copy = self.duplicate();
        for file in files {
            std::fs::remove_file(copy.path(file)).unwrap();
        }
        copy
    }

    fn edited(&self, file: &str, edit: impl FnOnce(&mut Value)) -> Self {
        let (copy, mut value) = (self.duplicate(), self.json(file));
        edit(&mut value);
        assert_ne!(value, self.json(file), "the edit changes nothing");
        copy.write(file, value.to_string());
        copy
    }
}

/// A file of the benchmark's own test data.
fn published(file: &str) -> String {
    std::fs::read_to_string(harness::shared().join("cover").join(file)).unwrap()
}
