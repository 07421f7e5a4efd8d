//! Times the grader's path, from a reply's text to a sum: `cargo bench --bench check`.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use exact::{Instance, Rational, check_output, snap};

const TARGET: Duration = Duration::from_millis(5);
const RUNS: usize = 101;

fn median<T>(mut job: impl FnMut() -> T) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(timed).collect();
    times.sort();
    times[RUNS / 2]
}

/// Ten rows of ten in a honeycomb, where each circle touches up to six others.
fn honeycomb() -> Vec<[f64; 3]> {
    let r = 1.0 / 21.0;
    let circle = |index: u32| {
        let (column, row) = (index % 10, index / 10);
        let x = f64::from(2 * column + 1 + row % 2);
        [x * r, (1.0 + f64::from(row) * 3_f64.sqrt()) * r, r]
    };
    (0..100).map(circle).collect()
}

fn main() -> ExitCode {
    let instance = Instance::new(100, Rational::from_integer(1.into())).unwrap();
    let floats = honeycomb();
    let make_exact = || snap(instance.width(), &floats).unwrap().to_line();
    let line = make_exact();
    let checking = median(|| {
        let output = serde_json::from_str(&line).unwrap();
        check_output(&instance, &output).unwrap().sum()
    });
    println!(
        "100 circles, floats to an exact line: {:.1?}",
        median(make_exact)
    );
    println!("100 circles, parsed, checked and summed: {checking:.1?} (target {TARGET:?})");
    ExitCode::from(u8::from(checking >= TARGET))
}
