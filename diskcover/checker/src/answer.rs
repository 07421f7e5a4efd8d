//! The fingerprint of an answer, protocol `diskcover-minpoly-v1`.

use dashu_int::IBig;
use serde::Serialize;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::algebra::{Decimal, Poly};

/// The protocol's name, which is part of the hashed text.
pub const PROTOCOL: &str = "diskcover-minpoly-v1";
/// The places to which the radius is rounded.
pub const RADIUS_PLACES: usize = 20;

/// Input that the benchmark's protocol refuses.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

/// Refuses with the message unless the condition holds.
pub fn require(condition: bool, message: &str) -> Result<(), Refusal> {
    if condition {
        Ok(())
    } else {
        Err(message.into())
    }
}

/// An integer of any length as a bare JSON number.
fn json_integer(value: &IBig) -> Box<RawValue> {
    RawValue::from_string(value.to_string()).expect("an integer is valid JSON")
}

/// An answer in normal form. Its fields are in the order that the benchmark prints them.
#[derive(Debug, Serialize)]
pub struct Answer {
    protocol: &'static str,
    n: Box<RawValue>,
    coefficients: Vec<Box<RawValue>>,
    radius: String,
}

/// What the fingerprint tool prints.
#[derive(Debug, Serialize)]
pub struct Fingerprint {
    /// The normalised answer.
    pub answer: Answer,
    /// The text that is hashed.
    pub canonical_json: String,
    /// Its SHA-256, in lower-case hex.
    pub sha256: String,
    /// Whether that equals the reference, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches_reference: Option<bool>,
}

/// Reads a JSON array of integers of any length, constant term first.
pub fn parse_coefficients(text: &str) -> Result<Poly, Refusal> {
    let tokens: Vec<&RawValue> =
        serde_json::from_str(text.strip_prefix('\u{feff}').unwrap_or(text))
            .map_err(|error| Refusal(format!("the coefficients are not a JSON array: {error}")))?;
    let integer = |(power, token): (usize, &&RawValue)| {
        token
            .get()
            .parse::<IBig>()
            .map_err(|_| Refusal(format!("the coefficient of x^{power} is not an integer")))
    };
    tokens.iter().enumerate().map(integer).collect()
}

/// The coefficients as a JSON array without spaces.
pub fn coefficients_json(polynomial: &Poly) -> String {
    let integers: Vec<_> = polynomial.coefficients().iter().map(json_integer).collect();
    serde_json::to_string(&integers).expect("integers are valid JSON")
}

/// Reads a reference hash: 64 hex digits in either case, perhaps with blanks around them.
pub fn parse_reference(text: &str) -> Result<String, Refusal> {
    let text = text.trim();
    require(
        text.len() == 64 && text.bytes().all(|b| b.is_ascii_hexdigit()),
        "a reference must be 64 hex digits",
    )?;
    Ok(text.to_ascii_lowercase())
}

impl Fingerprint {
    /// Normalises and hashes an answer. Like the benchmark, it does not test that the radius is a root.
    pub fn new(
        n: &IBig,
        polynomial: &Poly,
        radius: &Decimal,
        reference: Option<&str>,
    ) -> Result<Self, Refusal> {
        require(
            polynomial.degree() >= 1,
            "the polynomial must have degree 1 or more",
        )?;
        require(
            (Decimal::new(0, 0)..=Decimal::new(1, 0)).contains(radius),
            "the radius must lie from 0 to 1",
        )?;
        let polynomial = polynomial.primitive();
        let answer = Answer {
            protocol: PROTOCOL,
            n: json_integer(n),
            coefficients: polynomial.coefficients().iter().map(json_integer).collect(),
            radius: radius.rounded(RADIUS_PLACES).plain(),
        };
        let canonical_json = format!(
            r#"{{"coefficients":{},"n":{n},"protocol":"{PROTOCOL}","radius":"{}"}}"#,
            coefficients_json(&polynomial),
            answer.radius
        );
        let sha256 = hex::encode(Sha256::digest(&canonical_json));
        let matches_reference = reference.map(|reference| reference == sha256);
        Ok(Self {
            answer,
            canonical_json,
            sha256,
            matches_reference,
        })
    }
}
