//! Packings and their wire form: checks 1 to 4.

use num_traits::Signed;
use serde_json::{Value, json};

use crate::unreduced::{add, total};
use crate::{Failure, NumberError, Rational, parse_number, to_f64};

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

    /// The value of a `circles` key, in integers and fractions.
    pub fn to_circles(&self) -> Value {
        let row = |Circle { x, y, r }: &Circle| json!([x, y, r].map(Rational::to_string));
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
