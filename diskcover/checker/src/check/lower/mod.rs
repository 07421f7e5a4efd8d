//! Part 4: no covering does better. `docs/diskcover-lower-bound.md` numbers the steps of the argument.

pub mod angle;
pub mod enumerate;
pub mod forces;
pub mod local;
pub mod region;
pub mod symmetry;

use std::collections::HashMap;
use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;

use super::Flaw;
use super::root::{BITS, Root};
use crate::algebra::{Bounds, Interval};
use crate::certificate::Mesh;
use crate::certificate::lower::{CASES, Case, LowerBound, Step};
use enumerate::Quota;
use forces::Energy;
use local::Neighbourhood;
use region::{Cuts, Region};

/// The most disks for which cases are enumerated: a set of disks is one 32-bit word.
pub const MAX_DISKS: usize = 32;

/// What every case is refuted against.
#[derive(Debug)]
pub struct Goal {
    /// The number of disks.
    pub disks: usize,
    /// A fixed-point number that is at least the square of the bound.
    pub ceiling: i64,
    /// The limits on angles that follow from it.
    pub cuts: Cuts,
    /// The local theorem, once it is checked.
    pub local: Option<Neighbourhood>,
}

/// The size of a proof.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The triangulations that survive the cuts.
    pub cases: usize,
    /// The leaves of their trees.
    pub leaves: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cases, {} leaves", self.cases, self.leaves)
    }
}

impl Goal {
    /// Reads a claim, and checks its local theorem.
    pub fn new(root: &Root, claim: &LowerBound) -> Result<Self, Flaw> {
        require!(
            root.disks() <= MAX_DISKS,
            "lower bounds stop at {MAX_DISKS} disks"
        );
        let (square, theorem) = match claim {
            LowerBound::Optimal { local } => (root.squared_radius().clone(), local.as_ref()),
            LowerBound::AtLeast { radius } => {
                require!(radius.is_positive(), "the bound is not positive");
                let radius = Interval::decimal(radius, BITS);
                (&radius * &radius, None)
            }
        };
        let ceiling = Bounds::enclosing(&square, 1)
            .ok_or("the bound exceeds 1")?
            .hi;
        let local = theorem
            .map(|theorem| Neighbourhood::check(root, theorem))
            .transpose()?;
        Ok(Self {
            disks: root.disks(),
            ceiling,
            cuts: Cuts::new(ceiling),
            local,
        })
    }

    /// Every triangulation, up to symmetry, that the cuts do not refute, or `None` if the quota is spent first.
    pub fn cases(&self, quota: &Quota) -> Option<Vec<Mesh>> {
        let with_rim = |rim| enumerate::triangulations(rim, self.disks, self.cuts, quota);
        let cases = (3..=self.disks)
            .into_par_iter()
            .flat_map(with_rim)
            .collect();
        (!quota.is_spent()).then_some(cases)
    }

    /// Checks the refutation of one case, and counts its leaves.
    pub fn check_case(&self, mesh: &Mesh, steps: &[Step]) -> Result<usize, Flaw> {
        let mut open: Vec<Region> = Region::of(mesh, self.cuts).into_iter().collect();
        let mut leaves = 0;
        for (index, step) in steps.iter().enumerate() {
            let region = open.pop().ok_or("it has steps left over")?;
            match step {
                &Step::Split { pair, at } => {
                    let [below, above] = region
                        .split(pair, at)
                        .ok_or("a split does not divide its region")?;
                    open.extend([above, below]);
                    continue;
                }
                Step::Forces(forces) => {
                    let energy = Energy::new(mesh, &region, &forces.rods, &forces.angles)?;
                    let refutes = energy.exceeds(self.ceiling, forces.chords, &forces.limits)?;
                    require!(
                        refutes,
                        "the forces of step {index} do not refute their region"
                    );
                }
                Step::Local(embedding) => {
                    let local = self.local.as_ref().ok_or("it needs a local theorem")?;
                    local.check_embedding(mesh, embedding)?;
                    require!(
                        local.reaches(&region, embedding),
                        "step {index} is beyond the local theorem's reach"
                    );
                }
            }
            leaves += 1;
        }
        require!(open.is_empty(), "a leaf is missing");
        Ok(leaves)
    }
}

/// Enumerates the cases afresh, and checks that the file refutes each of them.
pub fn check(root: &Root, claim: &LowerBound, cases_file: &Path) -> Result<Tally, Flaw> {
    let goal = Goal::new(root, claim)?;
    let lines = || -> Result<_, Flaw> {
        let lines = BufReader::new(fs_err::File::open(cases_file)?).lines();
        Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty())))
    };
    // A false bound can have more cases than memory holds, so no more are listed than the file could refute.
    let refutations = lines()?.try_fold(0, |count, line| line.map(|_| count + 1))?;
    let Some(cases) = goal.cases(&Quota::new(refutations, &|| false)) else {
        return Err(Flaw(format!(
            "a case has no refutation: the bound has more cases than the {refutations} in {CASES}"
        )));
    };
    let owed: HashMap<String, Mesh> = cases.into_iter().map(|mesh| (mesh.name(), mesh)).collect();
    let (cases, owed) = (owed.len(), Mutex::new(owed));
    let check_line = |line: String| {
        let Case { case, steps } = serde_json::from_str(&line)
            .map_err(|error| Flaw(format!("a case is malformed: {error}")))?;
        let mesh = owed.lock().expect("no thread panics").remove(&case);
        let mesh = mesh.ok_or_else(|| Flaw(format!("case {case:?} is unknown or repeated")))?;
        goal.check_case(&mesh, &steps)
            .map_err(|flaw| Flaw(format!("case {case}: {flaw}")))
    };
    let leaves = lines()?
        .par_bridge()
        .map(|line| check_line(line?))
        .sum::<Result<usize, Flaw>>()?;
    let unrefuted = owed.into_inner().expect("no thread panics");
    if let Some(case) = unrefuted.keys().min() {
        return Err(Flaw(format!("case {case} has no refutation")));
    }
    Ok(Tally { cases, leaves })
}
