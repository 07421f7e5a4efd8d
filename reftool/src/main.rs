//! The `reftool` command.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use reftool::{Outcome, draw, hunt, merge, pack, polish, solve, verify};
use terminal::{Verdict, note, print};

/// Finds packings natively, and gives instance sets references that hold up
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  reftool pack 500 --time 20s --out square-500.json\n  reftool draw --out ~/hidden/items.jsonl && reftool solve ~/hidden/items.jsonl"
)]
struct Reftool {
    #[command(subcommand)]
    command: Command,
    /// Threads to search on; no result depends on it [default: all cores]
    #[arg(
        long,
        short,
        global = true,
        visible_alias = "threads",
        value_name = "N"
    )]
    jobs: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    Pack(pack::Pack),
    Draw(draw::Draw),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Polish(polish::Polish),
    Hunt(hunt::Hunt),
    /// Prints a shell's completion script
    #[command(after_help = "Example:\n  source <(reftool completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    terminal::exit(run(terminal::arguments()))
}

fn run(Reftool { command, jobs }: Reftool) -> Result<Verdict> {
    let threads = jobs.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()?;
    let outcome = match command {
        Command::Pack(pack) => pack.run()?,
        Command::Draw(draw) => draw.run()?,
        Command::Solve(solve) => solve.run()?,
        Command::Verify(verify) => verify.run()?,
        Command::Merge(merge) => merge.run()?,
        Command::Polish(polish) => polish.run()?,
        Command::Hunt(hunt) => hunt.run()?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Reftool::command(), "reftool", &mut script);
            Outcome::Yes(String::from_utf8(script)?)
        }
    };
    match &outcome {
        Outcome::Yes(result) if result.is_empty() => {}
        Outcome::Yes(result) => print(result.trim_end())?,
        Outcome::No(reason) => note(reason),
    }
    Ok(matches!(outcome, Outcome::Yes(_)).into())
}
