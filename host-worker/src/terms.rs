//! The terms on which a packer runs: budget, limits and the prices of host calls.
//!
//! With [`crate::prices`] they form one table, numbered by [`VERSION`] and printed in CONTRACT.md.
//! A change to any of them can change a score, so it needs a new version.

use std::ops::RangeInclusive;
use std::time::Duration;

use exact::{Instance, Rational};

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

/// The version of this table and of the guest protocol.
pub const VERSION: u32 = exact::CONTRACT_VERSION;

/// The time that a grader allows for one instance.
pub const DEADLINE: Duration = Duration::from_secs(8);
/// The rate of the guest's clock, on which the whole budget lasts [`DEADLINE`].
pub const FUEL_PER_NANOSECOND: u64 = 10;
/// The fuel for one instance.
pub const BUDGET: u64 = FUEL_PER_NANOSECOND * DEADLINE.as_nanos() as u64;
/// The running time after which a guest is stopped, unscored, whatever fuel it has left.
pub const BACKSTOP: Duration = Duration::from_secs(30);

/// The fuel for any call to the host.
pub const HOST_CALL_PRICE: u64 = 2_000;
/// The further fuel for each buffer passed to `fd_read` or `fd_write`.
pub const BUFFER_PRICE: u64 = 100;
/// The further fuel for each byte of `fd_write` or `random_get`.
pub const BYTE_PRICE: u64 = 40;
/// The further fuel for each page asked of `memory.grow`.
pub const PAGE_PRICE: u8 = 255;
/// The further fuel for each byte of `memory.copy`, `memory.fill` or `memory.init`.
pub const BULK_BYTE_PRICE: u8 = 1;
/// The further fuel for each element of a bulk table operation.
pub const TABLE_ELEMENT_PRICE: u8 = 100;

/// The most linear memory, in bytes.
pub const MAX_MEMORY: usize = 64 * MIB;
/// The most elements in the table.
pub const MAX_TABLE_ELEMENTS: usize = 10_000;
/// The most native stack, in bytes.
pub const MAX_STACK: usize = 512 * KIB;
/// The longest line on stdout, in bytes. It holds 1,000 circles of the longest exact numbers.
pub const MAX_LINE: usize = 512 * KIB;
/// How much of the end of stderr is kept, in bytes.
pub const KEPT_STDERR: usize = 64 * KIB;

/// The largest module, in bytes.
pub const MAX_MODULE: usize = 8 * MIB;
/// The largest function body, in bytes.
pub const MAX_BODY: usize = 256 * KIB;
/// The most functions in a module.
pub const MAX_FUNCTIONS: usize = 10_000;
/// The most locals in a function.
pub const MAX_LOCALS: usize = 2_000;
/// The greatest estimated cost of compiling one function, in units of about a microsecond at worst.
pub const MAX_FUNCTION_COST: usize = 3_000_000;
/// The greatest estimated cost of compiling a module, in the same units.
pub const MAX_MODULE_COST: usize = 20_000_000;
/// The longest that compiling a module may take.
pub const COMPILE_TIMEOUT: Duration = Duration::from_secs(40);

/// The greatest ratio of a served rectangle's sides.
pub const MAX_ASPECT: u32 = 20;

/// The widths that the worker serves.
pub fn widths() -> RangeInclusive<Rational> {
    let widest = Rational::from_integer(MAX_ASPECT.into());
    widest.recip()..=widest
}

/// Whether the worker serves this instance.
pub fn serves(instance: &Instance) -> bool {
    widths().contains(instance.width())
}

/// The fuel for a fraction of the budget, or `None` unless 0 < `fraction` <= 1.
///
/// ```
/// use host_worker::terms::{BUDGET, fraction_of_budget};
///
/// assert_eq!(fraction_of_budget(0.1), Some(BUDGET / 10));
/// assert_eq!(fraction_of_budget(1.5), None);
/// ```
pub fn fraction_of_budget(fraction: f64) -> Option<u64> {
    (fraction > 0.0 && fraction <= 1.0).then(|| (BUDGET as f64 * fraction).round() as u64)
}
