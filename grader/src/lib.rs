//! The grader: it sends instances to a worker over HTTP, checks the answers exactly, and writes
//! the result files. It does not link the sandbox, and trusts nothing that a worker says.
//!
//! ```
//! use grader::{Fault, InstanceSet, read_reply};
//!
//! let set = InstanceSet::parse(br#"{"n": 2, "width": "2", "ref": "5/4"}"#)?;
//! assert_eq!(set.entries[0].instance.n(), 2);
//! assert_eq!(read_reply(br#"{"outputs": []}"#), Err(Fault::WrongCount));
//! # Ok::<(), grader::set::SetError>(())
//! ```

mod client;
mod fault;
pub mod files;
mod grade;
pub mod result;
pub mod set;
pub mod view;

pub use client::{Client, NotReady, REQUEST_LIMIT, UrlError, read_reply};
pub use fault::{Fault, RunFault};
pub use files::write_atomically;
pub use grade::{Graded, Score, grade};
pub use result::{Outcome, RunResult};
pub use set::{Entry, InstanceSet};
