//! Holds the fuel prices and the sandbox's speed to their targets, and can fit new prices.
//!
//! `cargo bench --bench calibrate` prints how long each workload would take to spend the budget,
//! and how much slower it is than a native build. It changes no file of the source, and exits with
//! 1 if a target is missed on this machine.

mod counts;
mod fit;
mod timing;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use fuel_corpus::Group;
use host_worker::prices::{Class, Prices};
use host_worker::{HostSpeed, Packer, read_module};

use timing::Timed;

const FITTED_SECONDS: f64 = 6.5;
const HELD_OUT_SECONDS: f64 = 7.5;
const OVER_NATIVE: f64 = 1.45;

#[derive(Parser)]
struct Args {
    /// Also fit prices to these timings, and print them beside the contract's
    #[arg(long)]
    fit: bool,
    /// The packer to time beside the corpus [default: a build of packer-wasm]
    #[arg(long, value_name = "FILE.wasm")]
    packer: Option<PathBuf>,
    /// How many times to run each workload; the fastest run counts
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let corpus = read_module(&build(".")?)?;
    let packer = args.packer.map_or_else(|| build("../../packer-wasm"), Ok)?;
    let packer = Packer::load(&read_module(&packer)?)?;
    let kernels = timing::time_kernels(&Packer::load(&corpus)?, args.rounds)?;

    println!("{:<28}{:>10}{:>13}", "", "budget, s", "over native");
    for timed in &kernels {
        let (name, group) = (timed.kernel.name, timed.kernel.group);
        let (seconds, ratio) = (timed.budget_seconds(timed.fuel), timed.over_native());
        println!("{name:<28}{seconds:>10.2}{ratio:>13.2}  {group:?}");
    }
    for n in [26, 60, 100] {
        let seconds = timing::time_packer(&packer, n, args.rounds)?;
        println!("{:<28}{seconds:>10.2}", format!("packer, n = {n}"));
    }
    let probe = HostSpeed::measure()?.budget_time.as_secs_f64();
    println!("{:<28}{probe:>10.2}\n", "start-up probe");

    if args.fit {
        show_fit(&corpus, &kernels)?;
    }
    let overlapping = over_native(&kernels, |group| group == Group::Floats);
    println!(
        "{:<48}{overlapping:>6.2}",
        "scalar floats over native, without the chains"
    );
    let floats = over_native(&kernels, |group| {
        matches!(group, Group::Floats | Group::FloatChains)
    });
    let fitted = slowest(&kernels, Group::is_fitted);
    let held_out = slowest(&kernels, |group| group == Group::HeldOut);
    let mut met = true;
    for (what, found, target) in [
        ("scalar floats over native", floats, OVER_NATIVE),
        ("slowest fitted kernel, s", fitted, FITTED_SECONDS),
        ("slowest held-out kernel, s", held_out, HELD_OUT_SECONDS),
    ] {
        let verdict = if found <= target { "met" } else { "MISSED" };
        println!("{what:<48}{found:>6.2}  target {target}: {verdict}");
        met &= found <= target;
    }
    Ok(ExitCode::from(u8::from(!met)))
}

fn build(folder: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    Ok(checkout::build(&folder, &[])?)
}

fn show_fit(corpus: &[u8], kernels: &[Timed]) -> Result<()> {
    let counts = counts::count(corpus, kernels)?;
    let fitted = fit::fit(kernels, &counts);
    println!("{:<28}{:>10}{:>13}", "price", "contract", "fitted");
    for &class in Class::ALL {
        let (name, current) = (format!("{class:?}"), Prices::CONTRACT.of(class));
        println!("{name:<28}{current:>10}{:>13}", fitted.of(class));
    }
    println!();
    Ok(())
}

fn slowest(kernels: &[Timed], wanted: fn(Group) -> bool) -> f64 {
    let chosen = kernels.iter().filter(|timed| wanted(timed.kernel.group));
    chosen
        .map(|timed| timed.budget_seconds(timed.fuel))
        .fold(0.0, f64::max)
}

/// The geometric mean of the ratios.
fn over_native(kernels: &[Timed], wanted: fn(Group) -> bool) -> f64 {
    let chosen = kernels.iter().filter(|timed| wanted(timed.kernel.group));
    let ratios: Vec<_> = chosen.map(Timed::over_native).collect();
    ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64)
}
