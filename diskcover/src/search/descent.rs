//! A quick descent on a smooth stand-in for the covering radius.

use std::collections::VecDeque;

use super::voronoi::for_each_witness;
use crate::numeric::{Vector, add_multiple, inner};

/// How many steps L-BFGS remembers.
const MEMORY: usize = 8;
/// The most that a coordinate moves in one step.
const MAX_MOVE: f64 = 0.1;
const MAX_STEPS: usize = 150;
/// Neighbours are sought within this many covering radii: two, and room for the radius to grow in a step.
const RANGE: f64 = 2.6;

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

impl Objective {
    fn evaluate(&mut self, coordinates: &[f64]) -> (f64, Vec<f64>) {
        let centres = points(coordinates);
        let mut witnesses = Vec::with_capacity(2 * centres.len());
        let farthest = loop {
            witnesses.clear();
            for_each_witness(&centres, self.range, |witness| {
                let (point, shares) = witness.shares(&centres);
                witnesses.push((
                    (point - centres[shares[0].0]).norm_sqr().sqrt(),
                    point,
                    shares,
                ));
            });
            let farthest = witnesses
                .iter()
                .map(|witness| witness.0)
                .fold(0.0, f64::max);
            if 2.0 * farthest <= self.range {
                break farthest;
            }
            self.range = f64::INFINITY;
        };
        self.range = RANGE * farthest;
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

/// The L-BFGS direction from pairs of changes in position and in gradient.
fn direction(
    gradient: &[f64],
    history: &VecDeque<(Vec<f64>, Vec<f64>)>,
    first_scale: f64,
) -> Vec<f64> {
    let mut step: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
    let mut shares = Vec::with_capacity(MEMORY);
    for (moved, turned) in history.iter().rev() {
        let share = inner(moved, &step) / inner(moved, turned);
        add_multiple(&mut step, -share, turned);
        shares.push(share);
    }
    let scale = history.back().map_or(first_scale, |(moved, turned)| {
        inner(moved, turned) / inner(turned, turned)
    });
    step.iter_mut().for_each(|x| *x *= scale);
    for ((moved, turned), share) in history.iter().zip(shares.iter().rev()) {
        let correction = share - inner(turned, &step) / inner(moved, turned);
        add_multiple(&mut step, correction, moved);
    }
    step
}

/// Moves the centres downhill, and returns the value that they reach.
pub fn descend(centres: &mut Vec<Vector>, stiffness: f64) -> f64 {
    let mut objective = Objective {
        stiffness,
        range: f64::INFINITY,
    };
    let mut position: Vec<f64> = centres
        .iter()
        .flat_map(|centre| [centre.re, centre.im])
        .collect();
    let (mut value, mut gradient) = objective.evaluate(&position);
    let mut history = VecDeque::with_capacity(MEMORY);
    for _ in 0..MAX_STEPS {
        let step = direction(&gradient, &history, stiffness.recip());
        let slope = inner(&step, &gradient);
        if -slope < 1e-6 / stiffness {
            break;
        }
        let longest = step
            .iter()
            .map(|x| x.abs() / MAX_MOVE)
            .fold(1.0, f64::max)
            .recip();
        let accepted = (0..6)
            .map(|tries| longest * 0.3f64.powi(tries))
            .find_map(|length| {
                let mut trial = position.clone();
                add_multiple(&mut trial, length, &step);
                let (trial_value, trial_gradient) = objective.evaluate(&trial);
                (trial_value < value + 1e-4 * length * slope).then_some((
                    trial,
                    trial_value,
                    trial_gradient,
                ))
            });
        let Some((next, next_value, next_gradient)) = accepted else {
            break;
        };
        let difference = |new: &[f64], old: &[f64]| {
            new.iter()
                .zip(old)
                .map(|(new, old)| new - old)
                .collect::<Vec<_>>()
        };
        let (moved, turned) = (
            difference(&next, &position),
            difference(&next_gradient, &gradient),
        );
        if inner(&moved, &turned) > 0.0 {
            history.drain(..history.len() / MEMORY);
            history.push_back((moved, turned));
        }
        (position, value, gradient) = (next, next_value, next_gradient);
    }
    *centres = points(&position);
    value
}
