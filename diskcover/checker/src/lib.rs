//! All that a proof about a covering of the unit disk rests on: exact arithmetic, the formats of the
//! certificates, and their checks.
//!
//! [`check::verify`] checks a folder of certificates. This crate computes with integers alone, writes no
//! file, and links no other crate of the project, so it cannot call the solver whose work it judges.
#![deny(clippy::float_arithmetic)]

pub mod algebra;
pub mod answer;
pub mod certificate;
pub mod check;
