//! A quick descent on a smooth stand-in for the covering radius, by L-BFGS with a backtracking line search.
//! Nocedal and Wright, "Numerical Optimization", describe both.

use std::collections::VecDeque;

use super::voronoi::for_each_witness;
use crate::numeric::{Vector, add_multiple, inner};
use crate::settings::descent as settings;

/// The least over r of r + (stiffness / 2) times the sum of (distance - r)^2 over the witnesses beyond r.
/// It lies below the covering radius, and rises to it with the stiffness.
struct Objective {
    stiffness: f64,
    range: f64,
}

fn points(coordinates: &[f64]) -> Vec<Vector> {
    coordinates
        .as_chunks()
        .0
        .iter()
        .map(|&[x, y]| Vector::new(x, y))
        .collect()
}

/// A point that is locally farthest from the centres: its distance, its position, and each centre's share in it.
type Farthest = (f64, Vector, [(usize, f64); 3]);

impl Objective {
    fn witnesses(&mut self, centres: &[Vector]) -> Vec<Farthest> {
        let mut witnesses = Vec::with_capacity(2 * centres.len());
        for_each_witness(centres, self.range, |witness| {
            let (point, shares) = witness.shares(centres);
            let distance = (point - centres[shares[0].0]).norm_sqr().sqrt();
            witnesses.push((distance, point, shares));
        });
        let radius = witnesses.iter().map(|w| w.0).fold(0.0, f64::max);
        // Neighbours are at most two radii apart. If the range was shorter, some may have been missed.
        if 2.0 * radius > self.range {
            self.range = f64::INFINITY;
            return self.witnesses(centres);
        }
        self.range = settings::NEIGHBOUR_RANGE * radius;
        witnesses
    }

    /// The value and its gradient.
    fn evaluate(&mut self, coordinates: &[f64]) -> (f64, Vec<f64>) {
        let centres = points(coordinates);
        let mut witnesses = self.witnesses(&centres);
        // The level r makes the pulls sum to 1. Dropping the witnesses below it raises it, until none is left to drop.
        let mut level;
        loop {
            let count = witnesses.len();
            level = (witnesses.iter().map(|witness| witness.0).sum::<f64>()
                - self.stiffness.recip())
                / count as f64;
            witnesses.retain(|witness| witness.0 > level);
            if witnesses.len() == count {
                break;
            }
        }
        let (mut value, mut gradient) = (level, vec![0.0; coordinates.len()]);
        for (distance, point, shares) in witnesses {
            let pull = self.stiffness * (distance - level);
            value += pull * (distance - level) / 2.0;
            for (centre, share) in shares {
                let slope = (centres[centre] - point) * (pull * share / distance);
                gradient[2 * centre] += slope.re;
                gradient[2 * centre + 1] += slope.im;
            }
        }
        (if value > 0.0 { value } else { f64::INFINITY }, gradient)
    }
}

/// One remembered step: s is the change in position, and y the change in gradient.
struct Secant {
    s: Vec<f64>,
    y: Vec<f64>,
}

/// The L-BFGS direction, by the two-loop recursion.
fn direction(gradient: &[f64], history: &VecDeque<Secant>, first_scale: f64) -> Vec<f64> {
    let mut step: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
    let mut alphas = Vec::with_capacity(settings::MEMORY);
    for Secant { s, y } in history.iter().rev() {
        let alpha = inner(s, &step) / inner(s, y);
        add_multiple(&mut step, -alpha, y);
        alphas.push(alpha);
    }
    let scale = history
        .back()
        .map_or(first_scale, |Secant { s, y }| inner(s, y) / inner(y, y));
    step.iter_mut().for_each(|x| *x *= scale);
    for (Secant { s, y }, alpha) in history.iter().zip(alphas.iter().rev()) {
        let beta = inner(y, &step) / inner(s, y);
        add_multiple(&mut step, alpha - beta, s);
    }
    step
}

fn difference(new: &[f64], old: &[f64]) -> Vec<f64> {
    new.iter().zip(old).map(|(new, old)| new - old).collect()
}

/// Moves the centres downhill, and returns the value that they reach.
pub fn descend(centres: &mut Vec<Vector>, stiffness: f64) -> f64 {
    let mut objective = Objective {
        stiffness,
        range: f64::INFINITY,
    };
    let mut position: Vec<f64> = centres.iter().flat_map(|c| [c.re, c.im]).collect();
    let (mut value, mut gradient) = objective.evaluate(&position);
    let mut history = VecDeque::with_capacity(settings::MEMORY);
    for _ in 0..settings::MAX_STEPS {
        let step = direction(&gradient, &history, stiffness.recip());
        let slope = inner(&step, &gradient);
        if -slope < settings::MIN_GAIN / stiffness {
            break;
        }
        // Backtrack from the longest step allowed, until Armijo's condition holds.
        let moves = step.iter().map(|x| x.abs() / settings::MAX_MOVE);
        let longest = moves.fold(1.0, f64::max).recip();
        let accepted = (0..settings::MAX_TRIALS).find_map(|trial| {
            let length = longest * settings::BACKTRACK.powi(trial);
            let mut next = position.clone();
            add_multiple(&mut next, length, &step);
            let (next_value, next_gradient) = objective.evaluate(&next);
            let is_enough = next_value < value + settings::SUFFICIENT_DECREASE * length * slope;
            is_enough.then_some((next, next_value, next_gradient))
        });
        let Some((next, next_value, next_gradient)) = accepted else {
            break;
        };
        // Only a step of positive curvature keeps the implied Hessian positive definite.
        let s = difference(&next, &position);
        let y = difference(&next_gradient, &gradient);
        if inner(&s, &y) > 0.0 {
            if history.len() == settings::MEMORY {
                history.pop_front();
            }
            history.push_back(Secant { s, y });
        }
        (position, value, gradient) = (next, next_value, next_gradient);
    }
    *centres = points(&position);
    value
}
