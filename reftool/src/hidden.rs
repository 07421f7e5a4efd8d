//! A packer's build can read any file of its checkout, so no hidden set may lie there.

use std::path::Path;

use anyhow::Result;
use checkout::holding;

use crate::Outcome;

/// A refusal, if `out` lies in a checkout.
pub fn refuse_inside(out: &Path) -> Result<Option<Outcome>> {
    Ok(holding(out)?.map(|root| {
        Outcome::No(format!(
            "refused: {} is inside the checkout {}, where a packer's build could read it; choose a folder outside",
            out.display(),
            root.display()
        ))
    }))
}

/// A refusal, if `input` lies outside every checkout and `out` lies in one.
pub fn refuse_leak(input: &Path, out: &Path) -> Result<Option<Outcome>> {
    if holding(input)?.is_some() {
        Ok(None)
    } else {
        refuse_inside(out)
    }
}
