//! Run records in the benchmark's terms, for runs of this program and for outside attempts.

mod form;
mod table;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::algebra::Decimal;
use crate::benchmark::answer::{Fingerprint, PROTOCOL, parse_coefficients};
use crate::benchmark::score::{REFERENCE_SECONDS, Status, Timing};
use crate::benchmark::{Refusal, catalogue};
use crate::certificate::folder::{COEFFICIENTS, RADIUS};
use crate::certificate::run::{Machine, Run};
use crate::certificate::{Centres, Folder, Stored};
use crate::check::{self, Level, Part, Verdict};
use crate::session::Error;
pub use form::{BLANK_FORM, Form};
pub use table::table;

/// The version of the format.
const VERSION: u32 = 1;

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
    verification_scope: Vec<(String, String)>,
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

/// What is known of an attempt before it is judged.
struct Attempt {
    n: usize,
    run_id: Option<String>,
    started: SystemTime,
    number_of_runs: u32,
    solver: Solver,
    machine: Machine,
    time: Time,
    /// The parts that were handed in as proved, in a form that the checker cannot read.
    stated: [bool; 5],
}

fn seconds(milliseconds: u64) -> Decimal {
    Decimal::new(milliseconds, -3)
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.to_string())
    }
}

impl Record {
    /// Records the run that made a folder. The checker runs afresh. `reveal` includes the answer.
    pub fn of_run(folder: &Folder, reveal: bool) -> Result<Self, Error> {
        let no_run = || {
            Error::Refused(format!(
                "{} has no log of a run; an outside attempt needs --form",
                folder.root().display()
            ))
        };
        let run: Run = folder.load_if_present()?.ok_or_else(no_run)?;
        let first = run.stages.first().ok_or_else(no_run)?;
        let since_start = |time: u64| time.saturating_sub(first.started_ms);
        let last = run
            .stages
            .iter()
            .map(|stage| stage.ended_ms.unwrap_or(stage.started_ms))
            .max()
            .unwrap_or(0);
        let phases = run.stages.iter().map(|stage| Phase {
            name: stage.name.clone(),
            command: stage.command.clone(),
            start_seconds: seconds(since_start(stage.started_ms)),
            seconds: stage
                .ended_ms
                .map(|end| seconds(end.saturating_sub(stage.started_ms))),
        });
        let time = Time {
            elapsed_seconds: seconds(since_start(last).max(1)),
            budget_seconds: None,
            endpoints: "from the start of the search to the end of the last verification, with any wait between commands".to_owned(),
            stages: phases.collect(),
        };
        let solver = Solver {
            name: first.program.clone(),
            network: Some("not used".to_owned()),
            starting_materials: Some(run.starting_materials.clone()),
            ..Solver::default()
        };
        let mut machine = first.machine.clone();
        machine.logical_cores = run
            .stages
            .iter()
            .filter_map(|stage| stage.machine.logical_cores)
            .max();
        let started = UNIX_EPOCH + Duration::from_millis(first.started_ms);
        let attempt = Attempt {
            n: run.n,
            run_id: None,
            started,
            number_of_runs: 1,
            solver,
            machine,
            time,
            stated: [false; 5],
        };
        attempt.judge(folder, Some(check::verify(folder)?), reveal)
    }

    /// Records an outside attempt from its answer files and a form. Certificates in this program's formats are checked.
    pub fn of_attempt(folder: &Folder, form: Form, reveal: bool) -> Result<Self, Error> {
        fs_err::read_dir(folder.root())?;
        form.attempt()?.judge(
            folder,
            folder
                .has(Centres::FILE)
                .then(|| check::verify(folder))
                .transpose()?,
            reveal,
        )
    }
}

fn read_answer(folder: &Folder, n: usize) -> Result<Option<Fingerprint>, Error> {
    if !folder.has(COEFFICIENTS) {
        return Ok(None);
    }
    let radius = folder
        .read(RADIUS)?
        .parse()
        .map_err(|error| Error::Refused(format!("{RADIUS}: {error}")))?;
    Ok(Some(Fingerprint::new(
        &n.into(),
        &parse_coefficients(&folder.read(COEFFICIENTS)?)?,
        &radius,
        None,
    )?))
}

impl Attempt {
    fn judge(
        self,
        folder: &Folder,
        verdict: Option<Verdict>,
        reveal: bool,
    ) -> Result<Record, Error> {
        let was_checked = verdict.is_some();
        let verdict = verdict.unwrap_or_default();
        if let Some(other) = verdict.n.filter(|&other| other != self.n) {
            return Err(Error::Refused(format!(
                "the certificates are for {other} disks, not {}",
                self.n
            )));
        }
        let answer = read_answer(folder, self.n)?;
        let answer_matches = answer
            .as_ref()
            .and_then(|answer| catalogue::matches(self.n, &answer.sha256));
        let is_whole = [true, true, verdict.covers_exactly, verdict.is_optimal, true];
        let state = |index: usize, part: &Part| match part {
            Part::False(_) => "false",
            Part::Proved(_) if is_whole[index] => "proved",
            _ if self.stated[index] => "stated",
            Part::Proved(_) => "partial",
            Part::Absent => "absent",
        };
        let scope: Vec<(&str, &str)> = verdict
            .parts()
            .iter()
            .enumerate()
            .map(|(i, (name, part))| (*name, state(i, part)))
            .collect();
        let lacking: Vec<&str> = scope
            .iter()
            .filter(|(_, state)| !["proved", "stated"].contains(state))
            .map(|part| part.0)
            .collect();
        let solution_complete = lacking.is_empty() && answer.is_some();
        let rests_on_statements =
            !verdict.reaches(Level::Complete) && scope[..4].iter().any(|part| part.1 == "stated");
        let proofs_checked =
            was_checked && verdict.is_sound() && verdict.n.is_some() && !rests_on_statements;

        let timing = Timing {
            n: Some(self.n.into()),
            status: if solution_complete && answer_matches != Some(false) {
                Status::Completed
            } else {
                Status::NotCompleted
            },
            reference_seconds: Decimal::new(REFERENCE_SECONDS, 0),
            elapsed_seconds: Some(self.time.elapsed_seconds.clone()),
            budget_seconds: self.time.budget_seconds.clone(),
        };
        let score = timing.score()?;
        let reason = match score.status {
            Status::Completed => None,
            Status::OverBudget => Some("the solution came after the time budget".to_owned()),
            _ if answer_matches == Some(false) => {
                Some("the answer differs from the published fingerprint".to_owned())
            }
            _ if lacking.is_empty() => Some(format!("there is no {COEFFICIENTS}")),
            _ => Some(format!("the solution lacks: {}", lacking.join(", "))),
        };
        let test_date_utc = humantime::format_rfc3339_seconds(self.started).to_string();
        let revealed = || {
            let coefficients = folder
                .read(COEFFICIENTS)
                .ok()
                .and_then(|text| parse_coefficients(&text).ok());
            json!({ "coefficients": coefficients, "radius": folder.read(RADIUS).ok().as_deref().map(str::trim) })
        };
        Ok(Record {
            version: VERSION,
            protocol: PROTOCOL.to_owned(),
            n: self.n,
            run_id: self.run_id.unwrap_or_else(|| {
                format!("n{}-{}", self.n, test_date_utc.replace(['-', ':'], ""))
            }),
            test_date_utc,
            number_of_runs: self.number_of_runs,
            status: score.status,
            score: score.points.unwrap_or(0),
            reason,
            claims: Claims {
                answer_matches,
                solution_complete,
                proofs_checked,
            },
            sha256: answer.map(|answer| answer.sha256),
            verification_scope: scope
                .into_iter()
                .map(|(name, state)| (name.to_owned(), state.to_owned()))
                .collect(),
            solver: self.solver,
            machine: self.machine,
            time: self.time,
            answer: reveal.then(revealed),
        })
    }
}
