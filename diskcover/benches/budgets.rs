//! Measures how far `solve` and `prove` run past a budget of one second. The target is under a second.
//!
//! `cargo bench -p diskcover --bench budgets`.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use harness::Scratch;

fn main() {
    println!("| n | solve, s over | prove, s over |\n|---|---|---|");
    for n in [11, 13, 20, 22, 26, 27, 30, 32, 48, 64] {
        let scratch = Scratch::new(env!("CARGO_BIN_EXE_diskcover"));
        scratch.run(&format!("solve {n} --out . --starts 640 --budget 1s"));
        let ended = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
        // The budget of `solve` starts with its third stage.
        let started_ms = scratch.json("run.json")["stages"][2]["started_ms"].as_f64();
        let solve = ended.as_secs_f64() - started_ms.unwrap() / 1000.0;

        let start = Instant::now();
        scratch.run("prove . --budget 1s");
        let [solve, prove] =
            [solve, start.elapsed().as_secs_f64()].map(|time| (time - 1.0).max(0.0));
        println!("| {n} | {solve:.2} | {prove:.2} |");
    }
}
