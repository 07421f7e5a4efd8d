//! The container.

use std::fmt;

use num_traits::One;

use crate::{Instance, Rational};

/// The rectangle [0, `width`] x [0, `height`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rectangle {
    /// The extent along x, above 0.
    pub width: Rational,
    /// The extent along y, above 0.
    pub height: Rational,
}

/// A side of the rectangle. The bottom is y = 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Wall {
    Left,
    Right,
    Bottom,
    Top,
}

impl Rectangle {
    /// An instance's W x 1 rectangle.
    pub fn of(instance: &Instance) -> Self {
        Self {
            width: instance.width().clone(),
            height: Rational::one(),
        }
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Bottom => "bottom",
            Self::Top => "top",
        })
    }
}
