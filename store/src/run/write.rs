//! Writing a run folder. Only files that we wrote are ever removed or replaced.

use std::collections::HashMap;
use std::fs::Permissions;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    COMPARISON_FILE, Outcome, PACKINGS_FILE, PackingLine, RECORD_FILE, REPORT_FILE, RESULT_FILE,
    RunRecord, SCORES_FILE, VIEW_FILE,
};
use crate::files::{self, Lock};

/// Every file of a run folder, in the order of removal. A row has the name, the file that shows
/// it to be ours, and the mark to find near that file's start. `scripts/grade` reads it too.
const FILES: &str = include_str!("files.tsv");
/// How far into a file its mark may lie.
const HEAD_BYTES: u64 = 16 << 10;

struct RunFile {
    name: &'static str,
    witness: &'static str,
    mark: &'static str,
}

fn run_files() -> impl Iterator<Item = RunFile> {
    FILES.lines().map(|row| {
        let mut cells = row.split('\t');
        let [name, witness, mark] = [(); 3].map(|()| cells.next().expect("a row has three cells"));
        RunFile {
            name,
            witness,
            mark,
        }
    })
}

/// A run folder that holds nothing of an earlier run, and that no other command can write in.
#[derive(Debug)]
pub struct RunWriter {
    folder: PathBuf,
    /// The mode for each file that is not to follow the umask.
    modes: HashMap<&'static str, Permissions>,
    _lock: Lock,
}

impl RunWriter {
    /// Takes `folder` for `sumradii run`, which reads `inputs`.
    pub fn for_run(folder: &Path, inputs: &[&Path]) -> io::Result<Self> {
        let names = [
            RESULT_FILE,
            SCORES_FILE,
            RECORD_FILE,
            PACKINGS_FILE,
            REPORT_FILE,
        ];
        Self::take(folder, &names, inputs)
    }

    /// Takes `folder` for the grader, whose files the contract makes readable by all.
    pub fn for_grader(folder: &Path, items: &Path) -> io::Result<Self> {
        let names = [RESULT_FILE, SCORES_FILE, VIEW_FILE];
        let mut writer = Self::take(folder, &names, &[items])?;
        #[cfg(unix)]
        writer.modes.extend(names.map(|name| {
            let public = std::os::unix::fs::PermissionsExt::from_mode(0o644);
            (name, public)
        }));
        Ok(writer)
    }

    /// Removes an earlier run. If an input or someone else's file is in the way of the files
    /// `wanted`, it fails and removes nothing.
    fn take(folder: &Path, wanted: &[&str], inputs: &[&Path]) -> io::Result<Self> {
        let lock = Lock::folder(folder)?;
        let mut earlier = Vec::new();
        for file in run_files() {
            let path = folder.join(file.name);
            let Ok(found) = path.symlink_metadata() else {
                continue;
            };
            for &input in inputs {
                files::ensure_not_input(&path, Some(input))?;
            }
            if found.is_file() && bears(&folder.join(file.witness), file.mark) {
                earlier.push((file.name, found.permissions()));
            } else if wanted.contains(&file.name) {
                return Err(not_ours(&path));
            }
        }
        for (name, _) in &earlier {
            fs_err::remove_file(folder.join(name))?;
        }
        files::ensure_writable(&folder.join(RESULT_FILE))?;
        Ok(Self {
            folder: folder.to_owned(),
            modes: earlier.into_iter().collect(),
            _lock: lock,
        })
    }

    /// Writes the record, and then the packings, which only the record shows to be ours.
    pub fn record(&self, record: &RunRecord, packings: &[PackingLine]) -> io::Result<()> {
        self.json(RECORD_FILE, record)?;
        let lines = packings.iter().map(|line| format!("{line}\n"));
        self.write(PACKINGS_FILE, lines.collect())
    }

    /// Writes the run's page.
    pub fn report(&self, page: String) -> io::Result<()> {
        self.write(REPORT_FILE, page)
    }

    /// Writes the scores, if the run is valid, and then the result; or else neither.
    pub fn outcome(&self, outcome: &Outcome) -> io::Result<()> {
        if let Some(scores) = &outcome.scores {
            self.json(SCORES_FILE, scores)?;
        }
        self.json(RESULT_FILE, &outcome.result).inspect_err(|_| {
            if outcome.scores.is_some() {
                let _ = std::fs::remove_file(self.folder.join(SCORES_FILE));
            }
        })
    }

    /// Writes the grader's pictures.
    pub fn view(&self, view: String) -> io::Result<()> {
        self.write(VIEW_FILE, view)
    }

    fn json(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.write(name, serde_json::to_string(value)? + "\n")
    }

    fn write(&self, name: &str, text: String) -> io::Result<()> {
        let path = self.folder.join(name);
        // The run has taken a while, and the lock keeps out only our own commands.
        if path.symlink_metadata().is_ok() {
            return Err(not_ours(&path));
        }
        files::write_with_mode(&path, text, self.modes.get(name).cloned())
    }
}

/// Writes a page to `path`, unless that holds something other than a page of ours.
pub fn write_page(path: &Path, page: String) -> io::Result<()> {
    let pages = run_files().find(|file| file.name == COMPARISON_FILE);
    let mark = pages.expect("the list has the comparison").mark;
    let has_contents = path.metadata().is_ok_and(|found| found.len() > 0);
    if has_contents && !bears(path, mark) {
        return Err(not_ours(path));
    }
    files::write(path, page)
}

fn bears(path: &Path, mark: &str) -> bool {
    let mut head = Vec::new();
    let read = |file: std::fs::File| file.take(HEAD_BYTES).read_to_end(&mut head);
    path.is_file()
        && std::fs::File::open(path).and_then(read).is_ok()
        && String::from_utf8_lossy(&head).contains(mark)
}

fn not_ours(path: &Path) -> io::Error {
    let message = format!(
        "{} was not written by sumradii, so it is left alone; move it, or choose another --out",
        path.display()
    );
    io::Error::new(ErrorKind::AlreadyExists, message)
}
