//! The limits on one file, which bound the reader's time and memory.
//!
//! [`exact::MAX_WRITTEN_LENGTH`] and [`exact::MAX_EXPONENT`] limit each number.

use super::error::{Result, refuse};

/// The largest file, and the most that an archive may unpack to.
pub const MAX_BYTES: u64 = 32 << 20;
/// Circles in all packings together.
pub const CIRCLES: Limit = Limit::new(200_000, "circles");
/// Packings.
pub const PACKINGS: Limit = Limit::new(10_000, "packings");
/// Numbers, texts, lists and objects, or cells and lines.
pub const VALUES: Limit = Limit::new(2_000_000, "values");
/// Digits in all circles, once their exponents are written out.
pub const DIGITS: Limit = Limit::new(20_000_000, "digits, with exponents written out");
/// Brackets open at one time.
pub const NESTING: Limit = Limit::new(64, "levels of nesting");
/// Cells in a line of a table.
pub const COLUMNS: Limit = Limit::new(256, "columns");

/// The most that a file may have of something.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    /// The largest count that is read.
    pub most: usize,
    things: &'static str,
}

impl Limit {
    const fn new(most: usize, things: &'static str) -> Self {
        Self { most, things }
    }

    pub(super) fn admit(self, count: usize) -> Result<()> {
        if count > self.most {
            refuse!(
                "it has more than the limit of {} {}",
                self.most,
                self.things
            );
        }
        Ok(())
    }
}

/// A running count against a limit.
pub(super) struct Tally {
    limit: Limit,
    count: usize,
}

/// Counts [`VALUES`].
impl Default for Tally {
    fn default() -> Self {
        Self::new(VALUES)
    }
}

impl Tally {
    pub fn new(limit: Limit) -> Self {
        Self { limit, count: 0 }
    }

    pub fn add(&mut self, count: usize) -> Result<()> {
        self.count = self.count.saturating_add(count);
        self.limit.admit(self.count)
    }
}
