//! A problem to solve: n circles in a W x 1 rectangle.

use std::fmt;

use num_traits::Signed;
use serde_json::{Value, json};

use crate::{NumberError, Rational, number_from_json, write_number};

/// The most circles that the benchmark may ask for.
pub const MAX_CIRCLES: usize = 1000;

/// `n` circles in the rectangle [0, `width`] x [0, 1].
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance {
    n: usize,
    width: Rational,
}

/// Why values do not make an instance. A message names the field, never its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InstanceError {
    /// The item is not a JSON object.
    #[error("it must be an object such as {{\"n\": 26, \"width\": \"3/2\"}}")]
    NotAnObject,
    /// `n` is missing, not an integer, or not from 1 to this limit.
    #[error("`n` must be a whole number from 1 to {0}")]
    Count(usize),
    /// `width` is missing.
    #[error("`width` is missing")]
    NoWidth,
    /// `width` is not an exact number.
    #[error("`width` is not an exact number: {0}")]
    Width(NumberError),
    /// `width` is zero or negative.
    #[error("`width` must be above 0")]
    EmptyRectangle,
}

impl Instance {
    /// Checks that 1 <= `n` <= [`MAX_CIRCLES`] and `width` > 0.
    pub fn new(n: usize, width: Rational) -> Result<Self, InstanceError> {
        Self::up_to(MAX_CIRCLES, n, width)
    }

    /// Like [`Self::new`], for work outside the benchmark, with a `limit` of its own on `n`.
    pub fn up_to(limit: usize, n: usize, width: Rational) -> Result<Self, InstanceError> {
        if !(1..=limit).contains(&n) {
            return Err(InstanceError::Count(limit));
        }
        if !width.is_positive() {
            return Err(InstanceError::EmptyRectangle);
        }
        Ok(Self { n, width })
    }

    /// Reads the keys `n` and `width`, and ignores any others.
    pub fn from_json(item: &Value) -> Result<Self, InstanceError> {
        Self::from_json_up_to(MAX_CIRCLES, item)
    }

    /// Like [`Self::from_json`], with another `limit` on `n`.
    pub fn from_json_up_to(limit: usize, item: &Value) -> Result<Self, InstanceError> {
        let item = item.as_object().ok_or(InstanceError::NotAnObject)?;
        let n = item.get("n").and_then(Value::as_u64);
        let n = n
            .and_then(|n| usize::try_from(n).ok())
            .ok_or(InstanceError::Count(limit))?;
        let width = item.get("width").ok_or(InstanceError::NoWidth)?;
        Self::up_to(
            limit,
            n,
            number_from_json(width).map_err(InstanceError::Width)?,
        )
    }

    /// The wire's item, with the width as [`write_number`] spells it.
    pub fn to_json(&self) -> Value {
        json!({"n": self.n, "width": write_number(&self.width)})
    }

    /// The number of circles.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The rectangle's width; its height is 1.
    pub fn width(&self) -> &Rational {
        &self.width
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "n = {}, W = {}", self.n, self.width)
    }
}
