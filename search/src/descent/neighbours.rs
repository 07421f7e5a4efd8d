//! A Verlet list: for each circle, those that it could touch before the list is made anew.

use bytemuck::cast;
use wide::{i16x8, u8x16};

use super::block::{Block, LANES};
use super::forces::{Round, address};
use crate::work::{Cost, Work};

/// A circle has more neighbours only in a heap, which the others are enough to break up.
const MOST_NEIGHBOURS: usize = 16;
/// Offsets in cells are cut here, so that their squares fit an `i16`.
const MAX_OFFSET: i16 = 181;
/// In the [`near_pairs`] of a block with itself, those whose first circle comes before the second.
const EACH_PAIR_ONCE: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The neighbours of one block's circles.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    rounds: [Round; MOST_NEIGHBOURS],
    counts: [u8; LANES],
    round_count: usize,
}

impl Neighbours {
    /// No neighbours: every lane holds its ghost.
    pub fn new(ghosts: Round) -> Self {
        let rounds = [ghosts; MOST_NEIGHBOURS];
        Self {
            rounds,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn rounds(&self) -> &[Round] {
        &self.rounds[..self.round_count.min(MOST_NEIGHBOURS)]
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, neighbour: usize) {
        let slot = usize::from(self.counts[lane]).min(MOST_NEIGHBOURS - 1);
        self.rounds[slot][lane] = address(neighbour);
        self.counts[lane] = slot as u8 + 1;
    }
}

/// Adds to empty `lists` each pair that overlaps among the first `n` circles of `blocks`, which are
/// in cells.
pub fn list_pairs(blocks: &[Block], n: usize, lists: &mut [Neighbours], work: &mut Work) {
    for (later, block) in blocks.iter().enumerate() {
        let circles =
            std::array::from_fn(|lane| block.map(|lanes| i16x8::splat(lanes.as_array()[lane])));
        let live = u8::MAX >> (LANES * (later + 1)).saturating_sub(n);
        for (earlier, other) in blocks[..=later].iter().enumerate() {
            let mut near = near_pairs(other, &circles) & u64::from_le_bytes([live; LANES]);
            if earlier == later {
                near &= EACH_PAIR_ONCE;
            }
            work.spend(Cost::ListedPair, near.count_ones() as usize);
            while near != 0 {
                let bit = near.trailing_zeros() as usize;
                let (first, second) = (bit / LANES, bit % LANES);
                lists[earlier].add(first, LANES * later + second);
                lists[later].add(second, LANES * earlier + first);
                near &= near - 1;
            }
        }
        work.spend(Cost::ComparedBlocks, later + 1);
    }
    for list in lists {
        list.round_count = list.counts.into_iter().fold(0, u8::max).into();
    }
}

/// Bit 8i + j says whether lane i of `block` overlaps circle j, which fills all of its own lanes.
#[inline(always)]
fn near_pairs(block: &Block, circles: &[Block; LANES]) -> u64 {
    let square = |length: i16x8| length * length;
    let cut = |offset: i16x8| offset.abs().min(i16x8::splat(MAX_OFFSET));
    let mut bits = i16x8::ZERO;
    for (index, [x, y, r]) in circles.iter().enumerate() {
        let apart = square(cut(block[0] - x)).saturating_add(square(cut(block[1] - y)));
        bits |= square(block[2] + r).simd_gt(apart) & i16x8::splat(1 << index);
    }
    cast::<_, [u64; 2]>(u8x16::narrow_i16x8(bits, bits))[0]
}
