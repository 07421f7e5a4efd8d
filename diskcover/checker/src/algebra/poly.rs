//! Polynomials with integer coefficients.

use std::ops::{Add, Mul, Sub};

use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use serde::{Deserialize, Serialize};

use super::Interval;

/// Coefficients from the constant term up, with no zero at the high end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<IBig>")]
pub struct Poly(Vec<IBig>);

impl From<Vec<IBig>> for Poly {
    fn from(mut coefficients: Vec<IBig>) -> Self {
        while coefficients.last().is_some_and(IBig::is_zero) {
            coefficients.pop();
        }
        Self(coefficients)
    }
}

impl<T: Into<IBig>> FromIterator<T> for Poly {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        coefficients
            .into_iter()
            .map(Into::into)
            .collect::<Vec<IBig>>()
            .into()
    }
}

/// The greatest common divisor, with gcd(0, 0) = 0.
pub fn gcd(a: &UBig, b: &IBig) -> UBig {
    if b.is_zero() {
        a.clone()
    } else {
        a.gcd(b.unsigned_abs())
    }
}

impl Poly {
    /// The coefficients, constant term first.
    pub fn coefficients(&self) -> &[IBig] {
        &self.0
    }

    /// The degree, which is 0 for every constant.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The leading coefficient.
    pub fn lead(&self) -> IBig {
        self.0.last().cloned().unwrap_or_default()
    }

    /// The bit length of the largest coefficient.
    pub fn height(&self) -> usize {
        self.0
            .iter()
            .map(|c| c.unsigned_abs().bit_len())
            .max()
            .unwrap_or(0)
    }

    /// The multiple with coprime coefficients and a positive lead.
    pub fn primitive(&self) -> Self {
        let content = self
            .0
            .iter()
            .fold(UBig::ZERO, |content, c| gcd(&content, c));
        let divisor = self.lead().signum() * content;
        self.0.iter().map(|c| c / &divisor).collect()
    }

    /// The product with an integer.
    pub fn times(&self, factor: &IBig) -> Self {
        self.0.iter().map(|c| c * factor).collect()
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        self.0
            .iter()
            .enumerate()
            .skip(1)
            .map(|(power, c)| c * power)
            .collect()
    }

    /// The polynomial p(x^2).
    pub fn of_square(&self) -> Self {
        self.0
            .iter()
            .flat_map(|c| [c.clone(), IBig::ZERO])
            .collect()
    }

    /// E and O with p(x) = E(x^2) + x O(x^2).
    pub fn even_and_odd(&self) -> [Self; 2] {
        [0, 1].map(|first| self.0.iter().skip(first).step_by(2).cloned().collect())
    }

    /// Encloses the values on an interval.
    pub fn at(&self, x: &Interval) -> Interval {
        let constant = |c: &IBig| Interval::integer(c.clone(), x.bits());
        self.0
            .iter()
            .rev()
            .fold(constant(&IBig::ZERO), |sum, c| &(&sum * x) + &constant(c))
    }

    /// Whether the signs at the two points are proved to be opposite.
    pub fn changes_sign(&self, from: &Interval, to: &Interval) -> bool {
        let (first, second) = (self.at(from), self.at(to));
        (first.is_negative() && second.is_positive())
            || (first.is_positive() && second.is_negative())
    }

    /// The quotient, if `divisor` is not zero and divides this polynomial over the integers.
    pub fn divide(&self, divisor: &Self) -> Option<Self> {
        if divisor.is_zero() || self.degree() < divisor.degree() || self.is_zero() {
            return (self.is_zero() && !divisor.is_zero()).then(Self::default);
        }
        // The values at 2^width are divided. If the quotient's digits are so short that their product
        // with the divisor cannot carry, the polynomials agree too. Mignotte's bound limits the width.
        let spare = self.0.len().ilog2() as usize + 3;
        let least = self.height().max(divisor.height()) + spare;
        let most = least + divisor.height() + self.degree() + spare;
        let mut room = 64 + self.degree() / 16;
        loop {
            let width = least + room;
            let (value, remainder) = pack(&self.0, width).div_rem(pack(&divisor.0, width));
            if !remainder.is_zero() {
                return None;
            }
            let mut digits = Vec::new();
            unpack(
                value,
                width,
                self.degree() - divisor.degree() + 1,
                &mut digits,
            );
            let quotient = Self::from(digits);
            if quotient.height() + divisor.height() + spare <= width {
                return Some(quotient);
            }
            if width >= most {
                return None;
            }
            room *= 4;
        }
    }

    /// The primitive greatest common divisor.
    pub fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b) = (self.primitive(), other.primitive());
        while !b.is_zero() {
            while !a.is_zero() && a.degree() >= b.degree() {
                let raised = [vec![IBig::ZERO; a.degree() - b.degree()], b.0.clone()].concat();
                a = (&a.times(&b.lead()) - &Self(raised).times(&a.lead())).primitive();
            }
            (a, b) = (b, a);
        }
        a
    }

    fn combine(&self, other: &Self, operation: fn(&IBig, &IBig) -> IBig) -> Self {
        let zero = IBig::ZERO;
        (0..self.0.len().max(other.0.len()))
            .map(|i| {
                operation(
                    self.0.get(i).unwrap_or(&zero),
                    other.0.get(i).unwrap_or(&zero),
                )
            })
            .collect()
    }
}

/// The value at 2^width.
fn pack(coefficients: &[IBig], width: usize) -> IBig {
    match coefficients {
        [] => IBig::ZERO,
        [only] => only.clone(),
        _ => {
            let (low, high) = coefficients.split_at(coefficients.len() / 2);
            pack(low, width) + (pack(high, width) << (width * low.len()))
        }
    }
}

/// Undoes [`pack`] for coefficients below 2^(width - 2) in size.
fn unpack(value: IBig, width: usize, count: usize, out: &mut Vec<IBig>) {
    if count <= 1 {
        return out.push(value);
    }
    let shift = width * (count / 2);
    let high = ((&value >> (shift - 1)) + 1u8) >> 1;
    unpack(value - (&high << shift), width, count / 2, out);
    unpack(high, width, count - count / 2, out);
}

impl Mul for &Poly {
    type Output = Poly;

    /// Kronecker substitution: one long product does the work of all the short ones.
    fn mul(self, other: Self) -> Poly {
        let count = self.degree() + other.degree() + 1;
        let width = self.height() + other.height() + count.ilog2() as usize + 3;
        let mut product = Vec::with_capacity(count);
        unpack(
            pack(&self.0, width) * pack(&other.0, width),
            width,
            count,
            &mut product,
        );
        product.into()
    }
}

impl Add for &Poly {
    type Output = Poly;
    fn add(self, other: Self) -> Poly {
        self.combine(other, |a, b| a + b)
    }
}

impl Sub for &Poly {
    type Output = Poly;
    fn sub(self, other: Self) -> Poly {
        self.combine(other, |a, b| a - b)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn division_undoes_the_product() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for length in 2..40 {
            let mut draw = |count| {
                (0..count)
                    .map(|_| rng.random::<i64>() >> (length % 7 * 9) | 1)
                    .collect::<Poly>()
            };
            let (a, b) = (draw(length), draw(42 - length));
            let product = &a * &b;
            assert_eq!(product.divide(&b), Some(a));
            assert_eq!((&product + &Poly::from_iter([1])).divide(&b), None);
        }
    }

    #[test]
    fn division_is_exact_where_the_values_alone_mislead() {
        let divide =
            |f: &[i64], g: &[i64]| Poly::from_iter(f.to_vec()).divide(&g.iter().copied().collect());
        assert_eq!(divide(&[0, 1, 1], &[2]), None, "every value is even");
        assert_eq!(divide(&[0, 0, 1], &[0, 2]), None);
        assert_eq!(divide(&[1, 1], &[]), None);
        assert_eq!(divide(&[1], &[1, 1]), None);
        assert_eq!(divide(&[], &[1, 1]), Some(Poly::default()));
        // These factors are far larger than their product.
        let power = |sign: i64| {
            (0..400).fold(Poly::from_iter([1]), |f, _| {
                &f * &Poly::from_iter([sign, 1])
            })
        };
        assert_eq!((&power(1) * &power(-1)).divide(&power(1)), Some(power(-1)));
    }

    #[test]
    fn the_packed_product_is_the_schoolbook_product() {
        let (a, b) = ([i64::MIN, -1, 0, i64::MAX], [i64::MIN, 7, i64::MIN]);
        let mut expected = vec![IBig::ZERO; 6];
        for (i, j) in (0..4).flat_map(|i| (0..3).map(move |j| (i, j))) {
            expected[i + j] += IBig::from(a[i]) * b[j];
        }
        assert_eq!(&Poly::from_iter(a) * &Poly::from_iter(b), expected.into());
    }
}
