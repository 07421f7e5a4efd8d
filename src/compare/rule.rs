//! The step rule, from `autoresearch.toml`.

use std::path::Path;

use anyhow::{Context, ensure};
use exact::{Rational, parse_number};
use serde::Deserialize;
use store::files::{decode_text, read_at_most};
use store::run::METRIC;

use checkout::SETTINGS_FILE;

const BUILT_IN_SETTINGS: &str = include_str!("../../autoresearch.toml");
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The other tables are the platform's, and may hold keys that we do not know.
#[derive(Deserialize)]
struct Settings {
    metric: Rule,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    name: String,
    direction: Direction,
    deterministic: bool,
    epsilon: f64,
    pub mmi_relative: f64,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
enum Direction {
    Maximize,
    Minimize,
}

impl TryFrom<String> for Direction {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        match word.trim().to_lowercase().as_str() {
            "maximize" | "maximise" | "max" => Ok(Self::Maximize),
            "minimize" | "minimise" | "min" => Ok(Self::Minimize),
            _ => Err("it must be \"maximize\" or \"minimize\""),
        }
    }
}

/// How the second run did on one instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Win,
    Tie,
    Loss,
}

impl Rule {
    /// Reads `file`, or else the nearest settings, or else the built-in ones; and says which.
    pub fn find(file: Option<&Path>) -> anyhow::Result<(Self, String)> {
        let here = || Some(SETTINGS_FILE.into()).filter(|_| Path::new(SETTINGS_FILE).exists());
        let checkout = || checkout::find().map(|checkout| checkout.join(SETTINGS_FILE));
        let Some(path) = file.map(Path::to_owned).or_else(here).or_else(checkout) else {
            let source = format!("the built-in {SETTINGS_FILE}");
            return Ok((Self::parse(BUILT_IN_SETTINGS)?, source));
        };
        let (bytes, source) = (read_at_most(&path, MAX_FILE_BYTES)?, path.display());
        let text = decode_text(&bytes).context("it is not UTF-8 text; save it as UTF-8");
        let rule = text.and_then(|text| Self::parse(&text));
        let rule = rule.with_context(|| format!("the settings in {source}"))?;
        Ok((rule, source.to_string()))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let Settings { metric: rule } = toml::from_str(text)?;
        ensure!(
            rule.name.trim().eq_ignore_ascii_case(METRIC),
            "`metric.name` must be \"{METRIC}\", which is what the grader writes"
        );
        ensure!(
            rule.deterministic,
            "`metric.deterministic` must be true, since one run of each packer decides"
        );
        for (key, value) in [
            ("epsilon", rule.epsilon),
            ("mmi_relative", rule.mmi_relative),
        ] {
            ensure!(
                (0.0..1.0).contains(&value),
                "`metric.{key}` must be at least 0 and below 1; write 2% as 0.02"
            );
        }
        Ok(rule)
    }

    pub fn change(&self, first: f64, second: f64) -> Change {
        match self.direction {
            _ if (second - first).abs() <= self.epsilon => Change::Tie,
            Direction::Maximize if second > first => Change::Win,
            Direction::Minimize if second < first => Change::Win,
            _ => Change::Loss,
        }
    }

    /// The value that lies exactly one step beyond `incumbent`.
    pub fn threshold(&self, incumbent: f64) -> Rational {
        let incumbent = as_printed(incumbent);
        let step = &incumbent * as_printed(self.mmi_relative);
        match self.direction {
            Direction::Maximize => incumbent + step,
            Direction::Minimize => incumbent - step,
        }
    }

    pub fn is_step(&self, incumbent: f64, candidate: f64) -> bool {
        let (threshold, value) = (self.threshold(incumbent), as_printed(candidate));
        self.change(incumbent, candidate) == Change::Win
            && match self.direction {
                Direction::Maximize => value >= threshold,
                Direction::Minimize => value <= threshold,
            }
    }
}

/// The decimal that a person reads, so that a case on the boundary is decided as they would.
fn as_printed(value: f64) -> Rational {
    let printed = parse_number(&value.to_string()).ok();
    let exact = printed.or_else(|| Rational::from_float(value));
    exact.expect("scores and settings are finite")
}
