//! Runs in the sandbox, with every printed line checked exactly.

use anyhow::{Context, Result};
use exact::{Instance, Packing, check, parse_json, to_f64};
use host_worker::{Ending, Packer, RunOptions};
use rayon::prelude::*;

use crate::cases::Case;
use crate::modules::Build;

/// One build on one set, at one budget and seed.
pub struct Series {
    pub build: Build,
    pub set: &'static str,
    pub divisor: u64,
    pub seed: u64,
    pub runs: Vec<Measured>,
}

pub struct Measured {
    pub instance: Instance,
    pub reference: f64,
    /// The fuel and the sum at each line.
    pub progress: Vec<(u64, f64)>,
    pub sum: f64,
    pub only_improves: bool,
    /// What polishing the last line would add to its sum.
    pub unfinished: f64,
    /// The share of the fuel that it burnt, unless it ran out.
    pub fuel_share: Option<f64>,
    pub seconds: f64,
}

impl Measured {
    pub fn ratio(&self) -> f64 {
        self.sum / self.reference
    }

    pub fn ties(&self) -> bool {
        self.reference - self.sum <= reftool::TIE
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn measure(packer: &Packer, cases: &[Case], fuel: u64, seed: u64) -> Result<Vec<Measured>> {
    let options = RunOptions {
        seed: Some(seed),
        keep_history: true,
        ..RunOptions::with_fuel(fuel)
    };
    let each = |case: &Case| {
        measure_one(packer, case, &options).with_context(|| case.instance.to_string())
    };
    cases.par_iter().with_max_len(1).map(each).collect()
}

fn measure_one(
    packer: &Packer,
    Case {
        instance,
        reference,
    }: &Case,
    options: &RunOptions,
) -> Result<Measured> {
    let run = packer.run(instance, options);
    let answer = run.result?;
    let mut sums = Vec::new();
    for line in &run.history {
        let packing = Packing::from_wire(&parse_json(&line.bytes)?)?;
        check(instance, &packing)?;
        sums.push(packing.sum());
    }
    let last = Packing::from_wire(&answer.output)?;
    let sum = to_f64(&last.sum());
    let polished = search::polish(to_f64(instance.width()), &last.to_floats())?;
    let fuel_used = run.fuel_used.filter(|_| answer.ending != Ending::OutOfFuel);
    Ok(Measured {
        instance: instance.clone(),
        reference: to_f64(reference),
        progress: run
            .history
            .iter()
            .map(|line| line.fuel)
            .zip(sums.iter().map(to_f64))
            .collect(),
        sum,
        only_improves: sums.is_sorted_by(|earlier, later| earlier < later),
        unfinished: polished.iter().map(|[_, _, r]| r).sum::<f64>() - sum,
        fuel_share: fuel_used.map(|used| used as f64 / options.fuel as f64),
        seconds: run.wall_time.as_secs_f64(),
    })
}
