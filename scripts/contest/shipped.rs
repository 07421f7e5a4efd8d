//! The packer that an installed command carries.

/// A contest ships none.
pub const MODULE: Option<&[u8]> = None;
