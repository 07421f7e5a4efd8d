//! The `diskcover` command. It exits 0 on success, 1 on a mismatch or a missing proof, and 2 on a refusal.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use checker::algebra::Decimal;
use checker::answer::{Fingerprint, parse_coefficients, parse_reference};
use checker::certificate::Folder;
use checker::check::{self, Verdict};
use clap::{Args, Parser, Subcommand};
use dashu_int::IBig;
use diskcover::benchmark::score::Timing;
use diskcover::benchmark::{catalogue, parse_n, selftest};
use diskcover::budget::Budget;
use diskcover::progress::Progress;
use diskcover::record::{self, Form, Record};
use diskcover::session::Outcome;
use diskcover::{Level, prove, solve};

/// How often the command looks whether its budget is overdrawn.
const POLL: Duration = Duration::from_millis(20);

/// Finds and proves optimal coverings of the unit disk by n equal disks.
///
/// Every core is used unless RAYON_NUM_THREADS says otherwise.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a covering, its exact centres and the minimal polynomial of its radius
    Solve {
        /// The number of disks
        n: usize,
        /// The folder for the certificates. A stopped run resumes from it
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        options: solve::Options,
        /// The time allowed after the search, for the minimal polynomial and its proofs, as in 90s or 2h
        #[arg(long, default_value = "40s", value_parser = parse_budget)]
        budget: Duration,
    },
    /// Add the proof that no covering does better
    Prove {
        /// A folder made by `solve`. A stopped proof resumes from it
        dir: PathBuf,
        #[command(flatten)]
        options: prove::Options,
        /// The time allowed, as in 90s or 2h
        #[arg(long, default_value = "10m", value_parser = parse_budget)]
        budget: Duration,
    },
    /// Check every claim in a folder, in exact arithmetic
    Verify {
        /// A folder made by `solve`
        dir: PathBuf,
        /// Also fail unless this much is proved
        #[arg(long)]
        require: Option<Level>,
    },
    /// Print the record of a run or an outside attempt, or a table of records
    Record(RecordArgs),
    /// Print the benchmark's fingerprint of an answer
    #[command(args_override_self = true, infer_long_args = true)]
    Answer {
        /// The number of disks
        #[arg(long, value_parser = parse_n, allow_hyphen_values = true)]
        n: IBig,
        /// A JSON array of the minimal polynomial's integer coefficients, constant term first
        #[arg(long, value_name = "FILE")]
        coefficients: PathBuf,
        /// The radius, to at least 20 places
        #[arg(long, allow_hyphen_values = true)]
        radius: Decimal,
        /// A fingerprint to compare with
        #[arg(long, value_name = "HEX", value_parser = parse_reference)]
        expected_sha256: Option<String>,
    },
    /// Print the benchmark's score for a time
    #[command(
        args_override_self = true,
        infer_long_args = true,
        allow_negative_numbers = true
    )]
    Score(Timing),
    /// Check the fingerprint and score tools on built-in cases
    Selftest,
    /// Show the benchmark's problems, fingerprints and record times
    List,
}

#[derive(Args)]
struct RecordArgs {
    /// A folder made by `solve`, or one with an outside attempt's coefficients.json and radius.txt
    #[arg(required_unless_present_any = ["table", "blank_form"])]
    dir: Option<PathBuf>,
    /// The form that describes an outside attempt
    #[arg(long, value_name = "FILE")]
    form: Option<PathBuf>,
    /// Include the polynomial and the radius, which a public record withholds
    #[arg(long)]
    private: bool,
    /// Print a form to fill in
    #[arg(long, exclusive = true)]
    blank_form: bool,
    /// Show the records in this folder as a table
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    table: Option<PathBuf>,
}

/// A duration with units, or a whole number of seconds.
fn parse_budget(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse()
        .map(Duration::from_secs)
        .or_else(|_| humantime::parse_duration(text))
}

/// What to print, and whether the command succeeded.
type Report = (String, bool);

fn describe(verdict: &Verdict) -> String {
    let answer = verdict.n.zip(verdict.fingerprint.as_ref());
    let comparison = match answer.map(|(n, sha256)| catalogue::matches(n, sha256)) {
        None => "",
        Some(None) => "published fingerprint: none\n",
        Some(Some(true)) => "published fingerprint: matches\n",
        Some(Some(false)) => "published fingerprint: differs\n",
    };
    format!("{verdict}{comparison}")
}

/// Runs `solve` or `prove` on a thread of its own, and returns without it if the budget is overdrawn.
fn within(
    allowed: Duration,
    work: impl FnOnce(&Budget, &Progress) -> Result<Outcome, diskcover::Error> + Send + 'static,
) -> Result<Report> {
    let shared = Arc::new((Budget::new(allowed), Progress::on_stderr()));
    let for_worker = Arc::clone(&shared);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || drop(sender.send(work(&for_worker.0, &for_worker.1))));
    let (budget, progress) = &*shared;
    let outcome = loop {
        match receiver.recv_timeout(POLL) {
            Ok(outcome) => break Some(outcome),
            Err(RecvTimeoutError::Disconnected) => bail!("diskcover itself has failed"),
            Err(RecvTimeoutError::Timeout) if budget.is_overdrawn() => break None,
            Err(RecvTimeoutError::Timeout) => {}
        }
    };
    // The guard is never given back, so no claim can be half written when the process ends.
    std::mem::forget(budget.uninterrupted());
    progress.clear();
    let missing = budget
        .missing
        .get()
        .map_or(String::new(), |missing| format!("missing: {missing}"));
    Ok(match outcome.transpose()? {
        Some(Outcome { verdict, .. }) => (
            describe(&verdict) + &missing,
            missing.is_empty() && verdict.is_sound(),
        ),
        None => (
            format!(
                "the time ran out before the folder was verified; all that was saved is kept. Raise --budget to go on, or run `diskcover verify`\n{missing}"
            ),
            false,
        ),
    })
}

fn verify(dir: &Path, require: Option<Level>) -> Result<Report> {
    let verdict = check::verify(&Folder::new(dir))?;
    let lacking = require.iter().flat_map(|level| level.lacks(&verdict));
    let lacking: Vec<String> = lacking
        .map(|(number, name)| format!("part {number} ({name})"))
        .collect();
    let mut text = describe(&verdict);
    if !lacking.is_empty() {
        text += &format!("required but not proved: {}", lacking.join(", "));
    }
    Ok((text, verdict.is_sound() && lacking.is_empty()))
}

fn record(args: RecordArgs) -> Result<String> {
    let record = match (args.dir.map(Folder::new), args.form, args.table) {
        (_, _, Some(folder)) => return Ok(record::table(&folder)?.to_string()),
        (None, ..) => return Ok(record::BLANK_FORM.to_owned()),
        (Some(folder), None, _) => Record::of_run(&folder, args.private)?,
        (Some(folder), Some(path), _) => {
            Record::of_attempt(&folder, Form::read(&path)?, args.private)?
        }
    };
    Ok(serde_json::to_string_pretty(&record)?)
}

fn list() -> String {
    let mut table = diskcover::plain_table(&["n", "fingerprint", "status", "record (s)", "by"]);
    for problem in catalogue::problems() {
        let note = problem.note.as_ref().map(|note| format!("; {note}"));
        let best = problem.record.as_ref();
        table.add_row([
            problem.n.to_string(),
            problem.sha256.clone().unwrap_or_default(),
            problem.status.replace('_', " ") + &note.unwrap_or_default(),
            best.map_or(String::new(), |best| best.seconds.to_string()),
            best.map_or(String::new(), |best| best.by.clone()),
        ]);
    }
    format!("{table}\n\nSource: {}", catalogue::CREDIT)
}

fn run(command: Command) -> Result<Report> {
    Ok(match command {
        Command::Solve {
            n,
            out,
            options,
            budget,
        } => within(budget, move |budget, progress| {
            solve::solve(n, &Folder::new(out), &options, budget, progress)
        })?,
        Command::Prove {
            dir,
            options,
            budget,
        } => within(budget, move |budget, progress| {
            prove::prove(&Folder::new(dir), &options, budget, progress)
        })?,
        Command::Verify { dir, require } => verify(&dir, require)?,
        Command::Record(args) => (record(args)?, true),
        Command::Answer {
            n,
            coefficients,
            radius,
            expected_sha256,
        } => {
            let polynomial = parse_coefficients(&fs_err::read_to_string(coefficients)?)?;
            let fingerprint =
                Fingerprint::new(&n, &polynomial, &radius, expected_sha256.as_deref())?;
            (
                serde_json::to_string_pretty(&fingerprint)?,
                fingerprint.matches_reference != Some(false),
            )
        }
        Command::Score(timing) => (timing.score()?.to_string(), true),
        Command::Selftest => {
            let cases = selftest::run();
            let lines = cases.iter().map(|&(name, passed)| {
                format!("{}: {name}\n", if passed { "ok" } else { "FAILED" })
            });
            (lines.collect(), cases.iter().all(|&(_, passed)| passed))
        }
        Command::List => (list(), true),
    })
}

fn main() -> ExitCode {
    let report = run(terminal::arguments::<Cli>().command);
    terminal::exit(report.and_then(|(text, succeeded)| {
        terminal::print(text.trim_end())?;
        Ok(succeeded.into())
    }))
}
