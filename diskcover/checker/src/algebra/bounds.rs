//! Intervals in machine words, for the millions of small checks in a lower bound.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::Interval;

/// The binary places of [`Bounds`].
pub const PLACES: u32 = 48;
/// The scaled value of 1.
pub const ONE: i64 = 1 << PLACES;

/// The reals from `lo / 2^48` to `hi / 2^48`.
///
/// Callers keep values below 2^15 in size. An overflow panics, so it can never pass for a proof.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    /// The lower end, scaled.
    pub lo: i64,
    /// The upper end, scaled.
    pub hi: i64,
}

fn narrow(value: i128) -> i64 {
    i64::try_from(value).expect("callers keep fixed-point values in range")
}

impl Bounds {
    /// The single point `scaled / 2^48`.
    pub const fn point(scaled: i64) -> Self {
        Self {
            lo: scaled,
            hi: scaled,
        }
    }

    /// Encloses a long interval, if it lies within `limit` of zero.
    pub fn enclosing(interval: &Interval, limit: i64) -> Option<Self> {
        let coarse = interval.with_bits(PLACES as usize);
        let (lo, hi) = coarse.ends();
        let bounds = Self {
            lo: lo.try_into().ok()?,
            hi: hi.try_into().ok()?,
        };
        (-limit * ONE <= bounds.lo && bounds.hi <= limit * ONE).then_some(bounds)
    }

    /// The product with an integer.
    pub fn times(self, factor: i64) -> Self {
        let [a, b] = [self.lo, self.hi].map(|end| narrow(i128::from(end) * i128::from(factor)));
        Self {
            lo: a.min(b),
            hi: a.max(b),
        }
    }

    /// The quotient by a positive integer.
    pub fn over(self, divisor: i64) -> Self {
        Self {
            lo: self.lo.div_euclid(divisor),
            hi: -(-self.hi).div_euclid(divisor),
        }
    }
}

impl Add for Bounds {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            lo: self.lo.strict_add(other.lo),
            hi: self.hi.strict_add(other.hi),
        }
    }
}

impl AddAssign for Bounds {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Bounds {
    type Output = Self;
    fn neg(self) -> Self {
        Self {
            lo: self.hi.strict_neg(),
            hi: self.lo.strict_neg(),
        }
    }
}

impl Sub for Bounds {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Bounds {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let [a, b, c, d] = [
            (self.lo, other.lo),
            (self.lo, other.hi),
            (self.hi, other.lo),
            (self.hi, other.hi),
        ]
        .map(|(x, y)| i128::from(x) * i128::from(y));
        let (least, most) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        Self {
            lo: narrow(least >> PLACES),
            hi: narrow(-(-most >> PLACES)),
        }
    }
}

/// A symmetric matrix of intervals, of which only the lower triangle is stored.
#[derive(Clone)]
pub struct SymmetricMatrix {
    size: usize,
    entries: Vec<Bounds>,
}

impl SymmetricMatrix {
    /// The zero matrix.
    pub fn zero(size: usize) -> Self {
        Self {
            size,
            entries: vec![Bounds::default(); size * size],
        }
    }

    /// Adds to entry (i, j) and its mirror image.
    pub fn add(&mut self, i: usize, j: usize, value: Bounds) {
        self.entries[i.max(j) * self.size + i.min(j)] += value;
    }

    /// Adds the quadratic form `weight * (x_i - x_j)^2`, for distinct i and j.
    pub fn add_spring(&mut self, i: usize, j: usize, weight: Bounds) {
        self.add(i, i, weight);
        self.add(j, j, weight);
        self.add(i, j, -weight);
    }

    /// Adds the quadratic form `weight * (sum of c x_i)^2`, for terms (i, c) with distinct i.
    pub fn add_square(&mut self, weight: Bounds, terms: &[(usize, Bounds)]) {
        for (k, &(i, left)) in terms.iter().enumerate() {
            for &(j, right) in &terms[..=k] {
                self.add(i, j, weight * left * right);
            }
        }
    }

    /// Proves that every member is positive definite, or returns false.
    ///
    /// It writes the matrix as L L' + R, with L an approximate Cholesky factor that leaves a little
    /// on the diagonal. The verdict rests on R alone: computed exactly, it must be diagonally dominant.
    pub fn is_positive_definite(&self) -> bool {
        /// Entries of a true factor are below 2^8, and sums of their products then fit in 128 bits.
        const FACTOR_LIMIT: u128 = 1 << (PLACES + 8);
        const RESERVE: i128 = 1 << (PLACES + 8);
        let size = self.size;
        let widen = |scaled: i64| i128::from(scaled) << PLACES;
        let mut widths = vec![RESERVE * size as i128; size];
        for (i, j) in (0..size).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let entry = self.entries[i * size + j];
            widths[i] += widen(entry.hi) - widen(entry.lo);
            widths[j] += widen(entry.hi) - widen(entry.lo);
        }
        let mut factor = vec![0i64; size * size];
        let mut dominance = vec![0i128; size];
        for (i, j) in (0..size).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let entry = self.entries[i * size + j];
            let rows = factor[i * size..][..j].iter().zip(&factor[j * size..][..j]);
            let known: i128 = rows.map(|(&a, &b)| i128::from(a) * i128::from(b)).sum();
            let rest = widen(entry.lo) - known;
            let value = if i == j {
                (rest - widths[i]).max(0).isqrt()
            } else {
                rest / i128::from(factor[j * size + j])
            };
            if value.unsigned_abs() >= FACTOR_LIMIT || (i == j && value == 0) {
                return false;
            }
            factor[i * size + j] = value as i64;
            let product = known + value * i128::from(factor[j * size + j]);
            if i == j {
                dominance[i] += widen(entry.lo) - product;
            } else {
                let worst = (widen(entry.lo) - product)
                    .abs()
                    .max((widen(entry.hi) - product).abs());
                dominance[i] -= worst;
                dominance[j] -= worst;
            }
        }
        dominance.iter().all(|&excess| excess > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_quotients_round_outward() {
        let third = Bounds::point(ONE).over(3);
        for (value, ninths) in [
            (third * third, 1),
            (third * -third, -1),
            (third.times(-2), -6),
            (third - third, 0),
        ] {
            assert!(
                value.lo * 9 <= ninths * ONE
                    && ninths * ONE <= value.hi * 9
                    && value.hi - value.lo < 4
            );
        }
    }

    #[test]
    fn definiteness_is_strict_and_holds_for_every_member() {
        let mut path = SymmetricMatrix::zero(3);
        path.add_spring(0, 1, Bounds::point(ONE));
        path.add_spring(1, 2, Bounds::point(ONE));
        assert!(!path.is_positive_definite(), "singular");
        path.add(0, 0, Bounds::point(ONE >> 30));
        assert!(path.is_positive_definite());
        path.add(
            0,
            2,
            Bounds {
                lo: -(ONE >> 30),
                hi: 0,
            },
        );
        assert!(!path.is_positive_definite(), "one member is indefinite");
    }
}
