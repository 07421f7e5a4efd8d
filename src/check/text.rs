//! A finding, for people.

use exact::{Rational, Survey, cut_decimal, full_decimal, full_number, scientific_up};
use formats::Origin;
use num_traits::{Signed, Zero};

use super::finding::{Finding, SUM_PLACES, Standing, relation};
use super::repair::Repair;

/// How many violations, and how many bad radii, are listed.
const LISTED: usize = 5;
/// A sum is given in full if it takes no more characters than this.
const LONGEST_SUM: usize = 120;
/// Sums are padded to this many places, so that they line up with each other.
const FEWEST_PLACES: usize = 15;

/// `count` is the number of packings in the file.
pub fn paragraph(finding: &Finding, source: &str, count: usize) -> String {
    let Finding { entry, survey, .. } = finding;
    let mut text = source.to_owned();
    if count > 1 {
        text += &format!(", packing {}", finding.number);
    }
    text.extend(entry.name.as_ref().map(|name| format!(" ({name})")));
    text += if survey.feasible() {
        ": feasible"
    } else {
        ": infeasible"
    };

    let [width, height] = [&entry.rectangle.width, &entry.rectangle.height].map(full_number);
    let rows = [
        ("circles", vec![finding.n().to_string()]),
        (
            "rectangle",
            vec![format!(
                "{width} x {height} ({})",
                origin(entry.rectangle_origin)
            )],
        ),
        (
            "frame",
            vec![format!("{} ({})", entry.frame, origin(entry.frame_origin))],
        ),
        ("sum", vec![sum(&finding.sum, finding.sum_is_exact)]),
        ("claimed", Vec::from_iter(claim(finding))),
        ("best known", vec![standing(finding)]),
        ("violations", Vec::from_iter(counts(survey))),
        ("worst", worst(finding)),
        ("tolerance", Vec::from_iter(tolerance(finding))),
        (
            "repair",
            Vec::from_iter(finding.repair.as_ref().map(repair)),
        ),
        ("note", finding.notes()),
    ];
    for (label, lines) in rows {
        for (index, line) in lines.iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            text += &format!("\n  {label:<12}{line}");
        }
    }
    text.extend((count > 1).then_some('\n'));
    text
}

fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::Assumed => "assumed",
        Origin::Inferred => "told from the coordinates",
        Origin::File => "stated in the file",
        Origin::Option => "set by an option",
    }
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
    let Some(Standing {
        best,
        difference,
        is_tie,
    }) = finding.standing()
    else {
        return "none on file: the table has squares with up to 500 circles, and some larger"
            .into();
    };
    let remark = if !finding.survey.feasible() {
        ", but does not count"
    } else if is_tie {
        ", a tie at the table's precision"
    } else if difference.is_positive() {
        "; compare with today's table before claiming a record"
    } else {
        ""
    };
    let (sum, relation) = (full_number(&best.sum), relation(&difference));
    format!(
        "{sum} ({}, {}); the sum is {relation} it{remark}",
        best.source, best.date
    )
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
    (!survey.feasible()).then(|| present.map(phrase).collect::<Vec<_>>().join(", "))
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
    (!survey.feasible()).then(|| match (finding.tolerance(), survey.worst.first()) {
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

fn repair(outcome: &Result<Repair, String>) -> String {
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
