//! The layouts that might be the best. A fitness cannot rank near ties, so each is finished exactly.

use crate::finish::finish;
use crate::frame::{Circle, Disk, Frame};
use crate::signature::Memory;
use crate::trial::{Candidate, Trials};
use crate::work::{Work, cost};

/// How far below the best a fitness may lie, and a refined fitness, and still win.
const ROUGH_MARGIN: f32 = 0.04;
const REFINED_MARGIN: f32 = 0.005;
const REPEAT_TOLERANCE: f32 = 0.05;
const MOST_WAITING: usize = 32;
/// The share of a long search that finishing may take. A short one allows it more.
const LONG_RUN_SHARE: f64 = 0.06;
/// One finish is cut off at this many times the usual cost.
const OVERRUN: u64 = 6;
/// Smaller gains are one optimum found twice.
const LEAST_GAIN: f64 = 1e-13;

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

pub struct Finalists<'a> {
    frame: Frame,
    /// From the worst to the best.
    waiting: Vec<Candidate>,
    offered: Memory,
    top_fitness: f32,
    spent: u64,
    best: Option<Found>,
    report: &'a mut dyn FnMut(&Found),
}

impl<'a> Finalists<'a> {
    pub fn new(frame: Frame, report: &'a mut dyn FnMut(&Found)) -> Self {
        Self {
            frame,
            waiting: Vec::new(),
            offered: Memory::default(),
            top_fitness: f32::NEG_INFINITY,
            spent: 0,
            best: None,
            report,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The work to keep back for [`Self::conclude`].
    pub fn reserve(&self) -> u64 {
        2 * self.usual_cost()
    }

    /// Queues a candidate that comes close to the top, and finishes the best that waits if it is time.
    pub fn offer(&mut self, candidate: &Candidate, trials: &mut Trials, work: &mut Work) {
        self.top_fitness = self.top_fitness.max(candidate.fitness);
        let bar = self.top_fitness - ROUGH_MARGIN;
        let is_top = candidate.fitness == self.top_fitness;
        if candidate.fitness > bar
            && (self.offered.is_new(candidate.signature, REPEAT_TOLERANCE) || is_top)
        {
            self.waiting.retain(|other| other.fitness > bar);
            let place = self
                .waiting
                .partition_point(|other| other.fitness < candidate.fitness);
            self.waiting.insert(place, candidate.clone());
            if self.waiting.len() > MOST_WAITING {
                self.waiting.remove(0);
            }
        }
        let (so_far, usual) = (work.spent() as f64, self.usual_cost() as f64);
        let allowance = LONG_RUN_SHARE * so_far + (so_far * usual).sqrt() / 2.0;
        if self.spent as f64 + usual < allowance && work.left() > self.reserve() {
            self.finish_next(trials, work);
        }
    }

    pub fn conclude(&mut self, trials: &mut Trials, work: &mut Work) -> Option<Found> {
        self.finish_next(trials, work);
        while !self.waiting.is_empty() && work.left() > self.usual_cost() {
            self.finish_next(trials, work);
        }
        self.best.take()
    }

    /// The Hessian has 3n rows, and a band that widens as the root of n.
    fn usual_cost(&self) -> u64 {
        let n = self.frame.n as u64;
        n * (cost::FINISH_CIRCLE + n * cost::FINISH_PAIR)
    }

    fn finish_next(&mut self, trials: &mut Trials, work: &mut Work) {
        let Some(candidate) = self.waiting.pop() else {
            return;
        };
        let before = work.spent();
        let (disks, fitness) = trials.refine(&candidate.disks, work);
        let best_sum = self
            .best
            .as_ref()
            .map_or(f64::NEG_INFINITY, |best| best.sum);
        if f64::from(fitness + REFINED_MARGIN) > best_sum * self.frame.scale - self.frame.n as f64 {
            let mut working: Vec<_> = disks.iter().map(Disk::widened).collect();
            work.capped(OVERRUN * self.usual_cost(), |work| {
                finish(&self.frame, &mut working, work)
            });
            let circles: Vec<Circle> = working
                .into_iter()
                .map(|circle| self.frame.to_circle(circle))
                .collect();
            let sum = circles.iter().map(|[_, _, r]| r).sum();
            if sum > best_sum + LEAST_GAIN {
                work.spend(cost::REPORT_CIRCLE, self.frame.n);
                let (start, hop) = (candidate.origin.start, candidate.origin.hop);
                (self.report)(self.best.insert(Found {
                    circles,
                    sum,
                    start,
                    hop,
                    work: work.spent(),
                }));
            }
        }
        self.spent += work.spent() - before;
    }
}
