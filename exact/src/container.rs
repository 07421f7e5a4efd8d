//! The two problems that people work on: a given rectangle, and any rectangle of a given perimeter.

use num_traits::{One, Signed, Zero};

use crate::disc::Disc;
use crate::repair::hull;
use crate::unreduced::{add, divide, half, multiply, subtract};
use crate::{
    Allowance, Packing, Place, Rational, Rectangle, RepairError, Survey, TooIntricate, repair,
    survey_within,
};

/// What must hold the circles.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Container {
    /// This rectangle.
    Rectangle(Rectangle),
    /// A rectangle of at most this perimeter, of any shape and at any place, with level sides.
    Perimeter(Rational),
}

impl From<&Rectangle> for Container {
    fn from(rectangle: &Rectangle) -> Self {
        Self::Rectangle(rectangle.clone())
    }
}

impl Container {
    /// Whether it is the square of side 1.
    pub fn is_unit_square(&self) -> bool {
        matches!(self, Self::Rectangle(sides) if sides.width.is_one() && sides.height.is_one())
    }

    /// As [`survey_within`]. Under a perimeter no wall can be crossed, but the bounding box can be
    /// too large.
    ///
    /// ```
    /// use exact::{Allowance, Container, Packing, Place, parse_number};
    ///
    /// let circles = serde_json::json!([["5", "5", "1/3"], ["17/3", "5", "1/3"]]);
    /// let (packing, spare) = (Packing::from_circles(&circles)?, &mut Allowance::default());
    /// assert!(Container::Perimeter(parse_number("4")?).survey(&packing, spare)?.feasible());
    /// let found = Container::Perimeter(parse_number("3.9")?).survey(&packing, spare)?;
    /// assert_eq!(found.worst[0].place, Place::Perimeter);
    /// assert_eq!(found.worst[0].depth, parse_number("0.05")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn survey(&self, packing: &Packing, spare: &mut Allowance) -> Result<Survey, TooIntricate> {
        let perimeter = match self {
            Self::Rectangle(rectangle) => return survey_within(rectangle, packing, spare),
            Self::Perimeter(perimeter) => perimeter,
        };
        let (_, Rectangle { width, height }) = packing.bounding_box();
        let excess = subtract(&add(&width, &height), &half(perimeter));
        let excess = Some((Place::Perimeter, excess)).filter(|(_, excess)| excess.is_positive());
        Survey::of(packing, &Disc::all(packing), excess, spare)
    }

    /// As [`repair`]. Under a perimeter the bounding box keeps its corner and its shape.
    pub fn repair(&self, packing: &Packing, found: &Survey) -> Result<Packing, RepairError> {
        let perimeter = match self {
            Self::Rectangle(rectangle) => return repair(rectangle, packing, found),
            Self::Perimeter(_) if found.feasible() => return Ok(packing.clone()),
            Self::Perimeter(perimeter) => perimeter,
        };
        let ([x, y], Rectangle { width, height }) = packing.bounding_box();
        // Radii that are not positive can leave the box without a shape.
        let has_shape = width.is_positive() && height.is_positive();
        let shape = [width, height].map(|side| if has_shape { side } else { Rational::one() });
        let scale = divide(&half(perimeter), &add(&shape[0], &shape[1]));
        let [width, height] = shape.map(|side| multiply(&side, &scale));
        let repaired = repair(
            &Rectangle { width, height },
            &packing.moved(&-&x, &-&y),
            found,
        )?;
        Ok(repaired.moved(&x, &y))
    }
}

impl Packing {
    /// The least rectangle that holds the circles: its lower left corner, and its sides.
    pub fn bounding_box(&self) -> ([Rational; 2], Rectangle) {
        let nothing = || [0, 1].map(|_| [Rational::zero(), Rational::zero()]);
        let [[left, right], [bottom, top]] = hull(self).unwrap_or_else(nothing);
        let (width, height) = (subtract(&right, &left), subtract(&top, &bottom));
        ([left, bottom], Rectangle { width, height })
    }
}
