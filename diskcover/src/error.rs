//! Why `solve` or `prove` refuses to work on a folder.

use std::io;
use std::path::PathBuf;

use checker::certificate::MAX_DISKS;
use checker::check::Flaw;

/// A request or a folder that is unsuitable. A stage that is only out of reach is [`Missing`](crate::session::Missing).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The number of disks is not supported.
    #[error("n must be from 1 to {MAX_DISKS}")]
    DisksOutOfRange,
    /// The radius of `--at-least` is too long to store.
    #[error("the bound is out of range")]
    BoundOutOfRange,
    /// The folder has no covering yet.
    #[error("{0} has no centres.json; run `diskcover solve` first")]
    NotSolved(PathBuf),
    /// The folder has a file by one of our names, but no log to say that we made it.
    #[error("{0} holds a {1} but no run.json; use another folder")]
    NoLog(PathBuf, &'static str),
    /// The file would be replaced, and its text is not ours.
    #[error(
        "{0} was not written by diskcover, or has been changed; move it away, or use another folder"
    )]
    NotOurs(PathBuf),
    /// The folder is for this other number of disks.
    #[error("{0} holds a run with {1} disks; use another folder")]
    OtherRun(PathBuf, usize),
    /// The folder's search had these other starts and seed.
    #[error("{0} holds a search with --starts {1} --seed {2}; use another folder")]
    OtherSearch(PathBuf, usize, u64),
    /// The folder has lost its search, and a new one found other centres.
    #[error("{0} holds another covering than this search found; use another folder")]
    OtherCovering(PathBuf),
    /// The saved search is not for this number of disks, or is far from any optimum.
    #[error("search.json is not a covering by {0} disks; use another folder")]
    NotACovering(usize),
    /// The checker rejects a certificate that the work would rest on.
    #[error(transparent)]
    Certificate(#[from] Flaw),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}
