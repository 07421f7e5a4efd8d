//! Eight circles side by side in fixed point, one in each 16-bit lane of a vector.
//!
//! A length is a whole number of ticks. Sixteen bits of ticks span only eight working units, so
//! coordinates wrap around. The offset between two neighbours still comes out right, and that is all
//! that a force depends on. A coarse coordinate, in cells, says where a circle really is.

use std::array::from_fn;

use bytemuck::cast;
use wide::{i16x8, u32x4, u64x2};

use crate::geometry::Disk;

pub const LANES: usize = 8;
/// Ticks in a working unit.
pub const TICKS: f32 = 8192.0;
/// A cell is 2 to this power ticks.
pub const CELL_BITS: u32 = 8;
/// Cells in a working unit.
pub const CELLS: f32 = TICKS / (1 << CELL_BITS) as f32;

/// The x, y and r of eight circles, or of their gradients or velocities.
pub type Block = [i16x8; 3];
/// One circle's `[x, y, r, 0]`, which one load fetches.
pub type Row = u64;

/// A factor below 1 in size, for `mul_scale_round`, which divides its product by 2^15.
pub fn factor(value: f32) -> i16x8 {
    debug_assert!(value.abs() < 1.0);
    i16x8::splat((value * 32768.0) as i16)
}

/// The ticks of up to eight circles, and the cells of their centres. Other lanes are zero.
pub fn from_disks(disks: &[Disk]) -> (Block, [i16x8; 2]) {
    let (mut ticks, mut cells) = (Block::default(), [i16x8::ZERO; 2]);
    for (lane, disk) in disks.iter().enumerate() {
        let whole = [disk.x, disk.y, disk.r].map(|length| (length * TICKS) as i32);
        for (lanes, value) in ticks.iter_mut().zip(whole) {
            lanes.as_mut_array()[lane] = value as i16;
        }
        for (lanes, value) in cells.iter_mut().zip(whole) {
            lanes.as_mut_array()[lane] = (value >> CELL_BITS) as i16;
        }
    }
    (ticks, cells)
}

/// The circles, whose centres must lie within four working units of their `cells`.
pub fn to_disks(ticks: &Block, cells: &[i16x8; 2]) -> [Disk; LANES] {
    from_fn(|lane| {
        let [x, y] = [0, 1].map(|axis| {
            let origin = i32::from(cells[axis].as_array()[lane]) << CELL_BITS;
            origin + i32::from(ticks[axis].as_array()[lane].wrapping_sub(origin as i16))
        });
        let r = ticks[2].as_array()[lane].into();
        let [x, y, r] = [x, y, r].map(|ticks| ticks as f32 * TICKS.recip());
        Disk { x, y, r }
    })
}

#[inline(always)]
pub fn to_rows([x, y, r]: Block) -> [Row; LANES] {
    let zero = i16x8::ZERO;
    let centres: [u32x4; 2] = cast([x.interleave_low(y), x.interleave_high(y)]);
    let radii: [u32x4; 2] = cast([r.interleave_low(zero), r.interleave_high(zero)]);
    let four = |half: usize| {
        let (centres, radii) = (centres[half], radii[half]);
        [
            centres.interleave_low(radii),
            centres.interleave_high(radii),
        ]
    };
    cast([four(0), four(1)])
}

#[inline(always)]
pub fn from_rows(row_of: impl Fn(usize) -> Row) -> Block {
    let lanes = |lane: usize| cast::<_, i16x8>([row_of(lane), 0]);
    let two = |first: usize| cast::<_, u32x4>(lanes(first).interleave_low(lanes(first + 1)));
    let (a, b, c, d) = (two(0), two(2), two(4), two(6));
    let [low_centres, high_centres, low_radii, high_radii]: [u64x2; 4] = cast([
        a.interleave_low(b),
        c.interleave_low(d),
        a.interleave_high(b),
        c.interleave_high(d),
    ]);
    cast([
        low_centres.interleave_low(high_centres),
        low_centres.interleave_high(high_centres),
        low_radii.interleave_low(high_radii),
    ])
}
