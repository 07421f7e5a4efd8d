//! The fixed-point kernels against plain loops over every pair, in floats.

use super::forces::{GRADIENT_STEPS, address};
use super::*;
use crate::Problem;
use crate::random::Random;

/// Random overlapping circles, loaded, with the descent's own order and rounding.
fn cases() -> impl Iterator<Item = (Vec<Disk>, Descent)> {
    let sizes = [1, 2, 7, 26, 64, 65, 131, 160, 413, 1000, 2001];
    let widths = [20.0, 2.0, 0.3, 1.0, 1.5, 20.0, 0.05, 1.0, 0.05, 20.0, 1.2];
    sizes.into_iter().zip(widths).map(|(n, width)| {
        let container = Container::new(Problem { n, width }).unwrap();
        let (rng, work) = (&mut Random::new(n as u64), &mut Work::new(0));
        let mut disks = crate::starts::start(&container, &[], rng, work);
        rng.shake(&mut disks, 0.5);
        for disk in &mut disks {
            disk.r = rng.uniform((0.1, 1.5));
        }
        let mut descent = Descent::new(container);
        descent.load(&disks, work);
        (descent.disks(), descent)
    })
}

/// The sum of squared overlaps, and half of its gradient.
fn plain_forces(container: &Container, disks: &[Disk]) -> (f64, Vec<[f64; 3]>) {
    let circles: Vec<[f64; 3]> = disks.iter().map(Disk::widened).collect();
    let (mut squares, mut gradient) = (0.0, vec![[0.0; 3]; disks.len()]);
    for (own, gradient) in circles.iter().zip(&mut gradient) {
        for (axis, half) in <[f64; 2]>::from(container.half_sides()).iter().enumerate() {
            let overlap = (own[axis].abs() + own[2] - half).max(0.0);
            squares += overlap * overlap;
            gradient[axis] += overlap * own[axis].signum();
            gradient[2] += overlap;
        }
        for other in circles.iter().filter(|&other| other != own) {
            let (dx, dy, reach) = (other[0] - own[0], other[1] - own[1], other[2] + own[2]);
            let overlap = (reach * reach - dx * dx - dy * dy).max(0.0) / 4.0;
            squares += overlap * overlap / 2.0;
            for (sum, length) in gradient.iter_mut().zip([dx, dy, reach]) {
                *sum += overlap * length / 2.0;
            }
        }
    }
    (squares, gradient)
}

fn assert_plain_energy(descent: &Descent) {
    let work = &mut Work::new(0);
    let disks = descent.disks();
    let (squares, _) = plain_forces(&descent.container, &disks);
    let excess: f64 = disks.iter().map(|disk| f64::from(disk.r) - 1.0).sum();
    let error = f64::from(descent.energy(0.25, work)) - (excess - 2.0 * squares);
    assert!(error.abs() < 1e-3 * (1.0 + squares), "{error}");
}

#[test]
fn the_kernel_gives_the_plain_energy_before_and_after_a_descent() {
    for (_, mut descent) in cases() {
        assert_plain_energy(&descent);
        descent.relax(&Stage::new(0.3, 0.05, 200), &mut Work::new(0));
        assert_plain_energy(&descent);
    }
}

#[test]
fn the_kernel_gives_the_plain_gradient() {
    for (disks, descent) in cases() {
        let (_, expected) = plain_forces(&descent.container, &disks);
        for (circle, expected) in expected.iter().enumerate() {
            let (state, list) = (
                descent.states[circle / LANES],
                descent.neighbours[circle / LANES],
            );
            let mut found = descent.walls.gradient((), state.at, state.anchors, |_| ());
            descent
                .table
                .add_gradient((), state.at, &[list], &mut found, |_| ());
            for (lanes, expected) in found.iter().zip(expected) {
                let found = f32::from(lanes.as_array()[circle % LANES]) / GRADIENT_STEPS;
                assert!(
                    (f64::from(found) - expected).abs() < 1e-3,
                    "{found} {expected}"
                );
            }
        }
    }
}

#[test]
fn every_width_of_vector_gives_the_same_bits() {
    let outcomes = |vectors: Vectors| {
        let outcome = |(mut disks, mut descent): (Vec<Disk>, Descent)| {
            let work = &mut Work::new(0);
            descent.vectors = vectors;
            // Half of them in a heap, which flings circles about.
            let half = disks.len() / 2;
            disks[..half]
                .iter_mut()
                .for_each(|disk| *disk = Disk::new(disk.x / 9.0, disk.y / 9.0, 1.7));
            descent.load(&disks, work);
            descent.equalise(&Stage::new(0.5, 0.02, 60), 1.5, work);
            descent.relax(&Stage::new(0.05, 0.05, 60), work);
            (descent.disks(), work.spent())
        };
        Vec::from_iter(cases().map(outcome))
    };
    let portable = outcomes(Vectors::Portable);
    for vectors in Vectors::available() {
        assert!(outcomes(vectors) == portable, "{vectors:?}");
    }
}

#[test]
fn each_near_circle_is_listed_once() {
    for (disks, descent) in cases() {
        for (own, a) in disks.iter().enumerate() {
            let rounds = descent.neighbours[own / LANES].rounds();
            for (other, b) in disks.iter().enumerate() {
                let is_other = |round: &&forces::Round| round[own % LANES] == address(other);
                let listed = rounds.iter().filter(is_other).count();
                // Centres and radii are rounded to cells, which blurs the skin by a few of them.
                let beyond = (a.x - b.x).hypot(a.y - b.y) - a.r - b.r - SKIN;
                if beyond.abs() > 4.0 / CELLS {
                    assert_eq!(listed, usize::from(beyond < 0.0 && own != other));
                }
            }
        }
    }
}
