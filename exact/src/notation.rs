//! Numbers as people and their programs write them: wider than the contract's grammar.

use num_traits::Zero;

use crate::Rational;
use crate::number::{decimal, times_power_of_ten};
use crate::unreduced::divide;

/// The most characters in a written number.
pub const MAX_WRITTEN_LENGTH: usize = 1000;
/// The largest exponent, of either sign. Floats end near 10^308 and 10^-324.
pub const MAX_EXPONENT: u64 = 400;

/// Why a text is not a number. Each message follows the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// Anything that is not a finite number, NaN and infinities included.
    #[error("is not a number")]
    Malformed,
    /// Longer than [`MAX_WRITTEN_LENGTH`].
    #[error("is longer than the limit of {MAX_WRITTEN_LENGTH} characters")]
    TooLong,
    /// An exponent beyond [`MAX_EXPONENT`].
    #[error("has an exponent beyond the limit of {MAX_EXPONENT}")]
    Exponent,
    /// A fraction over zero.
    #[error("divides by zero")]
    ZeroDenominator,
}

/// Reads a decimal, or a quotient of two, keeping every digit. The result is not reduced.
///
/// A decimal may have a sign, a bare point at either end, and an exponent after `e` or Fortran's `d`.
///
/// ```
/// use exact::{parse_number, parse_written};
///
/// assert_eq!(parse_written("-.25E+1")?, parse_number("-5/2")?);
/// assert!(parse_written("NaN").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_written(text: &str) -> Result<Rational, NotationError> {
    if text.len() > MAX_WRITTEN_LENGTH {
        return Err(NotationError::TooLong);
    }
    let Some((above, below)) = text.split_once('/') else {
        return signed_decimal(text);
    };
    let (above, below) = (signed_decimal(above.trim())?, signed_decimal(below.trim())?);
    if below.is_zero() {
        return Err(NotationError::ZeroDenominator);
    }
    Ok(divide(&above, &below))
}

fn signed_decimal(text: &str) -> Result<Rational, NotationError> {
    let (mantissa, exponent) = text.split_once(['e', 'E', 'd', 'D']).unwrap_or((text, "0"));
    let (negative, mantissa) = split_sign(mantissa);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let size = decimal(whole, fraction).map_err(|_| NotationError::Malformed)?;
    let size = match read_exponent(exponent)? {
        0 => size,
        exponent => times_power_of_ten(&size, exponent),
    };
    Ok(if negative { -size } else { size })
}

fn read_exponent(text: &str) -> Result<i64, NotationError> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotationError::Malformed);
    }
    let size = digits
        .parse::<u64>()
        .ok()
        .filter(|&size| size <= MAX_EXPONENT);
    let size = size.ok_or(NotationError::Exponent)? as i64;
    Ok(if negative { -size } else { size })
}

/// Typeset pages use U+2212 for a minus.
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}
