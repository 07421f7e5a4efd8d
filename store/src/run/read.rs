//! Reading a run folder back.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use exact::Packing;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    PACKINGS_FILE, RECORD_FILE, RESULT_FILE, RunRecord, RunResult, SCHEMA, SCORES_FILE, Scores,
};
use crate::files::decode_text;

/// A run read back.
#[derive(Debug, Clone)]
pub struct RunFolder {
    /// Where it lies.
    pub path: PathBuf,
    /// Its verdict.
    pub result: RunResult,
    /// One for each instance of a valid run, and none for an invalid one.
    pub scores: Vec<f64>,
    /// `None` if the folder holds scores alone, as the grader's does.
    pub record: Option<RunRecord>,
}

/// Why a folder is not a whole run. Each case names the folder or the file.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// There is no verdict.
    #[error("{} holds no {RESULT_FILE}; name a folder that `sumradii run --out` or the grader wrote", .0.display())]
    NoResult(PathBuf),
    /// A valid run's scores are missing.
    #[error("{} is missing; copy it beside {RESULT_FILE}", .0.display())]
    NoScores(PathBuf),
    /// The scores are another run's.
    #[error("{} does not match {RESULT_FILE}; take both files from one run", .0.display())]
    Mismatch(PathBuf),
    /// The file has this other version.
    #[error("{} has schema {}, and this version of sumradii reads schema {SCHEMA}", .0.display(), .1)]
    Schema(PathBuf, u32),
    /// The file does not parse, for this reason.
    #[error("{} is damaged; repeat the run: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
    /// The file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl RunFolder {
    /// Reads all but the packings, and checks that the files are of one run.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let result = read_json::<RunResult>(&path.join(RESULT_FILE))?;
        let result = result.ok_or_else(|| ReadError::NoResult(path.to_owned()))?;
        let scores = match result.primary.value {
            Some(mean) => read_scores(path.join(SCORES_FILE), result.n_items, mean)?,
            None => Vec::new(),
        };
        let record = read_json::<RunRecord>(&path.join(RECORD_FILE))?;
        // A grader's files may have been copied over an earlier run.
        let record = record.filter(|record| {
            let ratios = record.instances.iter().filter_map(|item| item.ratio);
            record.instances.len() == result.n_items
                && (scores.is_empty() || ratios.eq(scores.iter().copied()))
        });
        Ok(Self {
            path: path.to_owned(),
            result,
            scores,
            record,
        })
    }

    /// The feasible packing, if any, of each instance in the record.
    pub fn packings(&self) -> Result<Vec<Option<Packing>>, ReadError> {
        let Some(record) = &self.record else {
            return Ok(Vec::new());
        };
        let path = self.path.join(PACKINGS_FILE);
        let text = fs_err::read_to_string(&path)?;
        let mut lines = text.lines();
        let mut next = || {
            let line = lines
                .next()
                .ok_or_else(|| damaged(&path, "it is cut short"))?;
            let line: Value = serde_json::from_str(line).map_err(|cause| damaged(&path, cause))?;
            Packing::from_circles(&line["circles"]).map_err(|cause| damaged(&path, cause))
        };
        let items = record.instances.iter();
        let packings = items.map(|item| item.failure.is_none().then(&mut next).transpose());
        packings.collect()
    }
}

fn read_scores(path: PathBuf, count: usize, mean: f64) -> Result<Vec<f64>, ReadError> {
    let Some(Scores { item_scores, .. }) = read_json(&path)? else {
        return Err(ReadError::NoScores(path));
    };
    if item_scores.len() != count || exact::mean(&item_scores) != Some(mean) {
        return Err(ReadError::Mismatch(path));
    }
    Ok(item_scores)
}

/// Returns `None` if there is no such file.
fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, ReadError> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }

    let bytes = match fs_err::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let text = decode_text(&bytes).ok_or_else(|| damaged(path, "it is not text"))?;
    let Versioned { schema } = serde_json::from_str(&text).map_err(|cause| damaged(path, cause))?;
    if schema != SCHEMA {
        return Err(ReadError::Schema(path.to_owned(), schema));
    }
    serde_json::from_str(&text).map_err(|cause| damaged(path, cause))
}

fn damaged(path: &Path, cause: impl ToString) -> ReadError {
    ReadError::Damaged(path.to_owned(), cause.to_string())
}
