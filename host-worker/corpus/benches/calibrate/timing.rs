//! Times the workloads. The fastest run counts, as other load can only add time.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use exact::{Instance, parse_number};
use fuel_corpus::Kernel;
use host_worker::{Ending, Packer, RunOptions, terms};

/// Long enough that a packer's first and last lines are a small part of the run.
const PACKER_FUEL: u64 = terms::BUDGET / 20;

/// A kernel, with its fuel at the contract's prices and its best times in seconds.
pub struct Timed {
    pub kernel: Kernel,
    pub fuel: u64,
    sandboxed: f64,
    native: f64,
}

impl Timed {
    /// The time that this kind of work would take to burn the budget, if one run burnt `fuel`.
    pub fn budget_seconds(&self, fuel: u64) -> f64 {
        budget_seconds(fuel, self.sandboxed)
    }

    pub fn over_native(&self) -> f64 {
        self.sandboxed / self.native
    }
}

fn budget_seconds(fuel: u64, seconds: f64) -> f64 {
    seconds * terms::BUDGET as f64 / fuel as f64
}

/// Each round runs every kernel once, so that a busy spell of the machine falls on all alike.
pub fn time_kernels(corpus: &Packer, rounds: u32) -> Result<Vec<Timed>> {
    let untimed = |kernel| Timed {
        kernel,
        fuel: 0,
        sandboxed: f64::INFINITY,
        native: f64::INFINITY,
    };
    let mut kernels: Vec<_> = Kernel::all().into_iter().map(untimed).collect();
    for _ in 0..rounds {
        for (index, timed) in kernels.iter_mut().enumerate() {
            let (fuel, seconds) = run_kernel(corpus, index)?;
            timed.fuel = fuel;
            timed.sandboxed = timed.sandboxed.min(seconds);
            let started = Instant::now();
            black_box(timed.kernel.run());
            timed.native = timed.native.min(started.elapsed().as_secs_f64());
        }
    }
    Ok(kernels)
}

/// The fuel and the seconds of one whole run of a kernel.
pub fn run_kernel(corpus: &Packer, index: usize) -> Result<(u64, f64)> {
    let (ending, fuel, seconds) = run(corpus, index + 1, terms::BUDGET)?;
    ensure!(ending == Ending::Exited, "kernel {index} ran out of fuel");
    Ok((fuel, seconds))
}

/// The time that a packer would take to burn the whole budget.
pub fn time_packer(packer: &Packer, n: usize, rounds: u32) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..rounds {
        let (_, fuel, seconds) = run(packer, n, PACKER_FUEL)?;
        best = best.min(budget_seconds(fuel, seconds));
    }
    Ok(best)
}

fn run(guest: &Packer, n: usize, fuel: u64) -> Result<(Ending, u64, f64)> {
    let instance = Instance::new(n, parse_number("3/2")?)?;
    let run = guest.run(&instance, &RunOptions::with_fuel(fuel));
    let ending = run.result.context(run.stderr)?.ending;
    let fuel = run.fuel_used.context("the fuel was not counted")?;
    Ok((ending, fuel, run.wall_time.as_secs_f64()))
}
