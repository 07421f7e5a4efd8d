//! Circle-packing instances, exact numbers and checks with no tolerance.
//!
//! The crate does no I/O and reads no clock, so the same code runs in the grader and in a guest.
//!
//! ```
//! use exact::{Instance, Packing, check, parse_number, score};
//!
//! let instance = Instance::new(2, parse_number("2")?)?;
//! let output = serde_json::json!({"circles": [["1/2", "1/2", "1/2"], ["3/2", "0.5", "1/2"]]});
//! let packing = Packing::from_wire(&output)?;
//! check(&instance, &packing)?;
//! assert_eq!(score(&packing.sum(), &parse_number("5/4")?), 0.8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod container;
mod decimals;
mod disc;
mod failure;
mod figures;
mod grid;
mod instance;
mod json;
mod neighbours;
mod notation;
mod number;
mod packing;
mod rectangle;
mod repair;
mod score;
mod snap;
mod survey;
pub mod unreduced;

pub use check::{check, check_output};
pub use container::Container;
pub use failure::Failure;
pub use figures::{full_decimal, full_number, scientific_down, scientific_up};
pub use grid::grid;
pub use instance::{Instance, InstanceError, MAX_CIRCLES};
pub use json::parse_json;
pub use notation::{MAX_EXPONENT, MAX_WRITTEN_LENGTH, NotationError, parse_written};
pub use number::{
    MAX_NUMBER_LENGTH, NumberError, Rational, cut_decimal, number_from_json, parse_number, to_f64,
    write_number,
};
pub use packing::{Circle, Packing};
pub use rectangle::{Rectangle, Wall};
pub use repair::{RepairError, repair};
pub use score::{mean, rounded_sum, score};
pub use snap::{SnapError, Snapped, snap};
pub use survey::{
    Allowance, Place, Survey, TooIntricate, Violation, WORST_KEPT, survey, survey_within,
};

/// The version of the sandbox's prices, budget, limits and guest protocol. It stands here because
/// the grader records it without linking the sandbox.
pub const CONTRACT_VERSION: u32 = 2;
