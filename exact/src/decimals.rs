//! Rounding a packing to decimals without making it infeasible.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::figures::magnitude;
use crate::number::power_of_ten;
use crate::{Circle, Packing, Rational};

/// The significant digits that the smallest radius keeps.
const DIGITS: i64 = 30;

impl Packing {
    /// The decimal places at which every radius keeps 30 significant digits.
    pub fn ample_places(&self) -> usize {
        let radii = self.circles.iter().map(|circle| &circle.r);
        let smallest = radii.filter(|r| r.is_positive()).map(magnitude).min();
        (DIGITS - 1 - smallest.unwrap_or(0).min(0)) as usize
    }
}

impl Circle {
    /// A circle within this one whose numbers have `places` decimals: itself, if they already do.
    pub fn within_decimals(&self, places: usize) -> Self {
        let unit = power_of_ten(places);
        let steps = |value: &Rational| (value.numer() * &unit).div_mod_floor(value.denom());
        let [(x, x_lost), (y, y_lost), (r, _)] = [&self.x, &self.y, &self.r].map(steps);
        // The centre moves by less than a step along each axis that was cut.
        let moved = u8::from(!x_lost.is_zero()) + u8::from(!y_lost.is_zero());
        let length = |steps: BigInt| Rational::new_raw(steps, unit.clone());
        Self {
            x: length(x),
            y: length(y),
            r: length(r - moved),
        }
    }
}
