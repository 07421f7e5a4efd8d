//! Every tuned number of the search. One set serves all instances.
//!
//! Lengths are in working units, in which the mean radius is about 1. A fitness is a sum of radii
//! in those units. A pair of numbers is a range that is drawn from, and a share is a probability.

use crate::descent::Stage;
use crate::moves::Move;

// ---- Geometry

/// The container's area for each circle. A hexagonal lattice of unit circles takes 3.46.
pub const AREA_PER_CIRCLE: f64 = 3.75;

// ---- Schedule

pub const RUNGS: usize = 7;
/// The hops of a walk from the lowest rung, and their growth from each rung to the next.
pub const FIRST_HOPS: f32 = 14.0;
pub const HOP_GROWTH: f32 = 3.0;
/// The work of the first walks for each unit spent on starts, and of each rung for the one below.
pub const FIRST_RUNG_WORK: f32 = 1.15;
pub const RUNG_WORK_GROWTH: f32 = 1.1;
pub const CHAINS_PER_RUNG: usize = 64;
/// Of the chains whose fingerprints are this close, only the first is promoted.
pub const SAME_CHAIN: f32 = 0.17;

// ---- Starts

/// The distance between neighbours, and between rows, in a lattice that fills the container.
pub const LATTICE_PITCH: f32 = 2.03;
pub const LATTICE_RISE: f32 = 1.75;
/// The share of starts that adapt a packing given by the caller, if there is one.
pub const GIVEN_SHARE: f32 = 0.4;
/// The share of the other starts that are cut from a tilted lattice. The rest are rows.
pub const TILTED_SHARE: f32 = 0.59;
/// The share of the tilted lattices that lie within a lining: a row along each wall. Its circles are
/// about this far apart, and their number on a wall strays by this much.
pub const LINED_SHARE: f32 = 0.64;
pub const LINING_PITCH: f32 = 2.03;
pub const LINING_SPREAD: f32 = 0.6;
pub const START_NOISE: (f32, f32) = (0.025, 0.22);
/// How far the number of rows strays from the ideal.
pub const ROW_SPREAD: f32 = 0.85;
/// How many circles more than n the rows may hold.
pub const ROW_SURPLUS: (f32, f32) = (-2.4, 0.7);
/// The share of row layouts in which every row has one length.
pub const UNIFORM_ROWS_SHARE: f32 = 0.15;
/// The share of row layouts whose longer rows lie against a wall.
pub const LONG_ROWS_FIRST_SHARE: f32 = 0.7;
/// The share of tilted lattices that lie nearly along a wall, and how nearly, in radians.
pub const ALIGNED_SHARE: f32 = 0.6;
pub const ALIGNMENT: f32 = 0.09;
/// The most that a tilted lattice is stretched along its rows.
pub const STRETCH: f32 = 0.06;

// ---- Insertion and removal

/// The smallest or largest circle is taken from a random sample of this multiple of n.
pub const SMALL_SAMPLE: (f32, f32) = (0.099, 1.5);
pub const LARGE_SAMPLE: (f32, f32) = (0.095, 1.0);
/// The halves of a split circle have this radius, and move this far from its centre.
pub const HALF_RADIUS: f32 = 0.75;
pub const HALF_OFFSET: f32 = 0.6;
/// A vacancy is the roomiest of up to this many vectors of four random points.
pub const MOST_PROBES: usize = 8;
pub const INSERTED_RADIUS: (f32, f32) = (0.3, 1.0);
/// The share of a start's missing circles that come from a split.
pub const SPLIT_SHARE: f32 = 0.3;

// ---- Moves

pub const MOVE_WEIGHTS: [(Move, f32); 7] = [
    (Move::Split, 7.0),
    (Move::Relocate, 1.8),
    (Move::Shake, 1.0),
    (Move::SlideRows, 0.6),
    (Move::FlipStrip, 1.1),
    (Move::Crossover, 2.0),
    (Move::Symmetrise, 3.5),
];
pub const SHAKE_REACH: (f32, f32) = (0.2, 0.8);
pub const SLIDE_LENGTH: (f32, f32) = (0.7, 2.2);
/// How far a band of one, two or three rows reaches past the centre line of its first.
pub const ROW_BANDS: [f32; 3] = [0.8, 2.6, 4.4];
/// The least width of a flipped strip.
pub const LEAST_STRIP: f32 = 1.5;
/// The share of symmetrising moves that turn a half, and do not mirror it.
pub const HALF_TURN_SHARE: f32 = 0.5;
/// A centre this near to a mirror line counts as on it.
pub const ON_MIRROR: f32 = 0.5;
/// The part of the circles that a crossover keeps from the parent.
pub const CROSSOVER_KEPT: (f32, f32) = (0.4, 0.9);

// ---- Basin hopping

/// Of the Metropolis rule.
pub const TEMPERATURE: f32 = 0.033;
/// A gain of this much is more than the fitness's noise.
pub const CLEAR_GAIN: f32 = 0.005;
/// After a clear gain, a walk goes on for at least this part of its hops.
pub const PATIENCE: f32 = 0.44;
pub const ELITE_SIZE: usize = 40;
/// Layouts whose fingerprints are this close compete for one place among the elite.
pub const SAME_ELITE: f32 = 0.5;
/// Waves for each working unit. Neither is near the lattice's own, which every layout shares.
pub const FINGERPRINT_FREQUENCIES: [f32; 2] = [0.17, 0.29];
pub const TABU_LENGTH: usize = 256;

// ---- Local minimisation. A stage is its pressure, damping and steps.

/// Steps are stated for this many circles, and grow as this power of n.
pub const TYPICAL_COUNT: f32 = 70.0;
pub const STEP_GROWTH: f32 = 0.23;
/// The first stage: of a hop, of a quenched start, and of an annealed start, which has so
/// little damping that its circles cool slowly.
pub const FIRST_STAGES: [Stage; 3] = [
    Stage::new(0.36, 0.08, 55),
    Stage::new(0.36, 0.08, 55),
    Stage::new(0.4, 0.022, 170),
];
pub const ANNEALED_SHARE: f32 = 0.5;
/// A factor on that stage's pressure, and the stiffness of its springs. Each minimisation draws one
/// pair, since no one setting reaches every good layout.
pub const SPRING_SETTINGS: [(f32, f32); 4] = [(0.65, 0.4), (0.85, 0.9), (1.05, 1.6), (1.25, 2.5)];
pub const SOFT: Stage = Stage::new(0.15, 0.2, 32);
pub const FIRM: Stage = Stage::new(0.08, 0.075, 100);
pub const STIFF: Stage = Stage::new(0.017, 0.058, 115);
/// Only for layouts that may be the best.
pub const FINE: Stage = Stage::new(0.03, 0.04, 120);
pub const FINER: Stage = Stage::new(0.012, 0.04, 160);
pub const RELEASE: Stage = Stage::new(0.003, 0.03, 150);
/// Factors on that pressure, since it decides which way a layout buckles.
pub const RELEASE_FACTORS: [f32; 3] = [1.0, 1.0, 5.0];
/// Those layouts first get this much noise, so that no two refinements are alike.
pub const REFINING_NOISE: f32 = 0.01;
/// The share of minimisations that go on from the first, the soft and the firm stage.
pub const SURVIVORS: [f32; 3] = [0.6, 0.6, 0.55];
/// Soft layouts whose fingerprints are this close are repeats. One can stiffen in several ways, so
/// a share of the repeats goes on.
pub const SAME_SOFT_LAYOUT: f32 = 0.06;
pub const REPEATS_KEPT: f32 = 0.064;
/// How far a running quantile moves for one value, and about how many first values move it further.
pub const QUANTILE_STEP: f32 = 0.003;
pub const QUANTILE_WARM_UP: f32 = 200.0;

// ---- Descent

/// Step sizes, a little under the limit of stability for a circle with six contacts.
pub const CENTRE_RATE: f32 = 0.33;
pub const RADIUS_RATE: f32 = 2.1;
/// The energy's largest curvature in the radii, with six contacts on each circle.
pub const RADIUS_CURVATURE: f32 = 12.0;
/// The least and the largest radius. Fixed point cannot hold much larger ones.
pub const RADII: (f32, f32) = (0.1, 1.75);
/// A loaded centre lies at least this far inside the walls.
pub const WALL_MARGIN: f32 = 0.4;
/// A centre this near to a wall belongs to the outer layer of circles.
pub const OUTER_LAYER: f32 = 1.6;
/// From this many circles on, they are sorted into square tiles of this side, which hold about eight.
pub const FEWEST_TILED: usize = 160;
pub const TILE: f32 = 5.5;
/// Circles are neighbours if their gap is under this.
pub const SKIN: f32 = 0.65;
/// Neighbours are listed anew once a circle has moved by this part of the skin.
pub const DRIFT_LIMIT: f32 = 0.55;
pub const STEPS_BETWEEN_DRIFT_CHECKS: usize = 4;

// ---- The incumbent

/// How far below the best a fitness may lie, and a refined fitness, and still win.
pub const ROUGH_MARGIN: f32 = 0.036;
pub const REFINED_MARGIN: f32 = 0.01;
/// A contender whose finish falls this far short of its refined fitness waits again, this far lower.
pub const RETRY_PENALTY: f32 = 0.005;
/// So does one whose finish comes this close to the best.
pub const CLOSE_FINISH: f32 = 0.001;
/// Of the contenders whose fingerprints are this close, one is enough.
pub const SAME_CONTENDER: f32 = 0.05;
pub const MOST_CONTENDERS: usize = 32;
/// About what each circle loses when a refined layout is only shrunk until it is feasible.
pub const SHRINKING_LOSS: f32 = 0.001;
/// The usual work of a finish, for each circle and for each n^2.
pub const USUAL_FINISH: (u64, u64) = (280_000, 3600);
/// Finishing may take this part of the work so far, and this multiple of the geometric mean of that
/// work and a usual finish. The second matters in a short search.
pub const FINISHING_WORK: f64 = 0.06;
pub const EARLY_FINISHING: f64 = 0.51;
/// One finish is cut off at this many times the usual cost.
pub const FINISH_OVERRUN: u64 = 6;
/// A smaller gain, in the rectangle's units, is one optimum found twice.
pub const LEAST_GAIN: f64 = 1e-13;

// ---- The interior-point method

/// Constraints with a wider gap are left out, until a circle has drifted by half of this.
pub const CONTACT_SKIN: f64 = 0.5;
/// Radii first shrink by this part, to stand clear of the constraints.
pub const FIRST_CLEARANCE: f64 = 1e-3;
pub const LEAST_FIRST_RADIUS: f64 = 1e-2;
/// The first and last value of force x gap. The sum lacks about the last at each contact.
pub const FIRST_BARRIER: f64 = 3e-4;
pub const LAST_BARRIER: f64 = 1e-14;
/// A step takes no gap and no force further than this part of the way to zero.
pub const FRACTION_TO_BOUNDARY: f64 = 0.995;
/// The least shift of the Hessian, which pins circles that are free to slide, and the least after
/// a factorisation has failed.
pub const LEAST_SHIFT: f64 = 1e-9;
pub const RETRY_SHIFT: f64 = 1e-3;
pub const MAX_FACTORISATIONS: usize = 120;
pub const MAX_CONTACT_LISTS: usize = 40;

// ---- Polishing

/// As a part of a radius: enough to leave a saddle, such as a grid, and too little to leave a basin.
pub const SADDLE_NUDGE: f32 = 1e-2;
pub const MOST_NUDGES: usize = 40;
/// A nudge's result is taken only if it gains this much, in the rectangle's units.
pub const LEAST_NUDGE_GAIN: f64 = 1e-9;

// ---- A free shape

/// Fresh widths lie between 1 and 1 plus this over the root of n. Past that, too much area is lost.
pub const SHAPE_RANGE: f32 = 2.0;
/// The share of searches that go on from the best shape and packing.
pub const BEST_SHAPE_SHARE: f32 = 0.2;
/// The work of the first search, for each circle, and the number of searches after which it is double.
pub const SHAPE_WORK: u64 = 10_000_000;
pub const SHAPE_WORK_DOUBLING: u64 = 200;
/// How many of a search's last packings get their walls moved.
pub const RESHAPED_PACKINGS: usize = 3;
