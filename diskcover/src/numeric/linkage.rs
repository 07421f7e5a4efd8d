//! Makes the longest rod of a linkage as short as it can be, by a primal-dual interior-point method.
//!
//! It minimises t subject to |z_u - z_v|^2 <= t for each rod, with the anchors sliding on the rim.
//! The dual variable of a rod is the force in it.

use super::dense::{Cholesky, Matrix};
use super::{Vector, dot};

/// The share of the way to the boundary that a step may go.
const STEP_FRACTION: f64 = 0.98;
/// The most that a coordinate or an angle moves in one step.
const MAX_MOVE: f64 = 0.25;
const MAX_STEPS: usize = 120;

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
        linkage.slacks = linkage
            .rows()
            .iter()
            .map(|row| (-row.value).max(gap / 100.0))
            .collect();
        let sum: f64 = linkage.slacks[..linkage.rods.len()]
            .iter()
            .map(|slack| slack.recip())
            .sum();
        linkage.duals = linkage
            .slacks
            .iter()
            .map(|slack| slack.recip() / sum)
            .collect();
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
        for _ in 0..MAX_STEPS {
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
        for (index, row) in rows.iter().enumerate() {
            let stiffness = self.duals[index] / self.slacks[index];
            for (k, &(i, left)) in row.gradient.iter().enumerate() {
                row.gradient[..=k]
                    .iter()
                    .for_each(|&(j, right)| add(i, j, stiffness * left * right));
            }
        }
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

    /// Newton's direction toward dual times slack = `targets`: variables, slacks and duals.
    /// `curvatures` are the second-order changes that are expected in the constraints.
    fn direction(
        &self,
        factor: &Cholesky,
        rows: &[Row],
        targets: &[f64],
        curvatures: &[f64],
    ) -> [Vec<f64>; 3] {
        let mut step = vec![0.0; self.size];
        step[self.size - 1] = -1.0;
        let mut push = |row: &Row, force: f64| {
            row.gradient
                .iter()
                .for_each(|&(i, slope)| step[i] -= force * slope)
        };
        let error = |k: usize| rows[k].value + curvatures[k] + self.slacks[k];
        (0..rows.len()).for_each(|k| {
            push(
                &rows[k],
                (targets[k] + self.duals[k] * error(k)) / self.slacks[k],
            )
        });
        factor.solve(&mut step);
        let change = |k: usize| {
            rows[k]
                .gradient
                .iter()
                .map(|&(i, slope)| slope * step[i])
                .sum::<f64>()
        };
        let slacks: Vec<f64> = (0..rows.len()).map(|k| -error(k) - change(k)).collect();
        let duals = (0..rows.len())
            .map(|k| (targets[k] - self.duals[k] * slacks[k]) / self.slacks[k] - self.duals[k])
            .collect();
        [step, slacks, duals]
    }

    /// The longest step, up to 1, that keeps the slacks and the duals positive.
    fn step_length(&self, [step, slacks, duals]: &[Vec<f64>; 3]) -> f64 {
        let changes = slacks
            .iter()
            .zip(&self.slacks)
            .chain(duals.iter().zip(&self.duals));
        let crowding = changes.map(|(change, value)| -change / value / STEP_FRACTION);
        crowding
            .chain(step.iter().map(|x| x.abs() / MAX_MOVE))
            .fold(1.0, f64::max)
            .recip()
    }

    /// One predictor-corrector step. Returns false if the linear algebra breaks down.
    pub fn step(&mut self) -> bool {
        let rows = self.rows();
        let Some(factor) = [1.0, 0.7, 0.0]
            .into_iter()
            .find_map(|bending| Cholesky::new(self.newton_matrix(&rows, bending)))
        else {
            return false;
        };
        let zeros = vec![0.0; rows.len()];
        let predictor = self.direction(&factor, &rows, &zeros, &zeros);
        let reach = self.step_length(&predictor);
        let centring = (1.0 - reach).powi(2).clamp(0.03, 0.8) * self.gap() / rows.len() as f64;
        let targets: Vec<f64> = predictor[1]
            .iter()
            .zip(&predictor[2])
            .map(|(s, w)| centring - reach * s * w)
            .collect();
        let mut curvatures = zeros;
        for (curvature, &rod) in curvatures.iter_mut().zip(&self.rods) {
            let velocity: Vector = self
                .rod_motions(rod)
                .iter()
                .map(|&(i, motion)| motion * predictor[0][i])
                .sum();
            *curvature = reach * reach * velocity.norm_sqr();
        }
        let direction = self.direction(&factor, &rows, &targets, &curvatures);
        let length = self.step_length(&direction);
        let [step, slacks, duals] = direction;
        for (node, variables) in self.variables.iter().enumerate() {
            match step[variables.clone()] {
                [turn] => {
                    self.angles[node] += length * turn;
                    self.points[node] = Vector::cis(self.angles[node]);
                }
                [x, y] => self.points[node] += length * Vector::new(x, y),
                _ => {}
            }
        }
        self.bound += length * step[self.size - 1];
        super::add_multiple(&mut self.slacks, length, &slacks);
        super::add_multiple(&mut self.duals, length, &duals);
        self.gap().is_finite()
    }
}
