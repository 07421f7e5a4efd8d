//! The shipped packer: it prints the grid at once, then each better packing that the search finds.

use std::error::Error;
use std::io;

use exact::{Instance, Rational, grid, snap, to_f64};
use search::{Problem, Task};
use serde_json::Value;

/// The search stops when its own count of work reaches this part of the fuel, so that every build
/// stops at the same packing. The count is fitted to the fuel, and the rest covers its error.
const SPENT_PERCENT: u64 = 95;

fn main() -> Result<(), Box<dyn Error>> {
    let request: Value = serde_json::from_reader(io::stdin().lock())?;
    let instance = Instance::from_json(&request)?;
    let fuel = request["fuel"]
        .as_u64()
        .ok_or("the request has no `fuel`")?;
    let seed = request["seed"].as_u64().unwrap_or_default();

    let first = grid(&instance);
    println!("{}", first.to_wire());
    let shorter_side = instance
        .width()
        .clone()
        .min(Rational::from_integer(1.into()));
    let radius = &first.circles[0].r;
    if radius + radius == shorter_side {
        // No circle can be larger, so the grid is optimal.
        return Ok(());
    }

    let problem = Problem {
        n: instance.n(),
        width: to_f64(instance.width()),
    };
    let task = Task {
        problem,
        seed,
        budget: fuel / 100 * SPENT_PERCENT,
        starts: &[],
    };
    let mut best = first.sum();
    // If the search finds nothing, the grid stands.
    let _ = search::solve(&task, &mut |found| {
        if let Ok(packing) = snap(instance.width(), &found.circles)
            && packing.sum() > best
        {
            best = packing.sum();
            println!("{}", packing.to_line());
        }
    });
    Ok(())
}
