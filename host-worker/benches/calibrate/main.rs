//! Fits the operator prices to the corpus, and holds the contract's prices to their targets.
//!
//! `cargo bench --bench calibrate` prints, for each workload, the time that it would take to spend
//! the budget, at the contract's prices and at freshly fitted ones. It changes no file of the
//! source, and exits with 1 if the contract's prices miss a target on this machine.

mod fit;
mod timing;
mod workload;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use host_worker::prices::{Class, Prices};
use host_worker::{HostSpeed, terms};

use timing::Timed;
use workload::Role;

const FITTED_SPREAD: f64 = 3.0;
const HELD_OUT_SPREAD: f64 = 3.5;
const PACKER_SECONDS: f64 = 5.0;

#[derive(Parser)]
struct Args {
    /// The packer in the corpus [default: a build of packer-wasm]
    #[arg(long, value_name = "FILE.wasm")]
    packer: Option<PathBuf>,
    /// Only count the operators. That part is slow, cached, and indifferent to other load
    #[arg(long)]
    count_only: bool,
    /// How many times to run each workload
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let guests = workload::Guests::prepare(args.packer)?;
    if args.count_only {
        return Ok(ExitCode::SUCCESS);
    }
    let workloads = timing::time(guests, args.rounds)?;
    let fitted = fit::fit(&workloads);

    println!("{:<28}{:>10}{:>10}", "price", "contract", "fitted");
    for &class in Class::ALL {
        let (name, current) = (format!("{class:?}"), Prices::CONTRACT.of(class));
        println!("{name:<28}{current:>10}{:>10}", fitted.of(class));
    }
    println!("\nseconds to spend the budget at best, and how much slower the median run was");
    for timed in &workloads {
        let [current, new] = [Prices::CONTRACT, fitted].map(|p| timed.budget_seconds(&p));
        let (name, role) = (&timed.workload.name, timed.workload.role);
        let slowdown = timed.median_slowdown();
        println!("{name:<28}{current:>10.2}{new:>10.2}{slowdown:>8.2}x  {role:?}");
    }
    let probe = HostSpeed::measure()?.budget_time.as_secs_f64();
    println!("{:<28}{probe:>10.2}\n", "start-up probe");

    let mut met = true;
    for ((what, current, limit), (_, new, _)) in targets(&workloads, &Prices::CONTRACT)
        .into_iter()
        .zip(targets(&workloads, &fitted))
    {
        let verdict = if current <= limit { "met" } else { "MISSED" };
        println!("{what:<28}{current:>10.2}{new:>10.2}  target {limit}: {verdict}");
        met &= current <= limit;
    }
    Ok(ExitCode::from(u8::from(!met)))
}

/// Each figure that has a target, with its limit.
fn targets(workloads: &[Timed], prices: &Prices) -> [(&'static str, f64, f64); 4] {
    let range = |roles: &[Role]| {
        let chosen = workloads
            .iter()
            .filter(|one| roles.contains(&one.workload.role));
        let seconds = chosen.map(|one| one.budget_seconds(prices));
        seconds.fold((f64::MAX, 0.0_f64), |(least, most), one| {
            (least.min(one), most.max(one))
        })
    };
    let (fastest, slowest) = range(&[Role::Fitted, Role::Packer]);
    let (fastest_unseen, slowest_unseen) = range(&[Role::HeldOut]);
    [
        ("spread, corpus", slowest / fastest, FITTED_SPREAD),
        (
            "spread, held out",
            slowest_unseen / fastest_unseen,
            HELD_OUT_SPREAD,
        ),
        (
            "slowest of all, s",
            slowest.max(slowest_unseen),
            terms::DEADLINE.as_secs_f64(),
        ),
        (
            "slowest packer run, s",
            range(&[Role::Packer]).1,
            PACKER_SECONDS,
        ),
    ]
}
