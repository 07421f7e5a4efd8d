//! The time score, version `diskcover-log-score-v1`, computed exactly.

use std::fmt;

use checker::algebra::Decimal;
use checker::answer::{Refusal, require};
use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The benchmark's reference time: six hours score 200.
pub const REFERENCE_SECONDS: u32 = 21_600;
/// Up to this n, no budget exceeds [`LIMIT_SECONDS`].
const LAST_LIMITED_N: u8 = 30;
const LIMIT_SECONDS: u32 = 43_200;
const MAX_MAGNITUDE: i64 = 1000;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Status {
    /// A complete solution was delivered.
    Completed,
    /// The run ended without one.
    NotCompleted,
    /// There was no run.
    NotTested,
    /// A complete solution came too late. This is only ever a result.
    #[value(skip)]
    OverBudget,
}

/// A run to be scored.
#[derive(Clone, Debug, clap::Args)]
pub struct Timing {
    /// The time that scores 200. The benchmark uses 21600
    #[arg(long)]
    pub reference_seconds: Decimal,
    /// How the run ended
    #[arg(long)]
    pub status: Status,
    /// The number of disks
    #[arg(long, value_parser = super::parse_n)]
    pub n: Option<IBig>,
    /// The time taken
    #[arg(long)]
    pub elapsed_seconds: Option<Decimal>,
    /// The time allowed. Up to 30 disks it is at most 43200
    #[arg(long)]
    pub budget_seconds: Option<Decimal>,
}

/// A scored run. It displays as the line that the benchmark's tool prints.
#[derive(Debug)]
pub struct Score {
    /// The status, after the budget is applied.
    pub status: Status,
    /// The score, absent for an untested case.
    pub points: Option<i64>,
    budget_seconds: Option<Decimal>,
    timing: Timing,
}

impl Timing {
    fn is_limited(&self) -> bool {
        self.n
            .as_ref()
            .is_none_or(|n| *n <= IBig::from(LAST_LIMITED_N))
    }

    /// Applies the budget and scores the run.
    pub fn score(self) -> Result<Score, Refusal> {
        let times = [
            self.elapsed_seconds.as_ref(),
            self.budget_seconds.as_ref(),
            Some(&self.reference_seconds),
        ];
        require(
            times.into_iter().flatten().all(Decimal::is_positive),
            "times must be positive",
        )?;
        let limit = self.is_limited().then(|| Decimal::new(LIMIT_SECONDS, 0));
        let budget_seconds = self.budget_seconds.clone().into_iter().chain(limit).min();
        let (status, points) = match (self.status, &self.elapsed_seconds) {
            (Status::NotTested, _) => (Status::NotTested, None),
            (Status::Completed, None) => {
                return Err("a completed run needs its elapsed seconds".into());
            }
            (Status::Completed, Some(elapsed))
                if budget_seconds
                    .as_ref()
                    .is_some_and(|budget| elapsed > budget) =>
            {
                (Status::OverBudget, Some(0))
            }
            (Status::Completed, Some(elapsed)) => (
                Status::Completed,
                Some(points(&self.reference_seconds, elapsed)?),
            ),
            (status, _) => (status, Some(0)),
        };
        Ok(Score {
            status,
            points,
            budget_seconds,
            timing: self,
        })
    }
}

/// The integer nearest to 200 + 100 log2(reference / elapsed).
pub fn points(reference: &Decimal, elapsed: &Decimal) -> Result<i64, Refusal> {
    let in_range = [reference, elapsed]
        .iter()
        .all(|time| time.magnitude().abs() <= MAX_MAGNITUDE);
    require(
        in_range,
        "a scored time must have a decimal exponent from -1000 to 1000",
    )?;
    // With q the ratio of the times, the score is (floor(200 log2 q) + 401) / 2, rounded down.
    // That floor is the bit length of q^200, give or take one, and a comparison settles which.
    let ((a, b), (c, d)) = (reference.fraction(), elapsed.fraction());
    let [above, below] = [a * d, b * c].map(|part| part.unsigned_abs().pow(200));
    let estimate = above.bit_len() as i64 - below.bit_len() as i64;
    let too_high = (above << (-estimate).max(0) as usize) < (below << estimate.max(0) as usize);
    let floor_of_log = estimate - i64::from(too_high);
    Ok((floor_of_log + 401).div_euclid(2))
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let timing = &self.timing;
        write!(
            f,
            concat!(
                r#"{{"status": {}, "score": {}, "reference_seconds": {}, "elapsed_seconds": {}, "#,
                r#""budget_seconds": {}, "budget_specified": {}, "n": {}, "fixed_12_hour_limit_applies": {}, "#,
                r#""scoring_version": "diskcover-log-score-v1", "#,
                r#""score_formula": "round_half_up(200 + 100 * log2(reference_time_seconds / elapsed_seconds))", "#,
                r#""score_rounding": "decimal_ROUND_HALF_UP_integer", "deadline_inclusive": true, "#,
                r#""completion_independently_verified": false}}"#
            ),
            json!(self.status),
            json!(self.points.map(|points| points.to_string())),
            json!(timing.reference_seconds),
            json!(timing.elapsed_seconds),
            json!(self.budget_seconds),
            timing.budget_seconds.is_some(),
            timing.n.as_ref().map_or("null".to_owned(), IBig::to_string),
            timing.is_limited(),
        )
    }
}
