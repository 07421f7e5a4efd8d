//! The inner loop: how overlaps push on centres and radii.

use wide::f32x4;

use super::block::{Block, LANES};
use super::neighbours::{FIRST_SPARE_ROW, ROWS, Round};
use crate::geometry::Container;

/// Stands for the distance of coincident centres, so that no NaN arises.
const LEAST_DISTANCE: f32 = 1e-6;
const FAR_AWAY: f32 = 1e6;

/// Circles as `[x, y, r, 0]` rows, which one load gathers and one store scatters.
pub struct Tables {
    positions: [f32x4; ROWS],
    /// What each circle has received as a partner; zero between passes.
    reactions: [f32x4; ROWS],
}

impl Tables {
    pub fn new() -> Box<Self> {
        let mut positions = [f32x4::ZERO; ROWS];
        positions[FIRST_SPARE_ROW..].fill(f32x4::from([FAR_AWAY, 0.0, 0.0, 0.0]));
        Box::new(Self {
            positions,
            reactions: [f32x4::ZERO; ROWS],
        })
    }

    #[inline(always)]
    pub fn place(&mut self, index: usize, block: Block) {
        self.positions.as_chunks_mut().0[index % (ROWS / LANES)] = block.to_rows();
    }

    /// The gradient that a block gets from its walls and its own rounds. Partners get their share
    /// through [`Self::add_reactions`]. With `MEASURE`, the squared overlaps are added to `squares`.
    #[inline(always)]
    pub fn gradient<const MEASURE: bool>(
        &mut self,
        container: &Container,
        own: Block,
        rounds: &[Round],
        squares: &mut f32x4,
    ) -> Block {
        let mut force = |overlap: f32x4| {
            let force = overlap.fast_max(f32x4::ZERO);
            if MEASURE {
                *squares += force * force;
            }
            force
        };
        let side = force(own.x.abs() + own.r - container.half_width);
        let end = force(own.y.abs() + own.r - container.half_height);
        let mut gradient = Block::new(side.flipsign(own.x), end.flipsign(own.y), side + end);
        for round in rounds {
            let rows = round.map(|row| usize::from(row) % ROWS);
            let other = Block::from_rows(rows.map(|row| self.positions[row]));
            let (dx, dy) = (other.x - own.x, other.y - own.y);
            let distance = (dx * dx + dy * dy).sqrt();
            let distance = distance.fast_max(f32x4::splat(LEAST_DISTANCE));
            let overlap = force(own.r + other.r - distance);
            let slope = overlap / distance;
            let push = Block::new(slope * dx, slope * dy, overlap);
            gradient = gradient + push;
            for (row, reaction) in rows.into_iter().zip(push.to_rows()) {
                self.reactions[row] += reaction;
            }
        }
        gradient
    }

    /// Completes a block's gradient, once every block has had its turn.
    #[inline(always)]
    pub fn add_reactions(&mut self, index: usize, own: Block) -> Block {
        let rows = &mut self.reactions.as_chunks_mut().0[index % (ROWS / LANES)];
        let reaction = Block::from_rows(std::mem::take(rows));
        Block::new(own.x - reaction.x, own.y - reaction.y, own.r + reaction.r)
    }
}
