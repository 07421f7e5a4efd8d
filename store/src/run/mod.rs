//! The run folder: the files that `sumradii run` and the grader leave, and how they are read back.

mod read;
mod record;
mod verdict;
mod write;

pub use read::{ReadError, RunFolder};
pub use record::{FailureRecord, InstanceRecord, PackingLine, RunRecord, SUM_PLACES, TracePoint};
pub use verdict::{METRIC, Outcome, Primary, RunResult, Scores};
pub use write::{RunWriter, write_page};

/// The version of the files' layout.
pub const SCHEMA: u32 = 1;

/// A [`RunResult`]. It is removed first and written last, so it stands only beside a whole run.
pub const RESULT_FILE: &str = "result.json";
/// A valid run's [`Scores`].
pub const SCORES_FILE: &str = "items.json";
/// The grader's pictures of a run on public instances.
pub const VIEW_FILE: &str = "view.json";
/// A [`RunRecord`].
pub const RECORD_FILE: &str = "run.json";
/// A [`PackingLine`] for each feasible packing, in the order of the instances.
pub const PACKINGS_FILE: &str = "packings.jsonl";
/// The page for one run.
pub const REPORT_FILE: &str = "report.html";
/// The page that sets this run against an earlier one.
pub const COMPARISON_FILE: &str = "comparison.html";
