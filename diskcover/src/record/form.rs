//! The form that describes an outside attempt.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use checker::algebra::Decimal;
use checker::certificate::run::{LAST_MS, Machine};
use serde::Deserialize;
use toml::{Table, Value};

use super::{Attempt, Error, Solver, Time, read_as, seconds};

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

fn parse(text: &str) -> Result<Form, toml::de::Error> {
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

/// A value as it was written, whether or not in quotes.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    }
}

/// Reads a date and time as Unix time. Its offset from UTC must be given, since a guess could change the score.
fn unix_time(mut written: String) -> Option<Duration> {
    // `date +%z` leaves the colon out of an offset.
    if written.is_ascii() && written.rfind(['+', '-'])? + 5 == written.len() {
        written.insert(written.len() - 2, ':');
    }
    let mut time: toml::value::Datetime = written.parse().ok()?;
    let minutes_ahead = match time.offset.take()? {
        toml::value::Offset::Z => 0,
        toml::value::Offset::Custom { minutes } => minutes,
    };
    time.time.as_mut()?.second.get_or_insert(0);
    let local = humantime::parse_rfc3339_weak(&time.to_string()).ok()?;
    let shift = Duration::from_mins(minutes_ahead.unsigned_abs().into());
    let utc = if minutes_ahead > 0 {
        local - shift
    } else {
        local + shift
    };
    let since_epoch = utc.duration_since(UNIX_EPOCH).ok();
    since_epoch.filter(|time| time.as_millis() <= LAST_MS.into())
}

impl Form {
    /// Reads a form that has been filled in.
    pub fn read(path: &Path) -> Result<Self, Error> {
        read_as(path, "a valid form", parse)
    }

    pub(super) fn attempt(self) -> Result<Attempt, Error> {
        if self.n == 0 || self.solver.name.trim().is_empty() {
            return Err(Error::Unfilled(
                "the form needs an n of at least 1, and solver.model",
            ));
        }
        let read = |name, value| unix_time(text(value)).ok_or(Error::Time(name, text(value)));
        let started = read("started", &self.time.started)?;
        let elapsed = read("ended", &self.time.ended)?.saturating_sub(started);
        if elapsed.is_zero() {
            return Err(Error::Unfilled("time.ended is not after time.started"));
        }
        let budget = self.time.budget_seconds.map(|value| {
            let budget = text(&value).parse().ok().and_then(Decimal::storable);
            budget.ok_or(Error::Unfilled("time.budget_seconds is not a number"))
        });
        let time = Time {
            // Rounding up keeps a run that is late by less than a millisecond late.
            elapsed_seconds: seconds(elapsed.as_nanos().div_ceil(1_000_000) as u64),
            budget_seconds: budget.transpose()?,
            endpoints: self.time.endpoints,
            stages: Vec::new(),
        };
        let parts = self.delivered;
        Ok(Attempt {
            n: self.n,
            run_id: self.run_id,
            started_ms: started.as_millis() as u64,
            number_of_runs: self.number_of_runs.unwrap_or(1),
            solver: self.solver,
            machine: self.machine,
            time,
            stated: [
                parts.polynomial,
                parts.centres,
                parts.coverage,
                parts.lower_bound,
                parts.provenance,
            ],
        })
    }
}
