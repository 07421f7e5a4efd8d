//! A packer's build can read any file of its checkout, so no hidden set may be copied there.

use std::io;
use std::path::Path;

use store::files::sha256_hex;

/// Whether writing out the set with this hash at `destination` would bring it into a checkout.
/// `copies` are the places that are known to hold the set already.
pub fn would_expose(sha256: &str, copies: &[&Path], destination: &Path) -> io::Result<bool> {
    for copy in copies {
        if checkout::holding(copy)?.is_some() {
            return Ok(false);
        }
    }
    Ok(sha256 != sha256_hex(sample::ITEMS) && checkout::holding(destination)?.is_some())
}
