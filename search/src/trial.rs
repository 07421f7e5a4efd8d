//! One layout's way down, through falling pressures. Most are given up early.

use std::rc::Rc;

use crate::descent::{Descent, Stage};
use crate::dice::Dice;
use crate::frame::{Disk, Frame};
use crate::gate::Gate;
use crate::signature::{Memory, Signature};
use crate::work::{Work, cost};

/// Steps are stated for this many circles, and grow as a power of n.
const TYPICAL_COUNT: f32 = 70.0;
const STEP_GROWTH: f32 = 0.23;

const UNEQUALISED_SHARE: f32 = 0.08;
const EQUALISE: Stage = Stage {
    pressure: 0.37,
    damping: 0.1,
    steps: 57,
    skin: 0.62,
};
/// Each trial draws its own pressure and springs, since no one setting reaches every good layout.
const PRESSURE_SPREAD: f32 = 0.4;
const STIFFNESS: (f32, f32) = (0.4, 3.2);

const SOFT: Stage = Stage {
    pressure: 0.15,
    damping: 0.22,
    steps: 24,
    skin: 0.36,
};
const SETTLING_STEPS: usize = 24;
const FIRM: Stage = Stage {
    pressure: 0.08,
    damping: 0.075,
    steps: 100,
    skin: 0.27,
};
const STIFF: Stage = Stage {
    pressure: 0.017,
    damping: 0.058,
    steps: 110,
    skin: 0.27,
};
const FINE: Stage = Stage {
    pressure: 0.012,
    damping: 0.035,
    steps: 160,
    skin: 0.3,
};
const FINEST_PRESSURE: f32 = 0.004;

/// The share of trials that go on from the soft, the settled and the firm stage.
const SURVIVORS: [f32; 3] = [0.47, 0.6, 0.58];
/// The energy alone would flatter layouts that load few contacts heavily.
const SOFT_CAUTION: f32 = 0.63;
/// How much of the trend from the firm to the stiff energy is carried on to zero pressure.
const TREND_SHARE: f32 = 1.0;
const REPEAT_TOLERANCE: f32 = 0.06;
/// A soft layout can stiffen in several ways, so some repeats go on.
const REPEATS_KEPT: f32 = 0.09;

/// A layout that came through every stage.
#[derive(Clone)]
pub struct Candidate {
    pub disks: Rc<[Disk]>,
    /// An estimate of its feasible sum in working units, less n.
    pub fitness: f32,
    pub signature: Signature,
    pub origin: Origin,
}

/// Where in a search a layout arose.
#[derive(Debug, Clone, Copy, Default)]
pub struct Origin {
    /// The start of its chain, counted from 1.
    pub start: u32,
    /// The hops tried in that chain before it; 0 for the start itself.
    pub hop: u32,
}

pub struct Trials {
    descent: Descent,
    step_scale: f32,
    start_gates: [Gate; 3],
    /// These judge a hop by its gain on its parent.
    hop_gates: [Gate; 3],
    settled: Memory,
}

impl Trials {
    pub fn new(frame: Frame) -> Self {
        Self {
            descent: Descent::new(frame),
            step_scale: libm::powf(frame.n as f32 / TYPICAL_COUNT, STEP_GROWTH),
            start_gates: Default::default(),
            hop_gates: Default::default(),
            settled: Memory::default(),
        }
    }

    /// Descends from a start, or from a hop whose `parent` has the given fitness.
    pub fn run(
        &mut self,
        disks: &[Disk],
        parent: Option<f32>,
        origin: Origin,
        dice: &mut Dice,
        work: &mut Work,
    ) -> Option<Candidate> {
        work.spend(cost::TRIAL, 1);
        work.spend(cost::TRIAL_CIRCLE, disks.len());
        let scaled = |stage: Stage| Stage {
            steps: 1 + (stage.steps as f32 * self.step_scale) as usize,
            ..stage
        };
        let gates = if parent.is_some() {
            &mut self.hop_gates
        } else {
            &mut self.start_gates
        };
        let mut survives = |gate: usize, estimate: f32| {
            let gain = estimate - parent.unwrap_or_default();
            (gain.is_finite() && gates[gate].admits(gain, SURVIVORS[gate])).then_some(())
        };
        let descent = &mut self.descent;
        descent.load(disks);

        if !dice.chance(UNEQUALISED_SHARE) {
            let spread = 1.0 + PRESSURE_SPREAD;
            let pressure = EQUALISE.pressure * dice.scale_between(spread.recip(), spread);
            let stiffness = dice.scale_between(STIFFNESS.0, STIFFNESS.1);
            descent.equalise(
                &Stage {
                    pressure,
                    ..scaled(EQUALISE)
                },
                stiffness,
                work,
            );
        }
        descent.relax(&scaled(SOFT), work);
        survives(0, descent.estimate(SOFT.pressure, SOFT_CAUTION, work))?;

        descent.relax(
            &scaled(Stage {
                steps: SETTLING_STEPS,
                ..SOFT
            }),
            work,
        );
        if !self.settled.is_new(descent.signature(), REPEAT_TOLERANCE) && !dice.chance(REPEATS_KEPT)
        {
            return None;
        }
        survives(1, descent.estimate(SOFT.pressure, SOFT_CAUTION, work))?;

        let firm = energy_after(descent, &scaled(FIRM), work);
        survives(2, firm.energy)?;

        let stiff = energy_after(descent, &scaled(STIFF), work);
        let fitness = stiff.extrapolated(firm, TREND_SHARE);
        let (disks, signature) = (descent.disks().into(), descent.signature());
        fitness.is_finite().then_some(Candidate {
            disks,
            fitness,
            signature,
            origin,
        })
    }

    /// Takes a layout to a very low pressure, for a closer fitness and a short way for the finisher.
    pub fn refine(&mut self, disks: &[Disk], work: &mut Work) -> (Vec<Disk>, f32) {
        self.descent.load(disks);
        let fine = energy_after(&mut self.descent, &FINE, work);
        let finest = energy_after(
            &mut self.descent,
            &Stage {
                pressure: FINEST_PRESSURE,
                ..FINE
            },
            work,
        );
        (self.descent.disks(), finest.extrapolated(fine, 1.0))
    }
}

/// The energy at a pressure, on the scale of a fitness.
#[derive(Clone, Copy)]
struct Reading {
    pressure: f32,
    energy: f32,
}

impl Reading {
    /// The energy's bias is linear in the pressure, so two readings point to the feasible sum.
    fn extrapolated(self, softer: Self, share: f32) -> f32 {
        let slope = (softer.energy - self.energy) / (softer.pressure - self.pressure);
        self.energy - share * slope * self.pressure
    }
}

fn energy_after(descent: &mut Descent, stage: &Stage, work: &mut Work) -> Reading {
    descent.relax(stage, work);
    Reading {
        pressure: stage.pressure,
        energy: descent.estimate(stage.pressure, 0.5, work),
    }
}
