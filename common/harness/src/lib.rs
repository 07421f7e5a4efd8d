//! What the tests of every crate share. Its functions panic where a test should fail.

mod scratch;

use std::path::{Path, PathBuf};

pub use scratch::{Finished, Scratch};

/// A real packer that prints the grid: `packer-wasm/examples/grid.rs`, as the first release built
/// it. It lets tests run where there is no wasm target, and shows that old modules still run.
pub const GRID: &[u8] = include_bytes!("../data/grid-v1.wasm");

/// The top folder of this checkout.
pub fn root() -> &'static Path {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    folder.ancestors().nth(2).unwrap()
}

/// Other people's test data, which lies beside the checkout. A test that needs it is ignored by
/// default, and fails if it is run without.
#[track_caller]
pub fn shared() -> PathBuf {
    let folder = root().join("../shared/data");
    assert!(folder.is_dir(), "{} is missing", folder.display());
    folder
}
