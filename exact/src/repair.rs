//! Makes an infeasible packing feasible, in exact arithmetic and at little cost to its sum.

use std::cmp::max_by;

use num_traits::{One, Signed, Zero};

use crate::disc::Disc;
use crate::figures::magnitude;
use crate::number::times_power_of_ten;
use crate::survey::each_overlap;
use crate::unreduced::{add, compare, divide, half, multiply, subtract};
use crate::{Allowance, Circle, Packing, Rational, Rectangle, Survey};

/// A radius that is not positive becomes the shorter side times ten to this power.
const SEED_EXPONENT: i64 = -12;
/// The digits kept beyond the first of the worst violation, so that rounding adds little to the cost.
const GUARD_DIGITS: i64 = 12;
/// More places than this would save nothing that matters.
const MOST_PLACES: i64 = 200;

/// Why a packing cannot be repaired. Indices count from 0, and messages from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum RepairError {
    /// No positive radii fit.
    #[error("circles {} and {} have the same centre, so no positive radii fit", .0 + 1, .1 + 1)]
    SameCentre(usize, usize),
    /// The overlaps are too many to visit.
    #[error("too many pairs overlap")]
    TooManyOverlaps,
}

/// A feasible packing with positive radii, close to `packing`, whose survey is `found`.
///
/// Overlapping circles shrink. Then either the circles that cross a wall shrink too, or the whole
/// packing is scaled to fit, whichever leaves the larger sum. A feasible packing is not changed.
///
/// ```
/// use exact::{Packing, Rectangle, parse_number, repair, survey};
///
/// let square = Rectangle { width: parse_number("1")?, height: parse_number("1")? };
/// let circles = serde_json::json!([["0.25", "0.5", "0.25"], ["0.74", "0.5", "0.25"]]);
/// let packing = Packing::from_circles(&circles)?;
/// let repaired = repair(&square, &packing, &survey(&square, &packing)?)?;
/// assert!(survey(&square, &repaired)?.feasible());
/// assert_eq!(repaired.sum(), parse_number("0.49")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn repair(
    rectangle: &Rectangle,
    packing: &Packing,
    found: &Survey,
) -> Result<Packing, RepairError> {
    if found.feasible() {
        return Ok(packing.clone());
    }
    if !found.complete {
        return Err(RepairError::TooManyOverlaps);
    }
    let mut seeded = packing.clone();
    for &index in &found.bad_radii {
        let side = (&rectangle.width).min(&rectangle.height);
        seeded.circles[index].r = times_power_of_ten(side, SEED_EXPONENT);
    }
    let apart = separated(&seeded)?;

    let worst = found.worst.first().map(|worst| magnitude(&worst.depth));
    let fine_enough = (GUARD_DIGITS - worst.unwrap_or(0)).clamp(0, MOST_PLACES) as usize;
    let in_decimals = |packing: Packing| {
        let places = packing.ample_places().max(fine_enough);
        let circles = packing.circles.iter();
        Packing {
            circles: circles
                .map(|circle| circle.within_decimals(places))
                .collect(),
        }
    };
    let scaled = in_decimals(scaled_to_fit(rectangle, &apart));
    let trimmed = trimmed_at_walls(rectangle, apart).map(in_decimals);
    Ok(trimmed
        .filter(|trimmed| compare(&trimmed.sum(), &scaled.sum()).is_ge())
        .unwrap_or(scaled))
}

fn separated(packing: &Packing) -> Result<Packing, RepairError> {
    let mut apart = packing.clone();
    let mut same_centre = None;
    let complete = each_overlap(
        &Disc::all(packing),
        &mut Allowance::default(),
        |a, b, depth| {
            let radii = [a, b].map(|index| &packing.circles[index].r);
            let reach = add(radii[0], radii[1]);
            let distance = subtract(&reach, &depth);
            if distance.is_zero() {
                same_centre.get_or_insert(RepairError::SameCentre(a, b));
            }
            // Equal shares waste least, but could take the whole of a small radius.
            let shallow = radii.iter().all(|r| compare(&depth, r).is_lt());
            for (index, r) in [a, b].into_iter().zip(radii) {
                let allowed = if shallow {
                    subtract(r, &half(&depth))
                } else {
                    multiply(r, &divide(&distance, &reach))
                };
                lower(&mut apart.circles[index].r, allowed);
            }
        },
    );
    match same_centre {
        Some(error) => Err(error),
        None if complete => Ok(apart),
        None => Err(RepairError::TooManyOverlaps),
    }
}

/// `None` if a centre is not inside the rectangle.
fn trimmed_at_walls(rectangle: &Rectangle, mut packing: Packing) -> Option<Packing> {
    for Circle { x, y, r } in &mut packing.circles {
        lower(r, subtract(&rectangle.width, x));
        lower(r, subtract(&rectangle.height, y));
        lower(r, x.clone());
        lower(r, y.clone());
    }
    let positive = |circle: &Circle| circle.r.is_positive();
    packing.circles.iter().all(positive).then_some(packing)
}

/// The least and greatest x that a circle reaches, then the same for y.
pub(crate) fn hull(packing: &Packing) -> Option<[[Rational; 2]; 2]> {
    let discs = Disc::all(packing);
    discs.iter().map(Disc::extent).reduce(|mut hull, extent| {
        for ([low, high], [start, end]) in hull.iter_mut().zip(extent) {
            lower(low, start);
            if compare(&end, high).is_gt() {
                *high = end;
            }
        }
        hull
    })
}

fn scaled_to_fit(rectangle: &Rectangle, packing: &Packing) -> Packing {
    let hull = hull(packing).expect("an infeasible packing has a circle");
    let sides = [&rectangle.width, &rectangle.height];
    let mut scale = Rational::one();
    for (side, [low, high]) in sides.iter().zip(&hull) {
        lower(&mut scale, divide(side, &subtract(high, low)));
    }
    let [right, up] = [0, 1].map(|axis| {
        let [low, high] = hull[axis].each_ref().map(|edge| multiply(edge, &scale));
        let mut shift = max_by(Rational::zero(), -low, compare);
        lower(&mut shift, subtract(sides[axis], &high));
        shift
    });
    let moved = |Circle { x, y, r }: &Circle| Circle {
        x: add(&multiply(x, &scale), &right),
        y: add(&multiply(y, &scale), &up),
        r: multiply(r, &scale),
    };
    Packing {
        circles: packing.circles.iter().map(moved).collect(),
    }
}

fn lower(value: &mut Rational, bound: Rational) {
    if compare(&bound, value).is_lt() {
        *value = bound;
    }
}
