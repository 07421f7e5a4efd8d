//! The best packing so far, and the layouts that contend with it.
//!
//! A fitness cannot rank near ties, so each contender is finished by the interior-point method. That
//! is dear, and happens whenever the work spent so far can afford it. Nothing is saved for the end,
//! so the search may be stopped at any moment, and has by then reported its best.

use crate::fingerprint::TabuList;
use crate::geometry::{Circle, Container, sum_of_radii};
use crate::hopping::Lineage;
use crate::interior_point::{finish, shrink_to_fit};
use crate::minimise::{LocalOptimum, Minimiser};
use crate::random::Random;
use crate::settings::{
    CLOSE_FINISH, EARLY_FINISHING, FINISH_OVERRUN, FINISHING_WORK, LEAST_GAIN, MOST_CONTENDERS,
    REFINED_MARGIN, RETRY_PENALTY, ROUGH_MARGIN, SAME_CONTENDER, SHRINKING_LOSS, USUAL_FINISH,
};
use crate::shortlist::Shortlist;
use crate::work::{Cost, Tally, Work};

/// A packing that is feasible but for the rounding of floats.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// The n circles.
    pub circles: Vec<Circle>,
    /// The sum of their radii.
    pub sum: f64,
    /// The start that led to it, counted from 1.
    pub start: u32,
    /// The hop in that start's chain; 0 for the start itself.
    pub hop: u32,
    /// The least budget with which it is found.
    pub work: u64,
    /// What that work was spent on.
    pub tally: Tally,
}

pub struct Incumbent<'a> {
    container: Container,
    contenders: Shortlist<(LocalOptimum, Lineage), MOST_CONTENDERS>,
    offered: TabuList,
    top_fitness: f32,
    spent: u64,
    best: Option<Found>,
    report: &'a mut dyn FnMut(&Found),
}

impl<'a> Incumbent<'a> {
    pub fn new(container: Container, report: &'a mut dyn FnMut(&Found)) -> Self {
        Self {
            container,
            contenders: Shortlist::default(),
            offered: TabuList::default(),
            top_fitness: f32::NEG_INFINITY,
            spent: 0,
            best: None,
            report,
        }
    }

    /// The work spent on finishing and reporting.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn into_best(self) -> Option<Found> {
        self.best
    }

    /// Queues a layout that comes close to the top, and finishes the best contender if it is time.
    pub fn offer(
        &mut self,
        optimum: &LocalOptimum,
        lineage: Lineage,
        minimiser: &mut Minimiser,
        rng: &mut Random,
        work: &mut Work,
    ) {
        let (fitness, before) = (optimum.fitness, work.spent());
        self.top_fitness = self.top_fitness.max(fitness);
        let (bar, is_top) = (self.top_fitness - ROUGH_MARGIN, fitness == self.top_fitness);
        if fitness > bar && (self.offered.insert(optimum.fingerprint, SAME_CONTENDER) || is_top) {
            self.contenders.insert(fitness, (optimum.clone(), lineage));
        }

        if self.can_afford_finish(before) {
            self.finish_next(minimiser, rng, work);
        } else if is_top && self.is_beaten_by(fitness - SHRINKING_LOSS * self.container.n as f32) {
            // With many circles the next finish is far off, and a clear gain should not wait for it.
            minimiser.refine(&optimum.disks, rng, work);
            let circles = minimiser.release(rng, work);
            self.consider(shrink_to_fit(&self.container, circles, work), lineage, work);
        }
        self.spent += work.spent() - before;
    }

    /// For each circle, the cost of a step and the number of steps both grow about as the root of n.
    fn usual_finish(&self) -> u64 {
        let n = self.container.n as u64;
        n * (USUAL_FINISH.0 + n * USUAL_FINISH.1)
    }

    fn can_afford_finish(&self, so_far: u64) -> bool {
        let (so_far, usual) = (so_far as f64, self.usual_finish() as f64);
        let allowance = FINISHING_WORK * so_far + EARLY_FINISHING * (so_far * usual).sqrt();
        self.spent as f64 + usual < allowance
    }

    fn is_beaten_by(&self, fitness: f32) -> bool {
        let sum = (f64::from(fitness) + self.container.n as f64) / self.container.scale;
        self.best.as_ref().is_none_or(|best| sum > best.sum)
    }

    fn finish_next(&mut self, minimiser: &mut Minimiser, rng: &mut Random, work: &mut Work) {
        self.contenders.keep_above(self.top_fitness - ROUGH_MARGIN);
        let Some((mut optimum, lineage)) = self.contenders.pop_best() else {
            return;
        };
        let fitness = minimiser.refine(&optimum.disks, rng, work);
        if !self.is_beaten_by(fitness + REFINED_MARGIN) {
            return;
        }
        let (circles, limit) = (
            minimiser.release(rng, work),
            FINISH_OVERRUN * self.usual_finish(),
        );
        let circles = finish(&self.container, circles, limit, work);
        let finished = sum_of_radii(&circles) * self.container.scale - self.container.n as f64;
        self.consider(circles, lineage, work);

        // One layout can finish in several ways. If it promised more, or came close to the best, it
        // gets another turn later.
        if self.is_beaten_by((fitness - RETRY_PENALTY).max(finished as f32 + CLOSE_FINISH)) {
            optimum.fitness -= RETRY_PENALTY;
            self.contenders.insert(optimum.fitness, (optimum, lineage));
        }
    }

    /// Reports a packing if it is the best, unless the budget has run out on the way to it.
    fn consider(&mut self, circles: Vec<Circle>, Lineage { start, hop }: Lineage, work: &mut Work) {
        let sum = sum_of_radii(&circles);
        if sum > self.best.as_ref().map_or(0.0, |best| best.sum) + LEAST_GAIN {
            work.spend(Cost::ReportCircle, self.container.n);
            if !work.is_overdrawn() {
                let (work, tally) = (work.spent(), work.tally());
                (self.report)(self.best.insert(Found {
                    circles,
                    sum,
                    start,
                    hop,
                    work,
                    tally,
                }));
            }
        }
    }
}
