//! The certificate of a lower bound. `docs/diskcover-lower-bound.md` gives the argument.

use serde::{Deserialize, Serialize};

use super::{Mesh, Stored};
use crate::algebra::Decimal;

/// The file of refuted cases, one [`Case`] a line.
pub const CASES: &str = "cases.jsonl";

/// What the cases prove.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LowerBound {
    /// No covering has a smaller radius than the folder's own.
    Optimal {
        /// The theorem that settles placements near the optimum, if any case needs it.
        local: Option<LocalTheorem>,
    },
    /// No covering has a radius below this one.
    AtLeast {
        /// The bound.
        radius: Decimal,
    },
}

impl Stored for LowerBound {
    const FILE: &str = "lower-bound.json";
}

/// The constants of the local theorem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocalTheorem {
    /// The weight of the rods' first-order terms.
    pub rod_penalty: u16,
    /// The weight of the rim's first-order terms.
    pub rim_penalty: u16,
    /// The growth of the energy, in units of 2^-16.
    pub growth: u16,
    /// The angle of each stressed anchor, to within one unit.
    pub angles: Vec<u16>,
}

/// A triangulation and its refutation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// The triangulation, as [`Mesh::name`] spells it.
    pub case: String,
    /// The refutation, in prefix order: a split is followed by its lower half, then its upper half.
    pub steps: Vec<Step>,
}

/// A node of the tree that refutes a case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Divides the region by the angle from one anchor to a later one.
    Split {
        /// The two anchors.
        pair: [usize; 2],
        /// The angle that divides it.
        at: i32,
    },
    /// A leaf that forces refute.
    Forces(Forces),
    /// A leaf within reach of the local theorem.
    Local(Embedding),
}

/// Forces in the rods, whose energy is too high throughout a region.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forces {
    /// The force in each rod, per unit of its length.
    pub rods: Vec<u32>,
    /// The rising anchor angles about which the energy is expanded.
    pub angles: Vec<i32>,
    /// The share of each negative curvature that is replaced by a chord, in 64ths.
    pub chords: u8,
    /// Multipliers for the limits on the angle between two anchors, on the scale of the forces.
    pub limits: Vec<(usize, usize, u64)>,
}

/// A copy of the optimum's stressed rods in a case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Embedding {
    /// Whether the copy is a mirror image.
    pub mirrored: bool,
    /// The case's node for each stressed node of the frame.
    pub nodes: Vec<usize>,
}

impl Mesh {
    /// The name of a case: the number of rim disks, a colon, and three characters for each face.
    pub fn name(&self) -> String {
        const SYMBOLS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
        let faces: String = self
            .faces
            .as_flattened()
            .iter()
            .map(|&disk| char::from(SYMBOLS[usize::from(disk)]))
            .collect();
        format!("{}:{faces}", self.anchors())
    }
}
