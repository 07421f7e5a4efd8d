//! Angles as integers, with enclosures of their sines and cosines.

use std::sync::LazyLock;

use dashu_int::IBig;

use crate::algebra::{Bounds, Interval};

/// The units in a full turn.
pub const TURN: i32 = 1 << 16;
const QUARTER: i32 = TURN / 4;
const BITS: usize = 120;

struct Table {
    unit: Bounds,
    sines: Vec<Bounds>,
}

/// The sum of an alternating series with falling terms, which lies between two successive partial sums.
fn alternating_sum(term: impl Fn(usize) -> Interval) -> Interval {
    const TERMS: usize = 30;
    let sum = (0..TERMS)
        .rev()
        .fold(Interval::integer(0, BITS), |rest, k| &term(k) - &rest);
    sum.hull(&(&sum + &term(TERMS)))
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let one = Interval::integer(1, BITS);
    let arccot = |x: u8| alternating_sum(|k| one.over(IBig::from(x).pow(2 * k + 1) * (2 * k + 1)));
    // Machin's formula gives a quarter of pi, which is an eighth of a turn.
    let unit = (&arccot(5).times(4) - &arccot(239)).over(TURN / 8);
    let taylor_term =
        |power: usize| (1..=power).fold(one.clone(), |term, k| (&term * &unit).over(k));
    let (cos, sin) = (
        alternating_sum(|k| taylor_term(2 * k)),
        alternating_sum(|k| taylor_term(2 * k + 1)),
    );
    let rotate = |(x, y): &(Interval, Interval)| {
        Some((&(x * &cos) - &(y * &sin), &(x * &sin) + &(y * &cos)))
    };
    let narrow = |x: &Interval| Bounds::enclosing(x, 2).expect("a sine is small");
    let eighth: Vec<_> = std::iter::successors(Some((one.clone(), one.times(0))), rotate)
        .take(QUARTER as usize / 2 + 1)
        .collect();
    let sines = eighth
        .iter()
        .map(|(_, y)| y)
        .chain(eighth.iter().rev().skip(1).map(|(x, _)| x))
        .map(narrow)
        .collect();
    Table {
        unit: narrow(&unit),
        sines,
    }
});

/// Encloses an angle in radians.
pub fn radians(angle: i32) -> Bounds {
    TABLE.unit.times(angle.into())
}

/// Encloses the sine.
pub fn sin(angle: i32) -> Bounds {
    let within_half = angle.rem_euclid(TURN / 2);
    let value = TABLE.sines[within_half.min(TURN / 2 - within_half) as usize];
    if angle.rem_euclid(TURN) < TURN / 2 {
        value
    } else {
        -value
    }
}

/// Encloses the cosine.
pub fn cos(angle: i32) -> Bounds {
    sin(angle + QUARTER)
}

#[cfg(test)]
#[allow(
    clippy::float_arithmetic,
    reason = "floats are the independent reference here"
)]
mod tests {
    use super::*;
    use crate::algebra::bounds::ONE;

    #[test]
    fn the_table_agrees_with_the_standard_library() {
        for angle in -TURN..=TURN {
            let x = f64::from(angle) / f64::from(TURN) * std::f64::consts::TAU;
            for (bounds, value) in [
                (sin(angle), x.sin()),
                (cos(angle), x.cos()),
                (radians(angle), x),
            ] {
                let scaled = value * ONE as f64;
                assert!(
                    bounds.lo as f64 - 0.5 <= scaled && scaled <= bounds.hi as f64 + 0.5,
                    "{angle}"
                );
            }
            assert!(sin(angle).hi - sin(angle).lo <= 2);
        }
    }
}
