//! Basin hopping (Wales and Doye, 1997): perturb a local optimum, minimise again, and accept the
//! result by the Metropolis rule.

use crate::Task;
use crate::elite::ElitePool;
use crate::geometry::{Container, Disk};
use crate::incumbent::{Found, Incumbent};
use crate::minimise::{LocalOptimum, Minimiser};
use crate::moves::perturb;
use crate::random::Random;
use crate::settings::{CLEAR_GAIN, PATIENCE, TEMPERATURE};
use crate::starts::start;
use crate::work::{Cost, Work};

/// A start and the walks that followed it.
pub struct Chain {
    pub best: LocalOptimum,
    lineage: Lineage,
}

/// Where in a search a layout arose.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lineage {
    /// The start of its chain, counted from 1.
    pub start: u32,
    /// The hops tried in that chain; 0 for the start itself.
    pub hop: u32,
}

pub struct BasinHopping<'a> {
    container: Container,
    given_starts: Vec<Vec<Disk>>,
    starts_tried: u32,
    rng: Random,
    work: Work,
    minimiser: Minimiser,
    elite: ElitePool,
    incumbent: Incumbent<'a>,
}

impl<'a> BasinHopping<'a> {
    pub fn new(
        container: Container,
        task: &Task,
        mut work: Work,
        report: &'a mut dyn FnMut(&Found),
    ) -> Self {
        work.spend(Cost::Setup, 1);
        work.spend(Cost::SetupCircle, container.n);
        let given = task.starts.iter();
        Self {
            container,
            given_starts: given.map(|circles| container.to_disks(circles)).collect(),
            starts_tried: 0,
            rng: Random::new(task.seed),
            work,
            minimiser: Minimiser::new(container),
            elite: ElitePool::default(),
            incumbent: Incumbent::new(container, report),
        }
    }

    pub fn has_work(&self) -> bool {
        !self.work.is_overdrawn()
    }

    /// The work spent on everything but finishing.
    pub fn explored(&self) -> u64 {
        self.work.spent() - self.incumbent.spent()
    }

    /// A new chain, unless its minimisation is given up.
    pub fn start(&mut self) -> Option<Chain> {
        self.starts_tried += 1;
        let (rng, work) = (&mut self.rng, &mut self.work);
        let disks = start(&self.container, &self.given_starts, rng, work);
        let lineage = Lineage {
            start: self.starts_tried,
            hop: 0,
        };
        let best = self.minimise(&disks, None, lineage)?;
        self.elite.insert(&best);
        Some(Chain { best, lineage })
    }

    /// Hops on from the chain's best layout, for longer than `hops` while it keeps gaining.
    pub fn walk(&mut self, mut chain: Chain, hops: usize) -> Chain {
        let mut current = chain.best.clone();
        let mut hops_left = hops;
        while hops_left > 0 && self.has_work() {
            hops_left -= 1;
            chain.lineage.hop += 1;
            let (rng, work) = (&mut self.rng, &mut self.work);
            let mate = &self.elite.pick(rng).disks;
            let disks = perturb(&self.container, &current.disks, mate, rng, work);
            let Some(child) = self.minimise(&disks, Some(current.fitness), chain.lineage) else {
                continue;
            };

            if child.fitness > chain.best.fitness + CLEAR_GAIN {
                hops_left = hops_left.max((hops as f32 * PATIENCE) as usize);
            }
            if child.fitness > chain.best.fitness {
                chain.best = child.clone();
            }
            // The Metropolis rule: a loss of d is accepted with probability exp(-d / temperature).
            if child.fitness > current.fitness - TEMPERATURE * self.rng.exponential() {
                current = child;
            }
        }
        self.elite.insert(&chain.best);
        chain
    }

    pub fn into_best(self) -> Option<Found> {
        self.incumbent.into_best()
    }

    fn minimise(
        &mut self,
        disks: &[Disk],
        parent: Option<f32>,
        lineage: Lineage,
    ) -> Option<LocalOptimum> {
        let (minimiser, work) = (&mut self.minimiser, &mut self.work);
        let optimum = minimiser.run(disks, parent, &mut self.rng, work)?;
        self.incumbent
            .offer(&optimum, lineage, minimiser, &mut self.rng, work);
        Some(optimum)
    }
}
