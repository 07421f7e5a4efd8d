//! Finds the checkout, if the command is working in one.

use std::env;
use std::path::{Path, PathBuf};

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
    let mut folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    folders.find(|path| is_checkout(path)).map(Path::to_owned)
}

fn is_checkout(folder: &Path) -> bool {
    folder.join(SETTINGS_FILE).is_file() && folder.join(PACKER_FOLDER).is_dir()
}
