//! `result.json`, `items.json` and the lines that a local run prints.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The name of the primary value.
pub const METRIC: &str = "mean_ratio";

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
    /// [`super::SCHEMA`].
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
    /// [`super::SCHEMA`].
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
