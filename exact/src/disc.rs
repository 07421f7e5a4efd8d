//! The two geometric tests, in integers: a circle against the walls, and against another circle.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::unreduced::{over_one_denominator, subtract};
use crate::{Circle, Packing, Rational, Rectangle, Wall};

/// An overlap is bounded from above to within this many bits.
const DEPTH_BITS: u64 = 64;

/// A circle whose three numbers share the denominator `unit`.
pub(crate) struct Disc {
    x: BigInt,
    y: BigInt,
    r: BigInt,
    unit: BigInt,
}

/// Two circles that overlap, in lengths of `1 / unit`.
pub(crate) struct Overlap {
    squared_distance: BigInt,
    reach: BigInt,
    unit: BigInt,
}

impl Disc {
    pub(crate) fn all(packing: &Packing) -> Vec<Self> {
        let disc = |Circle { x, y, r }: &Circle| {
            let ([x, y, r], unit) = over_one_denominator([x, y, r]);
            Self { x, y, r, unit }
        };
        packing.circles.iter().map(disc).collect()
    }

    /// The least and greatest x, then the least and greatest y.
    pub(crate) fn extent(&self) -> [[Rational; 2]; 2] {
        [&self.x, &self.y].map(|centre| {
            [centre - &self.r, centre + &self.r]
                .map(|edge| Rational::new_raw(edge, self.unit.clone()))
        })
    }

    /// Each wall that the circle crosses, and by how much.
    pub(crate) fn crossings(
        &self,
        rectangle: &Rectangle,
    ) -> impl Iterator<Item = (Wall, Rational)> + use<> {
        let [[left, right], [bottom, top]] = self.extent();
        let beyond = [
            (Wall::Left, -left),
            (Wall::Right, subtract(&right, &rectangle.width)),
            (Wall::Bottom, -bottom),
            (Wall::Top, subtract(&top, &rectangle.height)),
        ];
        beyond.into_iter().filter(|(_, depth)| depth.is_positive())
    }

    /// `None` if the circles are apart or touch.
    pub(crate) fn overlap(&self, other: &Self) -> Option<Overlap> {
        let (a, b) = (self, other);
        let (dx, dy, reach) = if a.unit == b.unit {
            (&a.x - &b.x, &a.y - &b.y, &a.r + &b.r)
        } else {
            (
                &a.x * &b.unit - &b.x * &a.unit,
                &a.y * &b.unit - &b.y * &a.unit,
                &a.r * &b.unit + &b.r * &a.unit,
            )
        };
        let squared_distance = &dx * &dx + &dy * &dy;
        (reach.is_positive() && squared_distance < &reach * &reach).then(|| Overlap {
            squared_distance,
            reach,
            unit: if a.unit == b.unit {
                a.unit.clone()
            } else {
                &a.unit * &b.unit
            },
        })
    }

    /// The length of the circle's numbers, in 64-bit words.
    pub(crate) fn words(&self) -> u64 {
        let bits = [&self.x, &self.y, &self.r, &self.unit].map(BigInt::bits);
        bits.into_iter().fold(0, u64::max).div_ceil(64)
    }
}

impl Overlap {
    /// The sum of the radii less the distance: exact if that is rational, else slightly above.
    pub(crate) fn depth(&self) -> Rational {
        // (s^2 - d^2) / (s + d) does not cancel as s - d does, so a short root is enough.
        let shift = (DEPTH_BITS + 1).saturating_sub(self.reach.bits());
        let distance = (&self.squared_distance << (2 * shift)).sqrt();
        let excess = &self.reach * &self.reach - &self.squared_distance;
        Rational::new_raw(
            excess << shift,
            ((&self.reach << shift) + distance) * &self.unit,
        )
    }
}
