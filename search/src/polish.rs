//! Taking somebody's packing to its local optimum.

use crate::descent::{Descent, Stage};
use crate::dice::Dice;
use crate::finish::finish;
use crate::frame::{Circle, Disk, Frame, Problem};
use crate::work::Work;

/// Enough to leave a saddle, such as a grid, and too little to leave a basin.
const NUDGE: f32 = 1e-3;
const SLIDE: Stage = Stage {
    pressure: 0.004,
    damping: 0.02,
    steps: 6000,
    skin: 0.3,
};
/// The slide's result is taken only if it gains this much, in the rectangle's units.
const LEAST_GAIN: f64 = 1e-9;

/// The local optimum near `circles`, which may overlap or cross a wall, in the same order.
///
/// # Panics
/// If `width` and the number of circles are outside the limits of [`Problem`].
pub fn polish(width: f64, circles: &[Circle]) -> Vec<Circle> {
    let frame = Frame::new(Problem {
        n: circles.len(),
        width,
    });
    let finished = |mut working: Vec<[f64; 3]>| -> Vec<Circle> {
        finish(&frame, &mut working, &mut Work::new(u64::MAX));
        working
            .into_iter()
            .map(|circle| frame.to_circle(circle))
            .collect()
    };
    let near = finished(
        circles
            .iter()
            .map(|&circle| frame.to_working(circle))
            .collect(),
    );

    // Newton's method can come to rest on a saddle. A descent slides off it.
    let (mut disks, mut dice) = (frame.to_disks(&near), Dice::new(0));
    disks.iter_mut().for_each(|disk| dice.shake(disk, NUDGE));
    let mut descent = Descent::new(frame);
    descent.load(&disks);
    descent.relax(&SLIDE, &mut Work::new(u64::MAX));
    let slid = finished(descent.disks().iter().map(Disk::widened).collect());

    let sum = |circles: &[Circle]| circles.iter().map(|[_, _, r]| r).sum::<f64>();
    if sum(&slid) > sum(&near) + LEAST_GAIN {
        slid
    } else {
        near
    }
}
