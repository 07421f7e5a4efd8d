//! The packer that the command carries. A contest replaces this file with one that has none.

use std::path::Path;

/// The carried module, unless there is a `checkout` whose packer has been edited.
pub fn module(checkout: Option<&Path>) -> Option<&'static [u8]> {
    let stands = checkout.is_none_or(shipped::is_built_from);
    stands.then_some(shipped::MODULE)
}
