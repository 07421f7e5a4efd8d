//! The files of a solution folder and what they mean. `docs/diskcover-certificates.md` describes each format.

pub mod folder;
pub mod lower;
pub mod mesh;
pub mod run;
pub mod system;

use serde::{Deserialize, Serialize};

use crate::algebra::factor::DegreePattern;
use crate::algebra::{Decimal, Poly, RationalPoly};
pub use folder::{Folder, Stored};
pub use mesh::Mesh;
pub use system::Frame;

/// The most disks that a folder may hold.
pub const MAX_DISKS: usize = 64;

/// A point of the plane, given exactly.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Point {
    /// A node of the frame, at the root of its system.
    Node(usize),
    /// A point with decimal coordinates.
    At([Decimal; 2]),
}

/// The exact centres: a polynomial system, and a box that holds exactly one of its roots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Centres {
    /// The centres of the disks, in order.
    pub centres: Vec<Point>,
    /// The nodes and rods that define the system.
    pub frame: Frame,
    /// The equations that are left out to make the system square.
    pub spare: Vec<usize>,
    /// The middle of the box.
    pub midpoint: Vec<Decimal>,
    /// Half the side of the box.
    pub half_width: Decimal,
    /// The binary places of `inverse`.
    pub inverse_places: u8,
    /// An approximate inverse of the square system's Jacobian, by rows.
    pub inverse: Vec<Vec<i64>>,
}

/// The root of the system, written in a number field.
///
/// With g the generator, let b_i = `values[i]`(g) / `modulus`'(g), and let v_j be b_j
/// or a combination of the b_i. Unknown j is v_j, except that an ordinate is v_j / sqrt(v_k), where k is `ordinate`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// A polynomial with the generator as a root.
    pub modulus: Poly,
    /// An interval, across which the modulus changes sign, that holds the generator.
    pub generator: [Decimal; 2],
    /// The unknown whose value scales the ordinates.
    pub ordinate: usize,
    /// One for each unknown, unless there are combinations.
    pub values: Vec<RationalPoly>,
    /// The unknowns in terms of fewer values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combinations: Option<Combinations>,
}

/// Rational combinations of a field's values. The index after the last value stands for 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Combinations {
    /// What every sum is divided by.
    pub divisor: i64,
    /// For each unknown, the indices of values, each with its factor.
    pub terms: Vec<Vec<(usize, i64)>>,
}

/// The proofs that go with `coefficients.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Minimality {
    /// An interval that holds the radius and no other real root.
    pub interval: [Decimal; 2],
    /// Factor degrees modulo primes, from which irreducibility follows.
    pub patterns: Vec<DegreePattern>,
}

/// An arc of the rim, which runs anticlockwise to the start of the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arc {
    /// The disk that holds it.
    pub disk: usize,
    /// A point in the direction of its start.
    pub start: Point,
}

/// Three disks and a point in all of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Triangle {
    /// The disks, anticlockwise.
    pub disks: [usize; 3],
    /// The common point.
    pub witness: Point,
}

/// The proof that the disks cover the unit disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Covering {
    /// What is added to the squared radius, if the proof does not reach the radius itself.
    pub margin: Option<Decimal>,
    /// The arcs of the rim, anticlockwise.
    pub rim: Vec<Arc>,
    /// Triangles whose edges cancel, except along the disks of the rim.
    pub triangles: Vec<Triangle>,
}

impl Stored for Centres {
    const FILE: &str = "centres.json";
}

impl Stored for Field {
    const FILE: &str = "field.json";
}

impl Stored for Minimality {
    const FILE: &str = "polynomial.json";
}

impl Stored for Covering {
    const FILE: &str = "covering.json";
}
