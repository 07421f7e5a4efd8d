//! Intervals with binary fixed-point ends of any length, rounded outward.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid, SquareRoot, UnsignedAbs};

use super::Decimal;

/// The reals from `lo / 2^bits` to `hi / 2^bits`. Both operands of an operation have the same `bits`.
#[derive(Clone, Debug)]
pub struct Interval {
    lo: IBig,
    hi: IBig,
    bits: usize,
}

fn shift_up(value: IBig, bits: usize) -> IBig {
    -(-value >> bits)
}

impl Interval {
    /// The single point `scaled / 2^bits`.
    pub fn point(scaled: IBig, bits: usize) -> Self {
        Self {
            lo: scaled.clone(),
            hi: scaled,
            bits,
        }
    }

    /// An integer.
    pub fn integer(value: impl Into<IBig>, bits: usize) -> Self {
        Self::point(value.into() << bits, bits)
    }

    /// Encloses a fraction with a positive denominator.
    pub fn ratio(numerator: &IBig, denominator: &IBig, bits: usize) -> Self {
        Self::integer(numerator.clone(), bits).over(denominator.clone())
    }

    /// Encloses a decimal.
    pub fn decimal(value: &Decimal, bits: usize) -> Self {
        let (numerator, denominator) = value.fraction();
        Self::ratio(&numerator, &denominator, bits)
    }

    /// The number of binary places.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// Both ends, times `2^bits`.
    pub fn ends(&self) -> (&IBig, &IBig) {
        (&self.lo, &self.hi)
    }

    /// Both ends, rounded to the nearest decimal of `places` places.
    pub fn rounded_ends(&self, places: usize) -> [Decimal; 2] {
        [&self.lo, &self.hi].map(|end| Decimal::nearest(end, &(IBig::ONE << self.bits), places))
    }

    /// An enclosure with another number of places.
    pub fn with_bits(&self, bits: usize) -> Self {
        let (up, down) = (
            bits.saturating_sub(self.bits),
            self.bits.saturating_sub(bits),
        );
        Self {
            lo: &self.lo << up >> down,
            hi: shift_up(&self.hi << up, down),
            bits,
        }
    }

    /// The least interval that holds both.
    pub fn hull(&self, other: &Self) -> Self {
        self.join(
            other,
            (&self.lo).min(&other.lo).clone(),
            (&self.hi).max(&other.hi).clone(),
        )
    }

    /// Whether every member is above zero.
    pub fn is_positive(&self) -> bool {
        self.lo > IBig::ZERO
    }

    /// Whether every member is below zero.
    pub fn is_negative(&self) -> bool {
        self.hi < IBig::ZERO
    }

    /// Whether zero is a member.
    pub fn holds_zero(&self) -> bool {
        !self.is_positive() && !self.is_negative()
    }

    /// Whether every member is below every member of `other`.
    pub fn is_below(&self, other: &Self) -> bool {
        (other - self).is_positive()
    }

    /// Whether no member is above a member of `other`.
    pub fn is_at_most(&self, other: &Self) -> bool {
        (other - self).lo >= IBig::ZERO
    }

    /// Whether every member lies strictly between the two decimals.
    pub fn lies_between(&self, low: &Decimal, high: &Decimal) -> bool {
        Self::decimal(low, self.bits).is_below(self)
            && self.is_below(&Self::decimal(high, self.bits))
    }

    /// The largest absolute value of a member.
    pub fn magnitude(&self) -> Self {
        Self::point((&self.lo).abs().max((&self.hi).abs()), self.bits)
    }

    /// The product with an integer.
    pub fn times(&self, factor: i64) -> Self {
        let (a, b) = (&self.lo * factor, &self.hi * factor);
        if factor < 0 {
            self.join(self, b, a)
        } else {
            self.join(self, a, b)
        }
    }

    /// The quotient by a positive integer.
    pub fn over(&self, divisor: impl Into<IBig>) -> Self {
        let divisor = divisor.into();
        assert!(divisor > IBig::ZERO);
        self.join(
            self,
            (&self.lo).div_euclid(&divisor),
            -(-&self.hi).div_euclid(&divisor),
        )
    }

    /// The quotient, unless the divisor may be zero.
    pub fn divide(&self, divisor: &Self) -> Option<Self> {
        if divisor.is_negative() {
            return (-self).divide(&-divisor);
        }
        let scaled = self.join(divisor, &self.lo << self.bits, &self.hi << self.bits);
        divisor.is_positive().then(|| {
            scaled
                .over(divisor.lo.clone())
                .hull(&scaled.over(divisor.hi.clone()))
        })
    }

    /// The square root of a positive interval.
    pub fn sqrt(&self) -> Option<Self> {
        let root = |square: IBig| IBig::from(square.unsigned_abs().sqrt());
        self.is_positive().then(|| {
            self.join(
                self,
                root(&self.lo << self.bits),
                root((&self.hi << self.bits) - 1u8) + 1u8,
            )
        })
    }

    fn join(&self, other: &Self, lo: IBig, hi: IBig) -> Self {
        assert_eq!(self.bits, other.bits);
        Interval {
            lo,
            hi,
            bits: self.bits,
        }
    }
}

impl Add for &Interval {
    type Output = Interval;
    fn add(self, other: Self) -> Interval {
        self.join(other, &self.lo + &other.lo, &self.hi + &other.hi)
    }
}

impl Sub for &Interval {
    type Output = Interval;
    fn sub(self, other: Self) -> Interval {
        self.join(other, &self.lo - &other.hi, &self.hi - &other.lo)
    }
}

impl Neg for &Interval {
    type Output = Interval;
    fn neg(self) -> Interval {
        self.times(-1)
    }
}

impl Mul for &Interval {
    type Output = Interval;
    fn mul(self, other: Self) -> Interval {
        let mut corners = [
            &self.lo * &other.lo,
            &self.lo * &other.hi,
            &self.hi * &other.lo,
            &self.hi * &other.hi,
        ];
        corners.sort_unstable();
        let [least, _, _, most] = corners;
        self.join(other, least >> self.bits, shift_up(most, self.bits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(x: &Interval, numerator: i64, denominator: i64) -> bool {
        let (scaled, denominator) = (
            IBig::from(numerator * denominator.signum()) << x.bits,
            denominator.abs(),
        );
        &x.lo * denominator <= scaled && scaled <= &x.hi * denominator
    }

    #[test]
    fn every_operation_encloses_the_exact_result() {
        let enclose = |a: i64, b: i64| Interval::ratio(&a.into(), &b.into(), 6);
        for (a, c) in (-20..20).flat_map(|a| (-20..20).map(move |c| (a, c))) {
            let (x, y) = (enclose(a, 7), enclose(c, 3));
            assert!(holds(&(&x + &y), 3 * a + 7 * c, 21) && holds(&(&x - &y), 3 * a - 7 * c, 21));
            assert!(
                holds(&(&x * &y), a * c, 21)
                    && holds(&x.times(c), a * c, 7)
                    && holds(&x.with_bits(2), a, 7)
            );
            assert!(
                x.divide(&y)
                    .map_or(c == 0, |quotient| holds(&quotient, 3 * a, 7 * c))
            );
            assert!(
                enclose(a * a, 49)
                    .sqrt()
                    .map_or(a == 0, |root| holds(&root, a.abs(), 7))
            );
        }
    }
}
