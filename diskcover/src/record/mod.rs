//! Run records in the benchmark's terms, for runs of this program and for outside attempts.

mod form;
mod judge;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use checker::algebra::Decimal;
use checker::answer::Refusal;
use checker::certificate::run::{Machine, Run};
use checker::certificate::{Centres, Folder, Stored};
use checker::check::{self, Flaw};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::benchmark::score::Status;
pub use form::{BLANK_FORM, Form};
use judge::{Attempt, State};
pub use table::table;

/// The version of the format.
const VERSION: u32 = 1;

/// Why there is no record.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder was not made by `solve`.
    #[error("{0} has no log of a run; an outside attempt needs --form")]
    NoLog(PathBuf),
    /// The file cannot be read as what it should be, for the reason given.
    #[error("{0} is not {1}: {2}")]
    Malformed(PathBuf, &'static str, String),
    /// The form is well formed, but not filled in as the message says.
    #[error("{0}")]
    Unfilled(&'static str),
    /// The form's time of this name has this unusable value.
    #[error(
        "time.{0} is {1:?}; write a date from 1970 to 9999, a time and an offset, as in 2026-10-01T09:30:00Z"
    )]
    Time(&'static str, String),
    /// The certificates are for the first number of disks, and the attempt for the second.
    #[error("the certificates are for {0} disks, not {1}")]
    OtherDisks(usize, usize),
    /// The folder has nothing to show in a table.
    #[error("{0} holds no .json record")]
    NoRecords(PathBuf),
    /// The clock was set back during the run, or the log was edited.
    #[error("by the times in run.json, the run ends before it starts")]
    Backwards,
    /// A time in the log is no date.
    #[error(transparent)]
    Log(#[from] Flaw),
    /// The benchmark's protocol refuses the answer or the times.
    #[error(transparent)]
    Protocol(#[from] Refusal),
    /// A file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a file that a person may have saved, and parses it as `what`.
fn read_as<T, E: ToString>(
    path: &Path,
    what: &'static str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Error> {
    let malformed = |cause: String| Error::Malformed(path.into(), what, cause);
    let bytes = fs_err::read(path)?;
    let text = store::files::decode_text(&bytes);
    let text = text.ok_or_else(|| malformed("it is not UTF-8 or UTF-16 text".to_owned()))?;
    parse(&text).map_err(|cause| malformed(cause.to_string()))
}

/// One run, as it is published.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    protocol: String,
    n: usize,
    run_id: String,
    test_date_utc: String,
    number_of_runs: u32,
    status: Status,
    score: i64,
    /// Why the run earns no score.
    reason: Option<String>,
    claims: Claims,
    sha256: Option<String>,
    /// The state of each of the five parts.
    verification_scope: Vec<(String, State)>,
    solver: Solver,
    machine: Machine,
    time: Time,
    /// The polynomial and the radius. A public record has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<Value>,
}

/// Three claims, none of which implies another.
#[derive(Debug, Serialize, Deserialize)]
struct Claims {
    /// Null if there is no answer, or no published fingerprint.
    answer_matches: Option<bool>,
    solution_complete: bool,
    /// Whether the checker ran for this record, and proved all that the folder claims.
    proofs_checked: bool,
}

/// Who or what made the attempt, and with what. What is not known is null.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Solver {
    #[serde(alias = "model", default)]
    name: String,
    reasoning: Option<String>,
    prompt: Option<String>,
    commit: Option<String>,
    tools: Option<String>,
    network: Option<String>,
    starting_materials: Option<String>,
    disclosures: Option<String>,
    cost_budget: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Time {
    elapsed_seconds: Decimal,
    budget_seconds: Option<Decimal>,
    endpoints: String,
    stages: Vec<Phase>,
}

/// A stage, timed from the start of the run. One that was interrupted has no length.
#[derive(Debug, Serialize, Deserialize)]
struct Phase {
    name: String,
    command: String,
    start_seconds: Decimal,
    seconds: Option<Decimal>,
}

fn seconds(milliseconds: u64) -> Decimal {
    Decimal::new(milliseconds, -3)
}

impl Record {
    /// Records the run that made a folder. The checker runs afresh. `reveal` includes the answer.
    pub fn of_run(folder: &Folder, reveal: bool) -> Result<Self, Error> {
        let no_log = || Error::NoLog(folder.root().into());
        let run: Run = folder.load_if_present()?.ok_or_else(no_log)?;
        let first = run.stages.first().ok_or_else(no_log)?;
        check::provenance::check_times(&run)?;
        if run.times().last().is_some_and(|end| end < first.started_ms) {
            return Err(Error::Backwards);
        }
        let cores = run.stages.iter().map(|stage| stage.machine.logical_cores);
        let attempt = Attempt {
            n: run.n,
            run_id: None,
            started_ms: first.started_ms,
            number_of_runs: 1,
            solver: Solver {
                name: first.program.clone(),
                network: Some("not used".to_owned()),
                starting_materials: Some(run.starting_materials.clone()),
                ..Solver::default()
            },
            machine: Machine {
                logical_cores: cores.flatten().max(),
                ..first.machine.clone()
            },
            time: Time::of_run(&run, first.started_ms),
            stated: [false; 5],
        };
        attempt.judge(folder, &check::verify(folder)?, reveal)
    }

    /// Records an outside attempt from its answer files and a form. Certificates in this program's formats are checked.
    pub fn of_attempt(folder: &Folder, form: Form, reveal: bool) -> Result<Self, Error> {
        fs_err::read_dir(folder.root())?;
        let attempt = form.attempt()?;
        let verdict = folder.has(Centres::FILE).then(|| check::verify(folder));
        attempt.judge(folder, &verdict.transpose()?.unwrap_or_default(), reveal)
    }
}

impl Time {
    fn of_run(run: &Run, started_ms: u64) -> Self {
        let phases = run.stages.iter().map(|stage| Phase {
            name: stage.name.clone(),
            command: stage.command.clone(),
            start_seconds: seconds(stage.started_ms.saturating_sub(started_ms)),
            seconds: stage
                .ended_ms
                .map(|end| seconds(end.saturating_sub(stage.started_ms))),
        });
        let last = run.times().fold(started_ms, u64::max);
        Self {
            elapsed_seconds: seconds((last - started_ms).max(1)),
            budget_seconds: None,
            endpoints: "from the start of the search to the end of the last verification, with any wait between commands".to_owned(),
            stages: phases.collect(),
        }
    }
}
