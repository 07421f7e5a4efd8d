//! Work is counted, never timed, so that a search repeats exactly on every target and build.
//!
//! The budget only says when to stop. Nothing else in the search may depend on it, and so a search
//! with a smaller budget is the beginning of one with a larger.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

macro_rules! costs {
    ($(#[doc = $meaning:literal] $name:ident = $price:literal,)*) => {
        /// A piece of the search that is counted.
        #[derive(Debug, Clone, Copy)]
        pub enum Cost {
            $(#[doc = $meaning] $name,)*
        }

        impl Cost {
            /// Each piece and its price, in the order of [`Tally`].
            pub const PRICES: [(Self, u64); [$($price),*].len()] = [$((Self::$name, $price)),*];
        }
    };
}

// The prices are fitted to the sandbox's fuel by `cargo bench --bench fit_work`.
costs! {
    /// Starting up, and the caller's reading of the task.
    Setup = 194_000,
    /// A circle of the packing that the caller prints before the search.
    SetupCircle = 75_400,
    /// A circle of a start.
    StartCircle = 1950,
    /// A circle that is looked at for a removal, a split or a vacancy.
    Probe = 158,
    /// A local minimisation, with the move before it and the bookkeeping after it.
    Minimisation = 20_100,
    /// A circle that is moved, loaded into the descent, read back and fingerprinted.
    LoadedCircle = 1150,
    /// A step of the descent.
    Step = 353,
    /// A block of circles in a step.
    StepBlock = 566,
    /// A round of neighbours in a step.
    Round = 235,
    /// A block whose neighbours are listed.
    ListedBlock = 836,
    /// In a large layout, a circle that is sorted into its tile.
    TiledCircle = 560,
    /// In a large layout, a block whose box is found.
    BoundedBlock = 1900,
    /// Two such boxes that are compared.
    ComparedBounds = 80,
    /// Two blocks that are compared for that list.
    ComparedBlocks = 1016,
    /// A pair of circles that is listed.
    ListedPair = 108,
    /// A pair that the finish considers for a constraint.
    TestedContact = 201,
    /// A block that a matrix is given room for, with the listing of its constraints.
    PlacedEntry = 9950,
    /// A constraint in a step of the finish.
    Contact = 4810,
    /// A block of a matrix that is factored.
    FactorEntry = 1044,
    /// A product of blocks in that factorisation.
    FactorProduct = 470,
    /// A circle of a better packing, which the caller makes exact and prints.
    ReportCircle = 30_000,
}

/// How often each [`Cost`] was incurred.
pub type Tally = [u64; Cost::PRICES.len()];

/// Lets another thread follow any number of searches, and end them.
#[derive(Debug, Default)]
pub struct Watch {
    spent: AtomicU64,
    is_stopped: AtomicBool,
}

impl Watch {
    /// The work that they have spent together.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Ends each as if its budget had run out.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

/// A budget, and what has been spent.
#[derive(Debug)]
pub struct Work {
    tally: Tally,
    budget: u64,
    watch: Option<Arc<Watch>>,
    /// The work that the watch has been told of.
    shown: Cell<u64>,
}

impl Work {
    pub fn new(budget: u64) -> Self {
        Self::watched(budget, None)
    }

    pub fn watched(budget: u64, watch: Option<Arc<Watch>>) -> Self {
        let (tally, shown) = Default::default();
        Self {
            tally,
            budget,
            watch,
            shown,
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: Cost, count: usize) {
        self.tally[cost as usize] += count as u64;
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn spent(&self) -> u64 {
        let priced = Cost::PRICES.iter().zip(self.tally);
        priced.map(|((_, price), count)| price * count).sum()
    }

    pub fn is_overdrawn(&self) -> bool {
        let spent = self.spent();
        let is_stopped = self.watch.as_ref().is_some_and(|watch| {
            watch
                .spent
                .fetch_add(spent - self.shown.replace(spent), Relaxed);
            watch.is_stopped()
        });
        spent > self.budget || is_stopped
    }
}
