//! Optimal coverings of the unit disk by equal disks, with exact certificates.
//!
//! [`solve::solve`] finds a covering and its minimal polynomial, [`prove::prove`] adds the lower
//! bound, and [`check::verify`] checks a folder of certificates without trusting either.
//! The checker is a crate of its own, and no proof rests on any code in this one.

pub mod benchmark;
pub mod budget;
mod error;
mod level;
mod locked;
mod numeric;
pub mod progress;
pub mod prove;
pub mod record;
mod search;
pub mod session;
pub mod settings;
pub mod solve;

pub use checker::{algebra, certificate, check};

pub use error::Error;
pub use level::Level;

/// An empty table with this header, which prints as Markdown.
pub fn plain_table(header: &[&str]) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::ASCII_MARKDOWN)
        .set_header(header);
    table
}
