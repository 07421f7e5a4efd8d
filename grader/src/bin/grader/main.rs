//! The `grader` command. It exits 0 whenever it wrote `result.json`, even for an invalid run.

mod settings;
mod supervise;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::{io, panic};

use clap::Parser;
use grader::{RunFault, outcome};
use store::InstanceSet;
use store::run::{Outcome, RunWriter};
use terminal::{note, print};

use settings::{Audience, Settings, unix_now};
use supervise::Supervisor;

/// Grade the worker at WORKER_URL on a set of instances
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:
  WORKER_URL=http://127.0.0.1:8080 grader --items sample/items.jsonl --out result

Environment:
  WORKER_URL            The worker's base URL (required)
  AR_STARTUP_TIMEOUT_S  Seconds to wait for the worker [default: 60]
  AR_RUN_DEADLINE       Unix time by which the result must be written
  AR_WORKER_STARTED_AT  Unix time from which timings.startup_s counts
  AR_SEED               Any value marks a platform run, which prints and draws nothing
  AR_VIEW               1 also writes view.json

Exit code: 0 if result.json was written, even for an invalid run; 1 if not; 2 for bad arguments."
)]
struct Args {
    /// The instances, one JSON object a line
    #[arg(long, value_name = "FILE", default_value = "/eval/items.jsonl")]
    items: PathBuf,
    /// The folder for result.json and items.json
    #[arg(long, value_name = "DIR", default_value = "/result")]
    out: PathBuf,
}

fn main() -> ExitCode {
    // A panic's message could quote the worker's bytes or an instance.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        note(format_args!("panic at {}", place.unwrap_or_default()));
    }));
    match run(&terminal::arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: no result was written: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> io::Result<()> {
    let started_at = unix_now();
    let supervisor = Supervisor::start();
    let folder = RunWriter::for_grader(&args.out, &args.items)?;
    let audience = Audience::from_environment();
    let fail = |set: Option<&InstanceSet>, fault: RunFault| {
        note(format_args!("run invalid: {}", fault.kind()));
        publish(&outcome::failed(set, fault), &folder, audience)
    };

    let set = match InstanceSet::read(&args.items) {
        Ok(set) => Arc::new(set),
        Err(error) => {
            note(format_args!("{}: {error}", args.items.display()));
            return fail(None, RunFault::InvalidSet);
        }
    };
    let finished = Settings::from_environment(started_at)
        .inspect_err(|error| note(error))
        .map_err(|_| RunFault::GraderError)
        .and_then(|settings| supervisor.run(&set, settings));
    let finished = match finished {
        Ok(finished) => finished,
        Err(fault) => return fail(Some(&set), fault),
    };
    let outcome = outcome::graded(&set, &finished.graded, finished.startup);
    publish(&outcome, &folder, audience)?;
    if audience == Audience::Viewer
        && let Some(view) = grader::view(&set, &finished.graded)
        && let Err(error) = folder.view(view)
    {
        note(error);
    }
    Ok(())
}

fn publish(outcome: &Outcome, folder: &RunWriter, audience: Audience) -> io::Result<()> {
    folder.outcome(outcome)?;
    if audience != Audience::Platform {
        // The lines are never scored, so a failure to print them changes nothing.
        let _ = print(outcome.result.lines());
    }
    Ok(())
}
