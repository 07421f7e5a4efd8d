//! The packer's benchmark: the real sandbox on the 81 squares and on freshly drawn rectangles.

mod cases;
mod measure;
mod modules;
mod plot;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use host_worker::terms::BUDGET;

use crate::measure::{Series, measure};
use crate::modules::Build;

/// Runs the packer through the sandbox at a hundredth, a tenth and the whole of the budget
#[derive(Parser)]
#[command(
    after_help = "Example:\n  cargo bench --bench packer -- --seeds 0,1,2 --plot shortfall.svg"
)]
struct Options {
    /// The seeds given to the shipped build; the others get the first. A graded run has seed 0
    #[arg(long, value_delimiter = ',', default_value = "0")]
    seeds: Vec<u64>,
    /// The builds to compare
    #[arg(long, value_delimiter = ',', default_value = "shipped,scalar,grid")]
    builds: Vec<Build>,
    /// Each run gets the budget divided by one of these
    #[arg(long, value_delimiter = ',', default_value = "100,10,1", value_parser = clap::value_parser!(u64).range(1..))]
    divisors: Vec<u64>,
    /// A solved set to take the rectangles from [default: draw and solve new ones]
    #[arg(long, value_name = "FILE")]
    rectangles: Option<PathBuf>,
    /// How many new rectangles; half of them have over 80 circles
    #[arg(long, default_value_t = 24)]
    count: usize,
    /// The native work for each new rectangle's reference, in billions
    #[arg(long, default_value_t = 2560)]
    reference_budget: u32,
    /// Where to draw shortfall against fuel, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    // Cargo starts a benchmark in its crate, but paths are typed from the checkout's root.
    std::env::set_current_dir(harness::root())?;
    let packers: Vec<_> = options
        .builds
        .iter()
        .map(|build| build.load())
        .collect::<Result<_>>()?;
    let rectangles = match &options.rectangles {
        Some(solved) => cases::rectangles(solved)?,
        None => cases::fresh_rectangles(options.count, options.reference_budget)?,
    };
    let sets = [("squares", cases::squares()?), ("rectangles", rectangles)];

    let mut all = Vec::new();
    for (&build, packer) in options.builds.iter().zip(&packers) {
        let seeds = if build == Build::Shipped {
            &options.seeds[..]
        } else {
            &options.seeds[..1]
        };
        for (set, cases) in &sets {
            for &divisor in &options.divisors {
                for &seed in seeds {
                    eprintln!(
                        "{build:?}, {} {set}, 1/{divisor} of the budget, seed {seed}",
                        cases.len()
                    );
                    let runs = measure(packer, cases, BUDGET / divisor, seed)?;
                    all.push(Series {
                        build,
                        set,
                        divisor,
                        seed,
                        runs,
                    });
                }
            }
        }
    }
    println!("{}\n\n{}", table::ratios(&all), table::conduct(&all));
    if let Some(path) = options.plot {
        store::files::write(&path, plot::shortfall_against_fuel(&all))?;
    }
    Ok(())
}
