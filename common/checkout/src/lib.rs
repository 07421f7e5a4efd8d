//! A checkout is a copy of the project or of a contest: a folder with a packer's source in it.

mod build;

use std::path::{Component, Path, PathBuf, absolute};
use std::{env, io};

pub use build::{BuildError, TARGET, build, cargo};

/// The packer's crate, within a checkout.
pub const PACKER_FOLDER: &str = "packer-wasm";
/// The contest's settings, within a checkout.
pub const SETTINGS_FILE: &str = "autoresearch.toml";

/// The checkout that holds the current folder; or else the one that `cargo run` names, or that
/// holds this program. Where the program was compiled does not count, since cargo keeps the sources
/// of what it installs.
pub fn find() -> Option<PathBuf> {
    let starts = [
        env::current_dir().ok(),
        env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
        env::current_exe().ok(),
    ];
    starts.iter().flatten().find_map(|start| around(start))
}

/// The checkout that holds `path`, which need not exist. Links are followed.
pub fn holding(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut resolved = PathBuf::new();
    for part in absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        // A pipe such as /dev/stdin exists, but has no name to resolve to.
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    Ok(around(&resolved))
}

fn around(path: &Path) -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| folder.join(PACKER_FOLDER).join("Cargo.toml").is_file();
    path.ancestors().find(is_checkout).map(Path::to_owned)
}
