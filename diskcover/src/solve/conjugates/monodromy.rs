//! Finds the complex conjugates of a root, by carrying it round loops in the space of torques.
//!
//! Under torques the stationary points form one irreducible family, so loops reach them all. Those
//! that stay regular as the torques vanish include every conjugate of the root.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::fmt;

use num_complex::Complex64;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::reduced::{Product, Reduced, apply};
use super::tracker::Torques;
use crate::budget::Deadline;
use crate::numeric::dense::Matrix;
use crate::progress::Progress;

/// Values of t this close, relatively, belong to one solution or to its images under symmetry.
const SAME: f64 = 1e-9;
/// The size of the torques in each fibre. A solution with large multipliers moves only under large torques.
const SCALES: [f64; 6] = [1.0, 1.0, 8.0, 64.0, 2.0, 512.0];
/// The paths that are tracked along one edge before the next has its turn.
const BATCH: usize = 64;

/// The solutions that are known for one set of torques.
struct Fibre {
    torques: Torques,
    solutions: Vec<Vec<Complex64>>,
    /// Each solution's t and index, ordered by the bits of |t|.
    by_size: BTreeMap<(u64, usize), Complex64>,
}

impl Fibre {
    fn new(torques: Torques) -> Self {
        Self {
            torques,
            solutions: Vec::new(),
            by_size: BTreeMap::new(),
        }
    }

    /// The index of a solution, which is added if it is new.
    fn insert(&mut self, t: Complex64, solution: Vec<Complex64>) -> usize {
        let [low, high] = [1.0 - SAME, 1.0 + SAME].map(|factor| ((t.norm() * factor).to_bits(), 0));
        if let Some((&(_, index), _)) = self
            .by_size
            .range(low..=high)
            .find(|(_, other)| (*other - t).norm() <= SAME * t.norm())
        {
            return index;
        }
        self.by_size
            .insert((t.norm().to_bits(), self.solutions.len()), t);
        self.solutions.push(solution);
        self.solutions.len() - 1
    }
}

/// A path between two fibres, with the solutions at each end that have been carried along it.
struct Edge {
    ends: [usize; 2],
    phase: Complex64,
    carried: [Vec<bool>; 2],
}

/// Fibre 0 has no torques.
pub struct Monodromy<'a> {
    system: &'a Reduced,
    fibres: Vec<Fibre>,
    edges: Vec<Edge>,
    rng: Xoshiro256PlusPlus,
    paths: usize,
}

impl<'a> Monodromy<'a> {
    /// Starts from the frame's root.
    pub fn new(system: &'a Reduced) -> Option<Self> {
        let count = system.products.len();
        let mut at_rest = Fibre::new([vec![Complex64::ZERO; count], vec![Complex64::ONE]].concat());
        let start = system.sharpen(
            [system.start.clone(), multipliers(system)?].concat(),
            &at_rest.torques,
        )?;
        at_rest.insert(system.squared_radius(&start), start);
        let mut this = Self {
            system,
            fibres: vec![at_rest],
            edges: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            paths: 0,
        };
        this.add_fibre();
        this.connect([1, 0]);
        Some(this)
    }

    fn add_fibre(&mut self) {
        let scale = SCALES[(self.fibres.len() - 1) % SCALES.len()];
        let torque = |product: &Product| {
            let size =
                f64::from(product.is_rod) * scale * self.rng.random_range(-1.0..1.0f64).exp2();
            Complex64::from_polar(size, self.rng.random_range(0.0..TAU))
        };
        let torques = self
            .system
            .products
            .iter()
            .map(torque)
            .chain([Complex64::ONE])
            .collect();
        self.fibres.push(Fibre::new(torques));
    }

    fn connect(&mut self, ends: [usize; 2]) {
        let phase = Complex64::cis(self.rng.random_range(0.0..TAU));
        self.edges.push(Edge {
            ends,
            phase,
            carried: Default::default(),
        });
    }

    /// The solutions without torques that are known, the frame's root first.
    pub fn solutions(&self) -> &[Vec<Complex64>] {
        &self.fibres[0].solutions
    }

    /// Takes in a solution without torques from an earlier run, if it is one.
    pub fn recall(&mut self, solution: Vec<Complex64>) {
        let at_rest = &mut self.fibres[0];
        let fits = solution.len() == self.system.size();
        if let Some(x) = fits
            .then(|| self.system.sharpen(solution, &at_rest.torques))
            .flatten()
        {
            at_rest.insert(self.system.squared_radius(&x), x);
        }
    }

    /// Adds an edge, and carries every solution along every edge. It stops early if the time runs out.
    pub fn extend(&mut self, deadline: Deadline, progress: &Progress) {
        // Each new fibre is joined to all the earlier ones in turn, and last to the one without torques.
        let [newest, other] = self.edges[self.edges.len() - 1].ends;
        if other == 0 {
            self.add_fibre();
            self.connect([newest + 1, newest]);
        }
        self.connect(if other == 0 {
            [newest + 1, newest - 1]
        } else {
            [newest, other - 1]
        });
        loop {
            let paths = self.paths;
            for (edge, side) in (0..self.edges.len()).flat_map(|edge| [(edge, 0), (edge, 1)]) {
                self.carry(edge, side, deadline);
                if deadline.has_passed() {
                    return;
                }
            }
            progress.show(self.to_string());
            if self.paths == paths {
                return;
            }
        }
    }

    /// Carries a batch of solutions from one end of an edge to the other.
    fn carry(&mut self, edge: usize, side: usize, deadline: Deadline) {
        let Edge {
            ends,
            phase,
            carried,
        } = &mut self.edges[edge];
        let (from, to) = (&self.fibres[ends[side]], &self.fibres[ends[1 - side]]);
        carried[side].resize(from.solutions.len(), false);
        let batch: Vec<usize> = (0..from.solutions.len())
            .filter(|&index| !carried[side][index])
            .take(BATCH)
            .collect();
        let phase = if side == 0 { *phase } else { phase.conj() };
        let track = |&index: &usize| {
            if deadline.has_passed() {
                return None;
            }
            self.system
                .track(&from.solutions[index], &from.torques, &to.torques, phase)
        };
        let arrived: Vec<Vec<Complex64>> = batch.par_iter().filter_map(track).collect();
        batch.iter().for_each(|&index| carried[side][index] = true);
        self.paths += batch.len();
        let to = &mut self.fibres[ends[1 - side]];
        for solution in arrived {
            if ends[1 - side] == 0 {
                let conjugate = self.system.conjugate(&solution);
                to.insert(self.system.squared_radius(&conjugate), conjugate);
            }
            let index = to.insert(self.system.squared_radius(&solution), solution);
            carried[1 - side].resize(to.solutions.len(), false);
            carried[1 - side][index] = true;
        }
    }
}

impl fmt::Display for Monodromy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [at_rest, twisted] = [0, 1].map(|fibre| self.fibres[fibre].solutions.len());
        write!(
            f,
            "{at_rest} solutions, and {twisted} under torques, after {} paths",
            self.paths
        )
    }
}

/// The multipliers at the frame's root, by least squares.
fn multipliers(system: &Reduced) -> Option<Vec<Complex64>> {
    let count = system.products.len();
    let mut gradients = Matrix::zero(count, system.coordinates + 1);
    for (e, product) in system.products.iter().enumerate() {
        let [left, right] = &product.forms;
        for (form, other) in [(left, right), (right, left)] {
            form.iter()
                .for_each(|&(i, c)| gradients[e][i] += c * apply(other, &system.start));
        }
        gradients[e][system.coordinates] = f64::from(product.is_rod).into();
    }
    let inner = |a: usize, b: usize| {
        gradients[a]
            .iter()
            .zip(&gradients[b])
            .map(|(a, b): (&Complex64, _)| a.conj() * b)
            .sum()
    };
    let target: Vec<Complex64> = (0..count)
        .map(|e| gradients[e][system.coordinates])
        .collect();
    Some(
        Matrix::<Complex64>::from_fn(count, count, inner)
            .lu()?
            .solve(&target),
    )
}
