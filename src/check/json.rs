//! A finding, for programs. Lengths are strings, so that no reader rounds them.

use exact::{Container, Place, Rational, Violation, cut_decimal, full_number, scientific_up};
use formats::{Finding, Repair, Standing, Unrepaired, margin};
use num_traits::Signed;
use serde_json::{Value, json};

use super::figures::{SUM_PLACES, least_tolerance};

/// The version of the line's layout.
const SCHEMA: u32 = 1;

pub fn line(finding: &Finding, repaired: Option<&Result<Repair, Unrepaired>>) -> String {
    let Finding { entry, survey, .. } = finding;
    let claim = entry.claim.as_ref().zip(finding.over_claim());
    let (rectangle, perimeter) = match &entry.container {
        Container::Rectangle(rectangle) => (rectangle.clone(), None),
        Container::Perimeter(perimeter) => (entry.packing.bounding_box().1, Some(perimeter)),
    };
    let line = json!({
        "schema": SCHEMA,
        "packing": entry.number,
        "name": entry.name,
        "feasible": survey.feasible(),
        "n": finding.n(),
        "width": full_number(&rectangle.width),
        "height": full_number(&rectangle.height),
        "perimeter": perimeter.map(full_number),
        "frame": entry.frame.map(|(frame, _)| frame.to_string()),
        "sum": cut_decimal(&finding.sum, SUM_PLACES),
        "exact_sum": finding.sum_is_exact.then(|| full_number(&finding.sum)),
        "bad_radii": from_one(&survey.bad_radii),
        "walls": survey.walls(),
        "pairs": survey.pairs(),
        "complete": survey.complete,
        "worst": survey.worst.iter().map(violation).collect::<Value>(),
        "tolerance": least_tolerance(survey),
        "claim": claim.map(|(claim, difference)| json!({
            "key": claim.key,
            "sum": full_number(&claim.sum),
            "difference": signed(&difference),
        })),
        "best_known": finding.standing().map(standing),
        "repair": repaired.map(repair),
        "notes": finding.notes,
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
        Place::Perimeter => Some("perimeter".into()),
        Place::Pair(..) => None,
    };
    json!({"circles": from_one(&place.circles()), "wall": wall, "size": scientific_up(depth)})
}

fn standing(standing: Standing) -> Value {
    let Standing { best, .. } = standing;
    json!({
        "sum": full_number(&best.sum),
        "source": best.source,
        "date": Some(best.date).filter(|date| !date.is_empty()),
        "difference": signed(&standing.difference),
        "tie": standing.is_tie,
        "problem": if standing.is_for_perimeter { "perimeter" } else { "square" },
    })
}

fn repair(outcome: &Result<Repair, Unrepaired>) -> Value {
    match outcome {
        Ok(Repair { sum, cost, .. }) => {
            let sign = if cost.is_negative() { "-" } else { "" };
            json!({"sum": cut_decimal(sum, SUM_PLACES), "cost": format!("{sign}{}", margin(&-cost))})
        }
        Err(cause) => json!({"error": cause.to_string()}),
    }
}
