//! The numbers that tune the solver and the prover. No proof rests on any of them: a bad value costs
//! time, or leaves a part missing. The route through the conjugates keeps its own beside its code.

use std::time::Duration;

/// The time past a budget in which a command may still save and verify its work.
pub const GRACE: Duration = Duration::from_millis(750);

/// The multistart search for a covering.
pub mod search {
    /// The default number of starts for 3 disks.
    pub const FEWEST_STARTS: f64 = 48.0;
    /// What each further disk multiplies that by, since local optima multiply quickly.
    pub const STARTS_GROWTH: f64 = 1.3;
    /// The number of disks past which the default grows no more.
    pub const LAST_GROWING_N: usize = 26;
    /// The starts in one round. Rounds, not threads or clocks, fix the result.
    pub const ROUND: usize = 64;
    /// The stiffness of each descent, and how far above the best radius its value may be for the start to go on.
    pub const DESCENTS: [(f64, f64); 3] = [(3.0, -0.001), (30.0, 0.0002), (300.0, 0.0001)];
    /// The duality gap to which a local optimum is settled.
    pub const SETTLED_GAP: f64 = 1e-11;
    /// Squared radii this close belong to the same local optimum.
    pub const SAME_OPTIMUM: f64 = 1e-10;
    /// How many of the best local optima are kept, to be shaken for new starts.
    pub const KEPT: usize = 24;
    /// The share of starts that are new rings. The others are shaken optima.
    pub const FRESH_SHARE: f64 = 0.5;
    /// The disks' total area over the unit disk's. It gives the radius to within a few percent.
    pub const DENSITY: f64 = 1.48;
    /// The disks in a start's ring, as a multiple of the fewest that could cover the rim.
    pub const RING_SURPLUS: std::ops::Range<f64> = 1.0..1.35;
    /// How far inside the rim the ring lies, in radii.
    pub const RING_INSET: f64 = 0.55;
    /// How far a disk may lie from its place in the ring, in radii.
    pub const RING_JITTER: f64 = 0.3;
    /// How far inside the rim the other disks lie at least, in radii.
    pub const FILLING_INSET: f64 = 1.3;
    /// How far the disks of a shaken optimum may move, in radii.
    pub const SHAKE: std::ops::Range<f64> = 0.1..0.9;
    /// The share of shaken optima in which one disk is also moved anywhere.
    pub const JUMP_SHARE: f64 = 0.3;
}

/// L-BFGS on the smoothed covering radius.
pub mod descent {
    /// How many steps it remembers.
    pub const MEMORY: usize = 8;
    /// The most that a coordinate moves in one step.
    pub const MAX_MOVE: f64 = 0.1;
    /// The most steps in one descent.
    pub const MAX_STEPS: usize = 150;
    /// It stops when a full step promises less than this, divided by the stiffness.
    pub const MIN_GAIN: f64 = 1e-6;
    /// The share of the promised gain that a step must bring: Armijo's constant.
    pub const SUFFICIENT_DECREASE: f64 = 1e-4;
    /// What a rejected step's length is multiplied by.
    pub const BACKTRACK: f64 = 0.3;
    /// The most lengths that are tried for one step.
    pub const MAX_TRIALS: i32 = 6;
    /// Neighbours are sought within this many covering radii: two, and room for the radius to grow in a step.
    pub const NEIGHBOUR_RANGE: f64 = 2.6;
}

/// The interior-point method that shortens rods.
pub mod linkage {
    /// The share of the way to the boundary that a step may go.
    pub const STEP_FRACTION: f64 = 0.98;
    /// The most that a coordinate or an angle moves in one step.
    pub const MAX_MOVE: f64 = 0.25;
    /// The most steps toward one duality gap.
    pub const MAX_STEPS: usize = 120;
    /// The shares of the rim's curvature that are tried in turn, until Newton's matrix is positive definite.
    pub const BENDING: [f64; 3] = [1.0, 0.7, 0.0];
    /// The least and the most of the centring parameter.
    pub const CENTRING: [f64; 2] = [0.03, 0.8];
}

/// Reading the contact system off a local optimum.
pub mod contacts {
    /// The duality gap at which the forces are first read.
    pub const FIRST_GAP: f64 = 1e-9;
    /// What the gap is multiplied by before they are read again.
    pub const GAP_REDUCTION: f64 = 1e-3;
    /// A rod is stressed if its force falls more slowly than this power of the gap.
    /// The force falls as the gap in a slack rod, and as its square root in one that is only tight.
    pub const STRESS_EXPONENT: f64 = 0.15;
    /// Squared lengths this close are equal, once the frame is polished.
    pub const TIGHT: f64 = 1e-10;
    /// The same for nodes that only the interior-point method has placed.
    pub const ROUGHLY_TIGHT: f64 = 1e-6;
    /// Points that only that method has placed coincide if they are this close.
    pub const MIRRORED: f64 = 1e-5;
    /// The pivot below which a polished Jacobian counts as singular.
    pub const SINGULAR: f64 = 1e-10;
    /// The same before polishing.
    pub const ROUGHLY_SINGULAR: f64 = 1e-6;
    /// The scale of an unstressed rod's equation in pivoting, which makes it the first to be spare.
    pub const UNSTRESSED_SCALE: f64 = 1e-3;
    /// The scale of an ordinate in pivoting, which makes it the last to be pinned.
    pub const ORDINATE_SCALE: f64 = 30.0;
    /// The denominator of pinned values.
    pub const PIN_DENOMINATOR: i64 = 4096;
}

/// The digits that are written.
pub mod certificate {
    /// The places of `radius.txt`.
    pub const RADIUS_PLACES: usize = 50;
    /// The decimal places of the box's midpoint.
    pub const MIDPOINT_PLACES: usize = 80;
    /// The box reaches this power of ten from its midpoint.
    pub const HALF_WIDTH_EXPONENT: i64 = -60;
    /// The decimal places of a point that has room to move.
    pub const LOOSE_PLACES: i32 = 17;
}

/// Integer relations, by lattice reduction.
pub mod relation {
    /// The degrees at which it is quicker than continuation.
    pub const SMALL_DEGREES: [usize; 2] = [6, 20];
    /// The degrees at which it is tried where continuation cannot serve.
    pub const FALLBACK_DEGREES: [usize; 3] = [20, 42, 64];
    /// How often the generator may be extended by an unknown outside its field.
    pub const MAX_EXTENSIONS: usize = 4;
    /// The bits that are tried for the values in a field, as multiples of those of its polynomial.
    pub const HEIGHT_MULTIPLES: [usize; 3] = [6, 12, 24];
    /// The bits of the numbers that are fed to the lattice at once.
    pub const FEED: usize = 20;
    /// The size at which the float transformation is applied to the long basis.
    pub const MAX_TRANSFORM: f64 = (1 << 18) as f64;
    /// The constant of Lovász's condition.
    pub const DELTA: f64 = 0.9;

    /// The bits that are allowed for a coefficient of the squared radius's polynomial.
    pub const fn expected_height(degree: usize) -> usize {
        3 * degree + 40
    }
}

/// The search for a lower bound's certificate.
pub mod prover {
    /// The default of `--max-cases`, which keeps the memory under 1 GB.
    pub const MAX_CASES: usize = 2_000_000;
    /// The cases that are refuted between two writes.
    pub const BATCH: usize = 2048;
    /// Squared radii this close cannot be told apart in floats.
    pub const TIE: f64 = 1e-10;
    /// The most splits above a leaf.
    pub const MAX_DEPTH: usize = 200;
    /// The most splits and leaves in one case.
    pub const MAX_TREE_STEPS: usize = 100_000;
    /// The most interior-point steps in one region.
    pub const MAX_ITERATIONS: usize = 60;
}
