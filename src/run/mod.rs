//! `sumradii run`: a worker and the grader in one process, over loopback HTTP.

mod grading;
mod record;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Instant;

use anyhow::{Context, bail};
use grader::result::{RESULT_FILE, SCHEMA, SCORES_FILE, write_json};
use grader::{Graded, Outcome, RunFault};
use host_worker::terms;
use store::files::clear_folder;
use store::{InstanceSet, files};

use crate::budget::{Budget, partial_notice};
use crate::run_folder::{
    COMPARISON_FILE, PACKINGS_FILE, PackingLine, RECORD_FILE, REPORT_FILE, RunFolder, RunRecord,
};
use crate::{packer, report};
use terminal::{Verdict, note, print};

const SAMPLE_FILE: &str = "sample/items.jsonl";
const BUILT_IN_SAMPLE: &[u8] = include_bytes!("../../sample/items.jsonl");
const DEFAULT_OUT: &str = "result";
/// The verdict goes first, so that it never stands beside only some of its files.
const OLD_FILES: [&str; 7] = [
    RESULT_FILE,
    SCORES_FILE,
    PACKINGS_FILE,
    RECORD_FILE,
    REPORT_FILE,
    COMPARISON_FILE,
    grader::view::VIEW_FILE,
];

/// Score a packer on a set of instances (what `sumradii` does with no arguments)
///
/// Serves the packer from the sandbox, grades it over loopback HTTP, and writes result.json,
/// items.json, packings.jsonl, run.json and report.html. Exits 1 if the run is invalid.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii run
  sumradii run --budget 0.1 --out quick
  sumradii run --packer my-packer.wasm --items my-items.jsonl")]
pub struct Args {
    /// The instances, one {"n", "width", "ref"} a line [default: the sample]
    #[arg(long, value_name = "FILE")]
    items: Option<PathBuf>,
    /// The packer to run [default: the checkout's, rebuilt, or else the shipped one]
    #[arg(long, value_name = "FILE.wasm")]
    packer: Option<PathBuf>,
    /// The folder for the results; an earlier run's files there are removed first
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
    /// How many instances to pack at once, which cannot change a score [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The share of the fuel budget to spend; below 1, every output is marked as partial
    #[arg(long, value_name = "FRACTION", default_value = "1")]
    budget: Budget,
}

impl Default for Args {
    fn default() -> Self {
        Self {
            items: None,
            packer: None,
            out: DEFAULT_OUT.into(),
            jobs: None,
            budget: Budget::FULL,
        }
    }
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        self.clear_out()?;
        let set = read_set(self.items.as_deref())?;
        let chosen = packer::choose(self.packer.as_deref())?;
        let start = Instant::now();
        let Some(packer) = chosen.load()? else {
            // The same result as under compose, where such a worker never listens.
            let outcome = self.mark(Outcome::failed(Some(&set), RunFault::WorkerNotReady));
            self.finish(&outcome, None)?;
            print(outcome.result.lines())?;
            return Ok(Verdict::No);
        };
        let module_sha256 = packer.sha256().to_owned();
        let jobs = self.jobs.map_or_else(thread::available_parallelism, Ok)?;
        let worker = grading::Worker::start(packer, self.budget.fuel, jobs)?;
        let startup = start.elapsed();
        let (graded, instances): (Vec<_>, _) = worker.grade_all(&set).into_iter().unzip();

        let outcome = self.mark(Outcome::graded(&set, &graded, startup));
        let record = RunRecord {
            schema: SCHEMA,
            contract_version: exact::CONTRACT_VERSION,
            packer: chosen.origin.to_string(),
            module_sha256,
            budget: self.budget.fraction,
            fuel_budget: self.budget.fuel,
            instances,
        };
        files::write(&self.out.join(PACKINGS_FILE), self.packings(&set, &graded))?;
        write_json(&self.out.join(RECORD_FILE), &record)?;
        let run = self.finish(&outcome, Some(record))?;

        if let Some(fraction) = self.budget.partial() {
            print(partial_notice(fraction))?;
        }
        if let Some(record) = &run.record {
            summary::show(record, &run.result)?;
        }
        note(format_args!("the results are in {}", self.out.display()));
        Ok(outcome.scores.is_some().into())
    }

    /// Comes before anything that can fail, so that no earlier result passes for this run's.
    fn clear_out(&self) -> anyhow::Result<()> {
        if let Some(Ok(items)) = self.items.as_ref().map(fs_err::canonicalize) {
            let is_items = |name| {
                self.out
                    .join(name)
                    .canonicalize()
                    .is_ok_and(|old| old == items)
            };
            if OLD_FILES.into_iter().any(is_items) {
                bail!(
                    "the run would replace {}; choose another --out",
                    items.display()
                );
            }
        }
        clear_folder(&self.out, &OLD_FILES).context("--out must be a folder that can be written")
    }

    /// Writes the page, and last the verdict.
    fn finish(&self, outcome: &Outcome, record: Option<RunRecord>) -> anyhow::Result<RunFolder> {
        let scores = outcome
            .scores
            .as_ref()
            .map(|scores| scores.item_scores.clone());
        let run = RunFolder {
            path: self.out.clone(),
            result: outcome.result.clone(),
            scores: scores.unwrap_or_default(),
            record,
        };
        files::write(&self.out.join(REPORT_FILE), report::run_page(&run)?)?;
        outcome.write(&self.out)?;
        Ok(run)
    }

    fn mark(&self, mut outcome: Outcome) -> Outcome {
        if let Some(fraction) = self.budget.partial() {
            outcome.mark_partial(fraction);
        }
        outcome
    }

    fn packings(&self, set: &InstanceSet, graded: &[Graded]) -> String {
        let lines = set.entries.iter().zip(graded).filter_map(|(entry, item)| {
            let line = PackingLine::new(&entry.instance, item.feasible()?, self.budget.partial());
            Some(format!("{line}\n"))
        });
        lines.collect()
    }
}

fn read_set(items: Option<&Path>) -> anyhow::Result<InstanceSet> {
    let sample = || checkout::find().map(|checkout| checkout.join(SAMPLE_FILE));
    let Some(path) = items.map(Path::to_owned).or_else(sample) else {
        return Ok(InstanceSet::parse(BUILT_IN_SAMPLE)?);
    };
    let context = || format!("the instance file {}", path.display());
    let set = InstanceSet::read(&path).with_context(context)?;
    let mut entries = set.entries.iter();
    if let Some(entry) = entries.find(|entry| !terms::serves(&entry.instance)) {
        bail!(
            "{}: line {}: {}",
            context(),
            entry.line,
            packer::width_rule()
        );
    }
    Ok(set)
}
