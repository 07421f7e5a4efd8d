//! Work is counted, never timed, so that a search repeats exactly on every target and build.

/// What each piece of the search costs, fitted to the fuel that the sandbox charges for it.
pub mod cost {
    pub const ROUND: u64 = 240;
    pub const STEP_BLOCK: u64 = 395;
    pub const DRIFT_BLOCK: u64 = 150;
    pub const LIST_CIRCLE: u64 = 365;
    pub const LIST_OCTET: u64 = 182;
    pub const LIST_PAIR: u64 = 141;
    pub const TRIAL: u64 = 24_000;
    pub const TRIAL_CIRCLE: u64 = 80;
    pub const START: u64 = 10_000;
    pub const START_CIRCLE: u64 = 1900;
    pub const PROBE: u64 = 40;
    pub const FACTOR_PRODUCT: u64 = 6;
    pub const FACTOR_ENTRY: u64 = 520;
    pub const CONTACT: u64 = 800;
    pub const CONTACT_TEST: u64 = 300;
    /// With the next, the usual cost of a whole finish.
    pub const FINISH_CIRCLE: u64 = 400_000;
    pub const FINISH_PAIR: u64 = 6000;
    /// For the caller, who makes each better packing exact and prints it.
    pub const REPORT_CIRCLE: u64 = 115_000;
}

/// A budget, and how much of it has gone.
#[derive(Debug)]
pub struct Work {
    spent: u64,
    budget: u64,
}

impl Work {
    pub fn new(budget: u64) -> Self {
        Self { spent: 0, budget }
    }

    #[inline(always)]
    pub fn spend(&mut self, price: u64, count: usize) {
        self.spent += price * count as u64;
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.budget.saturating_sub(self.spent)
    }

    /// Runs `job` on a budget of its own, of at most `limit`.
    pub fn capped<T>(&mut self, limit: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self::new(limit.min(self.left()));
        let result = job(&mut part);
        self.spent += part.spent;
        result
    }
}
