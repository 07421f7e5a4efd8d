//! From an attempt and the checker's verdict to its claims and its score.

use std::time::{Duration, UNIX_EPOCH};

use checker::algebra::{Decimal, Poly};
use checker::answer::{Fingerprint, PROTOCOL, parse_coefficients};
use checker::certificate::Folder;
use checker::certificate::folder::{COEFFICIENTS, RADIUS};
use checker::certificate::run::Machine;
use checker::check::{Part, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Claims, Error, Record, Solver, Time, VERSION, read_as};
use crate::benchmark::catalogue;
use crate::benchmark::score::{REFERENCE_SECONDS, Score, Status, Timing};

/// What is known of an attempt before it is judged.
pub struct Attempt {
    pub n: usize,
    pub run_id: Option<String>,
    /// In milliseconds of Unix time, and before the year 10000.
    pub started_ms: u64,
    pub number_of_runs: u32,
    pub solver: Solver,
    pub machine: Machine,
    pub time: Time,
    /// The parts that were handed in as proved, in a form that the checker cannot read.
    pub stated: [bool; 5],
}

/// What a record says of one of the five parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Proved,
    /// The form says that it was delivered, and the checker has not found it false.
    Stated,
    Partial,
    Absent,
    False,
}

impl State {
    fn new(part: &Part, is_stated: bool) -> Self {
        match part {
            Part::False(_) => Self::False,
            Part::Proved(_) => Self::Proved,
            _ if is_stated => Self::Stated,
            Part::Partial(_) => Self::Partial,
            Part::Absent => Self::Absent,
        }
    }
}

impl Attempt {
    /// `verdict` has every part absent if the checker did not run.
    pub fn judge(self, folder: &Folder, verdict: &Verdict, reveal: bool) -> Result<Record, Error> {
        if let Some(other) = verdict.n.filter(|&other| other != self.n) {
            return Err(Error::OtherDisks(other, self.n));
        }
        let sha256 = fingerprint(folder, self.n)?;
        let parts = verdict.parts().into_iter().zip(self.stated);
        let scope: Vec<(String, State)> = parts
            .map(|((name, part), stated)| (name.to_owned(), State::new(part, stated)))
            .collect();
        let lacking = scope
            .iter()
            .filter(|(_, state)| !matches!(state, State::Proved | State::Stated));
        let lacking: Vec<&str> = lacking.map(|(name, _)| name.as_str()).collect();
        let proofs_rest_on_form = scope[..4].iter().any(|part| part.1 == State::Stated);
        let claims = Claims {
            answer_matches: sha256
                .as_ref()
                .and_then(|sha256| catalogue::matches(self.n, sha256)),
            solution_complete: lacking.is_empty() && sha256.is_some(),
            proofs_checked: verdict.is_sound() && verdict.n.is_some() && !proofs_rest_on_form,
        };
        let score = self.score(&claims)?;
        let started = UNIX_EPOCH + Duration::from_millis(self.started_ms);
        let test_date_utc = humantime::format_rfc3339_seconds(started).to_string();
        let default_id = format!("n{}-{}", self.n, test_date_utc.replace(['-', ':'], ""));
        Ok(Record {
            version: VERSION,
            protocol: PROTOCOL.to_owned(),
            n: self.n,
            run_id: self.run_id.unwrap_or(default_id),
            test_date_utc,
            number_of_runs: self.number_of_runs,
            status: score.status,
            score: score.points.unwrap_or(0),
            reason: reason_for_no_score(score.status, &claims, &lacking),
            claims,
            sha256,
            verification_scope: scope,
            solver: self.solver,
            machine: self.machine,
            time: self.time,
            answer: reveal.then(|| revealed_answer(folder)),
        })
    }

    fn score(&self, claims: &Claims) -> Result<Score, Error> {
        let status = if claims.solution_complete && claims.answer_matches != Some(false) {
            Status::Completed
        } else {
            Status::NotCompleted
        };
        let timing = Timing {
            n: Some(self.n.into()),
            status,
            reference_seconds: Decimal::new(REFERENCE_SECONDS, 0),
            elapsed_seconds: Some(self.time.elapsed_seconds.clone()),
            budget_seconds: self.time.budget_seconds.clone(),
        };
        Ok(timing.score()?)
    }
}

fn reason_for_no_score(status: Status, claims: &Claims, lacking: &[&str]) -> Option<String> {
    Some(match status {
        Status::Completed => return None,
        Status::OverBudget => "the solution came after the time budget".to_owned(),
        _ if claims.answer_matches == Some(false) => {
            "the answer differs from the published fingerprint".to_owned()
        }
        _ if lacking.is_empty() => format!("there is no {COEFFICIENTS}"),
        _ => format!("the solution lacks: {}", lacking.join(", ")),
    })
}

fn read_polynomial(folder: &Folder) -> Result<Poly, Error> {
    Ok(parse_coefficients(&folder.read(COEFFICIENTS)?)?)
}

fn read_radius(folder: &Folder) -> Result<Decimal, Error> {
    read_as(&folder.path(RADIUS), "a radius", str::parse)
}

/// The fingerprint of the folder's answer, if it has one.
fn fingerprint(folder: &Folder, n: usize) -> Result<Option<String>, Error> {
    if !folder.has(COEFFICIENTS) {
        return Ok(None);
    }
    let (polynomial, radius) = (read_polynomial(folder)?, read_radius(folder)?);
    Ok(Some(
        Fingerprint::new(&n.into(), &polynomial, &radius, None)?.sha256,
    ))
}

fn revealed_answer(folder: &Folder) -> serde_json::Value {
    json!({ "coefficients": read_polynomial(folder).ok(), "radius": read_radius(folder).ok() })
}
