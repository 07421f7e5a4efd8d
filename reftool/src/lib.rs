//! Instance sets and their references. `reftool/README.md` is the manual.

pub mod draw;
pub mod hunt;
pub mod merge;
pub mod pack;
pub mod polish;
pub mod solve;
pub mod verify;

mod hidden;
mod import;
mod line;
mod provenance;
mod records;
mod runs;
mod set_file;
mod shard;
mod summary;

pub use summary::TIE;

/// What a command has to say, when its input was good.
#[derive(Debug)]
pub enum Outcome {
    /// A result, for stdout.
    Yes(String),
    /// Why the input is invalid or the request refused.
    No(String),
}
