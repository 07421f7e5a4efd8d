//! Polynomials with rational coefficients.

use std::iter::Sum;
use std::ops::Mul;

use dashu_int::{IBig, UBig};
use serde::{Deserialize, Serialize};

use super::{Interval, Poly, poly};

/// An integer polynomial over a whole number, which must not be zero.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RationalPoly {
    /// The polynomial.
    pub numerator: Poly,
    /// The number.
    pub denominator: UBig,
}

impl From<Poly> for RationalPoly {
    fn from(numerator: Poly) -> Self {
        Self {
            numerator,
            denominator: UBig::ONE,
        }
    }
}

impl RationalPoly {
    /// The product with an integer.
    pub fn times(&self, factor: i64) -> Self {
        Self {
            numerator: self.numerator.times(&factor.into()),
            denominator: self.denominator.clone(),
        }
    }

    /// Encloses the values on an interval.
    pub fn at(&self, x: &Interval) -> Interval {
        self.numerator.at(x).over(self.denominator.clone())
    }

    /// Whether a primitive polynomial divides this one.
    pub fn is_multiple_of(&self, f: &Poly) -> bool {
        self.numerator.divide(f).is_some()
    }
}

impl Sum for RationalPoly {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let add = |a: Self, b: Self| {
            let common = poly::gcd(&a.denominator, &b.denominator.clone().into());
            let [for_b, for_a] = [&a, &b].map(|term| IBig::from(&term.denominator / &common));
            Self {
                numerator: &a.numerator.times(&for_a) + &b.numerator.times(&for_b),
                denominator: a.denominator / common * b.denominator,
            }
        };
        terms.reduce(add).unwrap_or_else(|| Poly::default().into())
    }
}

impl Mul for &RationalPoly {
    type Output = RationalPoly;
    fn mul(self, other: Self) -> RationalPoly {
        RationalPoly {
            numerator: &self.numerator * &other.numerator,
            denominator: &self.denominator * &other.denominator,
        }
    }
}
