//! One command's work on a solution folder: its stages are logged, and it ends with the checker.

use std::fs::{File, TryLockError};
use std::io;
use std::time::Instant;

use crate::certificate::Folder;
use crate::certificate::folder::VERIFICATION;
use crate::certificate::run::Run;
use crate::check::{self, Verdict};
use crate::progress::Progress;

/// The empty file that keeps two commands from writing to one folder.
const LOCK: &str = ".lock";

/// Why a command could not work on a folder.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request or the folder is unsuitable.
    #[error("{0}")]
    Refused(String),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// How far a command got.
#[derive(Debug)]
pub struct Outcome {
    /// What the checker finds in the folder now.
    pub verdict: Verdict,
    /// What the command could not add, and why.
    pub missing: Option<String>,
}

pub(crate) struct Session<'a> {
    folder: &'a Folder,
    run: Run,
    command: String,
    progress: &'a Progress,
    _lock: File,
}

impl<'a> Session<'a> {
    pub fn new(
        folder: &'a Folder,
        run: Run,
        command: String,
        progress: &'a Progress,
    ) -> Result<Self, Error> {
        let lock = fs_err::File::create(folder.path(LOCK))?.into_file();
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                folder,
                run,
                command,
                progress,
                _lock: lock,
            }),
            Err(TryLockError::Error(error)) => Err(error.into()),
            Err(TryLockError::WouldBlock) => Err(Error::Refused(format!(
                "another command is at work in {}",
                folder.root().display()
            ))),
        }
    }

    pub fn stage<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> io::Result<T> {
        let start = Instant::now();
        let result = self.run.stage(self.folder, &self.command, name, work)?;
        self.progress
            .note(&format!("{name}: {:.2} s", start.elapsed().as_secs_f64()));
        Ok(result)
    }

    /// Ends a command that had nothing to add. The log stays as it is, unless its last check was cut short.
    pub fn already_done(self, verdict: Verdict) -> Result<Outcome, Error> {
        match self
            .folder
            .read(VERIFICATION)
            .is_ok_and(|text| text == verdict.to_string())
        {
            true => Ok(Outcome {
                verdict,
                missing: None,
            }),
            false => self.finish(None),
        }
    }

    /// Runs the checker on the folder, and keeps what it prints.
    pub fn finish(mut self, missing: Option<String>) -> Result<Outcome, Error> {
        let folder = self.folder;
        self.progress.begin("verification", 0);
        let verdict = self.stage("verification", || check::verify(folder))??;
        folder.write(VERIFICATION, &verdict.to_string())?;
        Ok(Outcome { verdict, missing })
    }
}
