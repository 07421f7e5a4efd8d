//! Decimal numbers read and printed exactly, in the syntax of Python's `decimal` module.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dashu_int::ops::{DivEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The largest exponent that is read at all.
const MAX_EXPONENT: u64 = 999_999_999_999_999_999;
/// The most places in a stored file, whose powers of ten do get expanded.
const MAX_STORED_PLACES: usize = 200_000;
/// The farthest that the leading digit of a stored number may be from the point. So a short text
/// cannot stand for a long number.
const MAX_STORED_MAGNITUDE: i64 = 1000;

/// The number `digits * 10^exponent`. Trailing zeros are kept.
#[derive(Clone, Debug)]
pub struct Decimal {
    digits: IBig,
    exponent: i64,
}

/// Text that is not a finite decimal number.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a finite decimal number")]
pub struct NotDecimal(String);

/// Ten to the given power.
pub fn power_of_ten(exponent: usize) -> IBig {
    IBig::from(10).pow(exponent)
}

impl Decimal {
    /// The number `digits * 10^exponent`.
    pub fn new(digits: impl Into<IBig>, exponent: i64) -> Self {
        Self {
            digits: digits.into(),
            exponent,
        }
    }

    /// `numerator / denominator` to `places` places, ties upward. The denominator is positive.
    pub fn nearest(numerator: &IBig, denominator: &IBig, places: usize) -> Self {
        let doubled = numerator * power_of_ten(places) * 2u8 + denominator;
        Self::new(doubled.div_euclid(denominator * 2u8), -(places as i64))
    }

    /// This number moved by `units` in its last place.
    pub fn nudged(&self, units: i64) -> Self {
        Self::new(&self.digits + units, self.exponent)
    }

    /// How many places follow the point.
    pub fn places(&self) -> usize {
        (-self.exponent).max(0) as usize
    }

    /// Whether the number is above zero.
    pub fn is_positive(&self) -> bool {
        self.digits > IBig::ZERO
    }

    /// The decimal exponent of the leading digit.
    pub fn magnitude(&self) -> i64 {
        let digits = (&self.digits).unsigned_abs();
        self.exponent
            + if digits.is_zero() {
                0
            } else {
                digits.ilog(&UBig::from(10u8)) as i64
            }
    }

    /// Numerator and positive denominator. This expands the power of ten.
    pub fn fraction(&self) -> (IBig, IBig) {
        if self.digits.is_zero() {
            return (IBig::ZERO, IBig::ONE);
        }
        (
            &self.digits * power_of_ten(self.exponent.max(0) as usize),
            power_of_ten(self.places()),
        )
    }

    /// Rounds to `places` places, ties upward.
    pub fn rounded(&self, places: usize) -> Self {
        if self.magnitude() < -(places as i64) - 1 {
            return Self::new(0, -(places as i64));
        }
        let (numerator, denominator) = self.fraction();
        Self::nearest(&numerator, &denominator, places)
    }

    /// Prints every place, with no exponent.
    pub fn plain(&self) -> String {
        let sign = if self.digits < IBig::ZERO { "-" } else { "" };
        let digits = self.fraction().0.unsigned_abs().to_string();
        let padded = "0".repeat((self.places() + 1).saturating_sub(digits.len())) + &digits;
        let (whole, part) = padded.split_at(padded.len() - self.places());
        format!(
            "{sign}{whole}{}{part}",
            if part.is_empty() { "" } else { "." }
        )
    }
}

impl FromStr for Decimal {
    type Err = NotDecimal;

    fn from_str(text: &str) -> Result<Self, NotDecimal> {
        let refuse = || NotDecimal(text.chars().take(60).collect());
        let cleaned = text.trim().replace('_', "");
        let (mantissa, exponent) = cleaned.split_once(['e', 'E']).unwrap_or((&cleaned, "0"));
        let exponent: i64 = exponent.parse().map_err(|_| refuse())?;
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, part) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, part].concat();
        if !digits.bytes().all(|b| b.is_ascii_digit()) || exponent.unsigned_abs() > MAX_EXPONENT {
            return Err(refuse());
        }
        let digits: IBig = digits.parse().map_err(|_| refuse())?;
        let signed = if mantissa.starts_with('-') {
            -digits
        } else {
            digits
        };
        Ok(Self::new(signed, exponent - part.len() as i64))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exponent <= 0 && self.magnitude() >= -6 {
            return f.write_str(&self.plain());
        }
        let digits = self.digits.to_string();
        let (lead, rest) = digits.split_at(1 + usize::from(self.digits < IBig::ZERO));
        write!(
            f,
            "{lead}{}{rest}E{:+}",
            if rest.is_empty() { "" } else { "." },
            self.magnitude()
        )
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let sign = self.digits.signum();
        if sign != other.digits.signum() || sign.is_zero() {
            return sign.cmp(&other.digits.signum());
        }
        // Comparing magnitudes first keeps a huge exponent from being expanded.
        (&sign * self.magnitude())
            .cmp(&(&sign * other.magnitude()))
            .then_with(|| {
                let common = self.exponent.min(other.exponent);
                let scaled = |x: &Self| &x.digits * power_of_ten((x.exponent - common) as usize);
                scaled(self).cmp(&scaled(other))
            })
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: Self = String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)?;
        value
            .storable()
            .ok_or_else(|| de::Error::custom("a decimal exponent is out of range"))
    }
}

impl Decimal {
    /// This number, unless its exponent is too large to expand.
    pub fn storable(self) -> Option<Self> {
        (self.places() <= MAX_STORED_PLACES && self.magnitude().abs() <= MAX_STORED_MAGNITUDE)
            .then_some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Decimal {
        text.parse().unwrap()
    }

    #[test]
    fn spelling_survives() {
        for (text, printed) in [
            ("1.50", "1.50"),
            ("2.16e4", "2.16E+4"),
            ("-.00000025", "-2.5E-7"),
            ("5.", "5"),
        ] {
            assert_eq!(read(text).to_string(), printed);
        }
        for text in [
            "",
            ".",
            "e5",
            "1e",
            "--1",
            "1.2.3",
            "inf",
            "0x10",
            "1e99999999999999999999",
        ] {
            assert!(text.parse::<Decimal>().is_err(), "{text}");
        }
    }

    #[test]
    fn order_is_by_value() {
        let rising = [
            "-1e9",
            "-2",
            "-1.5",
            "0e999999999999",
            "7e-999999999999",
            "0.5",
            "1",
            "1e999999999999",
        ];
        assert!(rising.windows(2).all(|pair| read(pair[0]) < read(pair[1])));
        assert_eq!(read("43200.00"), read("4.32e4"));
    }
}
