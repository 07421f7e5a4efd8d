//! The packer that an installed command carries.

/// Built from `packer-wasm` by `scripts/refresh-shipped`.
pub const MODULE: Option<&[u8]> = Some(include_bytes!("shipped.wasm"));
