//! Which chain to work on next: asynchronous successive halving, which needs no deadline
//! (Li et al., "A System for Massively Parallel Hyperparameter Tuning", 2020).
//!
//! New chains enter rung 0. The best chain that waits on a rung is promoted to the next by a walk,
//! and each rung's walk is several times longer than the last. Every rung gets about the same work.

use crate::fingerprint::TabuList;
use crate::hopping::Chain;
use crate::settings::{
    CHAINS_PER_RUNG, FIRST_HOPS, FIRST_RUNG_WORK, HOP_GROWTH, RUNG_WORK_GROWTH, RUNGS, SAME_CHAIN,
};
use crate::shortlist::Shortlist;

pub enum Job {
    Start,
    /// Walk this chain for this many hops.
    Walk(Chain, usize),
}

#[derive(Default)]
struct Rung {
    waiting: Shortlist<Chain, CHAINS_PER_RUNG>,
    promoted: TabuList,
    /// The work that brought chains here.
    spent: u64,
}

#[derive(Default)]
pub struct Schedule {
    rungs: [Rung; RUNGS],
    starts: u64,
}

impl Schedule {
    /// The highest promotion that its rung can pay for, or else a new start, with the rung that the
    /// job leads to.
    pub fn next_job(&mut self) -> (Job, usize) {
        let spent_on_starts = self.rungs[0].spent as f32;
        let hop_cost = spent_on_starts / self.starts.max(1) as f32;
        for below in (0..RUNGS - 1).rev() {
            let hops = FIRST_HOPS * libm::powf(HOP_GROWTH, below as f32);
            let growth = libm::powf(RUNG_WORK_GROWTH, below as f32);
            let allowance = spent_on_starts * FIRST_RUNG_WORK * growth;
            if self.rungs[below + 1].spent as f32 + hops * hop_cost < allowance
                && let Some(chain) = self.rungs[below].promote()
            {
                return (Job::Walk(chain, hops as usize), below + 1);
            }
        }
        self.starts += 1;
        (Job::Start, 0)
    }

    /// Books a job's work to its rung, where the chain that came of it then waits.
    pub fn record(&mut self, rung: usize, chain: Option<Chain>, work: u64) {
        self.rungs[rung].spent += work;
        if let Some(chain) = chain {
            self.rungs[rung].waiting.insert(chain.best.fitness, chain);
        }
    }
}

impl Rung {
    /// The best waiting chain whose layout has not been promoted before.
    fn promote(&mut self) -> Option<Chain> {
        let mut best_first = std::iter::from_fn(|| self.waiting.pop_best());
        best_first.find(|chain| self.promoted.insert(chain.best.fingerprint, SAME_CHAIN))
    }
}
