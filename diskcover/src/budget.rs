//! Time budgets.
//!
//! Each search looks at its [`Deadline`], saves what it has, and stops. But a single product of long
//! numbers can take minutes, so the command also ends its process once the [`Budget`] is overdrawn.
//! That loses no more than a kill does: every file is written whole, and a second run resumes.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::settings::GRACE;

/// The time by which a search must stop.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// Whether it has passed.
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The time that a command is allowed, counted from the first call of [`Self::start`].
#[derive(Debug, Default)]
pub struct Budget {
    allowed: Duration,
    started: OnceLock<Instant>,
    saving: Mutex<()>,
    /// What the command could not add. It is known before the closing verification, which may be cut short.
    pub missing: OnceLock<String>,
}

impl Budget {
    /// A budget that has not started.
    pub fn new(allowed: Duration) -> Self {
        Self {
            allowed,
            ..Self::default()
        }
    }

    /// The time allowed.
    pub fn allowed(&self) -> Duration {
        self.allowed
    }

    /// Starts the clock, unless it runs already.
    pub fn start(&self) -> Deadline {
        Deadline(
            self.started
                .get_or_init(Instant::now)
                .checked_add(self.allowed),
        )
    }

    /// Whether the deadline has passed, and so has the grace for saving and verifying.
    pub fn is_overdrawn(&self) -> bool {
        let limit = self.allowed.saturating_add(GRACE);
        self.started
            .get()
            .is_some_and(|start| start.elapsed() > limit)
    }

    /// Held while files that make one claim are written, and by whoever ends the process.
    pub fn uninterrupted(&self) -> MutexGuard<'_, ()> {
        self.saving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
