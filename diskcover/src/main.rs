//! The `diskcover` command. It exits 0 on success, 1 on a mismatch or a missing proof, and 2 on a refusal.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use dashu_int::IBig;
use diskcover::algebra::Decimal;
use diskcover::benchmark::answer::{Fingerprint, parse_coefficients, parse_reference};
use diskcover::benchmark::score::{Status, Timing};
use diskcover::benchmark::{catalogue, parse_n, selftest};
use diskcover::certificate::Folder;
use diskcover::check::{self, Level, Verdict};
use diskcover::progress::Progress;
use diskcover::record::{self, Record};
use diskcover::session::Outcome;
use diskcover::{prove, solve};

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
        /// The number of random starts [default: grows with n]
        #[arg(long)]
        starts: Option<NonZeroUsize>,
        /// The seed of the starts [default: 0]
        #[arg(long)]
        seed: Option<u64>,
        /// The time allowed for the minimal polynomial, as in 90s or 2h
        #[arg(long, default_value = "40s", value_parser = parse_budget)]
        budget: Duration,
    },
    /// Add the proof that no covering does better
    Prove {
        /// A folder made by `solve`. A stopped proof resumes from it
        dir: PathBuf,
        /// Prove only that no covering has a radius below this one
        #[arg(long, value_name = "RADIUS")]
        at_least: Option<Decimal>,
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
    Score {
        /// The time that scores 200. The benchmark uses 21600
        #[arg(long)]
        reference_seconds: Decimal,
        /// How the run ended
        #[arg(long)]
        status: Status,
        /// The number of disks
        #[arg(long, value_parser = parse_n)]
        n: Option<IBig>,
        /// The time taken
        #[arg(long)]
        elapsed_seconds: Option<Decimal>,
        /// The time allowed. Up to 30 disks it is at most 43200
        #[arg(long)]
        budget_seconds: Option<Decimal>,
    },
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
    let comparison = match verdict
        .n
        .zip(verdict.fingerprint.as_ref())
        .map(|(n, sha256)| catalogue::matches(n, sha256))
    {
        None => "",
        Some(None) => "published fingerprint: none\n",
        Some(Some(true)) => "published fingerprint: matches\n",
        Some(Some(false)) => "published fingerprint: differs\n",
    };
    format!("{verdict}{comparison}")
}

fn report(Outcome { verdict, missing }: Outcome) -> Report {
    let succeeded = missing.is_none() && verdict.is_sound();
    (
        describe(&verdict)
            + &missing.map_or(String::new(), |missing| format!("missing: {missing}")),
        succeeded,
    )
}

fn verify(dir: PathBuf, require: Option<Level>) -> Result<Report> {
    let verdict = check::verify(&Folder::new(dir))?;
    let shortfall = match require.filter(|&level| !verdict.reaches(level)) {
        None => "",
        Some(Level::Upper) => "required but not proved: parts 1 to 3, with no margin",
        Some(Level::Complete) => {
            "required but not proved: parts 1 to 4, with no margin and at the radius itself"
        }
    };
    Ok((
        describe(&verdict) + shortfall,
        verdict.is_sound() && shortfall.is_empty(),
    ))
}

fn record(args: RecordArgs) -> Result<String> {
    let record = match (args.dir.map(Folder::new), args.form, args.table) {
        (_, _, Some(folder)) => return Ok(record::table(&folder)?.to_string()),
        (None, ..) => return Ok(record::BLANK_FORM.to_owned()),
        (Some(folder), None, _) => Record::of_run(&folder, args.private)?,
        (Some(folder), Some(path), _) => {
            let form = fs_err::read_to_string(&path)?
                .parse()
                .with_context(|| format!("{} is not a valid form", path.display()))?;
            Record::of_attempt(&folder, form, args.private)?
        }
    };
    Ok(serde_json::to_string_pretty(&record)?)
}

fn list() -> String {
    let mut table = diskcover::plain_table(&["n", "fingerprint", "status", "record (s)", "by"]);
    for problem in catalogue::problems() {
        let note = problem
            .note
            .as_ref()
            .map_or(String::new(), |note| format!("; {note}"));
        let [seconds, by] = problem
            .record
            .as_ref()
            .map_or_else(Default::default, |best| {
                [best.seconds.to_string(), best.by.clone()]
            });
        table.add_row([
            problem.n.to_string(),
            problem.sha256.clone().unwrap_or_default(),
            problem.status.replace('_', " ") + &note,
            seconds,
            by,
        ]);
    }
    format!("{table}\n\nSource: {}", catalogue::CREDIT)
}

fn run(command: Command) -> Result<Report> {
    Ok(match command {
        Command::Solve {
            n,
            out,
            starts,
            seed,
            budget,
        } => {
            let options = solve::Options {
                starts: starts.map(NonZeroUsize::get),
                seed,
                budget,
            };
            report(solve::solve(
                n,
                &Folder::new(out),
                &options,
                &Progress::on_stderr(),
            )?)
        }
        Command::Prove {
            dir,
            at_least,
            budget,
        } => report(prove::prove(
            &Folder::new(dir),
            &prove::Options { at_least, budget },
            &Progress::on_stderr(),
        )?),
        Command::Verify { dir, require } => verify(dir, require)?,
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
        Command::Score {
            reference_seconds,
            status,
            n,
            elapsed_seconds,
            budget_seconds,
        } => (
            Timing {
                n,
                status,
                reference_seconds,
                elapsed_seconds,
                budget_seconds,
            }
            .score()?
            .to_string(),
            true,
        ),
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
    let print = |(text, succeeded): Report| match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(!succeeded))),
    };
    run(Cli::parse().command)
        .and_then(print)
        .unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        })
}
