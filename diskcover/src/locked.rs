//! The one place where a solution folder is changed. Only what this program wrote is replaced or removed.

use std::io::{ErrorKind, Read};
use std::ops::Deref;

use checker::certificate::folder::{COEFFICIENTS, DRAWING, FINGERPRINT, RADIUS, VERIFICATION};
use checker::certificate::lower::{CASES, LowerBound};
use checker::certificate::run::Run;
use checker::certificate::{Centres, Covering, Field, Folder, Minimality, Stored};
use store::files::{self, Lock};

use crate::Error;

/// The coefficients that the digits suggest, while they are unproved. The file claims nothing.
pub const CANDIDATE: &str = "candidate.json";
/// The cases that are refuted so far. The file claims nothing until it is renamed.
pub const UNFINISHED_CASES: &str = "cases.unfinished.jsonl";

/// Every file that is written only after the log. A user may bring the two checkpoints of `solve`.
const RESULTS: [&str; 13] = [
    COEFFICIENTS,
    RADIUS,
    FINGERPRINT,
    DRAWING,
    VERIFICATION,
    CANDIDATE,
    CASES,
    UNFINISHED_CASES,
    Centres::FILE,
    Covering::FILE,
    Field::FILE,
    Minimality::FILE,
    LowerBound::FILE,
];

/// A solution folder in which no other command is writing.
pub struct LockedFolder<'a> {
    folder: &'a Folder,
    _lock: Lock,
}

impl Deref for LockedFolder<'_> {
    type Target = Folder;
    fn deref(&self) -> &Folder {
        self.folder
    }
}

impl<'a> LockedFolder<'a> {
    /// Makes the folder if it is missing, and returns it with its log, unless it has none yet.
    /// It refuses a folder in which a file by one of our names is someone else's.
    pub fn open(folder: &'a Folder) -> Result<(Self, Option<Run>), Error> {
        let _lock = Lock::folder(folder.root())?;
        let locked = Self { folder, _lock };
        let run = locked.load_own::<Run>()?;
        if run.is_none()
            && let Some(file) = RESULTS.into_iter().find(|file| folder.has(file))
        {
            return Err(Error::NoLog(folder.root().into(), file));
        }
        locked.ensure_opens_with(VERIFICATION, "1. polynomial: ")?;
        locked.ensure_opens_with(CASES, r#"{"case":"#)?;
        locked.ensure_opens_with(UNFINISHED_CASES, r#"{"case":"#)?;
        Ok((locked, run))
    }

    /// Refuses a file that starts otherwise than ours do. One of ours may have been cut short.
    fn ensure_opens_with(&self, file: &str, opening: &str) -> Result<(), Error> {
        if !self.has(file) {
            return Ok(());
        }
        let mut head = Vec::new();
        fs_err::File::open(self.path(file))?
            .take(256)
            .read_to_end(&mut head)?;
        if head
            .trim_ascii_start()
            .iter()
            .zip(opening.bytes())
            .any(|(&found, ours)| found != ours)
        {
            return Err(Error::NotOurs(self.path(file)));
        }
        Ok(())
    }

    /// Reads a stored value, if its file exists, and refuses a file in another format.
    pub fn load_own<T: Stored>(&self) -> Result<Option<T>, Error> {
        self.load_if_present().map_err(|error| match error.kind() {
            ErrorKind::InvalidData => Error::NotOurs(self.path(T::FILE)),
            _ => error.into(),
        })
    }

    /// Writes a stored value, in place of an earlier one.
    pub fn save<T: Stored>(&self, value: &T) -> Result<(), Error> {
        self.load_own::<T>()?;
        self.write(T::FILE, &value.to_json())
    }

    /// Whether the file exists and has this text, but for its blanks.
    pub fn holds(&self, file: &str, text: &str) -> bool {
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        self.read(file)
            .is_ok_and(|found| letters(&found) == letters(text))
    }

    /// Writes a file that every run would write alike, so that any other text in it is not ours.
    pub fn add(&self, file: &str, text: &str) -> Result<(), Error> {
        if !self.has(file) {
            return self.write(file, text);
        }
        if !self.holds(file, text) {
            return Err(Error::NotOurs(self.path(file)));
        }
        Ok(())
    }

    /// Removes a file that [`Self::add`] wrote with this text, and leaves any other.
    pub fn remove(&self, file: &str, text: &str) -> Result<(), Error> {
        if self.holds(file, text) {
            fs_err::remove_file(self.path(file))?;
        }
        Ok(())
    }

    /// Writes what the checker printed, in place of what it printed before.
    pub fn save_verification(&self, text: &str) -> Result<(), Error> {
        self.write(VERIFICATION, text)
    }

    /// Opens the unfinished cases, to read them and to add to them.
    pub fn unfinished_cases(&self) -> Result<fs_err::File, Error> {
        let path = self.path(UNFINISHED_CASES);
        Ok(fs_err::OpenOptions::new()
            .create(true)
            .read(true)
            .append(true)
            .open(path)?)
    }

    /// Makes the unfinished cases the proof of a claim. Saving the claim also syncs the rename.
    pub fn finish_cases(&self, claim: &LowerBound) -> Result<(), Error> {
        self.load_own::<LowerBound>()?;
        fs_err::rename(self.path(UNFINISHED_CASES), self.path(CASES))?;
        self.save(claim)
    }

    fn write(&self, file: &str, text: &str) -> Result<(), Error> {
        Ok(files::write(
            &self.path(file),
            format!("{}\n", text.trim_end()),
        )?)
    }
}
