//! All that is found out about one packing of a file.

use std::f64::consts::PI;

use exact::unreduced::{compare, half, subtract};
use exact::{
    Allowance, Circle, Container, Packing, Rational, Rectangle, Survey, TooIntricate, to_f64,
};

use crate::{Entry, Frame, Standing};

const FEASIBLE_AS_DOUBLES: &str = "it is infeasible as the decimals written, but feasible as the doubles (64-bit floats) nearest to them; if those are meant, save them as .npy, or print every digit";

/// A packing with its verdict.
#[derive(Debug, Clone)]
pub struct Finding {
    /// The packing.
    pub entry: Entry,
    /// The verdict, and every violation.
    pub survey: Survey,
    /// The sum of the radii, or just below it if `sum_is_exact` is false.
    pub sum: Rational,
    /// False if the sum's fraction is too long to build.
    pub sum_is_exact: bool,
    /// The entry's notes and, if it is infeasible, what may explain that.
    pub notes: Vec<String>,
}

impl Finding {
    /// The packings of one file share an `allowance`, which bounds their total time.
    pub fn new(entry: Entry, allowance: &mut Allowance) -> Result<Self, TooIntricate> {
        let survey = entry.container.survey(&entry.packing, allowance)?;
        let [sum, high] = entry.packing.sum_bounds();
        let mut notes = entry.notes.clone();
        if !survey.feasible() {
            notes.extend(entry.doubts.iter().cloned());
            notes.extend(area_note(&entry, &sum));
            if is_feasible_as_doubles(&entry, &survey, allowance) {
                notes.push(FEASIBLE_AS_DOUBLES.into());
            }
        }
        Ok(Self {
            sum_is_exact: compare(&sum, &high).is_eq(),
            entry,
            survey,
            sum,
            notes,
        })
    }

    /// The number of circles.
    pub fn n(&self) -> usize {
        self.entry.packing.circles.len()
    }

    /// How the sum stands to the best known one, if a table has that.
    pub fn standing(&self) -> Option<Standing> {
        Standing::of(&self.sum, self.n(), &self.entry.container)
    }

    /// The sum less the file's claim.
    pub fn over_claim(&self) -> Option<Rational> {
        Some(subtract(&self.sum, &self.entry.claim.as_ref()?.sum))
    }
}

/// The circles' areas fit the rectangle's, so by Cauchy-Schwarz the sum is at most sqrt(n A / pi).
fn area_note(entry: &Entry, sum: &Rational) -> Option<String> {
    let area = match &entry.container {
        Container::Rectangle(Rectangle { width, height }) => to_f64(width) * to_f64(height),
        Container::Perimeter(perimeter) => (to_f64(perimeter) / 4.0).powi(2),
    };
    let n = entry.packing.circles.len();
    let bound = (100.0 * (n as f64 * area / PI).sqrt()).floor() / 100.0 + 0.01;
    (to_f64(sum) > bound).then(|| {
        format!("area alone keeps the sum of {n} radii in this rectangle under {bound:.2}")
    })
}

/// A program prints the shortest decimal that gives its double back, which is not that double.
fn is_feasible_as_doubles(entry: &Entry, survey: &Survey, allowance: &mut Allowance) -> bool {
    let mut passes = |circles: Vec<Circle>| {
        let Some((container, packing)) = as_doubles(entry, &Packing { circles }) else {
            return false;
        };
        container
            .survey(&packing, allowance)
            .is_ok_and(|found| found.feasible())
    };
    // Nearly always the worst violation remains, and the other circles need no second look.
    let (circles, worst) = (&entry.packing.circles, survey.worst.first());
    let at_fault = worst.map(|worst| worst.place.circles()).unwrap_or_default();
    survey.bad_radii.is_empty()
        && passes(
            at_fault
                .iter()
                .map(|&index| circles[index].clone())
                .collect(),
        )
        && passes(circles.clone())
}

/// Rounds the numbers that the file has, which for a centred one are not those of the `packing`.
fn as_doubles(entry: &Entry, packing: &Packing) -> Option<(Container, Packing)> {
    let double = |number: &Rational| Rational::from_float(to_f64(number));
    let rounded = |packing: &Packing| {
        let circle = |Circle { x, y, r }: &Circle| {
            let (x, y, r) = (double(x)?, double(y)?, double(r)?);
            Some(Circle { x, y, r })
        };
        let circles = packing.circles.iter().map(circle).collect::<Option<_>>()?;
        Some(Packing { circles })
    };
    let Rectangle { width, height } = match &entry.container {
        Container::Rectangle(rectangle) => rectangle,
        Container::Perimeter(perimeter) => {
            return Some((Container::Perimeter(double(perimeter)?), rounded(packing)?));
        }
    };
    let sides = Rectangle {
        width: double(width)?,
        height: double(height)?,
    };
    let packing = match entry.frame {
        Some((Frame::Centred, _)) => rounded(&packing.moved(&-half(width), &-half(height)))?
            .moved(&half(&sides.width), &half(&sides.height)),
        _ => rounded(packing)?,
    };
    Some((Container::Rectangle(sides), packing))
}
