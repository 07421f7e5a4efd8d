//! Exact numbers written for people, each rounded in a known direction.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::number::{power_of_ten, times_power_of_ten};
use crate::{Rational, cut_decimal};

/// The significant digits of a figure in scientific notation.
const DIGITS: i64 = 6;

/// The size of `value` to six significant digits, rounded up.
///
/// ```
/// assert_eq!(exact::scientific_up(&exact::parse_number("1/300")?), "3.33334e-3");
/// assert_eq!(exact::scientific_up(&exact::parse_number("0.0000001")?), "1e-7");
/// # Ok::<(), exact::NumberError>(())
/// ```
pub fn scientific_up(value: &Rational) -> String {
    scientific(value, BigInt::div_ceil)
}

/// The size of `value` to six significant digits, rounded down.
pub fn scientific_down(value: &Rational) -> String {
    scientific(value, BigInt::div_floor)
}

fn scientific(value: &Rational, round: fn(&BigInt, &BigInt) -> BigInt) -> String {
    if value.is_zero() {
        return "0".into();
    }
    let shift = DIGITS - 1 - magnitude(value);
    let scaled = times_power_of_ten(value, shift);
    let digits = round(&scaled.numer().abs(), scaled.denom()).to_string();
    let exponent = digits.len() as i64 - 1 - shift;
    let (first, rest) = digits.trim_end_matches('0').split_at(1);
    let point = if rest.is_empty() { "" } else { "." };
    format!("{first}{point}{rest}e{exponent}")
}

/// The floor of the base-10 logarithm of the size of `value`, which is not zero.
pub(crate) fn magnitude(value: &Rational) -> i64 {
    let bits = value.numer().bits() as f64 - value.denom().bits() as f64;
    let mut exponent = ((bits + 1.0) * std::f64::consts::LOG10_2).ceil() as i64;
    loop {
        let scaled = times_power_of_ten(value, -exponent);
        if scaled.numer().magnitude() >= scaled.denom().magnitude() {
            return exponent;
        }
        exponent -= 1;
    }
}

/// `value` in full as a decimal, if it ends within `most_places`.
///
/// ```
/// assert_eq!(exact::full_decimal(&exact::parse_number("3/8")?, 30).unwrap(), "0.375");
/// assert_eq!(exact::full_decimal(&exact::parse_number("1/3")?, 30), None);
/// # Ok::<(), exact::NumberError>(())
/// ```
pub fn full_decimal(value: &Rational, most_places: usize) -> Option<String> {
    // Each place takes a factor 2 or 5 from the denominator, and so at least one bit.
    let places = most_places.min(value.denom().bits() as usize);
    let scaled = value.numer() * power_of_ten(places);
    if !scaled.is_multiple_of(value.denom()) {
        return None;
    }
    let text = cut_decimal(value, places.max(1));
    Some(text.trim_end_matches('0').trim_end_matches('.').into())
}

/// `value` in full: a decimal if it has one, and otherwise a fraction in lowest terms.
pub fn full_number(value: &Rational) -> String {
    if value.denom().is_one() {
        return value.to_string();
    }
    full_decimal(value, usize::MAX).unwrap_or_else(|| value.reduced().to_string())
}
