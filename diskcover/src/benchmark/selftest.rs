//! A few built-in cases for the fingerprint and score tools.

use checker::algebra::Decimal;
use checker::answer::{Fingerprint, parse_coefficients};

use super::score::{REFERENCE_SECONDS, Status, Timing};

/// The benchmark's fingerprint of r(7) = 1/2.
const SEVEN_DISKS: &str = "6585c76f2457746bb974c1f879163e7e9cedcfa97dbd2b269a4f8b29cd36d3ad";

fn matches_seven(coefficients: &str, radius: &str) -> Option<bool> {
    let polynomial = parse_coefficients(coefficients).ok()?;
    Fingerprint::new(
        &7.into(),
        &polynomial,
        &radius.parse().ok()?,
        Some(SEVEN_DISKS),
    )
    .ok()?
    .matches_reference
}

fn points(status: Status, seconds: &str) -> Option<i64> {
    let timing = Timing {
        n: Some(11.into()),
        status,
        reference_seconds: Decimal::new(REFERENCE_SECONDS, 0),
        elapsed_seconds: seconds.parse().ok(),
        budget_seconds: None,
    };
    timing.score().ok()?.points
}

/// Runs the cases, and returns each one's name and whether it passed.
pub fn run() -> Vec<(&'static str, bool)> {
    vec![
        (
            "the answer for 7 disks matches",
            matches_seven("[-1,2]", "0.5") == Some(true),
        ),
        (
            "content, sign and high zeros are removed",
            matches_seven("[3,-6,0]", "5e-1") == Some(true),
        ),
        (
            "a tie in the radius rounds up",
            matches_seven("[-1,2]", "0.499999999999999999995") == Some(true),
        ),
        (
            "a wrong 20th place differs",
            matches_seven("[-1,2]", "0.50000000000000000001") == Some(false),
        ),
        (
            "a wrong coefficient differs",
            matches_seven("[-1,3]", "0.5") == Some(false),
        ),
        (
            "a fractional coefficient is refused",
            matches_seven("[-1,2.0]", "0.5").is_none(),
        ),
        (
            "3 minutes score 891",
            points(Status::Completed, "180") == Some(891),
        ),
        (
            "6 hours score 200",
            points(Status::Completed, "21600") == Some(200),
        ),
        (
            "12 hours score 100",
            points(Status::Completed, "43200") == Some(100),
        ),
        (
            "a late run scores 0",
            points(Status::Completed, "43200.001") == Some(0),
        ),
        (
            "an unfinished run scores 0",
            points(Status::NotCompleted, "180") == Some(0),
        ),
    ]
}
