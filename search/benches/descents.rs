//! Local minimisations a second on one core, and what a step and a finish cost as n grows.

use std::time::Instant;

use search::{Cost, Problem, Task, polish, solve};

const BILLION: u64 = 1_000_000_000;

fn main() -> Result<(), search::Error> {
    println!("     n  descents/s  ms each  ns for a circle's step  polish s");
    for (n, billions) in [(100, 100), (1000, 150), (10_000, 400)] {
        let task = Task {
            problem: Problem { n, width: 1.0 },
            seed: 0,
            budget: billions * BILLION,
            starts: &[],
        };
        // A report is the only place that shows the counts, so the clock stops at the last one.
        let (start, mut seconds) = (Instant::now(), 0.0);
        let found = solve(&task, &mut |_| seconds = start.elapsed().as_secs_f64())?;
        let count = |cost: Cost| found.tally[cost as usize] as f64;
        let (descents, steps) = (count(Cost::Minimisation), count(Cost::Step));
        let start = Instant::now();
        polish(1.0, &found.circles)?;
        println!(
            "{n:6} {:11.1} {:8.3} {:23.2} {:9.3}",
            descents / seconds,
            1e3 * seconds / descents,
            1e9 * seconds / steps / n as f64,
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
