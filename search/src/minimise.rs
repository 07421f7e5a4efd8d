//! Local minimisation of one layout by the penalty method, through falling pressures.
//!
//! Most minimisations are given up early: at each checkpoint, only the better part goes on.

use std::rc::Rc;

use crate::descent::{Descent, Stage};
use crate::fingerprint::{Fingerprint, TabuList};
use crate::geometry::{Circle, Container, Disk};
use crate::quantile::RunningQuantile;
use crate::random::Random;
use crate::settings::{
    ANNEALED_SHARE, FINE, FINER, FIRM, FIRST_STAGES, REFINING_NOISE, RELEASE, RELEASE_FACTORS,
    REPEATS_KEPT, SAME_SOFT_LAYOUT, SOFT, SPRING_SETTINGS, STEP_GROWTH, STIFF, SURVIVORS,
    TYPICAL_COUNT,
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
    /// An estimate is comparable only with those that were made in the same way, so there is a
    /// cutoff for each checkpoint, kind of first stage, and setting of the springs.
    cutoffs: [[[RunningQuantile; SPRING_SETTINGS.len()]; FIRST_STAGES.len()]; SURVIVORS.len()],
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

        let kind = if parent.is_some() {
            0
        } else {
            1 + usize::from(rng.chance(ANNEALED_SHARE))
        };
        let springs = rng.below(SPRING_SETTINGS.len());
        // A hop is judged by its gain on its parent.
        let baseline = parent.unwrap_or_default();
        let survives = |this: &mut Self, checkpoint: usize, estimate: f32| {
            let cutoff = &mut this.cutoffs[checkpoint][kind][springs];
            cutoff.is_in_top(estimate - baseline, SURVIVORS[checkpoint])
        };

        // 1. Under a high pressure, springs on the radii make room for small circles.
        let (mut stage, (pressure, stiffness)) =
            (self.scaled(FIRST_STAGES[kind]), SPRING_SETTINGS[springs]);
        stage.pressure *= pressure;
        self.descent.equalise(&stage, stiffness, work);
        let equalised = self.descent.energy(stage.pressure, work);
        if !survives(self, 0, equalised) {
            return None;
        }

        // 2. The springs go, and the layout shows whether it was seen before.
        let soft = self.energy_after(self.scaled(SOFT), work);
        if !survives(self, 1, soft.energy) {
            return None;
        }
        if self.is_repeat() && !rng.chance(REPEATS_KEPT) {
            return None;
        }

        // 3. Energies at two lower pressures give the fitness.
        let firm = self.energy_after(self.scaled(FIRM), work);
        if !survives(self, 2, firm.energy) {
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

    /// Takes a layout to a lower pressure, for a closer fitness.
    pub fn refine(&mut self, disks: &[Disk], rng: &mut Random, work: &mut Work) -> f32 {
        let mut disks = disks.to_vec();
        rng.shake(&mut disks, REFINING_NOISE);
        self.descent.load(&disks, work);
        let fine = self.energy_after(FINE, work);
        self.energy_after(FINER, work).extrapolated(fine)
    }

    /// The layout that was refined last, at about the lowest pressure that fixed point can feel. Rows
    /// that stood straight under pressure buckle here, each time in another way.
    pub fn release(&mut self, rng: &mut Random, work: &mut Work) -> Vec<Circle> {
        let mut stage = RELEASE;
        stage.pressure *= rng.pick(&RELEASE_FACTORS);
        self.descent.relax(&stage, work);
        self.descent.disks().iter().map(Disk::widened).collect()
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

    fn energy_after(&mut self, stage: Stage, work: &mut Work) -> Reading {
        self.descent.relax(&stage, work);
        let pressure = stage.pressure;
        let energy = self.descent.energy(pressure, work);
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
