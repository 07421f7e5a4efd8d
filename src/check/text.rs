//! A finding, for people.

use exact::{
    Container, Place, Rational, Rectangle, Survey, cut_decimal, full_decimal, full_number,
    scientific_up,
};
use formats::{DecidedBy, Entry, Finding, Repair, Unrepaired, margin};
use num_traits::{Signed, Zero};

use super::figures::{SUM_PLACES, least_tolerance};

/// How many violations, and how many bad radii, are listed.
const LISTED: usize = 5;
/// A sum is given in full if it takes no more characters than this.
const LONGEST_SUM: usize = 120;
/// Sums are padded to this many places, so that they line up with each other.
const FEWEST_PLACES: usize = 15;

pub fn paragraph(
    finding: &Finding,
    repaired: Option<&Result<Repair, Unrepaired>>,
    source: &str,
) -> String {
    let Finding { entry, survey, .. } = finding;
    let mut text = source.to_owned();
    if entry.count > 1 {
        text += &format!(", packing {}", entry.number);
    }
    text.extend(entry.name.as_ref().map(|name| format!(" ({name})")));
    text += if survey.feasible() {
        ": feasible"
    } else {
        ": infeasible"
    };

    let frame = entry
        .frame
        .map(|(frame, by)| format!("{frame} ({})", reason(by)));
    let rows = [
        ("circles", vec![finding.n().to_string()]),
        ("rectangle", rectangle(entry)),
        ("frame", Vec::from_iter(frame)),
        ("sum", vec![sum(&finding.sum, finding.sum_is_exact)]),
        ("claimed", Vec::from_iter(claim(finding))),
        ("best known", vec![standing(finding)]),
        ("violations", Vec::from_iter(counts(survey))),
        ("worst", worst(finding)),
        ("tolerance", Vec::from_iter(tolerance(finding))),
        ("repair", Vec::from_iter(repaired.map(repair))),
        ("note", finding.notes.clone()),
    ];
    for (label, lines) in rows {
        for (index, line) in lines.iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            text += &format!("\n  {label:<12}{line}");
        }
    }
    text.extend((entry.count > 1).then_some('\n'));
    text
}

fn rectangle(entry: &Entry) -> Vec<String> {
    let sides = |Rectangle { width, height }: &Rectangle| {
        format!("{} x {}", full_number(width), full_number(height))
    };
    let reason = reason(entry.container_decided_by);
    match &entry.container {
        Container::Rectangle(rectangle) => vec![format!("{} ({reason})", sides(rectangle))],
        Container::Perimeter(perimeter) => vec![
            format!("any of perimeter {} ({reason})", full_number(perimeter)),
            format!(
                "the circles span {}",
                sides(&entry.packing.bounding_box().1)
            ),
        ],
    }
}

fn reason(decided_by: DecidedBy) -> &'static str {
    match decided_by {
        DecidedBy::Default => "assumed",
        DecidedBy::Coordinates => "told from the coordinates",
        DecidedBy::File => "stated in the file",
        DecidedBy::Option => "set by an option",
    }
}

/// A difference in words: `1e-7 below`, `2e-9 above` or `equal to`.
fn relation(difference: &Rational) -> String {
    if difference.is_zero() {
        return "equal to".into();
    }
    let side = if difference.is_negative() {
        "below"
    } else {
        "above"
    };
    format!("{} {side}", margin(difference))
}

fn sum(sum: &Rational, is_exact: bool) -> String {
    let cut = cut_decimal(sum, SUM_PLACES);
    if !is_exact {
        return format!("at least {cut}; its exact fraction is too long to build");
    }
    if full_decimal(sum, FEWEST_PLACES).is_some() {
        return cut_decimal(sum, FEWEST_PLACES);
    }
    let fraction = || Some(sum.to_string()).filter(|fraction| fraction.len() <= LONGEST_SUM);
    let both = || Some(format!("{cut}... = {}", fraction()?));
    full_decimal(sum, LONGEST_SUM)
        .or_else(both)
        .unwrap_or(format!("{cut}..."))
}

fn claim(finding: &Finding) -> Option<String> {
    let (claim, relation) = (
        finding.entry.claim.as_ref()?,
        relation(&finding.over_claim()?),
    );
    Some(format!(
        "{} (`{}`); the sum is {relation} it",
        full_number(&claim.sum),
        claim.key
    ))
}

fn standing(finding: &Finding) -> String {
    let Some(standing) = finding.standing() else {
        return "none on file for this many circles in this rectangle".into();
    };
    let remark = if !finding.survey.feasible() {
        ", but does not count"
    } else if standing.is_tie {
        ", a tie at the table's precision"
    } else if standing.difference.is_positive() {
        "; compare with today's table before claiming a record"
    } else {
        ""
    };
    let (best, relation) = (&standing.best, relation(&standing.difference));
    let shape = if standing.is_for_perimeter {
        " at this perimeter"
    } else {
        ""
    };
    let (sum, credit) = (full_number(&best.sum), best.credit());
    format!("{sum}{shape} ({credit}); the sum is {relation} it{remark}")
}

fn counts(survey: &Survey) -> Option<String> {
    let more = if survey.complete { "" } else { "at least " };
    let kinds = [
        (
            "",
            survey.bad_radii.len(),
            "radius is not positive",
            "radii are not positive",
        ),
        (
            "",
            survey.walls(),
            "circle crosses a wall",
            "circles cross a wall",
        ),
        (more, survey.pairs(), "pair overlaps", "pairs overlap"),
    ];
    let present = kinds.into_iter().filter(|&(_, count, ..)| count > 0);
    let phrase =
        |(more, count, one, many)| format!("{more}{count} {}", if count == 1 { one } else { many });
    let mut phrases: Vec<_> = present.map(phrase).collect();
    if survey.places.first() == Some(&Place::Perimeter) {
        phrases.push("the circles span too large a rectangle".into());
    }
    (!survey.feasible()).then(|| phrases.join(", "))
}

fn worst(Finding { entry, survey, .. }: &Finding) -> Vec<String> {
    let radius = |&index: &usize| {
        let fault = if entry.packing.circles[index].r.is_zero() {
            "zero"
        } else {
            "negative"
        };
        format!("the radius of circle {} is {fault}", index + 1)
    };
    let radii = survey.bad_radii.iter().take(LISTED).map(radius);
    radii
        .chain(survey.worst.iter().take(LISTED).map(ToString::to_string))
        .collect()
}

fn tolerance(finding: &Finding) -> Option<String> {
    let survey = &finding.survey;
    (!survey.feasible()).then(|| match (least_tolerance(survey), survey.worst.first()) {
        (Some(least), _) => format!("{least} is the least that would pass it"),
        (None, Some(worst)) if survey.bad_radii.is_empty() => {
            format!(
                "{} or more; there are too many near pairs to test them all",
                scientific_up(&worst.depth)
            )
        }
        (None, _) => "none would pass it: a radius must be above 0".into(),
    })
}

fn repair(outcome: &Result<Repair, Unrepaired>) -> String {
    match outcome {
        Ok(Repair {
            sum: kept, cost, ..
        }) if cost.is_negative() => {
            format!(
                "feasible with the sum {}, a gain from radii that were not positive",
                sum(kept, true)
            )
        }
        Ok(Repair {
            sum: kept, cost, ..
        }) => {
            format!(
                "feasible with the sum {}, at a cost of {}",
                sum(kept, true),
                scientific_up(cost)
            )
        }
        Err(cause) => format!("cannot be repaired: {cause}"),
    }
}
