//! The contact system with the unknowns that symmetry makes equal, up to sign, merged into one.
//! What is equal at the root is equal at its conjugates, and those are far cheaper to refine this way.

use checker::certificate::Frame;
use checker::certificate::system::Equation;
use dashu_int::IBig;
use num_complex::Complex64;

use super::long;
use crate::numeric::dense::Matrix;
use crate::solve::newton::{EQUAL, FixedComplex, Refiner, linearise};

/// A pivot below this is zero.
const SINGULAR: f64 = 1e-10;

/// A square system in the merged unknowns.
pub struct Folded {
    equations: Vec<Equation>,
    /// For each unknown of the frame, and then the constant 1, its merged unknown and its sign, which may be 0.
    images: Vec<(usize, i64)>,
    /// The first unknown of the frame that each merged unknown stands for.
    originals: Vec<usize>,
}

impl Folded {
    /// Merges what is equal at the root.
    pub fn new(frame: &Frame, root: &[f64]) -> Option<Self> {
        let kind = |unknown: usize| {
            (
                frame.is_ordinate(unknown),
                unknown.cmp(&frame.squared_radius()),
            )
        };
        let (mut images, mut originals) = (Vec::new(), Vec::<usize>::new());
        for (unknown, &value) in root.iter().enumerate() {
            let is_same = |&other: &usize| {
                kind(other) == kind(unknown) && (root[other].abs() - value.abs()).abs() < EQUAL
            };
            images.push(match originals.iter().position(is_same) {
                _ if value.abs() < EQUAL => (0, 0),
                Some(index) => (index, (value * root[originals[index]]).signum() as i64),
                None => {
                    originals.push(unknown);
                    (originals.len() - 1, 1)
                }
            });
        }
        images.push((originals.len(), 1));
        let fold = |equation: &Equation| -> Equation {
            let terms = equation
                .iter()
                .map(|&(c, [a, b])| (c * images[a].1 * images[b].1, [images[a].0, images[b].0]));
            terms.filter(|term| term.0 != 0).collect()
        };
        let all: Vec<Equation> = frame.equations().iter().map(fold).collect();
        let merged: Vec<f64> = originals.iter().map(|&unknown| root[unknown]).collect();
        let (mut rows, _) = linearise(&all, &merged).1.independent(SINGULAR);
        rows.sort_unstable();
        let equations: Vec<Equation> = rows.iter().map(|&row| all[row].clone()).collect();
        (equations.len() == originals.len()).then_some(Self {
            equations,
            images,
            originals,
        })
    }

    /// The root with this geometry, which is the frame's coordinates and t.
    pub fn with_stress(&self, geometry: &[Complex64]) -> Option<Vec<Complex64>> {
        let mut root: Vec<Complex64> = self
            .originals
            .iter()
            .map_while(|&unknown| geometry.get(unknown).copied())
            .collect();
        let known = root.len();
        root.resize(self.originals.len(), Complex64::ZERO);
        // The equations are linear in the weights and multipliers.
        let (values, jacobian) = linearise(&self.equations, &root);
        let stress = Matrix::from_fn(values.len(), root.len() - known, |i, j| {
            jacobian[i][known + j]
        });
        let (rows, _) = stress.clone().independent(0.0);
        let rows = rows.get(..stress.columns())?;
        let square = Matrix::from_fn(rows.len(), rows.len(), |i, j| stress[rows[i]][j]);
        let sides: Vec<Complex64> = rows.iter().map(|&row| -values[row]).collect();
        root.splice(known.., square.lu()?.solve(&sides));
        Some(root)
    }

    /// The frame's unknowns at a regular root, and then 1, times 2^`places`.
    pub fn unknowns(&self, root: &[Complex64], places: usize) -> Option<Vec<FixedComplex>> {
        let steered =
            Refiner::new(&self.equations, root).and_then(|mut refiner| refiner.at(places));
        let mut merged = steered
            .ok()
            .or_else(|| long::refine(&self.equations, root, places))?;
        merged.push(FixedComplex::new(IBig::ONE << places, IBig::ZERO));
        let unfold = |&(index, sign): &(usize, i64)| {
            FixedComplex::new(&merged[index].re * sign, &merged[index].im * sign)
        };
        Some(self.images.iter().map(unfold).collect())
    }
}
