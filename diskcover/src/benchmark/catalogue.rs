//! The benchmark's problems and published fingerprints. Only finished answers are compared with them.

use std::sync::LazyLock;

use checker::algebra::Decimal;
use serde::{Deserialize, Serialize};

/// Where the catalogue's facts come from.
pub const CREDIT: &str =
    "Unit Disk Covering Benchmark, github.com/pikaaa345/disk-covering-benchmark, November 2026";

/// One problem of the benchmark.
#[derive(Debug, Serialize, Deserialize)]
pub struct Problem {
    /// The number of disks.
    pub n: usize,
    /// The published fingerprint.
    pub sha256: Option<String>,
    /// The publisher's status for it.
    pub status: String,
    /// The best published time.
    pub record: Option<BestTime>,
    /// A reservation of the publisher's.
    pub note: Option<String>,
}

/// The best published time for a problem.
#[derive(Debug, Serialize, Deserialize)]
pub struct BestTime {
    /// Wall time.
    pub seconds: Decimal,
    /// `program` or `model`.
    pub by: String,
}

#[derive(Deserialize)]
struct Catalogue {
    problems: Vec<Problem>,
}

/// All the problems, by rising n.
pub fn problems() -> &'static [Problem] {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        toml::from_str(include_str!("catalogue.toml")).expect("the catalogue is well formed")
    });
    &CATALOGUE.problems
}

/// Whether a fingerprint is the published one, if any is published for this n.
pub fn matches(n: usize, sha256: &str) -> Option<bool> {
    let problem = problems().iter().find(|problem| problem.n == n)?;
    Some(problem.sha256.as_ref()? == sha256)
}
