//! The benchmark's public instances, for commands that work without a checkout.

/// The bytes of `sample/items.jsonl`.
pub const ITEMS: &[u8] = include_bytes!("items.jsonl");
