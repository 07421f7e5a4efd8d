//! The packer sandbox, and the HTTP worker over it.
//!
//! A packer is an untrusted `wasm32-wasip1` program. It reads one instance on stdin and prints
//! packings until it exits or its fuel runs out; the last complete line is its answer. That answer
//! depends on the module, the instance and the [`terms`] alone, never on the machine or its load.
//!
//! ```
//! use host_worker::{Ending, Packer, RunOptions};
//!
//! // Prints `{"circles":[]}`, then spins until its fuel is gone.
//! let module = wat::parse_str(
//!     r#"(module
//!         (import "wasi_snapshot_preview1" "fd_write"
//!             (func $write (param i32 i32 i32 i32) (result i32)))
//!         (memory (export "memory") 1)
//!         (data (i32.const 0) "\10\00\00\00\0f\00\00\00")
//!         (data (i32.const 16) "{\"circles\":[]}\n")
//!         (func (export "_start")
//!             (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
//!             (loop (br 0))))"#,
//! )?;
//! let packer = Packer::load(&module)?;
//! let instance = exact::Instance::new(26, exact::parse_number("3/2")?)?;
//! let run = packer.run(&instance, &RunOptions::with_fuel(1_000_000));
//!
//! assert_eq!(run.fuel_used, Some(1_000_000));
//! let answer = run.result?;
//! assert_eq!(answer.ending, Ending::OutOfFuel);
//! assert_eq!(answer.line, r#"{"circles":[]}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The sandbox does not judge the answer: [`exact::check_output`] does.

pub mod prices;
mod sandbox;
mod server;
mod speed;
pub mod terms;

pub use sandbox::{
    ALLOWED_IMPORTS, AllowedImport, Answer, Cancel, Ending, FEATURES, Failure, Import, Line,
    Measure, Packer, Rejection, Run, RunOptions, Scan, read_module,
};
pub use server::{Observer, Server, ServerOptions};
pub use speed::HostSpeed;
