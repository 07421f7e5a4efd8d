//! Soft circles under pressure, relaxed by the heavy-ball method (Polyak, 1964) in fixed point.
//!
//! The energy is sum(overlap^2) / 2 - pressure x sum(r). As the pressure falls, its minima tend to
//! the local optima of the packing problem.

mod block;
mod forces;
mod lanes;
mod neighbours;
mod step;
#[cfg(test)]
mod tests;

use wide::{f32x4, i16x8, i32x4};

use self::block::{Block, CELL_BITS, CELLS, LANES, TICKS};
use self::forces::{Table, Walls, ghosts, squares};
use self::lanes::{Vectors, dispatch};
use self::neighbours::{Neighbours, list_pairs, listing_order};
use self::step::Dynamics;
use crate::geometry::{Container, Disk};
use crate::settings::{DRIFT_LIMIT, RADII, SKIN, STEPS_BETWEEN_DRIFT_CHECKS, WALL_MARGIN};
use crate::work::{Cost, Work};

/// One spell of relaxation.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    pub pressure: f32,
    /// The part of its velocity that a circle loses in each step.
    pub damping: f32,
    pub steps: usize,
}

impl Stage {
    pub const fn new(pressure: f32, damping: f32, steps: usize) -> Self {
        Self {
            pressure,
            damping,
            steps,
        }
    }
}

/// The state of eight circles.
#[derive(Default, Clone, Copy)]
struct BlockState {
    at: Block,
    velocity: Block,
    /// 1 in the lanes that hold a circle.
    live: i16x8,
    /// The centres and radii when the neighbours were listed, and the anchors for [`Walls`].
    cells: [i16x8; 2],
    listed_radii: i16x8,
    anchors: [i16x8; 2],
}

pub struct Descent {
    container: Container,
    vectors: Vectors,
    states: Vec<BlockState>,
    table: Table,
    walls: Walls,
    neighbours: Vec<Neighbours>,
    /// The rounds of all blocks together.
    round_count: usize,
}

impl Descent {
    pub fn new(container: Container) -> Self {
        Self {
            container,
            vectors: Vectors::available().last().unwrap_or(Vectors::Portable),
            states: Vec::new(),
            table: Table::new(),
            walls: Walls::new(&container),
            neighbours: Vec::new(),
            round_count: 0,
        }
    }

    /// Sets the container's n circles down at rest, in an order of its own.
    pub fn load(&mut self, disks: &[Disk], work: &mut Work) {
        debug_assert_eq!(disks.len(), self.container.n);
        work.spend(Cost::LoadedCircle, disks.len());
        let mut ordered = disks.to_vec();
        for disk in &mut ordered {
            self.container.confine(disk, WALL_MARGIN);
            disk.r = disk.r.clamp(RADII.0, RADII.1);
        }
        listing_order(&self.container, &mut ordered, work);
        self.states.clear();
        for (index, eight) in ordered.chunks(LANES).enumerate() {
            let mut state = BlockState::default();
            (state.at, state.cells) = block::from_disks(eight);
            state.live = std::array::from_fn(|lane| i16::from(lane < eight.len())).into();
            self.table.place(index, state.at);
            self.states.push(state);
        }
        self.list_neighbours(work);
    }

    pub fn disks(&self) -> Vec<Disk> {
        let mut disks = Vec::with_capacity(LANES * self.states.len());
        for state in &self.states {
            disks.extend(block::to_disks(&state.at, &state.cells));
        }
        disks.truncate(self.container.n);
        disks
    }

    pub fn relax(&mut self, stage: &Stage, work: &mut Work) {
        self.run::<false>(stage, 0.0, work);
    }

    /// Relaxes with each radius tied to the mean by a spring, so that small circles push their way
    /// into the lattice instead of shrinking into its holes.
    pub fn equalise(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        self.run::<true>(stage, stiffness, work);
    }

    /// The energy without the springs, on the scale of a fitness: the sum of the radii less n, less
    /// sum(overlap^2) / (2 x `pressure`). At a minimum it is too high, in proportion to the pressure.
    pub fn energy(&self, pressure: f32, work: &mut Work) -> f32 {
        let (mut at_walls, mut in_pairs) = (f32x4::ZERO, f32x4::ZERO);
        for (state, neighbours) in self.states.iter().zip(&self.neighbours) {
            let measure = |overlap| at_walls += squares(overlap);
            let unused = &mut self.walls.gradient((), state.at, state.anchors, measure);
            let measure = |overlap| in_pairs += squares(overlap);
            self.table.add_gradient(
                (),
                state.at,
                std::slice::from_ref(neighbours),
                unused,
                measure,
            );
        }
        self.count_pass(work);
        // Each pair was seen from both sides. The lanes are added in one order on every target.
        let [a, b, c, d] = (at_walls + in_pairs * 0.5).to_array();
        let squares = ((a + b) + (c + d)) / (TICKS * TICKS);
        let excess = self.radius_ticks() - self.container.n as i32 * TICKS as i32;
        excess as f32 / TICKS - squares / (2.0 * pressure)
    }

    /// The sum of the radii.
    #[inline(always)]
    fn radius_ticks(&self) -> i32 {
        let sums = self.states.iter().map(|state| state.at[2].dot(state.live));
        sums.fold(i32x4::ZERO, |total, sum| total + sum)
            .reduce_add()
    }

    fn run<const SPRINGS: bool>(&mut self, stage: &Stage, stiffness: f32, work: &mut Work) {
        let mut dynamics = Dynamics::new(stage, stiffness);

        for step in 1..=stage.steps {
            if SPRINGS {
                let mean = self.radius_ticks() / self.container.n as i32;
                dynamics.mean = i16x8::splat(mean as i16);
            }
            dispatch!(self.vectors, |Wide, Narrow, support| self
                .step::<Wide, Narrow, SPRINGS>(support, &dynamics));
            self.count_pass(work);
            if step % STEPS_BETWEEN_DRIFT_CHECKS == 0 && self.has_drifted() {
                self.list_neighbours(work);
            }
        }
    }

    #[inline(always)]
    fn count_pass(&self, work: &mut Work) {
        work.spend(Cost::Step, 1);
        work.spend(Cost::StepBlock, self.states.len());
        work.spend(Cost::Round, self.round_count);
    }

    fn list_neighbours(&mut self, work: &mut Work) {
        let half_cell = i16x8::splat(1 << (CELL_BITS - 1));
        let growth = i16x8::splat((SKIN / 2.0 * CELLS) as i16);
        let mut grown = Vec::with_capacity(self.states.len());
        self.neighbours.clear();
        for state in &mut self.states {
            for (cell, at) in state.cells.iter_mut().zip(state.at) {
                *cell += (at - (*cell << CELL_BITS) + half_cell) >> CELL_BITS;
            }
            state.anchors = self.walls.anchors(&state.cells);
            let r = ((state.at[2] + half_cell) >> CELL_BITS) + growth;
            grown.push([state.cells[0], state.cells[1], r]);
            state.listed_radii = state.at[2];
            self.neighbours.push(Neighbours::new(ghosts(state.at[0])));
        }
        let (container, lists) = (&self.container, &mut self.neighbours);
        dispatch!(self.vectors, |Wide, _Narrow, support| {
            let (wide, _) = support;
            list_pairs::<Wide>(wide, &grown, container, lists, work);
        });
        work.spend(Cost::ListedBlock, self.states.len());
        self.round_count = self.neighbours.iter().map(|list| list.rounds().len()).sum();
    }

    /// Whether some circle has moved or grown by too much of the skin since it was listed.
    fn has_drifted(&self) -> bool {
        let mut most = i16x8::ZERO;
        for BlockState {
            at,
            cells,
            live,
            listed_radii,
            ..
        } in &self.states
        {
            let [dx, dy] = [0, 1].map(|axis| (at[axis] - (cells[axis] << CELL_BITS)).abs());
            let growth = (at[2] - listed_radii) * live;
            most = most.max(dx.max(dy).saturating_add(growth));
        }
        most.simd_gt(i16x8::splat((SKIN * DRIFT_LIMIT * TICKS) as i16))
            .any()
    }
}
