//! Makes the table in `docs/diskcover.md`: solves, proves and verifies each n from nothing.
//!
//! `cargo bench -p diskcover --bench coverings -- [N...]`. Without arguments it runs 1 to 30.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use checker::certificate::Folder;
use checker::certificate::folder::{COEFFICIENTS, RADIUS};
use checker::certificate::lower::CASES;
use dashu_int::IBig;
use diskcover::benchmark::catalogue;
use serde_json::Value;

/// Beyond this n, the lower bound is out of reach of the default budget.
const LAST_PROVED: usize = 20;
/// For these n the polynomial is out of reach of the default budget, so no time is spent on it.
const COVERING_ONLY: [usize; 12] = [13, 15, 17, 18, 20, 21, 23, 24, 27, 28, 29, 30];
/// The n whose complete solution should take under half of the publisher's time.
const RACED: [usize; 3] = [12, 14, 19];

/// Runs the command on a folder, and returns its output and its seconds.
fn timed(arguments: &[&str], folder: &Path) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_diskcover"))
        .args(arguments)
        .arg(folder)
        .output()?;
    let stdout = String::from_utf8(output.stdout)?;
    let is_sound = matches!(output.status.code(), Some(0 | 1)) && !stdout.contains(": false (");
    ensure!(
        is_sound,
        "{arguments:?} failed: {stdout}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok((stdout, start.elapsed().as_secs_f64()))
}

fn row(n: usize) -> Result<[String; 12]> {
    let directory = tempfile::tempdir()?;
    let (path, folder) = (directory.path(), Folder::new(directory.path()));
    let budget = if COVERING_ONLY.contains(&n) {
        "0"
    } else {
        "1h"
    };
    let solve = timed(
        &["solve", &n.to_string(), "--budget", budget, "--out"],
        path,
    )?
    .1;
    let prove = (n <= LAST_PROVED)
        .then(|| timed(&["prove"], path))
        .transpose()?
        .map(|run| run.1);
    let verify = timed(&["verify"], path)?.1;
    let record: Value = serde_json::from_str(&timed(&["record"], path)?.0)?;
    let published = catalogue::problems()
        .iter()
        .find(|problem| problem.n == n)
        .and_then(|problem| problem.record.as_ref());
    let published = published.map(|best| best.seconds.to_string());
    if RACED.contains(&n) {
        let limit = published
            .as_ref()
            .context("no published time")?
            .parse::<f64>()?
            / 2.0;
        let total = solve + prove.unwrap_or(0.0) + verify;
        eprintln!("n = {n}: {total:.2} s in all, against a target of {limit:.2} s");
    }
    let degree = folder
        .read(COEFFICIENTS)
        .ok()
        .map(|text| text.matches(',').count());
    let cases = folder
        .read(CASES)
        .ok()
        .map(|text| (text.lines().count(), text.len().div_ceil(1000)));
    let proved = match (degree, cases) {
        (Some(_), Some(_)) => "complete",
        (Some(_), None) => "covering, polynomial",
        (None, Some(_)) => "covering, optimal",
        (None, None) => "covering",
    };
    let matches = record["claims"]["answer_matches"]
        .as_bool()
        .map(|matches| if matches { "yes" } else { "NO" }.to_owned());
    let cells = [
        Some(n.to_string()),
        Some(folder.read(RADIUS)?[..14].to_owned()),
        Some(proved.to_owned()),
        degree.map(|degree| degree.to_string()),
        matches,
        cases.map(|cases| cases.0.to_string()),
        cases.map(|cases| cases.1.to_string()),
        Some(format!("{solve:.2}")),
        prove.map(|seconds| format!("{seconds:.2}")),
        Some(format!("{verify:.2}")),
        published,
        Some(record["score"].to_string()),
    ];
    Ok(cells.map(Option::unwrap_or_default))
}

/// Times `answer` on a polynomial of degree 3,000 with coefficients of 3,000 bits.
fn time_answer() -> Result<f64> {
    let file = tempfile::NamedTempFile::new()?;
    let coefficients: Vec<String> = (1..=3001u32)
        .map(|i| (IBig::from(3).pow(1892) + i).to_string())
        .collect();
    fs_err::write(file.path(), format!("[{}]", coefficients.join(",")))?;
    Ok(timed(
        &["answer", "--n", "15", "--radius", "0.3", "--coefficients"],
        file.path(),
    )?
    .1)
}

fn main() -> Result<()> {
    let chosen: Vec<usize> = std::env::args()
        .skip(1)
        .filter_map(|word| word.parse().ok())
        .collect();
    eprintln!("answer: {:.3} s, against a target of 1 s", time_answer()?);
    println!(
        "| n | radius | proved | degree | matches | cases | cases, kB | solve, s | prove, s | verify, s | published, s | score |"
    );
    println!("{}|", "|---".repeat(12));
    for n in if chosen.is_empty() {
        (1..=30).collect()
    } else {
        chosen
    } {
        println!("| {} |", row(n)?.join(" | "));
    }
    Ok(())
}
