//! The builds of `packer-wasm` that are compared.

use anyhow::Result;
use host_worker::Packer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Build {
    Shipped,
    /// The same source without simd128.
    Scalar,
    Grid,
}

impl Build {
    pub fn load(self) -> Result<Packer> {
        let options: &[&str] = match self {
            Self::Shipped => &[],
            // Flags from the command line come after those of .cargo/config.toml, and win.
            Self::Scalar => &[
                "--features=scalar",
                "--config=target.wasm32-wasip1.rustflags=['-Ctarget-feature=-simd128']",
                "--target-dir=../target/scalar",
            ],
            Self::Grid => &["--example=grid"],
        };
        let module = checkout::build(&harness::root().join(checkout::PACKER_FOLDER), options)?;
        Ok(Packer::load(&fs_err::read(module)?)?)
    }
}
