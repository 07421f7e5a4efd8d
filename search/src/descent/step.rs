//! One heavy-ball step of every circle, at any width of vector.

use wide::i16x8;

use super::block::{TICKS, factor};
use super::forces::GRADIENT_STEPS;
use super::lanes::Lanes;
use super::{Descent, Stage};
use crate::settings::{CENTRE_RATE, RADII, RADIUS_CURVATURE, RADIUS_RATE};

/// A velocity has this many bits more than a gradient, or damping would round to nothing.
const VELOCITY_BITS: u32 = 2;
const VELOCITY_STEPS: f32 = GRADIENT_STEPS * (1 << VELOCITY_BITS) as f32;

/// A stage's numbers, in fixed point.
pub struct Dynamics {
    rates: [i16x8; 3],
    momentum: i16x8,
    pressure: i16x8,
    /// Halved to fit a factor, and applied to twice the length.
    springs: i16x8,
    /// The radius that the springs pull towards.
    pub mean: i16x8,
}

impl Dynamics {
    pub fn new(stage: &Stage, stiffness: f32) -> Self {
        let radius_rate = RADIUS_RATE / (RADIUS_CURVATURE + stiffness);
        let rates = [CENTRE_RATE, CENTRE_RATE, radius_rate];
        Self {
            rates: rates.map(|rate| factor(rate * TICKS / VELOCITY_STEPS)),
            momentum: factor(1.0 - stage.damping),
            pressure: i16x8::splat((stage.pressure * VELOCITY_STEPS).round() as i16),
            springs: factor(stiffness / 2.0 * GRADIENT_STEPS / TICKS),
            mean: i16x8::ZERO,
        }
    }
}

impl Descent {
    /// Blocks that do not fill the `Wide` vectors go into `Narrow` ones.
    #[inline(always)]
    pub(super) fn step<Wide: Lanes, Narrow: Lanes, const SPRINGS: bool>(
        &mut self,
        (wide, narrow): (Wide::Support, Narrow::Support),
        dynamics: &Dynamics,
    ) {
        let next = self.step_from::<Wide, SPRINGS>(0, wide, dynamics);
        if Narrow::BLOCKS < Wide::BLOCKS {
            self.step_from::<Narrow, SPRINGS>(next, narrow, dynamics);
        }
        // Only now do the neighbours see the step.
        for (index, state) in self.states.iter().enumerate() {
            self.table.place(index, state.at);
        }
    }

    /// Moves the blocks from `first` on, as far as they fill vectors, and returns the next.
    #[inline(always)]
    fn step_from<L: Lanes, const SPRINGS: bool>(
        &mut self,
        first: usize,
        support: L::Support,
        dynamics: &Dynamics,
    ) -> usize {
        let all = |lanes: i16x8| L::join(support, |_| lanes);
        let (least, most) = (RADII.0 * TICKS, RADII.1 * TICKS);
        let (least, most) = (
            all(i16x8::splat(least as i16)),
            all(i16x8::splat(most as i16)),
        );
        let steepest = i16x8::splat(i16::MAX >> VELOCITY_BITS);
        let groups = self.states[first..].chunks_exact_mut(L::BLOCKS);
        let next = first + groups.len() * L::BLOCKS;
        for (states, neighbours) in groups.zip(self.neighbours[first..].chunks_exact(L::BLOCKS)) {
            let coordinate = |axis: usize| L::join(support, |block| states[block].at[axis]);
            let anchor = |axis: usize| L::join(support, |block| states[block].anchors[axis]);
            let at = [coordinate(0), coordinate(1), coordinate(2)];

            // 1. The gradient of the overlaps and the springs.
            let mut gradient = self
                .walls
                .gradient(support, at, [anchor(0), anchor(1)], |_| ());
            self.table
                .add_gradient(support, at, neighbours, &mut gradient, |_| ());
            if SPRINGS {
                let stretch = (at[2] - all(dynamics.mean)).shift_left(1);
                let pull = stretch.mul_scale_round(all(dynamics.springs));
                gradient[2] = gradient[2] + pull.max(all(-steepest));
            }
            gradient[2] = gradient[2].min(all(steepest));

            // 2. The heavy-ball step.
            for axis in 0..3 {
                let mut slope = gradient[axis].shift_left(VELOCITY_BITS);
                if axis == 2 {
                    slope = slope.saturating_sub(all(dynamics.pressure));
                }
                let velocity = L::join(support, |block| states[block].velocity[axis])
                    .mul_scale_round(all(dynamics.momentum))
                    .saturating_sub(slope);
                let mut moved = at[axis] + velocity.mul_scale_round(all(dynamics.rates[axis]));
                if axis == 2 {
                    let live = L::join(support, |block| states[block].live);
                    moved = moved.max(least).min(most * live);
                }
                for (block, state) in states.iter_mut().enumerate() {
                    state.velocity[axis] = velocity.block(block);
                    state.at[axis] = moved.block(block);
                }
            }
        }
        next
    }
}
