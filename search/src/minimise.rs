//! Local minimisation of one layout by the penalty method, through falling pressures.
//!
//! Most minimisations are given up early: after each stage, only about the better half goes on.

use std::rc::Rc;

use crate::descent::{Descent, Stage};
use crate::fingerprint::{Fingerprint, TabuList};
use crate::geometry::{Circle, Container, Disk};
use crate::quantile::RunningQuantile;
use crate::random::Random;
use crate::settings::{
    ANNEAL, EQUALISE, FINE, FINEST, FIRM, PRESSURE_FACTOR, REPEATS_KEPT, SAME_SOFT_LAYOUT, SOFT,
    SOFT_OVERLAP_WEIGHT, SPRING_STIFFNESS, STEP_GROWTH, STIFF, SURVIVORS, TYPICAL_COUNT,
    UNEQUALISED_SHARE,
};
use crate::work::{Cost, Work};

/// A layout that came through every stage.
#[derive(Clone)]
pub struct LocalOptimum {
    pub disks: Rc<[Disk]>,
    /// An estimate of its feasible sum in working units, less n.
    pub fitness: f32,
    pub fingerprint: Fingerprint,
}

pub struct Minimiser {
    descent: Descent,
    step_scale: f32,
    /// For each checkpoint, the cutoff on a start's estimate and the cutoff on a hop's gain.
    cutoffs: [[RunningQuantile; 2]; 3],
    soft_layouts: TabuList,
}

impl Minimiser {
    pub fn new(container: Container) -> Self {
        Self {
            descent: Descent::new(container),
            step_scale: libm::powf(container.n as f32 / TYPICAL_COUNT, STEP_GROWTH),
            cutoffs: Default::default(),
            soft_layouts: TabuList::default(),
        }
    }

    /// Minimises a start, or a hop whose `parent` has the given fitness, unless it is given up.
    pub fn run(
        &mut self,
        disks: &[Disk],
        parent: Option<f32>,
        rng: &mut Random,
        work: &mut Work,
    ) -> Option<LocalOptimum> {
        work.spend(Cost::Minimisation, 1);
        self.descent.load(disks, work);

        // 1. Under a high pressure, springs on the radii make room for small circles.
        if !rng.chance(UNEQUALISED_SHARE) {
            let mut stage = self.scaled(if parent.is_some() { EQUALISE } else { ANNEAL });
            stage.pressure *= rng.log_uniform(PRESSURE_FACTOR);
            let stiffness = rng.log_uniform(SPRING_STIFFNESS);
            self.descent.equalise(&stage, stiffness, work);
        }

        // 2. The springs go. The first half of this stage shows the worst layouts, and the second
        //    half those that were seen before.
        let soft = self.scaled(SOFT);
        for checkpoint in [0, 1] {
            self.descent.relax(&soft, work);
            if checkpoint == 1 && self.is_repeat() && !rng.chance(REPEATS_KEPT) {
                return None;
            }
            let estimate = self
                .descent
                .estimate(soft.pressure, SOFT_OVERLAP_WEIGHT, work);
            if !self.survives(checkpoint, estimate, parent) {
                return None;
            }
        }

        // 3. Energies at two lower pressures give the fitness.
        let firm = self.energy_after(self.scaled(FIRM), work);
        if !self.survives(2, firm.energy, parent) {
            return None;
        }
        let fitness = self
            .energy_after(self.scaled(STIFF), work)
            .extrapolated(firm);
        let disks: Rc<[Disk]> = self.descent.disks().into();
        let fingerprint = Fingerprint::of(&disks);
        Some(LocalOptimum {
            disks,
            fitness,
            fingerprint,
        })
    }

    /// Takes a layout to a very low pressure, for a closer fitness and a short way for the finish.
    pub fn refine(&mut self, disks: &[Disk], work: &mut Work) -> (Vec<Circle>, f32) {
        self.descent.load(disks, work);
        let fine = self.energy_after(FINE, work);
        let finest = self.energy_after(FINEST, work);
        let circles = self.descent.disks().iter().map(Disk::widened).collect();
        (circles, finest.extrapolated(fine))
    }

    /// More circles need more steps to settle.
    fn scaled(&self, stage: Stage) -> Stage {
        let steps = 1 + (stage.steps as f32 * self.step_scale) as usize;
        Stage { steps, ..stage }
    }

    fn is_repeat(&mut self) -> bool {
        let fingerprint = Fingerprint::of(&self.descent.disks());
        !self.soft_layouts.insert(fingerprint, SAME_SOFT_LAYOUT)
    }

    fn survives(&mut self, checkpoint: usize, estimate: f32, parent: Option<f32>) -> bool {
        let gain = estimate - parent.unwrap_or_default();
        let cutoff = &mut self.cutoffs[checkpoint][usize::from(parent.is_some())];
        cutoff.is_in_top(gain, SURVIVORS[checkpoint])
    }

    fn energy_after(&mut self, stage: Stage, work: &mut Work) -> Reading {
        self.descent.relax(&stage, work);
        let pressure = stage.pressure;
        let energy = self.descent.estimate(pressure, 0.5, work);
        Reading { pressure, energy }
    }
}

/// The energy at a pressure, on the scale of a fitness.
#[derive(Clone, Copy)]
struct Reading {
    pressure: f32,
    energy: f32,
}

impl Reading {
    /// Richardson extrapolation to zero pressure, since the energy's bias is linear in the pressure.
    fn extrapolated(self, softer: Self) -> f32 {
        let slope = (softer.energy - self.energy) / (softer.pressure - self.pressure);
        self.energy - slope * self.pressure
    }
}
