//! The code that building a packer runs natively, outside the sandbox.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use checkout::PACKER_FOLDER;

const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";
/// The crates.io packages with build code that the shipped packer depends on.
const KNOWN_PACKAGES: [&str; 9] = [
    "libm",
    "num-traits",
    "proc-macro2",
    "quote",
    "serde_core",
    "serde_json",
    "thiserror",
    "thiserror-impl",
    "zmij",
];
/// In the packer's folder, any of these could name another compiler, wrapper or linker.
const TOOL_SETTINGS: [&str; 4] = [
    ".cargo/config.toml",
    ".cargo/config",
    "rust-toolchain.toml",
    "rust-toolchain",
];

#[derive(Serialize)]
pub struct BuildCode {
    /// A package and its version, or a file.
    pub name: String,
    pub kind: &'static str,
    pub known: bool,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    source: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

/// Runs none of what it lists.
pub fn list(folder: &Path) -> anyhow::Result<Vec<BuildCode>> {
    let present = TOOL_SETTINGS
        .iter()
        .filter(|name| folder.join(name).exists());
    let settings = present.map(|name| BuildCode {
        name: format!("{PACKER_FOLDER}/{name}"),
        kind: "tool settings",
        known: false,
    });
    let settings: Vec<_> = settings.collect();
    if !settings.is_empty() {
        // Even listing the dependencies would obey them.
        return Ok(settings);
    }

    // Only the tree has the packer's own features, and only the metadata has each crate's targets.
    let tree = "tree --target wasm32-wasip1 --edges normal,build --prefix none --color never";
    let tree = cargo(folder, tree)?;
    let built: BTreeSet<_> = tree.lines().map(|line| line.split(" (").next()).collect();
    let platforms = "--filter-platform wasm32-wasip1 --filter-platform host-tuple";
    let metadata = cargo(folder, &format!("metadata --format-version 1 {platforms}"))?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;
    let is_built = |package: &&Package| built.contains(&Some(package.label().as_str()));
    let built = packages.iter().filter(is_built);
    Ok(built.flat_map(Package::build_code).collect())
}

impl Package {
    fn label(&self) -> String {
        format!("{} v{}", self.name, self.version)
    }

    fn build_code(&self) -> impl Iterator<Item = BuildCode> {
        let known = self.source.as_deref() == Some(CRATES_IO)
            && KNOWN_PACKAGES.contains(&self.name.as_str());
        let kinds = self.targets.iter().flat_map(|target| &target.kind);
        kinds.filter_map(move |kind| {
            let kind = match kind.as_str() {
                "custom-build" => "build script",
                "proc-macro" => "proc-macro",
                _ => return None,
            };
            let name = self.label();
            Some(BuildCode { name, kind, known })
        })
    }
}

fn cargo(folder: &Path, arguments: &str) -> anyhow::Result<String> {
    let output = checkout::cargo(folder)
        .args(arguments.split(' '))
        .output()
        .context("cannot start cargo; install Rust with rustup, or name a built .wasm file")?;
    ensure!(
        output.status.success(),
        "cargo cannot list the packer's dependencies; fix the error above"
    );
    Ok(String::from_utf8(output.stdout)?)
}
