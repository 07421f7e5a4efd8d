//! Packings and their wire form: checks 1 to 4.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use serde_json::{Value, json};

use crate::number::power_of_ten;
use crate::unreduced::{add, total, total_within};
use crate::{Failure, NumberError, Rational, parse_number, to_f64, write_number};

/// The longest denominator of a sum that [`Packing::sum_bounds`] keeps exact: about 20,000 digits.
const EXACT_SUM_BITS: u64 = 1 << 16;
/// The places to which it cuts each radius otherwise.
const BOUND_PLACES: usize = 100;

/// A circle, with the origin at a corner of the rectangle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Circle {
    /// The centre's distance along the width.
    pub x: Rational,
    /// The centre's distance along the height.
    pub y: Rational,
    /// The radius.
    pub r: Rational,
}

/// Circles that may or may not be feasible; [`check`](crate::check) decides.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packing {
    /// The circles, in the order given.
    pub circles: Vec<Circle>,
}

impl Packing {
    /// Reads a worker's output. Each check covers the whole output before the next begins.
    pub fn from_wire(output: &Value) -> Result<Self, Failure> {
        if output.is_null() {
            return Err(Failure::Null);
        }
        let object = output.as_object().filter(|object| object.len() == 1);
        Self::from_circles(
            object
                .and_then(|object| object.get("circles"))
                .ok_or(Failure::Schema)?,
        )
    }

    /// Reads the value of a `circles` key.
    pub fn from_circles(circles: &Value) -> Result<Self, Failure> {
        let rows: Vec<&[Value; 3]> = circles
            .as_array()
            .and_then(|rows| rows.iter().map(triple).collect())
            .ok_or(Failure::Schema)?;
        if let Some(index) = rows.iter().position(|row| row.iter().any(Value::is_number)) {
            return Err(Failure::Float(index));
        }
        let circles = rows
            .iter()
            .enumerate()
            .map(|(index, row)| read_circle(row).map_err(|cause| Failure::BadNumber(index, cause)));
        Ok(Self {
            circles: circles.collect::<Result<_, _>>()?,
        })
    }

    /// The output `{"circles": [...]}`.
    pub fn to_wire(&self) -> Value {
        json!({"circles": self.to_circles()})
    }

    /// The value of a `circles` key, as [`write_number`] spells it.
    pub fn to_circles(&self) -> Value {
        let row = |Circle { x, y, r }: &Circle| json!([x, y, r].map(write_number));
        self.circles.iter().map(row).collect()
    }

    /// Each circle's nearest `[x, y, r]` in floats.
    pub fn to_floats(&self) -> Vec<[f64; 3]> {
        self.circles
            .iter()
            .map(|Circle { x, y, r }| [x, y, r].map(to_f64))
            .collect()
    }

    /// The sum of the radii, in lowest terms unless its denominator has over 1,200 digits.
    pub fn sum(&self) -> Rational {
        total(self.circles.iter().map(|circle| &circle.r))
    }

    /// A lower and an upper bound on the sum, in time linear in the packing's digits.
    ///
    /// Both are the sum itself unless unrelated denominators make it thousands of digits long.
    /// They then differ by 10^-100 for each circle.
    pub fn sum_bounds(&self) -> [Rational; 2] {
        let radii = || self.circles.iter().map(|circle| &circle.r);
        if let Some(sum) = total_within(radii(), EXACT_SUM_BITS) {
            return [sum.clone(), sum];
        }
        let unit = power_of_ten(BOUND_PLACES);
        let low: BigInt = radii()
            .map(|r| (r.numer() * &unit).div_floor(r.denom()))
            .sum();
        let high = &low + self.circles.len();
        [low, high].map(|steps| Rational::new_raw(steps, unit.clone()))
    }

    /// The same circles, moved along x and y.
    pub fn moved(&self, right: &Rational, up: &Rational) -> Self {
        let moved = |Circle { x, y, r }: &Circle| Circle {
            x: add(x, right),
            y: add(y, up),
            r: r.clone(),
        };
        Self {
            circles: self.circles.iter().map(moved).collect(),
        }
    }

    /// The circles whose radius is zero or negative.
    pub(crate) fn bad_radii(&self) -> impl Iterator<Item = usize> {
        (0..self.circles.len()).filter(|&index| !self.circles[index].r.is_positive())
    }
}

fn triple(row: &Value) -> Option<&[Value; 3]> {
    row.as_array()?.as_array()
}

fn read_circle([x, y, r]: &[Value; 3]) -> Result<Circle, NumberError> {
    let number = |entry: &Value| parse_number(entry.as_str().ok_or(NumberError::NotText)?);
    Ok(Circle {
        x: number(x)?,
        y: number(y)?,
        r: number(r)?,
    })
}
