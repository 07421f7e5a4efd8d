//! The files that a run leaves, and how they are read back.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use exact::{Instance, Packing, Rational, parse_number};
use grader::result::{RESULT_FILE, SCHEMA, SCORES_FILE, Scores};
use grader::{REQUEST_LIMIT, RunResult};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One line for each feasible packing, in the order of the instances.
pub const PACKINGS_FILE: &str = "packings.jsonl";
/// A [`RunRecord`].
pub const RECORD_FILE: &str = "run.json";
/// The page for one run.
pub const REPORT_FILE: &str = "report.html";
/// The page that sets this run against an earlier one.
pub const COMPARISON_FILE: &str = "comparison.html";

/// The decimals to which a sum of radii is cut.
pub const SUM_PLACES: usize = 15;

/// A line of `packings.jsonl`, and what `pack` prints.
#[derive(Serialize)]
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

/// What `sumradii run` saw of its own worker, which the wire does not carry.
#[derive(Debug, Serialize, Deserialize)]
pub struct RunRecord {
    pub schema: u32,
    pub contract_version: u32,
    /// Which packer ran, in words.
    pub packer: String,
    pub module_sha256: String,
    /// The fraction of the contract's fuel that each instance had: 1 in a full run.
    pub budget: f64,
    /// The same in units of fuel.
    pub fuel_budget: u64,
    pub instances: Vec<InstanceRecord>,
}

/// One instance of a run. Exact numbers and circles are in the wire's form.
#[derive(Debug, Serialize, Deserialize)]
pub struct InstanceRecord {
    pub n: usize,
    pub width: String,
    #[serde(rename = "ref")]
    pub reference: String,
    /// The sandbox's name for how the guest ended.
    pub outcome: String,
    /// Present unless the instance has a score.
    pub failure: Option<FailureRecord>,
    /// The sum of the radii, cut to a decimal.
    pub sum: Option<String>,
    pub ratio: Option<f64>,
    /// The end of the guest's standard error, with any panic's message.
    pub stderr: String,
    pub fuel: Option<u64>,
    pub wall_ms: f64,
    /// The sum of each line that the guest printed, against the fuel spent by then.
    pub trace: Vec<TracePoint>,
    /// The reference packing, where the instance file has one.
    pub reference_circles: Option<Value>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FailureRecord {
    /// The contract's name, as in `result.json`.
    pub kind: String,
    /// The cause, for the packer's author.
    pub message: String,
    /// The circles that failed a check, if they could be read.
    pub circles: Option<Value>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TracePoint {
    pub fuel: u64,
    pub sum: f64,
}

impl InstanceRecord {
    pub fn instance(&self) -> anyhow::Result<Instance> {
        Ok(Instance::new(self.n, parse_number(&self.width)?)?)
    }

    pub fn exact_reference(&self) -> anyhow::Result<Rational> {
        Ok(parse_number(&self.reference)?)
    }

    /// Whether the grader under compose would have given up on this instance.
    pub fn is_slow(&self) -> bool {
        self.wall_ms > REQUEST_LIMIT.as_secs_f64() * 1e3
    }
}

impl RunRecord {
    /// A warning for each instance that the grader under compose would have given up on.
    pub fn slow_warnings(&self) -> impl Iterator<Item = String> {
        let slow = self.instances.iter().filter(|item| item.is_slow());
        slow.map(|item| {
            format!(
                "n = {}, W = {} took {:.1} s, over the {} s that the grader allows under compose",
                item.n,
                item.width,
                item.wall_ms / 1e3,
                REQUEST_LIMIT.as_secs(),
            )
        })
    }
}

/// A run read back. One that the `grader` command wrote has no record and no packings.
#[derive(Debug)]
pub struct RunFolder {
    pub path: PathBuf,
    pub result: RunResult,
    /// One for each instance of a valid run, and none for an invalid one.
    pub scores: Vec<f64>,
    pub record: Option<RunRecord>,
}

impl RunFolder {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let Some(result) = read_json::<RunResult>(&path.join(RESULT_FILE))? else {
            bail!(
                "{} holds no {RESULT_FILE}; name a folder that `sumradii run --out` or the grader wrote",
                path.display()
            );
        };
        let scores = match result.primary.value {
            Some(mean) => read_scores(&path.join(SCORES_FILE), result.n_items, mean)?,
            None => Vec::new(),
        };
        let record = read_json::<RunRecord>(&path.join(RECORD_FILE))?;
        // The `grader` command leaves an earlier `sumradii run`'s record where it lies.
        let record = record.filter(|record| {
            let ratios = record.instances.iter().filter_map(|item| item.ratio);
            record.instances.len() == result.n_items
                && (scores.is_empty() || ratios.eq(scores.iter().copied()))
        });
        Ok(Self {
            path: path.to_owned(),
            result,
            scores,
            record,
        })
    }

    /// The feasible packing, if any, of each instance in the record.
    pub fn packings(&self) -> anyhow::Result<Vec<Option<Packing>>> {
        let Some(record) = &self.record else {
            return Ok(Vec::new());
        };
        let path = self.path.join(PACKINGS_FILE);
        let text = fs_err::read_to_string(&path)?;
        let mut lines = text.lines();
        let mut next = || -> anyhow::Result<Packing> {
            let line: Value = serde_json::from_str(lines.next().context("it is cut short")?)?;
            Ok(Packing::from_circles(&line["circles"])?)
        };
        let packings = record.instances.iter();
        let packings = packings.map(|item| item.failure.is_none().then(&mut next).transpose());
        let packings: anyhow::Result<_> = packings.collect();
        packings.with_context(|| damaged(&path))
    }
}

fn read_scores(path: &Path, count: usize, mean: f64) -> anyhow::Result<Vec<f64>> {
    let scores = read_json::<Scores>(path)?
        .with_context(|| {
            format!(
                "{} is missing; copy it beside {RESULT_FILE}",
                path.display()
            )
        })?
        .item_scores;
    ensure!(
        scores.len() == count && exact::mean(&scores) == Some(mean),
        "{} does not match {RESULT_FILE}; take both files from one run",
        path.display()
    );
    Ok(scores)
}

/// Returns `None` if there is no such file.
fn read_json<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Option<T>> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }

    let bytes = match fs_err::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let text = store::files::decode_text(&bytes).with_context(|| damaged(path))?;
    let Versioned { schema } = serde_json::from_str(&text).with_context(|| damaged(path))?;
    ensure!(
        schema == SCHEMA,
        "{} has schema {schema}, and this version of sumradii reads schema {SCHEMA}",
        path.display()
    );
    serde_json::from_str(&text).with_context(|| damaged(path))
}

fn damaged(path: &Path) -> String {
    format!("{} is damaged; repeat the run", path.display())
}
