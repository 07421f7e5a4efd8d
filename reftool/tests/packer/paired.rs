//! One task run twice: by a module in the sandbox, and by the search natively.

use exact::{Instance, parse_number, snap, to_f64};
use host_worker::{Line, Packer, RunOptions};
use search::{Found, Problem, Task};

pub fn instance(n: usize, width: &str) -> Instance {
    Instance::new(n, parse_number(width).unwrap()).unwrap()
}

/// Every line that the module prints.
pub fn lines(packer: &Packer, instance: &Instance, seed: u64, fuel: u64) -> Vec<Line> {
    let options = RunOptions {
        seed: Some(seed),
        keep_history: true,
        ..RunOptions::with_fuel(fuel)
    };
    packer.run(instance, &options).history
}

/// Every packing that the native search reports.
pub fn reports(instance: &Instance, seed: u64, budget: u64) -> Vec<Found> {
    let (n, width) = (instance.n(), to_f64(instance.width()));
    let task = Task {
        problem: Problem { n, width },
        seed,
        budget,
        starts: &[],
    };
    let mut reports = Vec::new();
    let _ = search::solve(&task, &mut |found| reports.push(found.clone()));
    reports
}

/// For each line after the grid, the fuel that it took and the native report of the same packing.
///
/// # Panics
/// If the native search does not report those packings, in that order.
pub fn paired(packer: &Packer, instance: &Instance, seed: u64, fuel: u64) -> Vec<(u64, Found)> {
    let mut reports = reports(instance, seed, fuel).into_iter();
    let pair = |line: &Line| {
        let is_same = |found: &Found| {
            let snapped = snap(instance.width(), &found.circles);
            snapped.is_ok_and(|packing| packing.to_line().as_bytes() == line.bytes)
        };
        let found = reports.find(is_same);
        (
            line.fuel,
            found.unwrap_or_else(|| panic!("{instance}: the builds disagree")),
        )
    };
    lines(packer, instance, seed, fuel)
        .iter()
        .skip(1)
        .map(pair)
        .collect()
}
