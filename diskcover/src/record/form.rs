//! The form that describes an outside attempt.

use std::str::FromStr;
use std::time::{Duration, SystemTime};

use serde::Deserialize;
use toml::{Table, Value};

use super::{Attempt, Solver, Time, seconds};
use crate::algebra::Decimal;
use crate::certificate::run::Machine;
use crate::session::Error;

/// A form to fill in.
pub const BLANK_FORM: &str = include_str!("form.toml");

/// What the tester says of an attempt.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    n: usize,
    run_id: Option<String>,
    number_of_runs: Option<u32>,
    solver: Solver,
    #[serde(default)]
    machine: Machine,
    time: Endpoints,
    #[serde(default)]
    delivered: Delivered,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Endpoints {
    started: Value,
    ended: Value,
    endpoints: String,
    budget_seconds: Option<Value>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Delivered {
    polynomial: bool,
    centres: bool,
    coverage: bool,
    lower_bound: bool,
    provenance: bool,
}

/// Reads the whole numbers that were written in quotes.
fn unquote_counts(table: &mut Table) {
    for (key, value) in table {
        if let Value::Table(inner) = value {
            unquote_counts(inner);
        } else if ["n", "number_of_runs", "logical_cores"].contains(&key.as_str())
            && let Ok(count) = text(value).parse()
        {
            *value = Value::Integer(count);
        }
    }
}

impl FromStr for Form {
    type Err = toml::de::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A form that was pasted from a page or a chat has their blanks and fences.
        let text = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', " ");
        let lines = text
            .lines()
            .map(|line| if line.starts_with("```") { "" } else { line });
        let mut table: Table = lines.collect::<Vec<_>>().join("\n").parse()?;
        unquote_counts(&mut table);
        table.try_into()
    }
}

/// A value as it was written, whether or not in quotes.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    }
}

/// Reads a date and time. Its offset from UTC must be given, since a guess could change the score.
fn instant(name: &str, value: &Value) -> Result<SystemTime, Error> {
    let read = || {
        let mut written = text(value);
        // `date +%z` leaves the colon out of an offset.
        if written
            .rfind(['+', '-'])
            .is_some_and(|sign| sign + 5 == written.len() && written.is_ascii())
        {
            written.insert(written.len() - 2, ':');
        }
        let mut time: toml::value::Datetime = written.parse().ok()?;
        let ahead = match time.offset.take()? {
            toml::value::Offset::Z => 0,
            toml::value::Offset::Custom { minutes } => minutes,
        };
        time.time.as_mut()?.second.get_or_insert(0);
        let local = humantime::parse_rfc3339_weak(&time.to_string()).ok()?;
        let shift = Duration::from_secs(60 * u64::from(ahead.unsigned_abs()));
        Some(if ahead > 0 {
            local - shift
        } else {
            local + shift
        })
        .filter(|utc| *utc >= SystemTime::UNIX_EPOCH)
    };
    read().ok_or_else(|| {
        Error::Refused(format!(
            "time.{name} is {:?}; write a date, time and offset, as in 2026-10-01T09:30:00Z",
            text(value)
        ))
    })
}

impl Form {
    pub(super) fn attempt(self) -> Result<Attempt, Error> {
        let refuse = |message: &str| Error::Refused(message.to_owned());
        if self.n == 0 || self.solver.name.trim().is_empty() {
            return Err(refuse(
                "the form needs an n of at least 1, and solver.model",
            ));
        }
        let started = instant("started", &self.time.started)?;
        let elapsed = instant("ended", &self.time.ended)?
            .duration_since(started)
            .ok()
            .filter(|time| time.as_millis() > 0);
        let budget = self
            .time
            .budget_seconds
            .map(|value| text(&value).parse().ok().and_then(Decimal::storable));
        let time = Time {
            elapsed_seconds: seconds(
                elapsed
                    .ok_or_else(|| refuse("time.ended is not after time.started"))?
                    .as_millis() as u64,
            ),
            budget_seconds: budget
                .map(|budget| budget.ok_or_else(|| refuse("time.budget_seconds is not a number")))
                .transpose()?,
            endpoints: self.time.endpoints,
            stages: Vec::new(),
        };
        let Delivered {
            polynomial,
            centres,
            coverage,
            lower_bound,
            provenance,
        } = self.delivered;
        Ok(Attempt {
            n: self.n,
            run_id: self.run_id,
            started,
            number_of_runs: self.number_of_runs.unwrap_or(1),
            solver: self.solver,
            machine: self.machine,
            time,
            stated: [polynomial, centres, coverage, lower_bound, provenance],
        })
    }
}
