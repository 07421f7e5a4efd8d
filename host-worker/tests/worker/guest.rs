//! Guests for the tests to run.

use exact::{Instance, parse_number};
use host_worker::{Packer, Run, RunOptions};

/// The line that `$good` prints. It is the best packing of [`instance`].
pub const GOOD: &str = r#"{"circles":[["1/2","1/2","1/2"],["3/2","1/2","1/2"]]}"#;
/// Instructions that never end.
pub const SPIN: &str = "(loop (br 0))";
/// About 10 ms of work.
pub const FUEL: u64 = 100_000_000;

pub fn instance() -> Instance {
    Instance::new(2, parse_number("2").unwrap()).unwrap()
}

/// A module with `definitions`, the helpers of prelude.wat, and `body` as its `_start`.
pub fn module(definitions: &str, body: &str) -> Vec<u8> {
    let prelude = include_str!("prelude.wat");
    let text = format!(r#"(module {prelude} {definitions} (func (export "_start") {body}))"#);
    wat::parse_str(text).unwrap()
}

/// A module that is honest when n is 2, and otherwise runs `body`. So one worker can meet both.
pub fn two_faced(definitions: &str, body: &str) -> Vec<u8> {
    let honest = "(if (call $n_is_two) (then (call $good) (return)))";
    let definitions = format!("{definitions} (func $misbehave {body})");
    module(&definitions, &format!("{honest} (call $misbehave)"))
}

pub fn load(module: &[u8]) -> Packer {
    Packer::load(module).unwrap()
}

pub fn run(module: &[u8], fuel: u64) -> Run {
    load(module).run(&instance(), &RunOptions::with_fuel(fuel))
}
