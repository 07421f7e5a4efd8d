//! Times `sumradii check` as a whole process, beside a Python checker on `fractions`:
//! `cargo bench --bench check_files`. Exits 1 if a target is missed.

use std::fs;
use std::process::{Command, ExitCode};
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

const BASELINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fractions_checker.py");

/// Circles of float precision in a honeycomb. Each is `growth` times the size at which six touch it.
fn honeycomb(n: usize, growth: f64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let columns = (n as f64).sqrt().ceil() as usize;
    let r = 1.0 / (2 * columns + 1) as f64;
    let circle = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        let (x, y) = (
            (2 * column + 1 + row % 2) as f64,
            1.0 + row as f64 * 3_f64.sqrt(),
        );
        [
            x * r,
            y * r,
            r * growth * (1.0 - 1e-10 * random.random::<f64>()),
        ]
    };
    serde_json::to_string(&(0..n).map(circle).collect::<Vec<_>>()).unwrap()
}

/// The same circles, with every number over its own denominator of `digits` digits.
fn unrelated_denominators(floats: &str, digits: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut tail = || {
        (16..digits)
            .map(|_| random.random_range('0'..='9'))
            .collect::<String>()
    };
    let mut fraction = |number: f64| format!("{:.0}{}/1{:015}{}", number * 1e15, tail(), 0, tail());
    let circles: Vec<[f64; 3]> = serde_json::from_str(floats).unwrap();
    let rows: Vec<_> = circles
        .into_iter()
        .map(|circle| circle.map(&mut fraction))
        .collect();
    serde_json::to_string(&rows).unwrap()
}

/// The median in milliseconds, and what the command printed.
fn time(command: &mut Command, runs: usize, code: i32) -> (f64, String) {
    let timed = |_| {
        let start = Instant::now();
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        (
            start.elapsed().as_secs_f64() * 1e3,
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let mut times: Vec<_> = (0..runs).map(timed).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    times.swap_remove(runs / 2)
}

fn main() -> ExitCode {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("packing.json");
    let check = |case: &str, file: String, runs, code| {
        fs::write(&path, file).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sumradii"));
        let (ms, line) = time(command.arg("check").arg(&path).arg("--json"), runs, code);
        println!("{case:<56}{ms:>10.2} ms");
        (ms, line)
    };
    // The interpreter itself, so that a version manager's wrapper is not timed.
    let find_python = ["-c", "import sys; print(sys.executable, end='')"];
    let (_, python) = time(Command::new("python3").args(find_python), 1, 0);
    let beside_python = |n: usize, runs, python_runs| {
        let (ours, line) = check(&format!("{n} circles"), honeycomb(n, 1.0 - 1e-9), runs, 0);
        let (theirs, sum) = time(
            Command::new(&python).arg(BASELINE).arg(&path),
            python_runs,
            0,
        );
        assert!(
            line.contains(&format!("\"sum\":\"{}\"", sum.trim())),
            "the sums differ"
        );
        println!(
            "{:<56}{theirs:>10.2} ms, {:.0}x",
            "  Python fractions",
            theirs / ours
        );
        (ours, theirs / ours)
    };

    let (hundred, lead) = beside_python(100, 101, 11);
    let (thousand, _) = beside_python(1000, 21, 1);
    let (ten_thousand, _) = check("10000 circles", honeycomb(10_000, 1.0 - 1e-9), 11, 0);
    check("100000 circles", honeycomb(100_000, 1.0 - 1e-9), 3, 0);
    let overlapping = honeycomb(10_000, 1.0 + 1e-9);
    let hostile = unrelated_denominators(&overlapping, 490);
    check(
        "10000 circles, every contact overlapping",
        overlapping,
        5,
        1,
    );
    check(
        "the same, over unrelated 490-digit denominators",
        hostile,
        1,
        1,
    );

    let targets = [
        ("100 circles in under 10 ms", hundred < 10.0),
        ("at least 20x faster than Python", lead >= 20.0),
        ("10000 circles in under 1 s", ten_thousand < 1e3),
        (
            "10000 circles in under 15x the time of 1000",
            ten_thousand < 15.0 * thousand,
        ),
    ];
    for (target, is_met) in targets {
        println!("{}: {target}", if is_met { "met" } else { "MISSED" });
    }
    ExitCode::from(u8::from(targets.iter().any(|(_, is_met)| !is_met)))
}
