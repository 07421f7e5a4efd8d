//! The project's packer, ready built, so that it runs where there is no wasm target.
//!
//! This crate holds bytes for the sandbox, and links none of the search. `scripts/refresh-shipped`
//! rebuilds the module, and notes the fingerprint of the source that it came from.

use std::io;
use std::path::Path;

use store::files::sha256_hex;
use walkdir::WalkDir;

/// `packer-wasm`, compiled.
pub const MODULE: &[u8] = include_bytes!("../packer.wasm");
const FINGERPRINT: &str = include_str!("../source.sha256");

/// The crates of ours that are compiled into the module.
const CRATES: [&str; 3] = ["packer-wasm", "exact", "search"];
/// What cargo reads in a crate's folder without being told to.
const SOURCES: [&str; 2] = ["build.rs", "src"];
/// What cargo and rustup read in a crate's folder and in the workspace's.
const SETTINGS: [&str; 5] = [
    ".cargo",
    "Cargo.lock",
    "Cargo.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
];

/// Whether [`MODULE`] was built from just the source that `checkout` has.
pub fn is_built_from(checkout: &Path) -> bool {
    fingerprint(checkout).is_ok_and(|found| found == FINGERPRINT.trim())
}

/// A hash of the names and contents of all the files that decide the module.
pub fn fingerprint(checkout: &Path) -> io::Result<String> {
    let mut places = SETTINGS.map(|name| checkout.join(name)).to_vec();
    for folder in CRATES.map(|name| checkout.join(name)) {
        places.extend(
            SOURCES
                .iter()
                .chain(&SETTINGS)
                .map(|name| folder.join(name)),
        );
    }
    let mut list = String::new();
    for place in places.iter().filter(|place| place.exists()) {
        let walk = WalkDir::new(place).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let hash = sha256_hex(&std::fs::read(entry.path())?);
                let name = entry.path().strip_prefix(checkout).unwrap_or(entry.path());
                list += &format!("{hash} {:?}\n", Vec::from_iter(name));
            }
        }
    }
    Ok(sha256_hex(list.as_bytes()))
}

/// Editors and file managers leave hidden files, which the unedited source never includes.
fn is_litter(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}
