//! The Unit Disk Covering Benchmark's protocol: fingerprints, scores and the catalogue.

pub mod answer;
pub mod catalogue;
pub mod score;
pub mod selftest;

use dashu_int::IBig;
use serde_json::value::RawValue;

/// Input that the protocol refuses.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

fn require(condition: bool, message: &str) -> Result<(), Refusal> {
    if condition {
        Ok(())
    } else {
        Err(Refusal(message.to_owned()))
    }
}

/// Reads n: an integer of any size from 1 up, perhaps with a sign, leading zeros or blanks around it.
pub fn parse_n(text: &str) -> Result<IBig, Refusal> {
    let text = text.trim();
    let mut groups = text.strip_prefix(['+', '-']).unwrap_or(text).split('_');
    let well_formed =
        groups.all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()));
    let n = text.parse().ok().filter(|n| well_formed && *n >= IBig::ONE);
    n.ok_or_else(|| Refusal("n must be an integer of at least 1".to_owned()))
}

/// An integer of any length as a bare JSON number.
pub fn json_integer(value: &IBig) -> Box<RawValue> {
    RawValue::from_string(value.to_string()).expect("an integer is valid JSON")
}
