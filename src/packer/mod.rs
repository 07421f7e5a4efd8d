//! Which packer runs.

#[cfg(unix)]
mod cache;
pub mod diagnosis;
mod shipped;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use host_worker::{Packer, Rejection, read_module};

use checkout::PACKER_FOLDER;
use terminal::note;

/// Where a packer came from.
pub enum Origin {
    File(PathBuf),
    Checkout,
    Shipped,
}

/// A module that has not been scanned yet.
pub struct Chosen {
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

/// The named file; or else the checkout's packer, freshly built. The shipped module stands for a
/// checkout whose packer is unedited, and serves where there is no checkout.
pub fn choose(file: Option<&Path>) -> anyhow::Result<Chosen> {
    let checkout = checkout::find();
    let (bytes, origin) = if let Some(file) = file {
        let bytes = read_module(file).context("the packer must be a built .wasm file")?;
        (bytes, Origin::File(file.to_owned()))
    } else if let Some(module) = shipped::module(checkout.as_deref()) {
        (module.to_vec(), Origin::Shipped)
    } else {
        let folder = checkout
            .context(
                "there is no packer here; work inside the checkout, or name one with --packer",
            )?
            .join(PACKER_FOLDER);
        note(format_args!("building {}", folder.display()));
        let bytes = read_module(&checkout::build(&folder, &[])?)?;
        (bytes, Origin::Checkout)
    };
    Ok(Chosen { bytes, origin })
}

impl Chosen {
    /// Compiles the module, unless the cache has it, and says which it is. If the sandbox refuses it, says why instead.
    pub fn load(&self) -> anyhow::Result<Option<Packer>> {
        let origin = &self.origin;
        match compile(&self.bytes) {
            Ok(packer) => {
                note(format_args!(
                    "packer: {origin}, SHA-256 {}",
                    packer.sha256()
                ));
                Ok(Some(packer))
            }
            Err(fault @ Rejection::Host(_)) => Err(fault.into()),
            Err(rejection) => {
                note(format_args!(
                    "the packer ({origin}) is rejected: {rejection}"
                ));
                Ok(None)
            }
        }
    }
}

fn compile(module: &[u8]) -> Result<Packer, Rejection> {
    #[cfg(unix)]
    if let Some(folder) = cache::folder() {
        return Packer::load_cached(module, &folder);
    }
    Packer::load(module)
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Checkout => write!(formatter, "{PACKER_FOLDER}, built from the checkout"),
            Self::Shipped => formatter.write_str("the shipped packer, built into this command"),
        }
    }
}

/// The refusal for a width that the worker does not serve.
pub fn width_rule() -> String {
    let (narrowest, widest) = host_worker::terms::widths().into_inner();
    format!("the width must be from {narrowest} to {widest}")
}
