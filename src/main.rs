//! The `sumradii` command. Each subcommand is a module with an `Args` and an `execute`.

mod audit;
mod budget;
mod check;
mod compare;
mod completions;
mod new;
mod pack;
mod packer;
mod report;
mod run;
mod secrecy;
mod slow;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An exact, deterministic circle-packing benchmark, and a packer for it
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  sumradii                              Score the packer on the sample
  sumradii pack 26 3/2 --out best.svg   Pack 26 circles into a 3/2 x 1 rectangle
  sumradii help run                     Explain one command

Exit code: 0 yes, 1 a clean no (invalid, infeasible or refused), 2 bad input or usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Pack(pack::Args),
    Check(check::Args),
    Audit(audit::Args),
    Compare(compare::Args),
    New(new::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let main_job = || Command::Run(run::Args::default());
    let verdict = match terminal::arguments::<Cli>()
        .command
        .unwrap_or_else(main_job)
    {
        Command::Run(args) => args.execute(),
        Command::Pack(args) => args.execute(),
        Command::Check(args) => args.execute(),
        Command::Audit(args) => args.execute(),
        Command::Compare(args) => args.execute(),
        Command::New(args) => args.execute(),
        Command::Completions(args) => args.execute(),
    };
    terminal::exit(verdict)
}
