//! Builds a guest, which is a program for the sandbox, with cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use serde_json::Value;

/// Rust's name for the sandbox.
pub const TARGET: &str = "wasm32-wasip1";

/// Why there is no module.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// Cargo did not start.
    #[error("cannot start cargo ({0}); install Rust with rustup")]
    NoCargo(io::Error),
    /// The toolchain has no standard library for [`TARGET`].
    #[error(
        "Rust's {TARGET} target is not installed; run `rustup target add {TARGET}`, \
         or scripts/add-wasm-target where rustup cannot"
    )]
    NoTarget,
    /// The compiler has printed errors for the crate in this folder.
    #[error("the packer in {} does not compile; fix the errors above", .0.display())]
    Compiler(PathBuf),
    /// The crate in this folder has no program, or several.
    #[error("{} must build exactly one program, from src/main.rs", .0.display())]
    NotOneProgram(PathBuf),
}

/// Builds the crate in `folder`, with any further `options` for cargo, and returns the module's
/// path. The compiler's messages go to stderr.
pub fn build(folder: &Path, options: &[&str]) -> Result<PathBuf, BuildError> {
    let output = cargo(folder)
        .args(["build", "--release", "--quiet", "--target", TARGET])
        .arg("--message-format=json-render-diagnostics")
        .args(options)
        .output()
        .map_err(BuildError::NoCargo)?;
    if !output.status.success() {
        return Err(if target_is_missing(folder) {
            BuildError::NoTarget
        } else {
            BuildError::Compiler(folder.to_owned())
        });
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut programs = messages
        .map_while(Result::ok)
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    match (programs.next(), programs.next()) {
        (Some(program), None) => Ok(program),
        _ => Err(BuildError::NotOneProgram(folder.to_owned())),
    }
}

/// Cargo, as it is started for the guest in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = tool("CARGO", "cargo", folder);
    // Flags meant for the host would replace the guest's own, and SIMD with them.
    cargo
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .stderr(Stdio::inherit());
    cargo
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
fn tool(variable: &str, name: &str, folder: &Path) -> Command {
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| name.into()));
    command.current_dir(folder);
    command
}
