//! `result.json`, `items.json` and the lines that a local run prints.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use exact::{CONTRACT_VERSION, mean, rounded_sum, to_f64};
use serde::{Deserialize, Serialize};

use store::{InstanceSet, files};

use crate::{Graded, RunFault};

/// The file that holds a run's verdict.
pub const RESULT_FILE: &str = "result.json";
/// The file that holds a valid run's scores.
pub const SCORES_FILE: &str = "items.json";
/// The version of both files' layout.
pub const SCHEMA: u32 = 1;
/// The name of the primary value.
pub const METRIC: &str = "mean_ratio";

const GRADER_VERSION: &str = "sumradii-1";
const MAX_KINDS: usize = 32;

/// The value that a run is judged by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Primary {
    /// [`METRIC`], for a run at the whole budget.
    pub name: String,
    /// `None` for an invalid run.
    pub value: Option<f64>,
}

/// The contents of `result.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// [`SCHEMA`].
    pub schema: u32,
    /// The mean of the scores.
    pub primary: Primary,
    /// `sum_radii`, for a valid run.
    pub secondary: BTreeMap<String, f64>,
    /// Always `None`.
    pub public: Option<Primary>,
    /// The instances in the set.
    pub n_items: usize,
    /// The instances without a score.
    pub failures: usize,
    /// The failures, counted by kind.
    pub failure_kinds: BTreeMap<String, usize>,
    /// `total_ms` and `startup_s`, unless the run failed as a whole.
    pub timings: BTreeMap<String, f64>,
    /// Names the rules that this grader applies.
    pub grader_version: String,
    /// The version of the prices, budget, limits and guest protocol.
    pub contract_version: u32,
    /// The instance file's hash, if it was loaded.
    pub items_sha256: Option<String>,
    /// The fraction of the fuel that the packer had, if not all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
}

/// The contents of `items.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// [`SCHEMA`].
    pub schema: u32,
    /// One score for each instance, in file order.
    pub item_scores: Vec<f64>,
    /// As in [`RunResult`]. The platform refuses a file that has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
}

/// All that a run reports.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The verdict.
    pub result: RunResult,
    /// The scores of a valid run.
    pub scores: Option<Scores>,
}

impl Outcome {
    /// The outcome of grading every entry of `set`. One failure makes the run invalid.
    pub fn graded(set: &InstanceSet, graded: &[Graded], startup: Duration) -> Self {
        assert_eq!(set.entries.len(), graded.len());
        let (mut ratios, mut sums, mut kinds) = (Vec::new(), Vec::new(), BTreeMap::new());
        for item in graded {
            match &item.score {
                Ok(score) => {
                    ratios.push(score.ratio);
                    sums.push(to_f64(&score.sum));
                }
                Err(fault) => *kinds.entry(fault.kind()).or_default() += 1,
            }
        }
        let total: Duration = graded.iter().map(|item| item.elapsed).sum();
        let mut outcome = Self::invalid(Some(set), commonest(kinds));
        let result = &mut outcome.result;
        result.timings = BTreeMap::from([
            ("total_ms".to_owned(), total.as_micros() as f64 / 1e3),
            ("startup_s".to_owned(), startup.as_micros() as f64 / 1e6),
        ]);
        if result.failures == 0 {
            const FINITE: &str = "numbers of 128 characters cannot overflow a float";
            result.primary.value = Some(mean(&ratios).expect(FINITE));
            let sum_radii = rounded_sum(&sums).expect(FINITE);
            result.secondary.insert("sum_radii".to_owned(), sum_radii);
            outcome.scores = Some(Scores {
                schema: SCHEMA,
                item_scores: ratios,
                budget: None,
            });
        }
        outcome
    }

    /// The outcome of a run that failed as a whole, before or after `set` was loaded.
    pub fn failed(set: Option<&InstanceSet>, fault: RunFault) -> Self {
        let count = set.map_or(0, |set| set.entries.len());
        Self::invalid(set, BTreeMap::from([(fault.kind().to_owned(), count)]))
    }

    fn invalid(set: Option<&InstanceSet>, failure_kinds: BTreeMap<String, usize>) -> Self {
        let result = RunResult {
            schema: SCHEMA,
            primary: Primary {
                name: METRIC.to_owned(),
                value: None,
            },
            secondary: BTreeMap::new(),
            public: None,
            n_items: set.map_or(0, |set| set.entries.len()),
            failures: failure_kinds.values().sum(),
            failure_kinds,
            timings: BTreeMap::new(),
            grader_version: GRADER_VERSION.to_owned(),
            contract_version: CONTRACT_VERSION,
            items_sha256: set.map(|set| set.sha256.clone()),
            budget: None,
        };
        let scores = None;
        Self { result, scores }
    }

    /// Marks a run that had only `budget` of the fuel. Its metrics change their names, so that a
    /// reader that ignores unknown keys cannot take it for a full run.
    pub fn mark_partial(&mut self, budget: f64) {
        let rename = |name: &str| format!("{name}_at_budget_{budget}");
        let result = &mut self.result;
        result.budget = Some(budget);
        result.primary.name = rename(&result.primary.name);
        let secondary = result.secondary.iter();
        result.secondary = secondary.map(|(name, &sum)| (rename(name), sum)).collect();
        if let Some(scores) = &mut self.scores {
            scores.budget = Some(budget);
        }
    }

    /// Writes `items.json`, if the run is valid, and then `result.json`; or else neither.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if let Some(scores) = &self.scores {
            write_json(&folder.join(SCORES_FILE), scores)?;
        }
        write_json(&folder.join(RESULT_FILE), &self.result).inspect_err(|_| {
            let _ = std::fs::remove_file(folder.join(SCORES_FILE));
        })
    }
}

impl RunResult {
    /// The `METRIC` and `ASI` lines, in the contract's order.
    pub fn lines(&self) -> String {
        let Primary { name, value } = &self.primary;
        let metrics = value.iter().map(|value| (name, value));
        let metrics = metrics.chain(&self.secondary);
        let mut lines: Vec<String> = metrics
            .map(|(name, value)| format!("METRIC {name}={value:?}"))
            .collect();
        lines.extend([
            format!("ASI valid={}", value.is_some()),
            format!("ASI n_items={}", self.n_items),
            format!("ASI failures={}", self.failures),
            format!("ASI grader_version={}", self.grader_version),
        ]);
        for (kind, count) in &self.failure_kinds {
            lines.push(format!("ASI failures.{kind}={count}"));
        }
        for name in ["total_ms", "startup_s"] {
            let time = self.timings.get(name);
            lines.extend(time.map(|time| format!("ASI timings.{name}={time:?}")));
        }
        lines.join("\n")
    }
}

/// Writes `value` as one line of JSON, atomically.
pub fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    files::write_public(path, serde_json::to_string(value)? + "\n")
}

/// Keeps the kinds within the contract's limit, by adding the rarest up as `other`.
fn commonest(kinds: BTreeMap<String, usize>) -> BTreeMap<String, usize> {
    if kinds.len() <= MAX_KINDS {
        return kinds;
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    // The sort is stable, so ties stay in order of name.
    kinds.sort_by_key(|&(_, count)| Reverse(count));
    let rest = kinds.drain(MAX_KINDS - 1..).map(|(_, count)| count).sum();
    kinds.push(("other".to_owned(), rest));
    kinds.into_iter().collect()
}
