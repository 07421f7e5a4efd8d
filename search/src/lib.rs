//! The search for circles in a rectangle with the largest sum of radii.
//!
//! One source builds for the sandbox and for native targets. Work is counted, never timed, so the
//! same task gives the same packings everywhere. `search/README.md` describes the method.
//!
//! ```
//! use search::{Problem, Task, solve};
//!
//! let task = Task { problem: Problem { n: 2, width: 1.0 }, seed: 0, budget: 50_000_000, starts: &[] };
//! let found = solve(&task, &mut |_| ()).unwrap();
//! assert!((found.sum - (2.0 - 2f64.sqrt())).abs() < 1e-12);
//! ```

#[cfg(all(
    target_family = "wasm",
    not(target_feature = "simd128"),
    not(feature = "scalar")
))]
compile_error!(
    "this wasm build has lost simd128. RUSTFLAGS replaces the flags in .cargo/config.toml: \
     unset it, or add `-Ctarget-feature=+simd128`"
);

mod descent;
mod dice;
mod elite;
mod explorer;
mod finalists;
mod finish;
mod frame;
mod gate;
mod ladder;
mod moves;
mod polish;
mod recount;
mod signature;
mod starts;
mod trial;
mod work;

pub use finalists::Found;
pub use frame::{Circle, Problem};
pub use polish::polish;

use explorer::Explorer;
use ladder::{Ladder, Turn};

/// The most circles that the kernels' tables hold.
pub const MAX_CIRCLES: usize = 1000;
/// The widths that the search is made and tested for.
pub const WIDTHS: std::ops::RangeInclusive<f64> = 0.05..=20.0;

/// All that decides a search's result.
#[derive(Debug, Clone, Copy)]
pub struct Task<'a> {
    /// What to pack.
    pub problem: Problem,
    /// Seeds every random choice.
    pub seed: u64,
    /// The work allowed, in units of the sandbox's fuel.
    pub budget: u64,
    /// Packings of the same rectangle to start from, with about n circles. May be empty.
    pub starts: &'a [Vec<Circle>],
}

/// Searches until the budget is spent, and reports each packing that is better than the last.
/// Returns the best, or nothing if the budget is too small for one descent.
///
/// # Panics
/// If the problem is outside the limits of [`Problem`].
pub fn solve(task: &Task, report: &mut dyn FnMut(&Found)) -> Option<Found> {
    let mut explorer = Explorer::new(task, report);
    let mut ladder = Ladder::default();
    while explorer.has_work() {
        let before = explorer.explored();
        let (rung, chain) = match ladder.next_turn() {
            Turn::Start => (0, explorer.start()),
            Turn::Climb { chain, rung, hops } => (rung, Some(explorer.walk(chain, hops))),
        };
        ladder.seat(rung, chain, explorer.explored() - before);
    }
    explorer.conclude()
}
