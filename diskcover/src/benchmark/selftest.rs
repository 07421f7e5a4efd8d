//! A few built-in cases for the fingerprint and score tools.

use checker::algebra::Decimal;
use checker::answer::{Fingerprint, parse_coefficients};

use super::score::{REFERENCE_SECONDS, Status, Timing};

/// The benchmark's fingerprint of r(7) = 1/2.
const SEVEN_DISKS: &str = "6585c76f2457746bb974c1f879163e7e9cedcfa97dbd2b269a4f8b29cd36d3ad";

fn matches_seven(coefficients: &str, radius: &str) -> Option<bool> {
    let polynomial = parse_coefficients(coefficients).ok()?;
    let answer = Fingerprint::new(&7.into(), &polynomial, &radius.parse().ok()?, None);
    Some(answer.ok()?.sha256 == SEVEN_DISKS)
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
    let same = |coefficients, radius| matches_seven(coefficients, radius) == Some(true);
    let differs = |coefficients, radius| matches_seven(coefficients, radius) == Some(false);
    let scores = |seconds, score| points(Status::Completed, seconds) == Some(score);
    let scaled = same("[3,-6,0]", "5e-1");
    let tie = same("[-1,2]", "0.499999999999999999995");
    let last_place = differs("[-1,2]", "0.50000000000000000001");
    let fraction = matches_seven("[-1,2.0]", "0.5").is_none();
    let unfinished = points(Status::NotCompleted, "180") == Some(0);
    vec![
        ("the answer for 7 disks matches", same("[-1,2]", "0.5")),
        ("content, sign and high zeros are removed", scaled),
        ("a tie in the radius rounds up", tie),
        ("a wrong 20th place differs", last_place),
        ("a wrong coefficient differs", differs("[-1,3]", "0.5")),
        ("a fractional coefficient is refused", fraction),
        ("3 minutes score 891", scores("180", 891)),
        ("6 hours score 200", scores("21600", 200)),
        ("12 hours score 100", scores("43200", 100)),
        ("a late run scores 0", scores("43200.001", 0)),
        ("an unfinished run scores 0", unfinished),
    ]
}
