//! A fresh folder to run a command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder that is removed when the test ends, and the program that runs in it.
#[derive(Debug)]
pub struct Scratch {
    folder: TempDir,
    /// Stands in for the user's cache.
    cache: TempDir,
    program: &'static str,
}

/// What a command did. Its assertions return it, so that they can be chained.
#[derive(Debug)]
pub struct Finished {
    /// `None` after a signal.
    pub code: Option<i32>,
    /// Its results.
    pub stdout: String,
    /// Its messages.
    pub stderr: String,
}

impl Scratch {
    /// `program` is usually `env!("CARGO_BIN_EXE_...")`.
    pub fn new(program: &'static str) -> Self {
        let [folder, cache] = [(); 2].map(|()| TempDir::new().unwrap());
        Self {
            folder,
            cache,
            program,
        }
    }

    /// The full path of `name`.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes the file, and any folders above it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Copies all that is under `source` into the folder `name`.
    pub fn copy(&self, source: impl AsRef<Path>, name: impl AsRef<Path>) -> &Self {
        for (path, contents) in files_under(source.as_ref()) {
            self.write(name.as_ref().join(path), contents);
        }
        self
    }

    /// The file's text.
    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The file's one JSON value.
    #[track_caller]
    pub fn json(&self, name: impl AsRef<Path>) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The values of a JSON Lines file.
    #[track_caller]
    pub fn json_lines(&self, name: impl AsRef<Path>) -> Vec<Value> {
        let text = self.read(name);
        let values = serde_json::Deserializer::from_str(&text).into_iter();
        values.map(Result::unwrap).collect()
    }

    /// Every file with its contents, to show that a command changed nothing.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(self.folder.path())
    }

    /// The program, ready to start here. `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.program);
        command.current_dir(&self.folder);
        // The tests' checkouts would overwrite each other's packers in one build folder.
        command.env_remove("CARGO_TARGET_DIR");
        command.env("XDG_CACHE_HOME", self.cache.path());
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs [`Self::command`] to its end.
    pub fn run(&self, arguments: &str) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// Like [`Self::run`], in a shell that first runs `setup`, such as `umask 077`.
    pub fn run_after(&self, setup: &str, arguments: &str) -> Finished {
        let script = format!(r#"{setup}; exec "$0" {arguments}"#);
        let mut shell = Command::new("sh");
        Finished::of(
            shell
                .current_dir(&self.folder)
                .args(["-c", &script, self.program]),
        )
    }

    /// The file's permission bits.
    #[cfg(unix)]
    pub fn mode(&self, name: impl AsRef<Path>) -> u32 {
        std::os::unix::fs::MetadataExt::mode(&self.path(name).metadata().unwrap()) & 0o777
    }
}

fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let file = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().to_owned();
        (name, fs::read(path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(file).collect()
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Finished {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in {}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {}", self.stderr);
        self
    }

    /// The one JSON value on stdout.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }
}
