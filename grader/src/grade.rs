//! One instance, from request to score.

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use exact::{Packing, Rational, check, score};
use serde_json::Value;
use store::Entry;

use crate::{Client, Fault};

/// What a feasible packing earned.
#[derive(Debug, Clone)]
pub struct Score {
    /// The sum of the radii.
    pub sum: Rational,
    /// The sum over the reference, rounded once.
    pub ratio: f64,
}

/// What came of one instance.
#[derive(Debug, Clone)]
pub struct Graded {
    /// The circles, feasible or not, if the output could be read.
    pub packing: Option<Packing>,
    /// The score, or the first check that failed.
    pub score: Result<Score, Fault>,
    /// The request's wall time, without the checks.
    pub elapsed: Duration,
}

impl Graded {
    /// An instance that failed before there were circles to check.
    pub fn failed(fault: Fault, elapsed: Duration) -> Self {
        Self {
            packing: None,
            score: Err(fault),
            elapsed,
        }
    }

    /// The packing, if it passed every check.
    pub fn feasible(&self) -> Option<&Packing> {
        self.packing.as_ref().filter(|_| self.score.is_ok())
    }
}

/// Sends `entry`'s instance, waits at most `limit`, and checks and scores the answer.
pub fn grade(client: &Client, entry: &Entry, limit: Duration) -> Graded {
    let start = Instant::now();
    let output = client.request(&entry.instance, limit);
    let elapsed = start.elapsed();
    output
        .and_then(|output| {
            catch_unwind(|| judge(entry, &output, elapsed)).unwrap_or(Err(Fault::CheckError))
        })
        .unwrap_or_else(|fault| Graded::failed(fault, elapsed))
}

fn judge(entry: &Entry, output: &Value, elapsed: Duration) -> Result<Graded, Fault> {
    let packing = Packing::from_wire(output)?;
    let score = check(&entry.instance, &packing).map(|()| {
        let sum = packing.sum();
        let ratio = score(&sum, &entry.reference);
        Score { sum, ratio }
    });
    Ok(Graded {
        packing: Some(packing),
        score: score.map_err(Fault::from),
        elapsed,
    })
}
