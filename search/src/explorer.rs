//! Making chains and walking them: basin hopping with Metropolis acceptance.

use crate::Task;
use crate::dice::Dice;
use crate::elite::Elite;
use crate::finalists::{Finalists, Found};
use crate::frame::{Disk, Frame};
use crate::moves::disturb;
use crate::starts::start;
use crate::trial::{Candidate, Origin, Trials};
use crate::work::Work;

const TEMPERATURE: f32 = 0.033;
/// A gain of this much is more than the fitness's noise.
const CLEAR_GAIN: f32 = 0.005;
/// After a clear gain, a walk goes on for at least this share of its hops.
const PATIENCE: f32 = 0.43;

/// A start and its descendants.
pub struct Chain {
    pub best: Candidate,
    hops_tried: u32,
}

pub struct Explorer<'a> {
    frame: Frame,
    given_starts: Vec<Vec<Disk>>,
    starts_tried: u32,
    dice: Dice,
    work: Work,
    trials: Trials,
    elite: Elite,
    finalists: Finalists<'a>,
}

impl<'a> Explorer<'a> {
    pub fn new(task: &Task, report: &'a mut dyn FnMut(&Found)) -> Self {
        let frame = Frame::new(task.problem);
        Self {
            frame,
            given_starts: task
                .starts
                .iter()
                .map(|circles| frame.to_disks(circles))
                .collect(),
            starts_tried: 0,
            dice: Dice::new(task.seed),
            work: Work::new(task.budget),
            trials: Trials::new(frame),
            elite: Elite::default(),
            finalists: Finalists::new(frame, report),
        }
    }

    /// Whether more is left than the last finish needs, or half of a budget too small for that.
    pub fn has_work(&self) -> bool {
        self.work.left() > self.finalists.reserve().min(self.work.spent())
    }

    /// The work spent on trials.
    pub fn explored(&self) -> u64 {
        self.work.spent() - self.finalists.spent()
    }

    /// A new chain, unless its start is given up.
    pub fn start(&mut self) -> Option<Chain> {
        self.starts_tried += 1;
        let disks = start(
            &self.frame,
            &self.given_starts,
            &mut self.dice,
            &mut self.work,
        );
        let best = self.descend(
            &disks,
            None,
            Origin {
                start: self.starts_tried,
                hop: 0,
            },
        )?;
        self.elite.enrol(&best);
        Some(Chain {
            best,
            hops_tried: 0,
        })
    }

    pub fn walk(&mut self, mut chain: Chain, hops: usize) -> Chain {
        let mut current = chain.best.clone();
        let mut hops_left = hops;
        while hops_left > 0 && self.has_work() {
            hops_left -= 1;
            chain.hops_tried += 1;
            let mate = &self.elite.pick(&mut self.dice).disks;
            let disks = disturb(
                &self.frame,
                &current.disks,
                mate,
                &mut self.dice,
                &mut self.work,
            );
            let origin = Origin {
                hop: chain.hops_tried,
                ..current.origin
            };
            let Some(child) = self.descend(&disks, Some(current.fitness), origin) else {
                continue;
            };

            if child.fitness > chain.best.fitness + CLEAR_GAIN {
                hops_left = hops_left.max((hops as f32 * PATIENCE) as usize);
            }
            if child.fitness > chain.best.fitness {
                chain.best = child.clone();
            }
            if child.fitness > current.fitness - TEMPERATURE * self.dice.exponential() {
                current = child;
            }
        }
        self.elite.enrol(&chain.best);
        chain
    }

    /// Spends the rest on finishing, and gives the best packing.
    pub fn conclude(mut self) -> Option<Found> {
        self.finalists.conclude(&mut self.trials, &mut self.work)
    }

    fn descend(
        &mut self,
        disks: &[Disk],
        parent: Option<f32>,
        origin: Origin,
    ) -> Option<Candidate> {
        let candidate = self
            .trials
            .run(disks, parent, origin, &mut self.dice, &mut self.work)?;
        self.finalists
            .offer(&candidate, &mut self.trials, &mut self.work);
        Some(candidate)
    }
}
