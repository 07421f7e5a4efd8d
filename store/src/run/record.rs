//! `run.json` and `packings.jsonl`: what `sumradii run` saw of its own worker, which the wire does
//! not carry. Exact numbers and circles are in the wire's form.

use std::fmt;

use exact::{Instance, NumberError, Packing, Rational, parse_number};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The decimals to which a sum of radii is cut.
pub const SUM_PLACES: usize = 15;

/// A line of `packings.jsonl`, and what `pack` prints.
#[derive(Debug, Serialize)]
pub struct PackingLine {
    n: usize,
    width: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<f64>,
    circles: Value,
}

impl PackingLine {
    /// `budget` marks a run that had only that share of the fuel.
    pub fn new(instance: &Instance, packing: &Packing, budget: Option<f64>) -> Self {
        Self {
            n: instance.n(),
            width: exact::write_number(instance.width()),
            budget,
            circles: packing.to_circles(),
        }
    }
}

impl fmt::Display for PackingLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// The contents of `run.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunRecord {
    /// [`super::SCHEMA`].
    pub schema: u32,
    /// The version of the prices, budget, limits and guest protocol.
    pub contract_version: u32,
    /// Which packer ran, in words.
    pub packer: String,
    /// The hash of its module.
    pub module_sha256: String,
    /// The fraction of the contract's fuel that each instance had: 1 in a full run.
    pub budget: f64,
    /// The same in units of fuel.
    pub fuel_budget: u64,
    /// In file order.
    pub instances: Vec<InstanceRecord>,
}

/// One instance of a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct InstanceRecord {
    /// The number of circles.
    pub n: usize,
    /// The rectangle's width.
    pub width: String,
    /// The sum of radii that scores 1.
    #[serde(rename = "ref")]
    pub reference: String,
    /// The sandbox's name for how the guest ended.
    pub outcome: String,
    /// Present unless the instance has a score.
    pub failure: Option<FailureRecord>,
    /// The sum of the radii, cut to a decimal.
    pub sum: Option<String>,
    /// The score.
    pub ratio: Option<f64>,
    /// The end of the guest's standard error, with any panic's message.
    pub stderr: String,
    /// The fuel that the guest spent.
    pub fuel: Option<u64>,
    /// The real time that it took.
    pub wall_ms: f64,
    /// One point for each feasible line that the guest printed.
    pub trace: Vec<TracePoint>,
    /// The reference packing, where the instance file has one.
    pub reference_circles: Option<Value>,
}

impl InstanceRecord {
    /// The reference, as a number.
    pub fn exact_reference(&self) -> Result<Rational, NumberError> {
        parse_number(&self.reference)
    }
}

/// Why an instance has no score.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FailureRecord {
    /// The contract's name, as in `result.json`.
    pub kind: String,
    /// The cause, for the packer's author.
    pub message: String,
    /// The circles that failed a check, if they could be read.
    pub circles: Option<Value>,
}

/// A line that a guest printed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TracePoint {
    /// The fuel spent by then.
    pub fuel: u64,
    /// The line's sum of radii.
    pub sum: f64,
}
