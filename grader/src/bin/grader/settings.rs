//! The grader's environment variables.

use std::env;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use grader::Client;

const DEFAULT_STARTUP_LIMIT: Duration = Duration::from_secs(60);
/// The time kept back from the run's deadline, to write the result in.
const WRITING_TIME_S: f64 = 2.0;

/// A variable that is missing or malformed. The message never holds its value.
#[derive(Debug, thiserror::Error)]
#[error("{name} is not usable: {rule}")]
pub struct BadVariable {
    name: &'static str,
    rule: String,
}

/// Who reads the run, which decides what it may show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The instances are held out: nothing is printed or drawn.
    Platform,
    /// A local run that also draws its packings.
    Viewer,
    /// A local run.
    Local,
}

impl Audience {
    pub fn from_environment() -> Self {
        match (variable("AR_SEED"), variable("AR_VIEW").as_deref()) {
            (Some(_), _) => Self::Platform,
            (None, Some("1")) => Self::Viewer,
            (None, _) => Self::Local,
        }
    }
}

pub struct Settings {
    pub client: Client,
    pub startup_limit: Duration,
    /// When to give up on the instances not yet answered.
    pub stop_at: Option<Instant>,
    /// In Unix seconds.
    pub worker_started_at: f64,
}

impl Settings {
    /// `started_at` is the grader's own start, in Unix seconds.
    pub fn from_environment(started_at: f64) -> Result<Self, BadVariable> {
        let url = variable("WORKER_URL").unwrap_or_default();
        let client = Client::new(&url).map_err(|error| BadVariable {
            name: "WORKER_URL",
            rule: error.to_string(),
        })?;
        let startup_limit = seconds("AR_STARTUP_TIMEOUT_S", "above 0", |limit| limit > 0.0)?;
        let unix_time = |name| seconds(name, "since 1970", |_| true);
        let time_left = unix_time("AR_RUN_DEADLINE")?
            .map(|deadline| saturating_duration(deadline - WRITING_TIME_S - unix_now()));
        Ok(Self {
            client,
            startup_limit: startup_limit.map_or(DEFAULT_STARTUP_LIMIT, saturating_duration),
            stop_at: time_left.and_then(|left| Instant::now().checked_add(left)),
            worker_started_at: unix_time("AR_WORKER_STARTED_AT")?.unwrap_or(started_at),
        })
    }
}

pub fn unix_now() -> f64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    now.unwrap_or_default().as_secs_f64()
}

pub fn saturating_duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

/// Compose passes a variable that is not set as an empty one.
fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

fn seconds(
    name: &'static str,
    range: &str,
    in_range: fn(f64) -> bool,
) -> Result<Option<f64>, BadVariable> {
    let parse = |text: String| match text.trim().parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && in_range(seconds) => Ok(seconds),
        _ => Err(BadVariable {
            name,
            rule: format!("it must be a finite number of seconds {range}"),
        }),
    };
    variable(name).map(parse).transpose()
}
