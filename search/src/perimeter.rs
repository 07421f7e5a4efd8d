//! The twin problem: the rectangle's perimeter is given, and its shape is an unknown too.
//!
//! Short searches at fixed widths find arrangements, and the interior-point method then moves the
//! walls to suit each. As in [`crate::solve`], a smaller budget gives the beginning of a larger one.

use std::sync::Arc;

use crate::geometry::{Circle, Container, sum_of_radii};
use crate::interior_point::reshape;
use crate::random::Random;
use crate::settings::{
    BEST_SHAPE_SHARE, LEAST_GAIN, RESHAPED_PACKINGS, SHAPE_RANGE, SHAPE_WORK, SHAPE_WORK_DOUBLING,
};
use crate::work::{Watch, Work};
use crate::{Error, Found, Problem, Task, WIDTHS, search};

/// A packing, with the width of its rectangle of height 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Shaped {
    /// The rectangle's width.
    pub width: f64,
    /// Its circles.
    pub circles: Vec<Circle>,
    /// The least budget with which it is found.
    pub work: u64,
}

impl Shaped {
    /// The sum of the radii, once the rectangle is scaled to a perimeter of 4.
    pub fn sum(&self) -> f64 {
        sum_of_radii(&self.circles) * 2.0 / (1.0 + self.width)
    }
}

/// Like [`crate::solve_watched`], over every shape. The task's width is only that of its starts.
pub fn solve_any_shape(task: &Task, watch: &Arc<Watch>) -> Result<Shaped, Error> {
    let n = Container::new(task.problem)?.n;
    let mut rng = Random::new(task.seed);
    let (mut best, mut spent) = (None::<Shaped>, 0);
    for round in 0.. {
        // 1. Choose a width: the best so far, with its packing as a start, or a fresh one.
        let (width, starts) = match &best {
            None => (task.problem.width, task.starts.to_vec()),
            Some(best) if WIDTHS.contains(&best.width) && rng.chance(BEST_SHAPE_SHARE) => {
                (best.width, vec![best.circles.clone()])
            }
            Some(_) => {
                let widest = 1.0 + SHAPE_RANGE / (n as f32).sqrt();
                (rng.uniform((1.0, widest)).into(), Vec::new())
            }
        };

        // 2. Search at that width. A short search may miss, so they grow longer.
        let slice = SHAPE_WORK * n as u64 * (SHAPE_WORK_DOUBLING + round) / SHAPE_WORK_DOUBLING;
        let fixed = Task {
            problem: Problem { n, width },
            seed: task.seed ^ (round << 32),
            budget: slice.min(task.budget - spent),
            starts: &starts,
        };
        let mut reports = Vec::new();
        let report = &mut |found: &Found| reports.push(found.clone());
        let _ = search(&fixed, Some(Arc::clone(watch)), report);
        if let Some(last) = reports.last() {
            keep(&mut best, width, last.circles.clone(), spent + last.work);
        }
        if fixed.budget < slice || watch.is_stopped() {
            break;
        }
        spent += slice;

        // 3. Free the walls. The last few packings may then change places.
        let container = Container::new(fixed.problem)?;
        for found in reports.iter().rev().take(RESHAPED_PACKINGS) {
            let mut work = Work::watched(task.budget - spent, Some(Arc::clone(watch)));
            let circles = found.circles.iter();
            let working = circles.map(|&circle| container.to_working(circle));
            let (width, circles) = reshape(&container, working.collect(), slice, &mut work);
            if work.is_overdrawn() {
                return best.ok_or(Error::Budget);
            }
            spent += work.spent();
            keep(&mut best, width, circles, spent);
        }
    }
    best.ok_or(Error::Budget)
}

fn keep(best: &mut Option<Shaped>, width: f64, circles: Vec<Circle>, work: u64) {
    let shaped = Shaped {
        width,
        circles,
        work,
    };
    if shaped.sum() > best.as_ref().map_or(0.0, Shaped::sum) + LEAST_GAIN {
        *best = Some(shaped);
    }
}
