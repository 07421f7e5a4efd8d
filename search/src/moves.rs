//! The perturbations of basin hopping. Lengths are in working units, about one radius each.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6};

use crate::geometry::{Container, Disk, unit_vector};
use crate::insertion::{find_vacancy, fit_count, remove_small, split_large};
use crate::random::Random;
use crate::settings::{
    CROSSOVER_KEPT, HALF_TURN_SHARE, LEAST_STRIP, MOVE_WEIGHTS, ON_MIRROR, ROW_BANDS, SHAKE_REACH,
    SLIDE_LENGTH,
};
use crate::work::Work;

#[derive(Clone, Copy)]
pub enum Move {
    /// A small circle goes, and a large one becomes two.
    Split,
    /// A small circle moves to a vacancy.
    Relocate,
    /// Every centre moves at random.
    Shake,
    SlideRows,
    FlipStrip,
    Crossover,
    Symmetrise,
}

/// `parent` after one random move, which may take a part of `mate`.
pub fn perturb(
    container: &Container,
    parent: &[Disk],
    mate: &[Disk],
    rng: &mut Random,
    work: &mut Work,
) -> Vec<Disk> {
    let mut disks = parent.to_vec();
    match rng.weighted(&MOVE_WEIGHTS) {
        Move::Split if container.n > 1 => {
            remove_small(&mut disks, rng, work);
            split_large(&mut disks, rng, work);
        }
        Move::Split | Move::Relocate => {
            let inserted = find_vacancy(container, &disks, rng, work);
            remove_small(&mut disks, rng, work);
            disks.push(inserted);
        }
        Move::Shake => {
            let reach = rng.uniform(SHAKE_REACH);
            rng.shake(&mut disks, reach);
        }
        Move::SlideRows => slide_rows(&mut disks, rng),
        Move::FlipStrip => flip_strip(container, &mut disks, rng),
        Move::Crossover => crossover(container, &mut disks, mate, rng),
        Move::Symmetrise => {
            symmetrise(container, &mut disks, rng);
            fit_count(container, &mut disks, rng, work);
        }
    }
    disks
}

/// One to three rows slide along themselves. Rows mostly lie at multiples of 30 degrees.
fn slide_rows(disks: &mut [Disk], rng: &mut Random) {
    let pivot = rng.pick(disks);
    let (cos, sin) = unit_vector(FRAC_PI_6 * rng.below(12) as f32);
    let (normal, step) = ((-sin, cos), rng.uniform(SLIDE_LENGTH));
    let band = pivot.along(normal) - ROW_BANDS[0]..pivot.along(normal) + rng.pick(&ROW_BANDS);
    for disk in disks {
        if band.contains(&disk.along(normal)) {
            *disk = disk.moved((cos, sin), step);
        }
    }
}

/// A strip along one wall is turned end for end.
fn flip_strip(container: &Container, disks: &mut [Disk], rng: &mut Random) {
    let (side, share) = (rng.sign(), rng.uniform((0.0, 1.0)));
    let horizontal = rng.chance(0.5);
    for disk in disks {
        if horizontal && side * disk.y > share * container.half_height - LEAST_STRIP {
            disk.x = -disk.x;
        } else if !horizontal && side * disk.x > share * container.half_width - LEAST_STRIP {
            disk.y = -disk.y;
        }
    }
}

/// One half gives way to the other's image, under a half turn or a mirror of the container. A few
/// circles may be gained or lost.
fn symmetrise(container: &Container, disks: &mut Vec<Disk>, rng: &mut Random) {
    if rng.chance(HALF_TURN_SHARE) {
        let normal = rng.direction();
        disks.retain(|disk| disk.along(normal) < 0.0);
        let image = |disk: Disk| Disk::new(-disk.x, -disk.y, disk.r);
        disks.extend(disks.clone().into_iter().map(image));
    } else {
        // Only a square has diagonal mirrors.
        let angle = if container.is_square() {
            FRAC_PI_4
        } else {
            FRAC_PI_2
        };
        let normal = unit_vector(angle * rng.below(8) as f32);
        disks.retain(|disk| disk.along(normal) < ON_MIRROR);
        let off_mirror = disks
            .clone()
            .into_iter()
            .filter(|disk| disk.along(normal) < -ON_MIRROR);
        disks.extend(off_mirror.map(|disk| disk.moved(normal, -2.0 * disk.along(normal))));
    }
}

/// Cut-and-splice crossover (Deaven and Ho, 1995): the circles beyond a line give way to as many
/// from a mirror image of `mate`.
fn crossover(container: &Container, disks: &mut [Disk], mate: &[Disk], rng: &mut Random) {
    let (x_sign, y_sign) = (rng.sign(), rng.sign());
    let transpose = container.is_square() && rng.chance(0.5);
    let image = |&disk: &Disk| {
        let Disk { x, y, r } = if transpose { disk.transposed() } else { disk };
        Disk::new(x_sign * x, y_sign * y, r)
    };
    let mut donors: Vec<Disk> = mate.iter().map(image).collect();
    let normal = if rng.chance(0.5) {
        rng.direction()
    } else {
        unit_vector(FRAC_PI_2 * rng.below(4) as f32)
    };
    for layout in [&mut *disks, &mut donors] {
        layout.sort_by(|a, b| a.along(normal).total_cmp(&b.along(normal)));
    }
    let kept = (container.n as f32 * rng.uniform(CROSSOVER_KEPT)) as usize;
    disks[kept..].copy_from_slice(&donors[kept..]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;
    use crate::starts::start;

    #[test]
    fn every_move_keeps_the_number_of_circles() {
        for n in [1, 2, 3, 50] {
            for width in [0.05, 1.0, 20.0] {
                let container = Container::new(Problem { n, width }).unwrap();
                let (rng, work) = (&mut Random::new(0), &mut Work::new(0));
                for _ in 0..200 {
                    let parent = start(&container, &[], rng, work);
                    assert_eq!(perturb(&container, &parent, &parent, rng, work).len(), n);
                }
            }
        }
    }
}
