//! The best packing so far, and the layouts that contend with it.
//!
//! A fitness cannot rank near ties, so each contender is finished by the interior-point method.

use crate::fingerprint::TabuList;
use crate::geometry::{Circle, Container, Disk, sum_of_radii};
use crate::hopping::Lineage;
use crate::interior_point::finish;
use crate::minimise::{LocalOptimum, Minimiser};
use crate::settings::{
    FINISH_OVERRUN, FINISHING_WORK, LEAST_GAIN, MOST_CONTENDERS, REFINED_MARGIN, ROUGH_MARGIN,
    SAME_CONTENDER,
};
use crate::shortlist::Shortlist;
use crate::work::{Work, cost};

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
    /// The work spent when it was found.
    pub work: u64,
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

    /// The work spent on finishing.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The work to keep back for [`Self::conclude`].
    pub fn reserve(&self) -> u64 {
        2 * self.usual_cost()
    }

    /// Queues a layout that comes close to the top, and finishes the best contender if it is time.
    pub fn offer(
        &mut self,
        optimum: &LocalOptimum,
        lineage: Lineage,
        minimiser: &mut Minimiser,
        work: &mut Work,
    ) {
        let fitness = optimum.fitness;
        self.top_fitness = self.top_fitness.max(fitness);
        let (bar, is_top) = (self.top_fitness - ROUGH_MARGIN, fitness == self.top_fitness);
        if fitness > bar && (self.offered.insert(optimum.fingerprint, SAME_CONTENDER) || is_top) {
            self.contenders.keep_above(bar);
            self.contenders.insert(fitness, (optimum.clone(), lineage));
        }
        let (so_far, usual) = (work.spent() as f64, self.usual_cost() as f64);
        let allowance = FINISHING_WORK * so_far + (so_far * usual).sqrt() / 2.0;
        if self.spent as f64 + usual < allowance && work.left() > self.reserve() {
            self.finish_next(minimiser, work);
        }
    }

    pub fn conclude(&mut self, minimiser: &mut Minimiser, work: &mut Work) -> Option<Found> {
        while self.finish_next(minimiser, work) && work.left() > self.usual_cost() {}
        self.best.take()
    }

    /// The Hessian has 3n rows, and a band that widens as the root of n.
    fn usual_cost(&self) -> u64 {
        let n = self.container.n as u64;
        n * (cost::FINISH_CIRCLE + n * cost::FINISH_PAIR)
    }

    /// Returns whether there was a contender.
    fn finish_next(&mut self, minimiser: &mut Minimiser, work: &mut Work) -> bool {
        let Some((optimum, Lineage { start, hop })) = self.contenders.pop_best() else {
            return false;
        };
        let (before, container) = (work.spent(), &self.container);
        let (disks, fitness) = minimiser.refine(&optimum.disks, work);
        let best_sum = self.best.as_ref().map_or(f64::MIN, |best| best.sum);
        if f64::from(fitness + REFINED_MARGIN) > best_sum * container.scale - container.n as f64 {
            let working = disks.iter().map(Disk::widened).collect();
            let limit = FINISH_OVERRUN * self.usual_cost();
            let circles = work.capped(limit, |work| finish(container, working, work));
            let sum = sum_of_radii(&circles);
            if sum > best_sum + LEAST_GAIN {
                work.spend(cost::REPORT_CIRCLE, container.n);
                let work = work.spent();
                (self.report)(self.best.insert(Found {
                    circles,
                    sum,
                    start,
                    hop,
                    work,
                }));
            }
        }
        self.spent += work.spent() - before;
        true
    }
}
