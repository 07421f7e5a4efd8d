//! The `sumradii` command. Each subcommand is a module with an `Args` and an `execute`.

mod completions;
#[expect(dead_code, reason = "the run command is about to use it")]
mod run_folder;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use terminal::Verdict;

/// The exit code for bad input or usage, which clap uses too.
const BAD_INPUT: u8 = 2;

/// An exact, deterministic circle-packing benchmark, and a packer for it
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let verdict = match Cli::parse().command {
        Command::Completions(args) => args.execute(),
    };
    match verdict {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::FAILURE,
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
