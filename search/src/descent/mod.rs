//! Soft circles under pressure, relaxed by the heavy-ball method in four `f32` lanes.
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
use crate::frame::{Disk, Frame};
use crate::signature::Signature;
use crate::work::{Work, cost};

/// Step sizes, a little under the limit of stability for a circle with six contacts.
const CENTRE_RATE: f32 = 0.38;
const RADIUS_RATE: f32 = 2.4;
/// The energy's largest curvature in the radii, with six contacts on each circle.
const RADIUS_CURVATURE: f32 = 12.0;
/// Pairs are listed anew once a circle has moved by this share of the skin. Half would be safe;
/// more is cheaper, and neighbours seldom move head on. The finisher misses no pair.
const DRIFT_SHARE: f32 = 0.5;
const STEPS_BETWEEN_DRIFT_CHECKS: usize = 4;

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

/// The state of four circles.
#[derive(Default, Clone, Copy)]
struct Quad {
    at: Block,
    velocity: Block,
    gradient: Block,
    /// All ones in the lanes that hold a circle.
    live: f32x4,
}

pub struct Descent {
    frame: Frame,
    quads: Vec<Quad>,
    tables: Box<Tables>,
    neighbours: Neighbours,
    /// Where the circles stood, and the skin, when their pairs were listed.
    listed: Vec<Block>,
    skin: Option<f32>,
}

impl Descent {
    pub fn new(frame: Frame) -> Self {
        Self {
            frame,
            quads: Vec::new(),
            tables: Tables::new(),
            neighbours: Neighbours::default(),
            listed: Vec::new(),
            skin: None,
        }
    }

    /// Sets the frame's n circles down, at rest.
    pub fn load(&mut self, disks: &[Disk]) {
        self.quads.clear();
        for (index, four) in disks.chunks(LANES).enumerate() {
            let at = Block::from_disks(four);
            let live = f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat(four.len() as f32));
            self.tables.place(index, at);
            self.quads.push(Quad {
                at,
                live,
                ..Quad::default()
            });
        }
        self.skin = None;
    }

    pub fn disks(&self) -> Vec<Disk> {
        let disks = self.quads.iter().flat_map(|quad| quad.at.to_disks());
        disks.take(self.frame.n).collect()
    }

    pub fn signature(&self) -> Signature {
        Signature::of(
            self.quads
                .iter()
                .map(|quad| (quad.at.x, quad.at.y, quad.live)),
        )
    }

    pub fn relax(&mut self, stage: &Stage, work: &mut Work) {
        self.run::<false>(stage, 0.0, work);
    }

    /// Relaxes with each radius tied to the mean by a spring, so that small circles push their way
    /// into the lattice instead of shrinking into its holes.
    pub fn equalise(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        self.run::<true>(stage, stiffness, work);
    }

    /// The sum of the radii less n, less `caution` x sum(overlap^2) / `pressure`.
    ///
    /// At a minimum, a caution of 1 gives the feasible sum to first order. A caution of 1/2 gives
    /// the energy, which is too high in proportion to the pressure, but steadier short of a minimum.
    pub fn estimate(&mut self, pressure: f32, caution: f32, work: &mut Work) -> f32 {
        let squares = total(self.push::<true>(work));
        let mut excess = f32x4::ZERO;
        for (index, quad) in self.quads.iter_mut().enumerate() {
            quad.gradient = self.tables.add_reactions(index, quad.gradient);
            excess += (quad.at.r - 1.0) & quad.live;
        }
        total(excess) - caution * squares / pressure
    }

    fn run<const SPRINGS: bool>(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        let centre_rate = f32x4::splat(CENTRE_RATE);
        let radius_rate = f32x4::splat(RADIUS_RATE / (RADIUS_CURVATURE + stiffness));
        let rate = Block {
            x: centre_rate,
            y: centre_rate,
            r: radius_rate,
        };
        let (momentum, springs) = (f32x4::splat(1.0 - stage.damping), f32x4::splat(stiffness));
        let mut lift = f32x4::splat(stage.pressure + stiffness);
        for step in 0..stage.steps {
            if step % STEPS_BETWEEN_DRIFT_CHECKS == 0 {
                self.refresh_pairs(stage.skin, work);
            }
            self.push::<false>(work);
            let mut pulls = f32x4::ZERO;
            for (index, quad) in self.quads.iter_mut().enumerate() {
                let mut gradient = self.tables.add_reactions(index, quad.gradient);
                if SPRINGS {
                    let pull = quad.at.r * springs;
                    pulls += pull;
                    gradient.r += pull;
                }
                gradient.r = (gradient.r - lift) & quad.live;
                quad.velocity = quad.velocity * momentum - gradient * rate;
                quad.at = quad.at + quad.velocity;
                self.tables.place(index, quad.at);
            }
            if SPRINGS {
                lift = f32x4::splat(stage.pressure + total(pulls) / self.frame.n as f32);
            }
        }
    }

    #[inline(always)]
    fn push<const MEASURE: bool>(&mut self, work: &mut Work) -> f32x4 {
        let mut squares = f32x4::ZERO;
        for (quad, rounds) in self.quads.iter_mut().zip(&self.neighbours.rounds) {
            quad.gradient = self
                .tables
                .push::<MEASURE>(&self.frame, quad.at, rounds, &mut squares);
        }
        work.spend(cost::ROUND, self.neighbours.round_count);
        work.spend(cost::STEP_BLOCK, self.quads.len());
        squares
    }

    fn refresh_pairs(&mut self, skin: f32, work: &mut Work) {
        if self.skin == Some(skin) && !self.has_drifted(skin * DRIFT_SHARE, work) {
            return;
        }
        self.listed.clear();
        self.listed.extend(self.quads.iter().map(|quad| quad.at));
        self.neighbours
            .rebuild(&self.listed, self.frame.n, skin, work);
        self.skin = Some(skin);
    }

    fn has_drifted(&self, limit: f32, work: &mut Work) -> bool {
        work.spend(cost::DRIFT_BLOCK, self.quads.len());
        let drifts = self
            .quads
            .iter()
            .zip(&self.listed)
            .map(|(quad, &then)| quad.at - then);
        let most = drifts.fold(f32x4::ZERO, |most, drift| most.fast_max(drift.dot(drift)));
        most.simd_gt(f32x4::splat(limit * limit)).any()
    }
}
