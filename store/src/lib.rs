//! The one owner of the files that the commands keep: safe writes, instance sets and the run folder.
//!
//! ```
//! let set = store::InstanceSet::parse(br#"{"n": 2, "width": "2", "ref": "5/4"}"#)?;
//! assert_eq!(set.entries[0].instance.n(), 2);
//! # Ok::<(), store::set::SetError>(())
//! ```

pub mod files;
pub mod run;
pub mod set;
mod staged;

pub use set::{Entry, InstanceSet};
