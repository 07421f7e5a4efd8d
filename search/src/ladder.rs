//! Which chain to work on next: successive halving that needs no deadline.
//!
//! Starts land on rung 0. The best chain that waits on a rung climbs to the next by walking, and each
//! rung's walk is several times longer than the last. Every rung gets about the same work.

use crate::explorer::Chain;
use crate::signature::Memory;

const RUNGS: usize = 7;
const FIRST_HOPS: f32 = 14.0;
const HOP_GROWTH: f32 = 3.0;
/// The work of the first walks for each unit spent on starts, and of each rung for the one below.
const FIRST_SHARE: f32 = 1.15;
const SHARE_GROWTH: f32 = 1.1;
const MOST_WAITING: usize = 64;
/// Of the chains that reach one layout, only the first climbs on.
const TWIN_TOLERANCE: f32 = 0.17;

pub enum Turn {
    Start,
    Climb {
        chain: Chain,
        rung: usize,
        hops: usize,
    },
}

#[derive(Default)]
struct Rung {
    /// From the worst to the best.
    waiting: Vec<Chain>,
    promoted: Memory,
    /// The work that brought chains here.
    spent: u64,
}

#[derive(Default)]
pub struct Ladder {
    rungs: [Rung; RUNGS],
    starts: u64,
}

impl Ladder {
    /// The highest climb that its rung's share can pay for, or else a new start.
    pub fn next_turn(&mut self) -> Turn {
        let spent_on_starts = self.rungs[0].spent as f32;
        let trial_cost = spent_on_starts / self.starts.max(1) as f32;
        for below in (0..RUNGS - 1).rev() {
            let hops = FIRST_HOPS * libm::powf(HOP_GROWTH, below as f32);
            let allowance = spent_on_starts * FIRST_SHARE * libm::powf(SHARE_GROWTH, below as f32);
            if self.rungs[below + 1].spent as f32 + hops * trial_cost < allowance
                && let Some(chain) = self.rungs[below].promote()
            {
                return Turn::Climb {
                    chain,
                    rung: below + 1,
                    hops: hops as usize,
                };
            }
        }
        self.starts += 1;
        Turn::Start
    }

    /// Books a turn's work to its rung, and seats the chain that came of it.
    pub fn seat(&mut self, rung: usize, chain: Option<Chain>, work: u64) {
        let Rung { waiting, spent, .. } = &mut self.rungs[rung];
        *spent += work;
        let Some(chain) = chain else { return };
        let place = waiting.partition_point(|other| other.best.fitness < chain.best.fitness);
        waiting.insert(place, chain);
        if waiting.len() > MOST_WAITING {
            waiting.remove(0);
        }
    }
}

impl Rung {
    fn promote(&mut self) -> Option<Chain> {
        let mut best_first = std::iter::from_fn(|| self.waiting.pop());
        best_first.find(|chain| self.promoted.is_new(chain.best.signature, TWIN_TOLERANCE))
    }
}
