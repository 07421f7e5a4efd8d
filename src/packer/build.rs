//! Builds the checkout's packer with cargo.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, bail};
use serde_json::Value;

const TARGET: &str = "wasm32-wasip1";

/// Returns the module's path. The compiler's messages go to stderr.
pub fn build(folder: &Path) -> anyhow::Result<PathBuf> {
    let output = tool("CARGO", "cargo", folder)
        .args(["build", "--release", "--quiet", "--target", TARGET])
        .arg("--message-format=json-render-diagnostics")
        // Flags meant for the host would replace the packer's own, and SIMD with them.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .stderr(Stdio::inherit())
        .output()
        .context(
            "cannot start cargo to build the packer; install Rust with rustup, \
             or name a built packer with --packer",
        )?;
    if !output.status.success() {
        if target_is_missing(folder) {
            bail!(
                "Rust's {TARGET} target is not installed; run `rustup target add {TARGET}`, \
                 or scripts/add-wasm-target where rustup cannot"
            );
        }
        bail!(
            "the packer in {} does not compile; fix the errors above, \
             or name a built packer with --packer",
            folder.display()
        );
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut programs = messages
        .map_while(Result::ok)
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    match (programs.next(), programs.next()) {
        (Some(program), None) => Ok(program),
        _ => bail!(
            "{} must build exactly one program, from src/main.rs",
            folder.display()
        ),
    }
}

fn target_is_missing(folder: &Path) -> bool {
    let output = tool("RUSTC", "rustc", folder)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    output.is_ok_and(|output| {
        let libraries = String::from_utf8_lossy(&output.stdout);
        output.status.success() && !Path::new(libraries.trim()).is_dir()
    })
}

/// Runs in `folder`, where rustup and cargo find the checkout's toolchain and flags.
pub fn tool(variable: &str, name: &str, folder: &Path) -> Command {
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| name.into()));
    command.current_dir(folder);
    command
}
