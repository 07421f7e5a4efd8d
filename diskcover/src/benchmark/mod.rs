//! The Unit Disk Covering Benchmark's protocol: scores and the catalogue. Fingerprints are in [`checker::answer`].

pub mod catalogue;
pub mod score;
pub mod selftest;

use checker::answer::Refusal;
use dashu_int::IBig;

/// Reads n: an integer of any size from 1 up, perhaps with a sign, leading zeros or blanks around it.
pub fn parse_n(text: &str) -> Result<IBig, Refusal> {
    let text = text.trim();
    let mut groups = text.strip_prefix(['+', '-']).unwrap_or(text).split('_');
    let well_formed =
        groups.all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()));
    let n = text.parse().ok().filter(|n| well_formed && *n >= IBig::ONE);
    n.ok_or_else(|| "n must be an integer of at least 1".into())
}
