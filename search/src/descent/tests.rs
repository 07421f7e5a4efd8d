//! The vector kernels against plain loops over every pair.

use super::neighbours::FIRST_SPARE_ROW;
use super::*;
use crate::Problem;
use crate::random::Random;

const SKIN: f32 = 0.4;

/// Random overlapping circles, loaded and listed.
fn cases() -> impl Iterator<Item = (Vec<Disk>, Descent)> {
    let sizes = [
        (1, 1.0),
        (2, 2.0),
        (7, 0.3),
        (26, 1.0),
        (64, 1.5),
        (65, 20.0),
        (131, 0.05),
        (1000, 20.0),
    ];
    sizes.into_iter().map(|(n, width)| {
        let (container, mut rng) = (
            Container::new(Problem { n, width }).unwrap(),
            Random::new(n as u64),
        );
        let disk = |_| Disk {
            x: rng.around(container.half_width),
            y: rng.around(container.half_height),
            r: rng.uniform((0.1, 2.0)),
        };
        let disks: Vec<Disk> = (0..n).map(disk).collect();
        let mut descent = Descent::new(container);
        descent.load(&disks);
        descent.refresh_pairs(SKIN, &mut Work::new(0));
        (disks, descent)
    })
}

/// The sum of squared overlaps, and half of its gradient.
fn plain_forces(container: &Container, disks: &[Disk]) -> (f64, Vec<[f64; 3]>) {
    let circles: Vec<[f64; 3]> = disks.iter().map(Disk::widened).collect();
    let (mut squares, mut gradient) = (0.0, vec![[0.0; 3]; disks.len()]);
    for (own, gradient) in circles.iter().zip(&mut gradient) {
        for (axis, half) in [container.half_width, container.half_height]
            .into_iter()
            .enumerate()
        {
            let overlap = (own[axis].abs() + own[2] - f64::from(half)).max(0.0);
            squares += overlap * overlap;
            gradient[axis] += overlap * own[axis].signum();
            gradient[2] += overlap;
        }
        for other in circles.iter().filter(|&other| other != own) {
            let (dx, dy) = (other[0] - own[0], other[1] - own[1]);
            let overlap = (own[2] + other[2] - dx.hypot(dy)).max(0.0);
            squares += overlap * overlap / 2.0;
            gradient[0] += overlap * dx / dx.hypot(dy);
            gradient[1] += overlap * dy / dx.hypot(dy);
            gradient[2] += overlap;
        }
    }
    (squares, gradient)
}

#[test]
fn the_kernel_gives_the_plain_energy_and_gradient() {
    for (disks, mut descent) in cases() {
        let (squares, gradient) = plain_forces(&descent.container, &disks);
        let excess: f64 = disks.iter().map(|disk| f64::from(disk.r) - 1.0).sum();
        // Twice, since a pass must leave the tables clean for the next.
        for _ in 0..2 {
            let estimate = f64::from(descent.estimate(0.5, 1.0, &mut Work::new(0)));
            assert!((estimate - (excess - 2.0 * squares)).abs() < 1e-5 * (1.0 + squares));
            let found = descent
                .states
                .iter()
                .flat_map(|state| state.gradient.to_disks());
            for (found, expected) in found.zip(&gradient) {
                let errors = [0, 1, 2].map(|i| (found.widened()[i] - expected[i]).abs());
                assert!(
                    errors.iter().all(|&error| error < 1e-4),
                    "{found:?} {expected:?}"
                );
            }
        }
    }
}

#[test]
fn every_near_pair_is_listed_once() {
    for (disks, descent) in cases() {
        let mut listed = std::collections::HashSet::new();
        for (block, rounds) in descent.neighbours.rounds.iter().enumerate() {
            for (lane, partner) in rounds.iter().flat_map(|round| round.iter().enumerate()) {
                let (owner, partner) = (LANES * block + lane, usize::from(*partner));
                assert!(
                    partner >= FIRST_SPARE_ROW
                        || listed.insert((owner.min(partner), owner.max(partner)))
                );
            }
        }
        for (second, &b) in disks.iter().enumerate() {
            for (first, a) in disks[..second].iter().enumerate() {
                let gap = (a.x - b.x).hypot(a.y - b.y) - a.r - b.r;
                assert!(gap >= SKIN || listed.contains(&(first, second)));
            }
        }
    }
}
