//! The eight ways in which an output can fail.

use crate::NumberError;

/// The first check that an output fails. Indices count from 0, and messages from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The output is `null`.
    #[error("there is no packing")]
    Null,
    /// The output has another shape than `{"circles": [[x, y, r], ...]}`.
    #[error("the output must be {{\"circles\": [[x, y, r], ...]}}, with no other key")]
    Schema,
    /// An entry is a JSON number.
    #[error("circle {} has a JSON number; write exact numbers as strings, such as \"1/2\"", .0 + 1)]
    Float(usize),
    /// An entry is anything else that is not an exact number.
    #[error("circle {} has an entry that is not an exact number: {}", .0 + 1, .1)]
    BadNumber(usize, NumberError),
    /// The packing has too many circles or too few.
    #[error("there are {found} circles, not {expected}")]
    CircleCount {
        /// The instance's n.
        expected: usize,
        /// The circles in the packing.
        found: usize,
    },
    /// A radius is zero or negative.
    #[error("the radius of circle {} is not above 0", .0 + 1)]
    Radius(usize),
    /// A circle crosses a wall.
    #[error("circle {} crosses a wall", .0 + 1)]
    Outside(usize),
    /// Two circles overlap.
    #[error("circles {} and {} overlap", .0 + 1, .1 + 1)]
    Overlap(usize, usize),
}

impl Failure {
    /// The contract's name for this failure.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Schema => "schema",
            Self::Float(_) => "float",
            Self::BadNumber(..) => "bad_number",
            Self::CircleCount { .. } => "circle_count",
            Self::Radius(_) => "radius",
            Self::Outside(_) => "outside",
            Self::Overlap(..) => "overlap",
        }
    }
}
