//! A packer's build can read any file of its checkout, so no hidden set may lie there.

use std::path::{Path, PathBuf, absolute};

use anyhow::Result;

use crate::Outcome;

/// The checkout that holds `path`, which need not exist. Links are followed.
pub fn holding(path: &Path) -> Result<Option<PathBuf>> {
    let mut resolved = PathBuf::new();
    for part in absolute(path)?.components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if resolved.exists() {
            resolved = fs_err::canonicalize(resolved)?;
        }
    }
    let root = resolved
        .ancestors()
        .find(|folder| folder.join("packer-wasm/Cargo.toml").exists());
    Ok(root.map(Path::to_owned))
}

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
