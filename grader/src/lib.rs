//! The grader: it sends instances to a worker over HTTP, checks the answers exactly, and scores
//! them. It does not link the sandbox, and trusts nothing that a worker says.
//!
//! ```
//! use grader::{Fault, read_reply};
//!
//! assert_eq!(read_reply(br#"{"outputs": []}"#), Err(Fault::WrongCount));
//! ```

mod client;
mod fault;
mod grade;
pub mod outcome;
mod view;

pub use client::{Client, NotReady, REQUEST_LIMIT, UrlError, read_reply};
pub use fault::{Fault, RunFault};
pub use grade::{Graded, Score, grade};
pub use view::view;
