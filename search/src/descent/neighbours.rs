//! A Verlet list: for each circle, those that it could touch before the list is made anew.

use bytemuck::cast;
use wide::{i16x8, u8x16};

use super::block::{Block, LANES};
use super::forces::{Round, address};
use super::lanes::Lanes;
use crate::geometry::{Container, Disk};
use crate::settings::{FEWEST_TILED, OUTER_LAYER, TILE};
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

    /// Past the last of [`Self::rounds`], a round holds only ghosts.
    #[inline(always)]
    pub fn round(&self, index: usize) -> &Round {
        &self.rounds[index]
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, neighbour: usize) {
        let slot = usize::from(self.counts[lane]).min(MOST_NEIGHBOURS - 1);
        self.rounds[slot][lane] = address(neighbour);
        self.counts[lane] = slot as u8 + 1;
    }
}

/// Orders circles so that their blocks are quick to list and to step.
pub fn listing_order(container: &Container, disks: &mut [Disk], work: &mut Work) {
    if disks.len() < FEWEST_TILED {
        // Circles at a wall have fewer neighbours, so blocks of them alone take fewer rounds.
        let mut outer = 0;
        for index in 0..disks.len() {
            if container.wall_gap(disks[index].x, disks[index].y) < OUTER_LAYER {
                disks.swap(index, outer);
                outer += 1;
            }
        }
        return;
    }
    // A counting sort by tile, in strips that wind along the long side, makes each block compact.
    let (axis, halves) = (
        container.long_axis(),
        [container.half_width, container.half_height],
    );
    let index = |at: f32, axis: usize| ((at + halves[axis]) * TILE.recip()) as usize;
    let [strips, tiles] = [axis, 1 - axis].map(|axis| index(halves[axis], axis) + 1);
    let tile = |disk: &Disk| {
        let [strip, tile] = [axis, 1 - axis].map(|axis| index([disk.x, disk.y][axis], axis));
        strip * tiles
            + if strip % 2 == 0 {
                tile
            } else {
                tiles - 1 - tile
            }
    };
    let tiled = Vec::from_iter(disks.iter().map(|disk| (tile(disk), *disk)));
    let mut places = vec![0; strips * tiles + 1];
    tiled.iter().for_each(|(tile, _)| places[tile + 1] += 1);
    (1..places.len()).for_each(|tile| places[tile] += places[tile - 1]);
    for (tile, disk) in tiled {
        disks[places[tile]] = disk;
        places[tile] += 1;
    }
    work.spend(Cost::TiledCircle, disks.len());
}

/// Adds to empty `lists` each pair that overlaps among the container's circles, whose `blocks` are
/// in cells.
#[inline(always)]
pub fn list_pairs<L: Lanes>(
    support: L::Support,
    blocks: &[Block],
    container: &Container,
    lists: &mut [Neighbours],
    work: &mut Work,
) {
    let n = container.n;
    let bounds = (n >= FEWEST_TILED).then(|| Bounds::of(blocks, container, work));
    for (later, block) in blocks.iter().enumerate() {
        let mut circles = [[L::join(support, |_| i16x8::ZERO); 3]; LANES];
        for (index, circle) in circles[..LANES / L::BLOCKS].iter_mut().enumerate() {
            for (spread, lanes) in circle.iter_mut().zip(block) {
                *spread = L::join(support, |part| {
                    i16x8::splat(lanes.as_array()[index * L::BLOCKS + part])
                });
            }
        }
        let live = u8::MAX >> (LANES * (later + 1)).saturating_sub(n);
        let first = bounds
            .as_ref()
            .map_or(0, |bounds| bounds.first_in_reach(later, work));
        for (earlier, other) in (first..).zip(&blocks[first..=later]) {
            if bounds
                .as_ref()
                .is_some_and(|bounds| bounds.are_apart(earlier, later))
            {
                continue;
            }
            work.spend(Cost::ComparedBlocks, 1);
            let mut near = near_pairs(support, other, &circles) & u64::from_le_bytes([live; LANES]);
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
    }
    for list in lists {
        list.round_count = list.counts.into_iter().fold(0, u8::max).into();
    }
}

/// The box around each block, so that most pairs of blocks need no comparing.
struct Bounds {
    /// The low and high edges, along the container's long side and across it.
    boxes: Vec<[[i16; 2]; 2]>,
    /// The highest edge along the long side, of each block and all before it.
    reached: Vec<i16>,
}

impl Bounds {
    fn of(blocks: &[Block], container: &Container, work: &mut Work) -> Self {
        let (axis, mut bounds) = (
            container.long_axis(),
            Self {
                boxes: Vec::new(),
                reached: Vec::new(),
            },
        );
        for (index, block) in blocks.iter().enumerate() {
            let live = LANES.min(container.n - LANES * index);
            let edges = [axis, 1 - axis].map(|axis| {
                let [low, high] =
                    [block[axis] - block[2], block[axis] + block[2]].map(i16x8::to_array);
                let (low, high) = (low.into_iter().take(live), high.into_iter().take(live));
                [low.fold(i16::MAX, Ord::min), high.fold(i16::MIN, Ord::max)]
            });
            let before = bounds.reached.last().copied().unwrap_or(i16::MIN);
            bounds.reached.push(before.max(edges[0][1]));
            bounds.boxes.push(edges);
        }
        work.spend(Cost::BoundedBlock, blocks.len());
        bounds
    }

    /// No block before this one can meet the block `later`.
    fn first_in_reach(&self, later: usize, work: &mut Work) -> usize {
        let first = self.reached[..later].partition_point(|&edge| edge < self.boxes[later][0][0]);
        work.spend(Cost::ComparedBounds, later + 1 - first);
        first
    }

    #[inline(always)]
    fn are_apart(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.boxes[a], self.boxes[b]);
        (0..2).any(|axis| a[axis][1] < b[axis][0] || b[axis][1] < a[axis][0])
    }
}

/// Bit 8i + j says whether lane i of `block` overlaps circle j. Each circle fills a block's worth
/// of lanes, so the eight take only the first `LANES / L::BLOCKS` of `circles`.
#[inline(always)]
fn near_pairs<L: Lanes>(support: L::Support, block: &Block, circles: &[[L; 3]; LANES]) -> u64 {
    let all = |lanes: i16x8| L::join(support, |_| lanes);
    let (cut, mut bits) = (all(i16x8::splat(MAX_OFFSET)), all(i16x8::ZERO));
    for (index, &[x, y, r]) in circles[..LANES / L::BLOCKS].iter().enumerate() {
        let dx = (all(block[0]) - x).abs().min(cut);
        let dy = (all(block[1]) - y).abs().min(cut);
        let reach = all(block[2]) + r;
        let bit = L::join(support, |part| {
            i16x8::splat(1 << (index * L::BLOCKS + part))
        });
        bits = bits ^ ((reach * reach - dx * dx).simd_gt(dy * dy) & bit);
    }
    let bits = (0..L::BLOCKS).fold(i16x8::ZERO, |all, part| all | bits.block(part));
    cast::<_, [u64; 2]>(u8x16::narrow_i16x8(bits, bits))[0]
}
