//! All that is found out about one packing. Each figure is rounded against the packing.

use std::f64::consts::PI;

use exact::unreduced::{compare, divide, multiply, subtract};
use exact::{Allowance, Rational, Survey, scientific_down, scientific_up, survey_within, to_f64};
use formats::{BestKnown, Entry, best_known};
use num_traits::{Signed, Zero};

use super::repair::{Destination, Repair};

/// A published sum is a total of rounded radii, so a difference under 1 part in this is a tie.
pub const TIE_DENOMINATOR: u64 = 10_000_000_000;
/// The decimals to which a sum is cut, where it is not given in full.
pub const SUM_PLACES: usize = 30;

pub struct Finding {
    /// The packing's place in its file, from 1.
    pub number: usize,
    pub entry: Entry,
    pub survey: Survey,
    /// The sum of the radii, or just below it if `sum_is_exact` is false.
    pub sum: Rational,
    pub sum_is_exact: bool,
    /// The outcome of `--repair`, or why there is none.
    pub repair: Option<Result<Repair, String>>,
}

/// How a sum stands to the best known one, which is scaled to the packing's square.
pub struct Standing {
    pub best: BestKnown,
    /// The sum less the best known.
    pub difference: Rational,
    pub is_tie: bool,
}

impl Finding {
    pub fn new(
        number: usize,
        entry: Entry,
        destination: Option<&Destination>,
        allowance: &mut Allowance,
    ) -> anyhow::Result<Self> {
        let survey = survey_within(&entry.rectangle, &entry.packing, allowance)?;
        let [low, high] = entry.packing.sum_bounds();
        Ok(Self {
            number,
            repair: destination.map(|destination| destination.repair(&entry, &survey, &high)),
            entry,
            survey,
            sum_is_exact: compare(&low, &high).is_eq(),
            sum: low,
        })
    }

    pub fn n(&self) -> usize {
        self.entry.packing.circles.len()
    }

    /// The least slack in every wall and pair test that passes the packing, if it is known.
    pub fn tolerance(&self) -> Option<String> {
        let worst = self.survey.worst.first();
        let is_known = self.survey.complete && self.survey.bad_radii.is_empty();
        is_known.then(|| worst.map_or("0".into(), |worst| scientific_up(&worst.depth)))
    }

    pub fn standing(&self) -> Option<Standing> {
        let rectangle = &self.entry.rectangle;
        let mut best = best_known(self.n()).filter(|_| rectangle.width == rectangle.height)?;
        best.sum = multiply(&best.sum, &rectangle.width);
        let difference = subtract(&self.sum, &best.sum);
        let tie = divide(
            &rectangle.width,
            &Rational::from_integer(TIE_DENOMINATOR.into()),
        );
        let is_tie = compare(&difference.abs(), &tie).is_lt();
        Some(Standing {
            best,
            difference,
            is_tie,
        })
    }

    /// The sum less the file's claim.
    pub fn over_claim(&self) -> Option<Rational> {
        Some(subtract(&self.sum, &self.entry.claim.as_ref()?.sum))
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.entry.notes.clone();
        if !self.survey.feasible() {
            notes.extend(self.entry.doubts.iter().cloned());
            notes.extend(self.area_note());
        }
        notes
    }

    /// The circles' areas fit the rectangle's, so by Cauchy-Schwarz the sum is at most sqrt(n A / pi).
    fn area_note(&self) -> Option<String> {
        let area = multiply(&self.entry.rectangle.width, &self.entry.rectangle.height);
        let bound = (self.n() as f64 * to_f64(&area) / PI).sqrt();
        let bound = (100.0 * bound).floor() / 100.0 + 0.01;
        (to_f64(&self.sum) > bound).then(|| {
            format!(
                "area alone keeps the sum of {} radii in this rectangle under {bound:.2}",
                self.n()
            )
        })
    }
}

/// The size of a lead rounded down, or of a deficit rounded up.
pub fn margin(difference: &Rational) -> String {
    match difference.is_negative() {
        true => scientific_up(difference),
        false => scientific_down(difference),
    }
}

/// A difference in words: `1e-7 below`, `2e-9 above` or `equal to`.
pub fn relation(difference: &Rational) -> String {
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
