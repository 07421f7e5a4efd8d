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
mod elite;
mod fingerprint;
mod geometry;
mod hopping;
mod incumbent;
mod insertion;
mod interior_point;
mod minimise;
mod moves;
mod perimeter;
mod polish;
mod quantile;
mod random;
mod schedule;
mod settings;
mod shortlist;
mod starts;
mod work;

use std::sync::Arc;

pub use geometry::Circle;
pub use incumbent::Found;
pub use perimeter::{Shaped, solve_any_shape};
pub use polish::polish;
pub use work::{Cost, Tally, Watch};

use geometry::Container;
use hopping::BasinHopping;
use schedule::{Job, Schedule};
use work::Work;

/// The most circles that the search takes. In the sandbox its tables are smaller.
pub const MAX_CIRCLES: usize = if cfg!(target_family = "wasm") {
    1000
} else {
    10_002
};
/// The widths that the search is made and tested for.
pub const WIDTHS: std::ops::RangeInclusive<f64> = 0.05..=20.0;

/// `n` circles in a `width` x 1 rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Problem {
    /// From 1 to [`MAX_CIRCLES`].
    pub n: usize,
    /// Within [`WIDTHS`].
    pub width: f64,
}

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

/// Why there is no packing.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Error {
    /// The number of circles is out of range.
    #[error("the search takes 1 to {MAX_CIRCLES} circles, not {0}")]
    Circles(usize),
    /// The width is out of range.
    #[error("the search takes widths from {} to {}, not {width}", WIDTHS.start(), WIDTHS.end(), width = .0)]
    Width(f64),
    /// The budget ran out before the first packing.
    #[error("the budget is too small for one packing")]
    Budget,
}

/// Searches until the budget is spent, reports each packing that is better than the last, and
/// returns the best. A larger budget gives the same reports, and then more.
pub fn solve(task: &Task, report: &mut dyn FnMut(&Found)) -> Result<Found, Error> {
    search(task, None, report)
}

/// Like [`solve`], but `watch` can follow the search and end it early.
pub fn solve_watched(task: &Task, watch: &Arc<Watch>) -> Result<Found, Error> {
    search(task, Some(Arc::clone(watch)), &mut |_| ())
}

fn search(
    task: &Task,
    watch: Option<Arc<Watch>>,
    report: &mut dyn FnMut(&Found),
) -> Result<Found, Error> {
    let work = Work::watched(task.budget, watch);
    let mut search = BasinHopping::new(Container::new(task.problem)?, task, work, report);
    let mut schedule = Schedule::default();
    while search.has_work() {
        let before = search.explored();
        let (job, rung) = schedule.next_job();
        let chain = match job {
            Job::Start => search.start(),
            Job::Walk(chain, hops) => Some(search.walk(chain, hops)),
        };
        schedule.record(rung, chain, search.explored() - before);
    }
    search.into_best().ok_or(Error::Budget)
}
