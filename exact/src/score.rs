//! Scores: exact until one rounding at the end.

use crate::unreduced::divide;
use crate::{Rational, to_f64};

/// An instance's score: `sum / reference`, rounded once. The reference must not be zero.
pub fn score(sum: &Rational, reference: &Rational) -> f64 {
    to_f64(&divide(sum, reference))
}

/// The correctly rounded sum of `values`, or `None` if one of them or the sum is not finite.
pub fn rounded_sum(values: &[f64]) -> Option<f64> {
    let total: Option<Rational> = values
        .iter()
        .map(|&value| Rational::from_float(value))
        .sum();
    Some(to_f64(&total?)).filter(|total| total.is_finite())
}

/// The correctly rounded sum divided by the count, or `None` if there is no finite mean.
pub fn mean(values: &[f64]) -> Option<f64> {
    Some(rounded_sum(values)? / values.len() as f64).filter(|mean| mean.is_finite())
}
