//! Makes the longest rod of a linkage as short as it can be, by a primal-dual interior-point method.
//!
//! It minimises t subject to |z_u - z_v|^2 <= t for each rod, with the anchors sliding on the rim.
//! The dual variable of a rod is the force in it. The steps follow Mehrotra's predictor-corrector
//! scheme (1992), with a correction for the curvature of the constraints.

use super::dense::{Cholesky, Matrix};
use super::{Vector, dot};
use crate::settings::linkage as settings;

/// The quadratic (a - least)(a - most) in the angle a from one anchor to another.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The anchors.
    pub pair: (usize, usize),
    /// The least and the most, in radians.
    pub range: [f64; 2],
}

/// A constraint's value and gradient. Unused entries have slope zero.
struct Row {
    value: f64,
    gradient: [(usize, f64); 5],
}

/// A change in the variables, the slacks and the duals.
struct Direction {
    variables: Vec<f64>,
    slacks: Vec<f64>,
    duals: Vec<f64>,
}

/// A linkage and the state of its optimisation. The first nodes are the anchors.
#[derive(Clone, Debug)]
pub struct Linkage {
    /// The position of each node.
    pub points: Vec<Vector>,
    /// The angle of each anchor.
    pub angles: Vec<f64>,
    /// The current bound on the squared lengths.
    pub bound: f64,
    /// The dual variables: the force in each rod, then the multiplier of each window.
    pub duals: Vec<f64>,
    rods: Vec<[usize; 2]>,
    windows: Vec<Window>,
    slacks: Vec<f64>,
    /// Each node's variables. Later nodes come first, which keeps the factor sparse; t is last.
    variables: Vec<std::ops::Range<usize>>,
    size: usize,
}

impl Linkage {
    /// Starts from the given positions, with every window's quadratic held at or below zero.
    /// If no node is `fixed`, anchor 0 is. The duals start by claiming a gap of about `gap`.
    pub fn new(
        points: Vec<Vector>,
        angles: Vec<f64>,
        rods: Vec<[usize; 2]>,
        fixed: &[usize],
        windows: Vec<Window>,
        gap: f64,
    ) -> Self {
        let fixed = if fixed.is_empty() { &[0] } else { fixed };
        let mut variables = vec![0..0; points.len()];
        let mut size = 0;
        for node in (0..points.len()).rev().filter(|node| !fixed.contains(node)) {
            variables[node] = size..size + if node < angles.len() { 1 } else { 2 };
            size = variables[node].end;
        }
        let (duals, slacks) = (Vec::new(), Vec::new());
        let mut linkage = Self {
            points,
            angles,
            bound: 0.0,
            duals,
            rods,
            windows,
            slacks,
            variables,
            size: size + 1,
        };
        linkage.bound = linkage.longest() + gap;
        // The start is central: every dual times its slack is the same, and the forces sum to 1.
        let slack = |row: &Row| (-row.value).max(gap / 100.0);
        linkage.slacks = linkage.rows().iter().map(slack).collect();
        let inverses = linkage.slacks.iter().map(|slack| slack.recip());
        let sum: f64 = inverses.clone().take(linkage.rods.len()).sum();
        linkage.duals = inverses.map(|inverse| inverse / sum).collect();
        linkage
    }

    /// The greatest squared length of a rod.
    pub fn longest(&self) -> f64 {
        self.rods
            .iter()
            .map(|&[u, v]| (self.points[u] - self.points[v]).norm_sqr())
            .fold(0.0, f64::max)
    }

    /// The duality gap.
    pub fn gap(&self) -> f64 {
        super::inner(&self.duals, &self.slacks)
    }

    /// Steps until the gap is below `gap`, and says whether it got there.
    pub fn converge(&mut self, gap: f64) -> bool {
        let is_done = |linkage: &Self| linkage.gap().max(linkage.longest() - linkage.bound) < gap;
        for _ in 0..settings::MAX_STEPS {
            if is_done(self) || !self.step() {
                break;
            }
        }
        is_done(self)
    }

    /// A node's variables, each with the velocity that it gives the node. Spare entries have none.
    fn motions(&self, node: usize) -> [(usize, Vector); 2] {
        let (first, idle) = (self.variables[node].start, (self.size - 1, Vector::ZERO));
        match self.variables[node].len() {
            0 => [idle; 2],
            1 => [(first, self.points[node] * Vector::I), idle],
            _ => [(first, Vector::ONE), (first + 1, Vector::I)],
        }
    }

    fn rod_motions(&self, [u, v]: [usize; 2]) -> [(usize, Vector); 4] {
        let ([a, b], [c, d]) = (self.motions(u), self.motions(v));
        [a, b, (c.0, -c.1), (d.0, -d.1)]
    }

    fn window_motions(&self, window: &Window) -> [(usize, f64); 2] {
        [(window.pair.0, -1.0), (window.pair.1, 1.0)].map(|(anchor, sign)| {
            (
                self.motions(anchor)[0].0,
                sign * self.variables[anchor].len() as f64,
            )
        })
    }

    fn window_row(&self, window: &Window) -> Row {
        let [below, above] = window
            .range
            .map(|end| self.angles[window.pair.1] - self.angles[window.pair.0] - end);
        let [a, b] = self
            .window_motions(window)
            .map(|(variable, sign)| (variable, sign * (below + above)));
        Row {
            value: below * above,
            gradient: [a, b, (0, 0.0), (0, 0.0), (0, 0.0)],
        }
    }

    fn rows(&self) -> Vec<Row> {
        let rod_row = |&[u, v]: &[usize; 2]| {
            let offset = self.points[u] - self.points[v];
            let [a, b, c, d] = self
                .rod_motions([u, v])
                .map(|(variable, motion)| (variable, 2.0 * dot(offset, motion)));
            Row {
                value: offset.norm_sqr() - self.bound,
                gradient: [a, b, c, d, (self.size - 1, -1.0)],
            }
        };
        self.rods
            .iter()
            .map(rod_row)
            .chain(self.windows.iter().map(|window| self.window_row(window)))
            .collect()
    }

    /// The upper triangle of Newton's matrix. Only a share `bending` of the rim's curvature is included.
    fn newton_matrix(&self, rows: &[Row], bending: f64) -> Matrix<f64> {
        let mut matrix = Matrix::zero(self.size, self.size);
        let mut add = |i: usize, j: usize, value: f64| matrix[i.min(j)][i.max(j)] += value;
        // What is left of each constraint once its slack and its dual are eliminated.
        for (index, row) in rows.iter().enumerate() {
            let stiffness = self.duals[index] / self.slacks[index];
            for (k, &(i, left)) in row.gradient.iter().enumerate() {
                row.gradient[..=k]
                    .iter()
                    .for_each(|&(j, right)| add(i, j, stiffness * left * right));
            }
        }
        // The Hessian of the Lagrangian: the rods, the rim on which the anchors slide, and the windows.
        for (&[u, v], force) in self.rods.iter().zip(&self.duals) {
            let motions = self.rod_motions([u, v]);
            for (k, &(i, left)) in motions.iter().enumerate() {
                motions[..=k]
                    .iter()
                    .for_each(|&(j, right)| add(i, j, 2.0 * force * dot(left, right)));
            }
            if self.variables[u].len() == 1 {
                let inward = dot(self.points[u] - self.points[v], self.points[u]);
                add(motions[0].0, motions[0].0, -2.0 * bending * force * inward);
            }
        }
        for (window, weight) in self.windows.iter().zip(&self.duals[self.rods.len()..]) {
            let [(i, a), (j, b)] = self.window_motions(window);
            [(i, i, a * a), (j, j, b * b), (i, j, a * b)]
                .into_iter()
                .for_each(|(i, j, sign)| add(i, j, 2.0 * weight * sign));
        }
        matrix
    }

    /// Newton's direction toward dual times slack = `targets`.
    /// `curvatures` are the second-order changes that are expected in the constraints.
    fn direction(
        &self,
        factor: &Cholesky,
        rows: &[Row],
        targets: &[f64],
        curvatures: &[f64],
    ) -> Direction {
        let mut step = vec![0.0; self.size];
        step[self.size - 1] = -1.0;
        let error = |k: usize| rows[k].value + curvatures[k] + self.slacks[k];
        for (k, row) in rows.iter().enumerate() {
            let force = (targets[k] + self.duals[k] * error(k)) / self.slacks[k];
            for (i, slope) in row.gradient {
                step[i] -= force * slope;
            }
        }
        factor.solve(&mut step);
        let change = |k: usize| -> f64 {
            let terms = rows[k].gradient.iter();
            terms.map(|&(i, slope)| slope * step[i]).sum()
        };
        let slacks: Vec<f64> = (0..rows.len()).map(|k| -error(k) - change(k)).collect();
        let duals = (0..rows.len())
            .map(|k| (targets[k] - self.duals[k] * slacks[k]) / self.slacks[k] - self.duals[k])
            .collect();
        Direction {
            variables: step,
            slacks,
            duals,
        }
    }

    /// The longest step, up to 1, that keeps the slacks and the duals positive.
    fn step_length(&self, direction: &Direction) -> f64 {
        let slacks = direction.slacks.iter().zip(&self.slacks);
        let changes = slacks.chain(direction.duals.iter().zip(&self.duals));
        let crowding = changes.map(|(change, value)| -change / value / settings::STEP_FRACTION);
        let moves = direction
            .variables
            .iter()
            .map(|x| x.abs() / settings::MAX_MOVE);
        crowding.chain(moves).fold(1.0, f64::max).recip()
    }

    /// One predictor-corrector step. Returns false if the linear algebra breaks down.
    pub fn step(&mut self) -> bool {
        let rows = self.rows();
        let factor = |bending| Cholesky::new(self.newton_matrix(&rows, bending));
        let Some(factor) = settings::BENDING.into_iter().find_map(factor) else {
            return false;
        };
        // Predictor: the affine-scaling direction, which aims at a gap of zero.
        let zeros = vec![0.0; rows.len()];
        let predictor = self.direction(&factor, &rows, &zeros, &zeros);
        let reach = self.step_length(&predictor);

        // Centring: the sooner the predictor is blocked, the more of the gap is kept.
        let [least, most] = settings::CENTRING;
        let centring = (1.0 - reach).powi(2).clamp(least, most) * self.gap() / rows.len() as f64;

        // Corrector: the same factor, with the second-order terms that the predictor revealed.
        let products = predictor.slacks.iter().zip(&predictor.duals);
        let targets: Vec<f64> = products.map(|(s, w)| centring - reach * s * w).collect();
        let mut curvatures = zeros;
        for (curvature, &rod) in curvatures.iter_mut().zip(&self.rods) {
            let motions = self.rod_motions(rod).into_iter();
            let velocity: Vector = motions
                .map(|(i, motion)| motion * predictor.variables[i])
                .sum();
            *curvature = reach * reach * velocity.norm_sqr();
        }
        self.advance(&self.direction(&factor, &rows, &targets, &curvatures));
        self.gap().is_finite()
    }

    /// Moves as far in a direction as is allowed.
    fn advance(&mut self, direction: &Direction) {
        let length = self.step_length(direction);
        for (node, variables) in self.variables.iter().enumerate() {
            match direction.variables[variables.clone()] {
                [turn] => {
                    self.angles[node] += length * turn;
                    self.points[node] = Vector::cis(self.angles[node]);
                }
                [x, y] => self.points[node] += length * Vector::new(x, y),
                _ => {}
            }
        }
        self.bound += length * direction.variables[self.size - 1];
        super::add_multiple(&mut self.slacks, length, &direction.slacks);
        super::add_multiple(&mut self.duals, length, &direction.duals);
    }
}
