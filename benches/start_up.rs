//! How long `pack` and `run` take to start on the checkout's packer, or on a module that is named.
//!
//! `cargo bench --bench start_up [-- FILE.wasm]` times each whole command on one circle, which needs
//! no search. It exits with 1 if a module seen before takes longer than the target.

use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use harness::Scratch;

const TARGET: Duration = Duration::from_millis(100);
const ROUNDS: usize = 11;

fn main() -> anyhow::Result<ExitCode> {
    let named = env::args().skip(1).find(|argument| argument != "--bench");
    let mut met = true;
    println!("command  first time  seen before, median");
    for command in ["pack 1", "run --items items.jsonl"] {
        // Each has an empty cache of its own.
        let scratch = Scratch::new(env!("CARGO_BIN_EXE_sumradii"));
        scratch.write("items.jsonl", r#"{"n": 1, "width": "1", "ref": "1/2"}"#);
        let mut arguments = command.to_owned();
        if let Some(file) = &named {
            scratch.write("packer.wasm", fs::read(file)?);
            arguments += " --packer packer.wasm";
        }
        let time = |_| {
            let started = Instant::now();
            scratch.run(&arguments).exits(0);
            started.elapsed()
        };
        let first = time(0);
        let mut later: Vec<_> = (0..ROUNDS).map(time).collect();
        later.sort();
        let median = later[ROUNDS / 2];
        println!("{command:<7.4}{first:>12.0?}{median:>21.0?}");
        met &= median <= TARGET;
    }
    println!("target {TARGET:?}: {}", if met { "met" } else { "MISSED" });
    Ok(ExitCode::from(u8::from(!met)))
}
