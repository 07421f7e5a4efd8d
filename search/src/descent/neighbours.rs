//! A Verlet list of the pairs that can touch, found in 16-bit lanes and laid out for the force kernel.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, i32x8};

use super::block::{Block, LANES};
use crate::work::{Work, cost};

/// Rows in the kernel's tables: a power of two, so that a mask stands for the bounds check.
pub const ROWS: usize = 1024;
/// The rows from here on hold distant circles, which fill a round's unused lanes.
pub const FIRST_SPARE_ROW: usize = ROWS - LANES;

/// Integer steps in a working unit. An offset that overflows can only add a pair to the list.
const STEPS_PER_UNIT: f32 = 40.0;
/// What rounding can hide of a gap, in steps.
const ROUNDING_SLACK: f32 = 2.5;
/// Offsets are cut here, so that the sum of two squares fits an `i16`.
const MAX_OFFSET: i16 = 127;
/// Reaches are cut here: the square fits an `i16`, and exceeds every cut distance.
const MAX_REACH: i16 = 181;

/// One partner for each of a block's circles.
pub type Round = [u16; LANES];

const EMPTY_ROUND: Round = {
    let spare = FIRST_SPARE_ROW as u16;
    [spare, spare + 1, spare + 2, spare + 3]
};

/// Every near pair, once, in the rounds of one of its two circles.
#[derive(Default)]
pub struct Neighbours {
    pub rounds: Vec<Vec<Round>>,
    pub round_count: usize,
    partner_counts: Vec<u16>,
    octets: Vec<[i16x8; 3]>,
}

impl Neighbours {
    /// Lists at least the pairs of the first `n` circles whose gap is under `skin`.
    pub fn rebuild(&mut self, blocks: &[Block], n: usize, skin: f32, work: &mut Work) {
        self.rounds.resize_with(blocks.len(), Vec::new);
        self.rounds.iter_mut().for_each(Vec::clear);
        self.round_count = 0;
        self.partner_counts.clear();
        self.partner_counts.resize(n, 0);
        let mut octets = std::mem::take(&mut self.octets);
        octets.clear();
        octets.extend(blocks.chunks(2).map(|pair| quantise(pair, skin)));

        let mut pairs = 0;
        for second in 1..n {
            let [x, y, r] = octets[second / 8]
                .each_ref()
                .map(|lanes| i16x8::splat(lanes.as_array()[second % 8]));
            // One bit for each of 64 earlier circles at a time.
            for (group, octets) in octets[..second.div_ceil(8)].chunks(8).enumerate() {
                let mut near = octets
                    .iter()
                    .rev()
                    .fold(0, |bits, octet| bits << 8 | near_lanes([x, y, r], octet));
                near &= u64::MAX >> (64 * (group + 1)).saturating_sub(second);
                while near != 0 {
                    self.add(64 * group + near.trailing_zeros() as usize, second);
                    near &= near - 1;
                    pairs += 1;
                }
            }
        }
        self.octets = octets;
        work.spend(cost::LIST_CIRCLE, n);
        work.spend(cost::LIST_OCTET, n * n / 16);
        work.spend(cost::LIST_PAIR, pairs);
    }

    /// Gives the pair to the circle with fewer partners so far, which keeps the rounds full.
    #[inline(always)]
    fn add(&mut self, first: usize, second: usize) {
        let first_owns = self.partner_counts[first] <= self.partner_counts[second];
        let (owner, partner) = if first_owns {
            (first, second)
        } else {
            (second, first)
        };
        let slot = usize::from(self.partner_counts[owner]);
        self.partner_counts[owner] += 1;
        let rounds = &mut self.rounds[owner / LANES];
        if slot == rounds.len() {
            rounds.push(EMPTY_ROUND);
            self.round_count += 1;
        }
        rounds[slot][owner % LANES] = partner as u16;
    }
}

/// Eight circles in integer steps, each radius grown by half of the skin.
fn quantise(blocks: &[Block], skin: f32) -> [i16x8; 3] {
    let (low, high) = (blocks[0], blocks[blocks.len() - 1]);
    let growth = f32x4::splat((skin + ROUNDING_SLACK / STEPS_PER_UNIT) / 2.0);
    [
        (low.x, high.x),
        (low.y, high.y),
        (low.r + growth, high.r + growth),
    ]
    .map(|(low, high)| {
        let steps: [i32x4; 2] = [low, high].map(|lanes| (lanes * STEPS_PER_UNIT).round_int());
        i16x8::from_i32x8_saturate(cast::<_, i32x8>(steps))
    })
}

#[inline(always)]
fn near_lanes([x, y, r]: [i16x8; 3], [xs, ys, rs]: &[i16x8; 3]) -> u64 {
    let offset = |difference: i16x8| difference.abs().min(i16x8::splat(MAX_OFFSET));
    let (dx, dy) = (offset(x - *xs), offset(y - *ys));
    let reach = (r + *rs).min(i16x8::splat(MAX_REACH));
    let near = (reach * reach).simd_gt(dx * dx + dy * dy);
    near.to_bitmask().into()
}
