//! The builds of `packer-wasm` that are compared.

use std::process::Command;

use anyhow::{Result, ensure};
use host_worker::Packer;

const FOLDER: &str = "target/packer-bench";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Build {
    Shipped,
    /// The same source without simd128.
    Scalar,
    Grid,
}

impl Build {
    pub fn load(self) -> Result<Packer> {
        let (flags, module): (&[&str], &str) = match self {
            Self::Shipped => (&[], "packer-wasm.wasm"),
            // Flags from the command line come after those of .cargo/config.toml, and win.
            Self::Scalar => (
                &[
                    "--features=scalar",
                    "--config=target.wasm32-wasip1.rustflags=['-Ctarget-feature=-simd128']",
                ],
                "packer-wasm.wasm",
            ),
            Self::Grid => (&["--example=grid"], "examples/grid.wasm"),
        };
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "build",
            "--quiet",
            "--release",
            "--package=packer-wasm",
            "--target=wasm32-wasip1",
        ]);
        ensure!(
            cargo
                .args(["--target-dir", FOLDER])
                .args(flags)
                .status()?
                .success(),
            "the {self:?} build failed"
        );
        Ok(Packer::load(&fs_err::read(format!(
            "{FOLDER}/wasm32-wasip1/release/{module}"
        ))?)?)
    }
}
