//! Soft circles under pressure, relaxed by the heavy-ball method (Polyak, 1964) in four `f32` lanes.
//!
//! The energy is sum(overlap^2) / 2 - pressure x sum(r). As the pressure falls, its minima tend to
//! the local optima of the packing problem.

mod block;
mod forces;
mod neighbours;
#[cfg(test)]
mod tests;

use wide::f32x4;

pub use self::block::total;
use self::block::{Block, LANES};
use self::forces::Tables;
use self::neighbours::Neighbours;
use crate::fingerprint::Fingerprint;
use crate::geometry::{Container, Disk};
use crate::settings::{
    CENTRE_RATE, DRIFT_LIMIT, RADIUS_CURVATURE, RADIUS_RATE, STEPS_BETWEEN_DRIFT_CHECKS,
};
use crate::work::{Work, cost};

/// One spell of relaxation.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    pub pressure: f32,
    /// The share of its velocity that a circle loses in each step.
    pub damping: f32,
    pub steps: usize,
    /// Pairs with a wider gap are ignored.
    pub skin: f32,
}

impl Stage {
    pub const fn new(pressure: f32, damping: f32, steps: usize, skin: f32) -> Self {
        Self {
            pressure,
            damping,
            steps,
            skin,
        }
    }
}

/// The state of four circles.
#[derive(Default, Clone, Copy)]
struct BlockState {
    at: Block,
    velocity: Block,
    gradient: Block,
    /// All ones in the lanes that hold a circle.
    live: f32x4,
}

pub struct Descent {
    container: Container,
    states: Vec<BlockState>,
    tables: Box<Tables>,
    neighbours: Neighbours,
    /// Where the circles stood, and the skin, when their pairs were listed.
    listed: Vec<Block>,
    skin: Option<f32>,
}

impl Descent {
    pub fn new(container: Container) -> Self {
        Self {
            container,
            states: Vec::new(),
            tables: Tables::new(),
            neighbours: Neighbours::default(),
            listed: Vec::new(),
            skin: None,
        }
    }

    /// Sets the container's n circles down, at rest.
    pub fn load(&mut self, disks: &[Disk]) {
        debug_assert_eq!(disks.len(), self.container.n);
        self.states.clear();
        for (index, four) in disks.chunks(LANES).enumerate() {
            let at = Block::from_disks(four);
            let live = f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat(four.len() as f32));
            self.tables.place(index, at);
            self.states.push(BlockState {
                at,
                live,
                ..BlockState::default()
            });
        }
        self.skin = None;
    }

    pub fn disks(&self) -> Vec<Disk> {
        let disks = self.states.iter().flat_map(|state| state.at.to_disks());
        disks.take(self.container.n).collect()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let states = self.states.iter();
        Fingerprint::of(states.map(|state| (state.at.x, state.at.y, state.live)))
    }

    pub fn relax(&mut self, stage: &Stage, work: &mut Work) {
        self.run::<false>(stage, 0.0, work);
    }

    /// Relaxes with each radius tied to the mean by a spring, so that small circles push their way
    /// into the lattice instead of shrinking into its holes.
    pub fn equalise(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        self.run::<true>(stage, stiffness, work);
    }

    /// The sum of the radii less n, less `weight` x sum(overlap^2) / `pressure`.
    ///
    /// At a minimum, a weight of 1 gives the feasible sum to first order. A weight of 1/2 gives
    /// the energy, which is too high in proportion to the pressure, but steadier short of a minimum.
    pub fn estimate(&mut self, pressure: f32, weight: f32, work: &mut Work) -> f32 {
        let squares = total(self.gradients::<true>(work));
        let mut excess = f32x4::ZERO;
        for (index, state) in self.states.iter_mut().enumerate() {
            state.gradient = self.tables.add_reactions(index, state.gradient);
            excess += (state.at.r - 1.0) & state.live;
        }
        total(excess) - weight * squares / pressure
    }

    fn run<const SPRINGS: bool>(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        let centre_rate = f32x4::splat(CENTRE_RATE);
        let radius_rate = f32x4::splat(RADIUS_RATE / (RADIUS_CURVATURE + stiffness));
        let rate = Block::new(centre_rate, centre_rate, radius_rate);
        let (momentum, springs) = (f32x4::splat(1.0 - stage.damping), f32x4::splat(stiffness));
        let momentum = Block::new(momentum, momentum, momentum);
        // What makes every radius grow: the pressure, and the springs' pull towards the mean.
        let mut lift = f32x4::splat(stage.pressure + stiffness);
        for step in 0..stage.steps {
            if step % STEPS_BETWEEN_DRIFT_CHECKS == 0 {
                self.refresh_pairs(stage.skin, work);
            }
            self.gradients::<false>(work);
            let mut pulls = f32x4::ZERO;
            for (index, state) in self.states.iter_mut().enumerate() {
                let mut gradient = self.tables.add_reactions(index, state.gradient);
                if SPRINGS {
                    let pull = state.at.r * springs;
                    pulls += pull;
                    gradient.r += pull;
                }
                gradient.r = (gradient.r - lift) & state.live;
                state.velocity = state.velocity * momentum - gradient * rate;
                state.at = state.at + state.velocity;
                self.tables.place(index, state.at);
            }
            if SPRINGS {
                lift = f32x4::splat(stage.pressure + total(pulls) / self.container.n as f32);
            }
        }
    }

    #[inline(always)]
    fn gradients<const MEASURE: bool>(&mut self, work: &mut Work) -> f32x4 {
        let mut squares = f32x4::ZERO;
        for (state, rounds) in self.states.iter_mut().zip(&self.neighbours.rounds) {
            let (tables, container) = (&mut self.tables, &self.container);
            state.gradient = tables.gradient::<MEASURE>(container, state.at, rounds, &mut squares);
        }
        work.spend(cost::ROUND, self.neighbours.round_count);
        work.spend(cost::STEP_BLOCK, self.states.len());
        squares
    }

    fn refresh_pairs(&mut self, skin: f32, work: &mut Work) {
        if self.skin == Some(skin) && !self.has_drifted(skin * DRIFT_LIMIT, work) {
            return;
        }
        self.listed.clear();
        self.listed.extend(self.states.iter().map(|state| state.at));
        self.neighbours
            .rebuild(&self.listed, self.container.n, skin, work);
        self.skin = Some(skin);
    }

    fn has_drifted(&self, limit: f32, work: &mut Work) -> bool {
        work.spend(cost::DRIFT_BLOCK, self.states.len());
        let pairs = self.states.iter().zip(&self.listed);
        let drifts = pairs.map(|(state, &then)| state.at - then);
        let most = drifts.fold(f32x4::ZERO, |most, drift| most.fast_max(drift.dot(drift)));
        most.simd_gt(f32x4::splat(limit * limit)).any()
    }
}
