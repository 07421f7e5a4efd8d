//! `sumradii run`: a worker and the grader in one process, over loopback HTTP.

mod grading;
mod record;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Instant;

use anyhow::{Context, bail};
use grader::{Graded, RunFault, outcome};
use host_worker::terms;
use store::InstanceSet;
use store::run::{Outcome, PackingLine, RunFolder, RunRecord, RunWriter, SCHEMA};
use terminal::{Verdict, note, print};

use crate::budget::{Budget, partial_notice};
use crate::{packer, report, secrecy};

const SAMPLE_FILE: &str = "sample/items.jsonl";
const DEFAULT_OUT: &str = "result";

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
    /// The packer to run [default: the checkout's, or else any that is built in]
    #[arg(long, value_name = "FILE.wasm")]
    packer: Option<PathBuf>,
    /// The folder for the results; an earlier run there is removed first, and no other file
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
        let sample = || checkout::find().map(|checkout| checkout.join(SAMPLE_FILE));
        let items = self.items.clone().or_else(sample);
        // Comes before anything that can fail, so that no earlier result passes for this run's.
        let inputs = Vec::from_iter(items.iter().chain(&self.packer).map(PathBuf::as_path));
        let folder = RunWriter::for_run(&self.out, &inputs)?;
        let set = read_set(items.as_deref())?;
        let is_hidden = secrecy::would_expose(&set.sha256, items.as_deref().as_slice(), &self.out)?;
        let chosen = packer::choose(self.packer.as_deref())?;
        let start = Instant::now();
        let Some(packer) = chosen.load()? else {
            // The same result as under compose, where such a worker never listens.
            let outcome = self.mark(outcome::failed(Some(&set), RunFault::WorkerNotReady));
            self.finish(&folder, &outcome, None)?;
            print(outcome.result.lines())?;
            return Ok(Verdict::No);
        };
        let module_sha256 = packer.sha256().to_owned();
        let jobs = self.jobs.map_or_else(thread::available_parallelism, Ok)?;
        let worker = grading::Worker::start(packer, self.budget.fuel, jobs)?;
        let startup = start.elapsed();
        let (graded, instances): (Vec<_>, _) = worker.grade_all(&set)?.into_iter().unzip();

        let outcome = self.mark(outcome::graded(&set, &graded, startup));
        let record = RunRecord {
            schema: SCHEMA,
            contract_version: exact::CONTRACT_VERSION,
            packer: chosen.origin.to_string(),
            module_sha256,
            budget: self.budget.fraction,
            fuel_budget: self.budget.fuel,
            instances,
        };
        if !is_hidden {
            folder.record(&record, &self.packings(&set, &graded))?;
        }
        self.finish(&folder, &outcome, (!is_hidden).then(|| record.clone()))?;

        if let Some(fraction) = self.budget.partial() {
            print(partial_notice(fraction))?;
        }
        summary::show(&record, &outcome.result)?;
        note(format_args!("the results are in {}", self.out.display()));
        if is_hidden {
            note(
                "they are scores alone, since the set lies outside the checkout and a packer's build \
                 can read all that is inside. For packings and drawings, give an --out outside \
                 the checkout, or keep a practice set inside it",
            );
        }
        Ok(outcome.scores.is_some().into())
    }

    /// Writes the page, and last the verdict.
    fn finish(
        &self,
        folder: &RunWriter,
        outcome: &Outcome,
        record: Option<RunRecord>,
    ) -> anyhow::Result<()> {
        let scores = outcome.scores.iter().flat_map(|scores| &scores.item_scores);
        folder.report(report::run_page(&RunFolder {
            path: self.out.clone(),
            result: outcome.result.clone(),
            scores: scores.copied().collect(),
            record,
        })?)?;
        Ok(folder.outcome(outcome)?)
    }

    fn mark(&self, mut outcome: Outcome) -> Outcome {
        if let Some(fraction) = self.budget.partial() {
            outcome.mark_partial(fraction);
        }
        outcome
    }

    fn packings(&self, set: &InstanceSet, graded: &[Graded]) -> Vec<PackingLine> {
        let budget = self.budget.partial();
        let lines = set.entries.iter().zip(graded).filter_map(|(entry, item)| {
            Some(PackingLine::new(&entry.instance, item.feasible()?, budget))
        });
        lines.collect()
    }
}

fn read_set(items: Option<&Path>) -> anyhow::Result<InstanceSet> {
    let Some(path) = items else {
        return Ok(InstanceSet::parse(sample::ITEMS)?);
    };
    let context = || format!("the instance file {}", path.display());
    let set = InstanceSet::read(path).with_context(context)?;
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
