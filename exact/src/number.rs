//! The contract's grammar of exact numbers.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use serde_json::Value;

use crate::full_decimal;

/// An exact number.
pub type Rational = num_rational::BigRational;

/// The most characters that an exact number may have.
pub const MAX_NUMBER_LENGTH: usize = 128;

/// Why a text is not an exact number. No message quotes the text, which may be held-out data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// Longer than [`MAX_NUMBER_LENGTH`].
    #[error("it is longer than {MAX_NUMBER_LENGTH} characters")]
    TooLong,
    /// Outside the grammar.
    #[error("it is not an integer, fraction or decimal such as \"2\", \"3/2\" or \"1.5\"")]
    Malformed,
    /// A fraction over zero.
    #[error("its denominator is zero")]
    ZeroDenominator,
    /// A JSON value that is neither a string nor an integer.
    #[error("it must be written in quotes, such as \"3/2\" or \"1.5\"")]
    NotText,
}

/// Reads `-?[0-9]+(/[0-9]+|\.[0-9]+)?`, of at most [`MAX_NUMBER_LENGTH`] characters.
///
/// ```
/// use exact::{NumberError, parse_number};
///
/// assert_eq!(parse_number("6/4"), parse_number("1.5"));
/// assert_eq!(parse_number("15e-1"), Err(NumberError::Malformed));
/// ```
pub fn parse_number(text: &str) -> Result<Rational, NumberError> {
    if text.len() > MAX_NUMBER_LENGTH {
        return Err(NumberError::TooLong);
    }
    let unsigned = text.strip_prefix('-');
    let body = unsigned.unwrap_or(text);
    let magnitude = if let Some((numerator, denominator)) = body.split_once('/') {
        let (numerator, denominator) = (digits(numerator)?, digits(denominator)?);
        if denominator.is_zero() {
            return Err(NumberError::ZeroDenominator);
        }
        Rational::new(numerator, denominator)
    } else if let Some((whole, fraction)) = body.split_once('.') {
        if whole.is_empty() || fraction.is_empty() {
            return Err(NumberError::Malformed);
        }
        decimal(whole, fraction)?.reduced()
    } else {
        Rational::from_integer(digits(body)?)
    };
    Ok(if unsigned.is_some() {
        -magnitude
    } else {
        magnitude
    })
}

/// Writes a number that [`parse_number`] read so that it reads back.
///
/// That is an integer or a fraction, unless only the decimal is short enough.
///
/// ```
/// use exact::{parse_number, write_number};
///
/// assert_eq!(write_number(&parse_number("1.5")?), "3/2");
/// let long = format!("0.{}", "3".repeat(100));
/// assert_eq!(write_number(&parse_number(&long)?), long);
/// # Ok::<(), exact::NumberError>(())
/// ```
pub fn write_number(value: &Rational) -> String {
    let fraction = value.to_string();
    let is_long = fraction.len() > MAX_NUMBER_LENGTH;
    let decimal = is_long.then(|| full_decimal(value, MAX_NUMBER_LENGTH));
    decimal.flatten().unwrap_or(fraction)
}

/// Reads a string in the grammar, or a JSON integer.
pub fn number_from_json(value: &Value) -> Result<Rational, NumberError> {
    match value {
        Value::String(text) => parse_number(text),
        Value::Number(number) if !number.is_f64() => parse_number(&number.to_string()),
        _ => Err(NumberError::NotText),
    }
}

/// Writes `value` with `places` decimals, cut towards zero.
pub fn cut_decimal(value: &Rational, places: usize) -> String {
    let scaled = value.numer().abs() * power_of_ten(places) / value.denom();
    let padded = format!("{scaled:0>width$}", width = places + 1);
    let (whole, fraction) = padded.split_at(padded.len() - places);
    let sign = if value.is_negative() { "-" } else { "" };
    let point = if places == 0 { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}

/// The nearest `f64`, ties to even.
pub fn to_f64(value: &Rational) -> f64 {
    value.to_f64().expect("a rational is never NaN")
}

/// The digits on the two sides of a point, over a power of ten. One side may be empty.
pub(crate) fn decimal(whole: &str, fraction: &str) -> Result<Rational, NumberError> {
    let numerator = digits(&[whole, fraction].concat())?;
    Ok(Rational::new_raw(numerator, power_of_ten(fraction.len())))
}

fn digits(text: &str) -> Result<BigInt, NumberError> {
    // BigInt's own parser also takes signs and underscores.
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::Malformed);
    }
    let short = text.parse::<u128>().map(BigInt::from);
    short.or_else(|_| text.parse().map_err(|_| NumberError::Malformed))
}

pub(crate) fn power_of_ten(exponent: usize) -> BigInt {
    let short = num_traits::checked_pow(10_u128, exponent);
    short.map_or_else(|| num_traits::pow(BigInt::from(10), exponent), BigInt::from)
}

/// `value` times 10^`exponent`, not reduced.
pub(crate) fn times_power_of_ten(value: &Rational, exponent: i64) -> Rational {
    let factor = power_of_ten(exponent.unsigned_abs() as usize);
    if exponent < 0 {
        Rational::new_raw(value.numer().clone(), value.denom() * factor)
    } else {
        Rational::new_raw(value.numer() * factor, value.denom().clone())
    }
}
