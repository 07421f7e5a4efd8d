//! `sumradii audit`: what a packer can reach, and why nothing else.

mod build_code;
mod findings;

use std::path::PathBuf;

use checkout::PACKER_FOLDER;
use terminal::{Verdict, print};

use crate::packer;
use findings::{Findings, Module};

/// Show what a packer can reach, and whether the worker accepts it
///
/// Scans and compiles the module as the worker does, and runs none of it. For a checkout it first
/// lists the code that building the packer runs outside the sandbox, and builds only if all of
/// that is known.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii audit
  sumradii audit rival.wasm --json

Exit code: 0 accepted, 1 refused, 2 bad input or usage.")]
pub struct Args {
    /// The packer [default: the checkout's, or else any that is built in]
    #[arg(value_name = "FILE.wasm")]
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        let checkout = checkout::find().filter(|_| self.file.is_none());
        let build_code = checkout.map(|root| build_code::list(&root.join(PACKER_FOLDER)));
        let build_code = build_code.transpose()?;
        let safe_to_build = build_code.iter().flatten().all(|code| code.known);
        let module = safe_to_build.then(|| Module::examine(&packer::choose(self.file.as_deref())?));
        let findings = Findings::new(module.transpose()?, build_code);
        if self.json {
            print(serde_json::to_string(&findings)?)?;
        } else {
            print(&findings)?;
        }
        Ok(findings.accepted.into())
    }
}
