//! Arithmetic that does not reduce its fractions.
//!
//! The operators of [`Rational`] take a greatest common divisor at each step, which costs far more
//! than the step, and minutes on a sum of many unrelated denominators. Results here compare and
//! convert like any other rational, but may print in higher terms.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::Rational;

/// Up to this size a denominator is cheap to divide by and to reduce.
const SHORT_BITS: u64 = 4096;

/// `a + b`.
pub fn add(a: &Rational, b: &Rational) -> Rational {
    let ([a, b], denominator) = over_one_denominator([a, b]);
    Rational::new_raw(a + b, denominator)
}

/// `a - b`.
pub fn subtract(a: &Rational, b: &Rational) -> Rational {
    let ([a, b], denominator) = over_one_denominator([a, b]);
    Rational::new_raw(a - b, denominator)
}

/// `a * b`.
pub fn multiply(a: &Rational, b: &Rational) -> Rational {
    Rational::new_raw(a.numer() * b.numer(), a.denom() * b.denom())
}

/// `a / b`, where `b` is not zero.
pub fn divide(a: &Rational, b: &Rational) -> Rational {
    assert!(!b.is_zero(), "division by zero");
    let numerator = a.numer() * b.denom() * b.numer().signum();
    Rational::new_raw(numerator, a.denom() * b.numer().abs())
}

/// `a / 2`.
pub fn half(a: &Rational) -> Rational {
    Rational::new_raw(a.numer().clone(), a.denom() * 2)
}

/// Orders two numbers by cross-multiplying. [`Ord`] recurses through their continued fractions
/// instead, in memory quadratic in their length.
pub fn compare(a: &Rational, b: &Rational) -> Ordering {
    if a.denom() == b.denom() {
        return a.numer().cmp(b.numer());
    }
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

/// The sum of `terms`, in lowest terms unless its denominator is very long.
pub(crate) fn total<'a>(terms: impl Iterator<Item = &'a Rational>) -> Rational {
    reduced_if_short(sum_by_halves(&by_denominator(terms)))
}

/// As [`total`], but gives up once the denominator has more than `most_bits`.
pub(crate) fn total_within<'a>(
    terms: impl Iterator<Item = &'a Rational>,
    most_bits: u64,
) -> Option<Rational> {
    let step =
        |sum: Rational, term| Some(add(&sum, term)).filter(|sum| sum.denom().bits() <= most_bits);
    let sum = by_denominator(terms)
        .iter()
        .try_fold(Rational::zero(), step);
    sum.map(reduced_if_short)
}

/// One sum for each denominator, in rising order.
fn by_denominator<'a>(terms: impl Iterator<Item = &'a Rational>) -> Vec<Rational> {
    let mut terms: Vec<&Rational> = terms.collect();
    terms.sort_unstable_by_key(|term| term.denom());
    let alike = terms.chunk_by(|a, b| a.denom() == b.denom()).map(|alike| {
        let numerator = alike.iter().map(|term| term.numer()).sum();
        Rational::new_raw(numerator, alike[0].denom().clone())
    });
    alike.collect()
}

fn reduced_if_short(sum: Rational) -> Rational {
    if sum.denom().bits() <= SHORT_BITS {
        sum.reduced()
    } else {
        sum
    }
}

/// Halving keeps the factors of each product alike in size, where multiplication is subquadratic.
fn sum_by_halves(terms: &[Rational]) -> Rational {
    match terms {
        [] => Rational::zero(),
        [term] => term.clone(),
        _ => {
            let (left, right) = terms.split_at(terms.len() / 2);
            add(&sum_by_halves(left), &sum_by_halves(right))
        }
    }
}

/// The numerators of `values` over a common denominator, which is the least one for decimals.
pub(crate) fn over_one_denominator<const N: usize>(
    values: [&Rational; N],
) -> ([BigInt; N], BigInt) {
    let mut numerators = values.map(|value| value.numer().clone());
    let mut common = values[0].denom().clone();
    for (index, value) in values.iter().enumerate().skip(1) {
        let own = value.denom();
        if *own == common {
            continue;
        }
        if let Some(factor) = exact_quotient(&common, own) {
            numerators[index] *= factor;
            continue;
        }
        let factor = exact_quotient(own, &common).unwrap_or_else(|| {
            numerators[index] *= &common;
            own.clone()
        });
        for earlier in &mut numerators[..index] {
            *earlier *= &factor;
        }
        common *= factor;
    }
    (numerators, common)
}

fn exact_quotient(multiple: &BigInt, divisor: &BigInt) -> Option<BigInt> {
    if multiple < divisor || divisor.bits() > SHORT_BITS {
        return None;
    }
    let (quotient, remainder) = multiple.div_rem(divisor);
    remainder.is_zero().then_some(quotient)
}
