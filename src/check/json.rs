//! A finding, for programs. Lengths are strings, so that no reader rounds them.

use exact::{Place, Rational, Violation, cut_decimal, full_number, scientific_up};
use num_traits::Signed;
use serde_json::{Value, json};

use super::finding::{Finding, SUM_PLACES, Standing, margin};
use super::repair::Repair;

/// The version of the line's layout.
const SCHEMA: u32 = 1;

pub fn line(finding: &Finding) -> String {
    let Finding { entry, survey, .. } = finding;
    let claim = entry.claim.as_ref().zip(finding.over_claim());
    let line = json!({
        "schema": SCHEMA,
        "packing": finding.number,
        "name": entry.name,
        "feasible": survey.feasible(),
        "n": finding.n(),
        "width": full_number(&entry.rectangle.width),
        "height": full_number(&entry.rectangle.height),
        "frame": entry.frame.to_string(),
        "sum": cut_decimal(&finding.sum, SUM_PLACES),
        "exact_sum": finding.sum_is_exact.then(|| full_number(&finding.sum)),
        "bad_radii": from_one(&survey.bad_radii),
        "walls": survey.walls(),
        "pairs": survey.pairs(),
        "complete": survey.complete,
        "worst": survey.worst.iter().map(violation).collect::<Value>(),
        "tolerance": finding.tolerance(),
        "claim": claim.map(|(claim, difference)| json!({
            "key": claim.key,
            "sum": full_number(&claim.sum),
            "difference": signed(&difference),
        })),
        "best_known": finding.standing().map(standing),
        "repair": finding.repair.as_ref().map(repair),
        "notes": finding.notes(),
    });
    line.to_string()
}

fn from_one(indices: &[usize]) -> Value {
    indices.iter().map(|index| index + 1).collect()
}

/// Rounded towards minus infinity.
fn signed(difference: &Rational) -> String {
    let sign = if difference.is_negative() { "-" } else { "" };
    format!("{sign}{}", margin(difference))
}

fn violation(Violation { place, depth }: &Violation) -> Value {
    let wall = match place {
        Place::Wall(_, wall) => Some(wall.to_string()),
        Place::Pair(..) => None,
    };
    json!({"circles": from_one(&place.circles()), "wall": wall, "size": scientific_up(depth)})
}

fn standing(
    Standing {
        best,
        difference,
        is_tie,
    }: Standing,
) -> Value {
    json!({
        "sum": full_number(&best.sum),
        "source": best.source,
        "date": best.date,
        "difference": signed(&difference),
        "tie": is_tie,
    })
}

fn repair(outcome: &Result<Repair, String>) -> Value {
    match outcome {
        Ok(Repair { sum, cost, .. }) => {
            let sign = if cost.is_negative() { "-" } else { "" };
            json!({"sum": cut_decimal(sum, SUM_PLACES), "cost": format!("{sign}{}", margin(&-cost))})
        }
        Err(cause) => json!({"error": cause}),
    }
}
