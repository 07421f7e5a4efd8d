//! The inner loop: how overlaps push on centres and radii.
//!
//! Two circles at distance d, whose radii add up to R, overlap by (R^2 - d^2) / 4. Near a contact
//! of unit circles that is R - d, and it needs no square root and no division.

use bytemuck::{cast, cast_slice, pod_read_unaligned};
use wide::{f32x4, i16x8};

use super::block::{Block, CELL_BITS, CELLS, LANES, Row, TICKS, to_rows};
use super::lanes::Lanes;
use super::neighbours::Neighbours;
use crate::geometry::Container;

/// A gradient counts this many steps to a working unit, which is what the products come out in.
pub const GRADIENT_STEPS: f32 = TICKS / 2.0;
/// A circle this far from a wall cannot reach it before its neighbours are listed anew.
const WALL_RANGE: f32 = 2.5;

/// Where a circle's row lies in the [`Table`], in units of [`ADDRESS_BYTES`].
pub type Address = u16;
/// A larger unit reaches more circles. It costs a processor nothing, but the sandbox a shift.
const ADDRESS_BYTES: usize = if cfg!(target_family = "wasm") { 1 } else { 2 };
/// One neighbour for each of a block's circles.
pub type Round = [Address; LANES];

/// Every [`Address`] lies within this many blocks, so fetching a row needs no bounds check.
const TABLE_BLOCKS: usize = (ADDRESS_BYTES << Address::BITS) / size_of::<[Row; LANES]>() + 1;
/// The block of the two ghosts, which fill the unused lanes of rounds.
const GHOSTS: usize = TABLE_BLOCKS - 2;
const _: () = assert!(crate::MAX_CIRCLES <= GHOSTS * LANES);

pub const fn address(circle: usize) -> Address {
    (circle * size_of::<Row>() / ADDRESS_BYTES) as Address
}

/// For each circle, a ghost that is too far off along x to touch it. Ghosts have radius -1, and lie
/// half a wrap apart.
pub fn ghosts(x: i16x8) -> Round {
    let [at_zero, opposite] =
        [0, 1].map(|lane| i16x8::splat(address(GHOSTS * LANES + lane) as i16));
    let is_near_zero = (x + i16x8::splat(1 << 14)).simd_gt(i16x8::splat(-1));
    cast(is_near_zero.select(opposite, at_zero))
}

/// A copy of every circle as a row, for its neighbours to fetch.
pub struct Table(Box<[[Row; LANES]; TABLE_BLOCKS]>);

impl Table {
    pub fn new() -> Self {
        let mut table = Self(bytemuck::zeroed_box());
        let x = i16x8::from([0, i16::MIN, 0, 0, 0, 0, 0, 0]);
        table.place(GHOSTS, [x, i16x8::ZERO, i16x8::splat(-TICKS as i16)]);
        table
    }

    #[inline(always)]
    pub fn place(&mut self, index: usize, block: Block) {
        self.0[index] = to_rows(block);
    }

    /// Adds what their `neighbours` give to some blocks' gradient, and shows each overlap to `measure`.
    #[inline(always)]
    pub fn add_gradient<L: Lanes>(
        &self,
        support: L::Support,
        [x, y, r]: [L; 3],
        neighbours: &[Neighbours],
        gradient: &mut [L; 3],
        mut measure: impl FnMut(L),
    ) {
        let bytes: &[u8] = cast_slice(&self.0[..]);
        let row = |address: Address| {
            pod_read_unaligned(&bytes[usize::from(address) * ADDRESS_BYTES..][..size_of::<Row>()])
        };
        let neighbours = &neighbours[..L::BLOCKS];
        let counts = neighbours.iter().map(|list| list.rounds().len());
        let mut overrun = L::join(support, |block| {
            i16x8::splat(-(neighbours[block].rounds().len() as i16))
        });
        for round in 0..counts.fold(0, usize::max) {
            let other = L::from_rows(support, |block, lane| {
                row(neighbours[block].round(round)[lane])
            });
            let (dx, dy, reach) = (other[0] - x, other[1] - y, other[2] + r);
            // The square of a length in ticks comes out as a quarter of the square, in ticks.
            let apart = dx
                .mul_scale_round(dx)
                .saturating_add_unsigned(dy.mul_scale_round(dy));
            let mut overlap = reach.mul_scale_round(reach).saturating_sub_unsigned(apart);
            if L::BLOCKS > 1 {
                // A circle that is flung far can hit its ghost, so no block may have extra rounds.
                overlap = overlap & overrun.shift_right(15);
                overrun = overrun + L::join(support, |_| i16x8::splat(1));
            }
            measure(overlap);
            for (sum, length) in gradient.iter_mut().zip([dx, dy, reach]) {
                *sum = *sum + overlap.mul_scale_round(length);
            }
        }
    }
}

/// The walls, as wrapped coordinates can see them.
///
/// Each circle is held in a small box around an anchor. The anchor is the circle's own cell, unless
/// that is near a wall: then it lies further in, so that the small box ends at the wall.
pub struct Walls {
    /// For each axis: the furthest cell of an anchor, and the half side of the small box in ticks.
    last_anchor: [i16x8; 2],
    half_side: [i16x8; 2],
}

impl Walls {
    pub fn new(container: &Container) -> Self {
        let halves = [container.half_width, container.half_height];
        let last = halves.map(|half| ((half - WALL_RANGE).max(0.0) * CELLS) as i16);
        let beyond = |axis: usize| (halves[axis] - f32::from(last[axis]) / CELLS) * TICKS;
        Self {
            last_anchor: last.map(i16x8::splat),
            half_side: [0, 1].map(|axis| i16x8::splat(beyond(axis).round() as i16)),
        }
    }

    /// The anchors, in ticks, of circles in these cells.
    pub fn anchors(&self, cells: &[i16x8; 2]) -> [i16x8; 2] {
        let last = &self.last_anchor;
        [0, 1].map(|axis| cells[axis].min(last[axis]).max(-last[axis]) << CELL_BITS)
    }

    /// What the walls give to some blocks' gradient. Each overlap is shown to `measure`.
    #[inline(always)]
    pub fn gradient<L: Lanes>(
        &self,
        support: L::Support,
        at: [L; 3],
        anchors: [L; 2],
        mut measure: impl FnMut(L),
    ) -> [L; 3] {
        let mut gradient = [L::join(support, |_| i16x8::ZERO); 3];
        for axis in 0..2 {
            let offset = at[axis] - anchors[axis];
            let half_side = L::join(support, |_| self.half_side[axis]);
            let overlap = (offset.abs() + at[2]).saturating_sub_unsigned(half_side);
            measure(overlap);
            let (force, is_negative) = (overlap.shift_right(1), offset.shift_right(15));
            gradient[axis] = (force ^ is_negative) - is_negative;
            gradient[2] = gradient[2] + force;
        }
        gradient
    }
}

/// The squares of eight overlaps, added in pairs.
#[inline(always)]
pub fn squares(overlap: i16x8) -> f32x4 {
    f32x4::from_i32x4(overlap.dot(overlap))
}
